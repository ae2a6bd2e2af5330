"""Tables of PDFs."""

import pypdfium2
import pytest
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer, Table

from okf_core.workspace import Workspace
from okf_core.workspace.project.concepts import concepts_of
from support.bundles import body, concepts
from support.commands import okf
from support.pdfs import SENTENCE

STYLE = getSampleStyleSheet()["Normal"]
ROWS = [
    ["Part", "Count", "Note"],
    ["Wick", "12", "a|b"],
    ["Lens", "", "Keep dry"],
    ["Oil", "3", "Cold"],
]
MARKDOWN = """\
| Part | Count | Note |
| --- | --- | --- |
| Wick | 12 | a\\|b |
| Lens |  | Keep dry |
| Oil | 3 | Cold |"""
GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
LEVEL = [("LINEABOVE", (0, 0), (-1, 1), 0.5, "black"), ("LINEBELOW", (0, -1), (-1, -1), 1, "black")]
NO_SIDES = [*LEVEL, ("INNERGRID", (0, 0), (-1, -1), 0.5, "black")]


def write(folder, rows, style, turn=0, **table_options):
    table = Table(rows, 110, style=style, spaceBefore=12, spaceAfter=12, **table_options)
    story = [Paragraph(f"First {SENTENCE}.", STYLE), table, Paragraph("That is all.", STYLE)]
    path = folder / "a.pdf"
    document = SimpleDocTemplate(str(path), invariant=True)
    document.build(story)
    if turn:
        turned = pypdfium2.PdfDocument(path.read_bytes())
        turned[0].set_rotation(turn)
        turned.save(path)
    return path


@pytest.mark.parametrize(("style", "turn"), [(GRID, 0), (LEVEL, 0), (NO_SIDES, 0), (GRID, 90)])
def test_a_ruled_table_becomes_a_markdown_table(tmp_path, style, turn):
    assert body(write(tmp_path, ROWS, style, turn)).endswith(f"\n\n{MARKDOWN}\n\nThat is all.")


def test_shaded_and_plain_rows_are_one_table(tmp_path):
    cells = [(column, row) for column in range(3) for row in (0, 2)]
    style = [("BACKGROUND", cell, cell, "pink") for cell in cells] + LEVEL[1:]
    assert MARKDOWN in body(write(tmp_path, ROWS, style))


def test_rows_without_rules_keep_their_wrapped_cells(tmp_path):
    texts = [f"Our {n} is kept in the Store by the Gate on the Quay" for n in ("oil", "tar", "wax")]
    rows = [["Part", "Place"], *([Paragraph(text, STYLE)] * 2 for text in texts)]
    assert "\n".join(f"| {text} | {text} |" for text in texts) in body(write(tmp_path, rows, LEVEL))


def test_a_table_changes_no_line_and_each_row_keeps_its_own(tmp_path):
    path = write(tmp_path, ROWS, GRID)
    lines = okf("extract", path).stdout.split("\n")
    (concept,) = concepts(path)
    units = concept.units[concept.body.split("\n").index("| Oil | 3 | Cold |")]
    held = [lines[o.line - 1][o.column - 1 : o.end_column] for _, o in units]
    assert held == ["Oil", "3", "Cold"]


def test_a_wrapped_cell_is_joined(tmp_path):
    note = "Wipe the lens with a soft cloth before every night of use"
    rows = [*ROWS, ["Cloth", "1", Paragraph(note, STYLE)]]
    assert f"| Cloth | 1 | {note} |" in body(write(tmp_path, rows, GRID))


def test_a_title_across_the_table_is_not_its_header(tmp_path):
    path = write(tmp_path, [["Spare parts", "", ""], *ROWS], [*GRID, ("SPAN", (0, 0), (-1, 0))])
    assert f"Spare parts\n\n{MARKDOWN}" in body(path)


def test_a_frame_around_text_is_no_table(tmp_path):
    assert "|" not in body(write(tmp_path, [["Mind the stairs"], ["They are steep"]], GRID))


def long_rows():
    names = SENTENCE.split()
    return [ROWS[0]] + [[f"{names[n % 30]}{n}", str(n * n), names[n % 7]] for n in range(70)]


def test_a_table_goes_on_over_the_page(tmp_path):
    text = body(write(tmp_path, long_rows(), GRID))
    table = [row for row in text.split("\n\n") if row.startswith("|")]
    assert [len(part.split("\n")) for part in table] == [72]


def test_every_piece_of_a_cut_table_has_the_header(tmp_path):
    pieces = concepts(write(tmp_path, long_rows(), GRID), max_section_bytes=400)
    later = [piece for piece in pieces[1:] if piece.repeated]
    assert len(later) > 1
    assert all(piece.body.startswith(MARKDOWN[:44]) for piece in pieces[1:] if "|" in piece.body)


def test_planning_reads_no_table(tmp_path):
    done = okf("plan", write(tmp_path, ROWS, GRID), PYTHONPROFILEIMPORTTIME="1", OKF_DEBUG="1")
    assert "pypdfium2" in done.stderr
    assert "pdfplumber" not in done.stderr


def test_tables_are_read_once(tmp_path):
    path = write(tmp_path, ROWS, GRID)
    with Workspace.open(path) as workspace:
        analysis = workspace.analyse(path)
        first = concepts_of(workspace, analysis)
        path.unlink()
        assert concepts_of(workspace, analysis) == first


def test_no_cut_parts_a_table_from_its_caption(tmp_path):
    table = Table(ROWS, 110, style=GRID, spaceBefore=6, spaceAfter=12)
    story = [Paragraph(f"First {SENTENCE}.", STYLE), Spacer(1, 12)]
    story += [Paragraph("Table 1: Spare parts", STYLE), table]
    SimpleDocTemplate(str(tmp_path / "a.pdf"), invariant=True).build(story)
    pieces = concepts(tmp_path / "a.pdf", max_section_bytes=len(SENTENCE) + 50)
    assert pieces[-1].body == f"Table 1: Spare parts\n\n{MARKDOWN}"
