"""max_depth and max_section_bytes."""

import pytest

from okf_core.workspace.project.concepts import concepts_of
from support.pdfs import heading, prose, write_pdf
from support.tables import table, tables_in, written

PARAGRAPHS = "".join(f"Paragraph {word} begins\nand then ends.\n\n" for word in "abcdef")


def pieces(page):
    plan = page.analysis.plan
    lines = plan.extraction.lines
    return [[line.text for line in lines[s.start : s.end] if line.text] for s in plan.sections]


def test_max_depth_counts_nesting_and_not_the_markup_level(document):
    page = document("## A\n\n#### B\n\n##### C\n\nText.\n\n### D\n\nText.\n", max_depth=2)
    assert page.outline == ["A", "  B", "  D"]


def test_a_long_section_is_cut_between_paragraphs(document):
    page = document(f"# A\n\n{PARAGRAPHS}# B\n\nText.\n", max_section_bytes=80)
    assert page.outline == ["A", "A (part 2)", "A (part 3)", "B"]
    assert all(piece[-1] == "and then ends." for piece in pieces(page)[:3])
    assert all(len("\n\n".join(piece)) <= 80 for piece in pieces(page))


def test_pieces_leave_the_children_with_their_parent(document):
    page = document(f"# A\n\n{PARAGRAPHS}## B\n\nText.\n", max_section_bytes=120)
    assert page.outline == ["A", "  A (part 2)", "  B"]


@pytest.mark.parametrize("block", ["```\none\n\ntwo\n\nthree\n```\n", "one\ntwo\nthree\nfour\n"])
def test_a_block_above_the_limit_stays_whole_and_with_its_heading(document, block):
    page = document(f"# A\n\n{block}", max_section_bytes=10)
    assert page.outline == ["A"]
    assert [finding.code for finding in page.analysis.findings] == ["oversized-section"]


def test_a_table_is_cut_between_rows_with_room_for_its_header(document):
    header = "| Cone | Degrees |\n|---|---|\n"
    rows = [f"| {number:02} | {1000 + number} |" for number in range(40)]
    page = document("# A\n\n" + header + "\n".join(rows), max_section_bytes=170)
    first, *later = pieces(page)
    assert first[3:] + [row for piece in later for row in piece] == rows
    assert all(len(header + "\n".join(piece)) <= 170 for piece in later)
    assert len(later) == 4


def test_a_list_is_cut_between_items(document):
    items = "".join(f"- item {word} runs\n  over two lines\n" for word in "abcd")
    page = document(f"# A\n\n{items}", max_section_bytes=70)
    assert [piece[0] for piece in pieces(page)] == ["# A", "- item c runs"]


def test_printed_text_is_cut_where_a_paragraph_starts(document, tmp_path):
    write_pdf(tmp_path / "a.pdf", [[heading("1 Clay", bookmark=1), *map(prose, [4] * 6, range(6))]])
    page = document(name="a.pdf", max_section_bytes=700)
    assert len(page.outline) == 3
    assert all(piece[-1].endswith(".") for piece in pieces(page))


def test_a_merge_outranks_the_limit(document):
    page = document(f"# A\n\n{PARAGRAPHS}", max_section_bytes=80)
    page.fix("merge", "Paragraph c")
    assert [piece[0] for piece in pieces(page)] == ["# A", "Paragraph e begins"]


def bodies(page):
    return [one.body for one in concepts_of(page.editor.workspace, page.analysis)]


NOTED = "# A\n\nOne.[^1]\n\nTwo.[^2]\n\nThree.[^3]\n\n# Notes\n\n" + "".join(
    f"[^{n}]: {'long ' * 20}note.\n\n" for n in (1, 2, 3)
)


def test_the_notes_that_a_section_calls_count(document):
    first, second, third, *_ = bodies(document(NOTED, max_section_bytes=150))
    assert max(map(len, (first, second, third))) <= 150
    assert second.startswith("Two.[^2]\n\n[^2]: long")


def test_a_merge_at_such_a_cut_takes_no_other_away(document):
    page = document(NOTED, max_section_bytes=150)
    page.fix("merge", "Two.")
    assert [piece[0] for piece in pieces(page)[:2]] == ["# A", "Three.[^3]"]
    assert not page.stale


GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black"), ("VALIGN", (0, 0), (-1, -1), "TOP")]
NAMES = ["Register of the kiln", "Bit", "Meaning"]


@pytest.mark.parametrize(
    ("rows", "style"),
    [
        ([[f"R{n}", str(n), "on"] for n in range(30)], GRID),
        ([[f"R{n}", str(n), "on"] for n in range(30)], [("FONT", (0, 0), (-1, 0), "Times-Bold")]),
        ([[f"R{n}\nof door\nand lid", str(n), "on\nor else\noff"] for n in range(12)], GRID),
        (
            [["" if n % 3 else f"Control word {n}", str(n), "on"] for n in range(30)],
            GRID + [("SPAN", (0, n), (0, n + 2)) for n in range(1, 30, 3)],
        ),
    ],
    ids=["ruled", "unruled", "tall rows", "merged cells"],
)
def test_a_printed_table_is_cut_to_size_with_every_row_whole(document, tmp_path, rows, style):
    (whole,) = tables_in(written(tmp_path, table([NAMES, *rows], style, widths=110)))
    cut = bodies(document(name="a.pdf", max_section_bytes=250))
    assert max(len(body.encode()) for body in cut) <= 250
    parts = tables_in("\n\n".join(cut))
    assert all(part[0] == NAMES for part in parts)
    assert [row for part in parts for row in part[1:]] == whole[1:]
