"""What each line is part of, as `okf plan --blocks` shows it."""

import pytest
from reportlab.graphics.shapes import Circle, Drawing, String
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from okf_core import Project
from okf_core.workspace import Workspace
from support.bundles import body
from support.commands import okf, okf_json, write_files
from support.invariants import (
    assert_each_line_is_in_one_block,
    assert_origins_travel_with_their_text,
)
from support.pdfs import SENTENCE, Text, heading, prose, write_pdf
from support.plans import plan_of, titles

STYLES = getSampleStyleSheet()
GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
BARS = "| A | B |\n|---|---|\n| 1 | 2 |\n"
TEXT = Paragraph(f"First {SENTENCE}, and {SENTENCE}.", STYLES["Normal"])


def blocks_of(path):
    with Project(path.parent) as project:
        return project.plan(path.name, blocks=True)["blocks"]


def kinds(path):
    return [block["kind"] for block in blocks_of(path)]


def typeset(folder, *story):
    SimpleDocTemplate(str(folder / "a.pdf"), invariant=True).build(list(story))
    return folder / "a.pdf"


def table(rows, *style):
    return Table(rows, 110, style=[*GRID, *style], spaceBefore=12, spaceAfter=12)


def test_the_kinds_of_a_printed_page(tmp_path):
    code = [Text("lamp.light()", font="Courier", above=8), Text("lamp.trim()", font="Courier")]
    page = [
        heading("Lamps", bookmark=1),
        prose(),
        [Text("• Trim the wick", above=8), Text("• Fill the tank")],
        code,
        Text("Figure 2: The lens from above", above=8),
        Text("Figure 2 shows how the lens is held.", above=8),
        Text("1 The log is kept in the tower.", size=8, y=760),
    ]
    assert kinds(write_pdf(tmp_path / "a.pdf", [page])) == [
        *("heading", "paragraph", "list", "list", "code", "caption", "paragraph", "note"),
    ]


def test_a_paragraph_continues_across_a_page_number(tmp_path):
    lines = prose(12)
    pages = [[part, Text(str(n), y=800)] for n, part in enumerate((lines[:6], lines[6:]), 1)]
    blocks = blocks_of(write_pdf(tmp_path / "a.pdf", pages))
    assert [(b["kind"], b["page"], b["continues"]) for b in blocks] == [
        *(
            ("paragraph", 1, False),
            ("aside", 1, False),
            ("paragraph", 2, True),
            ("aside", 2, False),
        ),
    ]


def test_a_paragraph_closes_over_a_line_that_a_fix_sets_aside(tmp_path):
    lines = prose(12)
    stray = Text("Draft of the keeper", 12, "Helvetica-Bold", y=40)
    rest = [lines[6]._replace(y=84), *lines[7:]]
    path = write_pdf(tmp_path / "a.pdf", [[lines[:6]], [stray, rest]])
    okf("fix", path, "set-aside", "--line", "7")
    assert [b["continues"] for b in blocks_of(path)] == [False, False, True]
    assert "\n" not in body(path).strip()


def test_a_table_has_its_header_and_its_columns(tmp_path):
    rows = [["Part", "Count", "Note"], *([f"Wick {n}", str(n), "Dry"] for n in range(60))]
    first, rest = (
        b for b in blocks_of(typeset(tmp_path, TEXT, table(rows))) if b["kind"] == "table"
    )
    assert (first["header_rows"], first["continues"]) == (1, False)
    assert (rest["header_rows"], rest["continues"], rest["page"]) == (0, True, 2)
    assert first["columns"] == pytest.approx([242.6, 352.6], abs=1)


def test_a_bold_row_of_a_table_is_no_heading(tmp_path):
    rows = [["Part", "Count"]]
    for number, group in enumerate(("Burner parts", "Lens parts", "Clockwork parts"), 1):
        rows += [[f"1.{number} {group}", ""], ["Wick and glass", "12"], ["Brass ring", "3"]]
    bold = [("FONT", (0, row), (-1, row), "Helvetica-Bold") for row in (1, 4, 7)]
    story = [Paragraph("1 Stores", STYLES["Heading1"]), TEXT, table(rows, *bold), TEXT]
    path = typeset(tmp_path, *story, Paragraph("2 Watches", STYLES["Heading1"]), TEXT)
    assert titles(plan_of(path)) == ["1 Stores", "2 Watches"]


def test_a_table_whose_rows_end_in_figures_is_no_contents_page(tmp_path):
    names = ["Burner", "Lens", "Clockwork", "Fog horn"]
    rows = [["Part", "Maker", "Count"], *([name, "", str(n)] for n, name in enumerate(names, 1))]
    sections = [part for name in names for part in (Paragraph(name, STYLES["Heading1"]), TEXT)]
    path = typeset(tmp_path, TEXT, table(rows), *sections)
    assert "aside" not in kinds(path)
    assert "| Fog horn |  | 4 |" in body(path)


def test_the_labels_in_a_drawing_are_a_figure(tmp_path):
    drawing = Drawing(300, 160, Circle(150, 80, 75, fillColor=None))
    for name, x, y in (("Lens", 100, 120), ("Burner", 170, 80), ("Tank", 110, 35)):
        drawing.add(String(x, y, name))
    path = typeset(tmp_path, TEXT, drawing, TEXT)
    assert kinds(path) == ["paragraph", "figure", "paragraph"]
    assert all(name in body(path) for name in ("Lens", "Burner", "Tank"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.md",
            "# Lamp\n\nTrim it.\n\n- Oil\n- Wick\n\n```\nlight()\n```\n\n" + BARS,
        ),
        (
            "a.html",
            "<h1>Lamp</h1><p>Trim it.</p><ul><li>Oil<li>Wick</ul><pre>light()</pre>"
            "<table><tr><th>A<th>B<tr><td>1<td>2</table>",
        ),
        (
            "a.txt",
            "Lamp\n====\n\nTrim it.\n\n- Oil\n- Wick\n\n    lamp = light();\n\n" + BARS,
        ),
    ],
)
def test_other_formats_have_the_same_blocks(tmp_path, name, text):
    blocks = blocks_of(write_files(tmp_path, {name: text}) / name)
    assert [b["kind"] for b in blocks] == ["heading", "paragraph", "list", "list", "code", "table"]
    assert blocks[-1]["header_rows"] == 1


def test_the_command_shows_blocks_only_when_asked(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", [[heading("Lamps", bookmark=1), prose()]])
    assert "blocks" not in okf_json("plan", path)
    assert okf_json("plan", path, "--blocks")["blocks"] == blocks_of(path)
    assert "· paragraph, 4 lines" in okf("plan", path, "--blocks").stdout


@pytest.mark.parametrize(
    "name",
    [
        "pdf/paper-bmj-open-two-column.pdf",
        "pdf/nist-sp800-207.pdf",
        "varied/maxim-max98357-datasheet.pdf",
        "varied/gdata-uroburos.pdf",
        "varied/hiliwi-hlw8032-manual-zh.pdf",
    ],
)
def test_real_documents(corpus, name):
    with Workspace.open(corpus / name) as workspace:
        analysis = workspace.analyse(corpus / name)
        assert_each_line_is_in_one_block(workspace, analysis)
        assert_origins_travel_with_their_text(workspace, analysis)


@pytest.mark.parametrize("fix", [("merge", "--line", "7"), ("set-aside", "--line", "7")])
def test_the_rules_of_a_title_that_opens_no_section_are_in_a_block(tmp_path, fix):
    text = "Lamp\n====\n\nTrim it.\n\n---\nOil\n---\n\nFill it.\n"
    path = write_files(tmp_path, {"a.rst": text}) / "a.rst"
    okf("fix", path, *fix)
    held = [n for block in blocks_of(path) for n in range(block["line"], block["end_line"] + 1)]
    assert held == [1, 2, 4, 6, 7, 8, 10]
    assert body(path).endswith("Fill it.")


def test_entries_in_large_type_keep_the_text_between_them(tmp_path):
    page = [prose(6)]
    for name in ("trim", "fill", "wind"):
        entry = f"{name} (lamp, hour, keeper, weather, remark, second keeper) Duty of the watch"
        page += [Text(entry, 12, above=10), Text(f"Does the work named {name}.", x=100)]
    text = body(write_pdf(tmp_path / "a.pdf", [page]))
    assert text.index("named trim") < text.index("fill (lamp") < text.index("named fill")
