"""`doubtful-table` and `missed-table`, and what their fixes make of a page."""

import pytest
from reportlab.platypus import Paragraph

from support.pdfs import Text, heading, prose, stores_table, write_pdf
from support.tables import STYLE, table, written

GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black"), ("FONT", (0, 0), (-1, 0), "Helvetica-Bold")]
WIDE = "  "  # More than a space between words, and less than a gutter.


@pytest.fixture
def typeset(document, tmp_path):
    def make(*story):
        written(tmp_path, *story)
        return document(name="a.pdf")

    return make


@pytest.fixture
def printed(document, tmp_path):
    def make(*lines):
        page = [heading("1 Stores", 16), prose(4, 1), *lines, prose(4, 2)]
        return document(name=write_pdf(tmp_path / "a.pdf", [page]).name)

    return make


def about_tables(page):
    return [finding for finding in page.analysis.findings if finding.code.endswith("-table")]


def only(page, code, severity):
    (finding,) = about_tables(page)
    assert (finding.code, finding.severity) == (code, severity)
    return finding


def limits(last):
    rows = [["Part", "Unit", "Limits"], ["Wick", "mm", "about right"], ["Lens", "cm", "as it is"]]
    return table([*rows, ["Oil", "l", last]], [*GRID, ("VALIGN", (0, 0), (-1, -1), "TOP")])


def test_a_table_that_is_right_has_no_finding(printed):
    page = printed(stores_table())
    assert "| Wick | 12 | 20 |" in page.body
    assert about_tables(page) == []


def test_values_side_by_side_get_a_column_each(typeset):
    page = typeset(limits(WIDE.join(["2.5", "3.3", "5.5"])))
    finding = only(page, "doubtful-table", "warning")
    assert "several values" in finding.message
    page.take(finding.fixes[0])
    assert "| 2.5 | 3.3 | 5.5 |" in page.body
    assert about_tables(page) == []


def test_a_finding_on_a_table_can_be_dismissed(typeset):
    page = typeset(limits(WIDE.join(["2.5", "5.5"])))
    page.take(only(page, "doubtful-table", "warning").dismissal)
    assert about_tables(page) == []


def test_values_one_above_another_are_reported(typeset):
    rows = [["Part", "Least", "Most"], ["Wick", "12\n14\n16\n18", "20\n22\n24"]]
    centred = [*GRID, ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    page = typeset(table([*rows, ["Lens", "3", "4"], ["Oil", "40", "55"]], centred))
    assert "one value above another" in only(page, "doubtful-table", "warning").message


def test_a_table_inside_a_cell_is_reported(typeset):
    page = typeset(limits(f"Grades:\n1{WIDE}2.5\n2{WIDE}5.5"))
    assert "rows and columns of its own" in only(page, "doubtful-table", "warning").message


def test_figures_without_a_header_can_be_given_one(typeset):
    rows = [["Height", "10", "20"], ["Wick", "12", "25"], ["Lens", "3", "4"], ["Oil", "40", "55"]]
    page = typeset(table(rows, GRID[:1]))
    page.take(only(page, "doubtful-table", "hint").fixes[0])
    assert "| Height | 10 | 20 |\n| --- |" in page.body
    assert about_tables(page) == []


def test_a_column_without_a_name_can_join_the_one_before(typeset):
    rows = [["Part", "Most", ""], ["Wick", "12", "mm"], ["Lens", "3", "cm"], ["Oil", "40", "l"]]
    lines = [("BOX", (0, 0), (-1, -1), 0.5, "black"), *GRID]
    page = typeset(table(rows, lines))
    page.take(only(page, "doubtful-table", "hint").fixes[0])
    assert "| Wick | 12 mm |" in page.body


def test_a_doubtful_table_can_be_taken_as_none(typeset):
    page = typeset(limits(WIDE.join(["2.5", "5.5"])))
    page.take(only(page, "doubtful-table", "warning").fixes[-1])
    assert "|" not in page.body
    assert about_tables(page) == []


def test_figures_that_line_up_in_no_table_are_reported(printed):
    rows = ["Wick 12 20", "Lens 30 41", "Bell 40 55"]
    page = printed([Text(text, x=72 + shift) for text, shift in zip(rows, (0, 0, 4), strict=True)])
    finding = only(page, "missed-table", "warning")
    page.take(finding.fixes[0])
    page.fix("columns", "Wick", value=[95, 109])
    assert "| Lens | 30 | 41 |" in page.body
    assert not [own for own in about_tables(page) if own.code == "missed-table"]


def test_a_caption_without_a_table_is_reported_and_a_mention_is_not(typeset):
    page = typeset(Paragraph("<b>Table 2. Stores of the light</b>", STYLE))
    assert "picture" in only(page, "missed-table", "hint").message
    page = typeset(Paragraph("Table 2 lists the stores of the light.", STYLE))
    assert about_tables(page) == []


def test_cells_that_only_shading_marks_are_reported(typeset):
    rows = [
        ["Task", "May", "June", "July"],
        *([task, "", "", ""] for task in ("Paint", "Fit", "Test")),
    ]
    bars = [("BACKGROUND", (n, n), (n, n), "grey") for n in (1, 2, 3)]
    assert "Shading" in only(typeset(table(rows, GRID + bars)), "doubtful-table", "warning").message


REMARK = "> Some cells of this table could not be read for sure (see page 1)."


def test_the_concept_tells_of_a_doubt_until_a_fix_settles_it(typeset):
    page = typeset(limits(WIDE.join(["2.5", "3.3", "5.5"])))
    assert f"|\n\n{REMARK}\n" in page.body
    page.take(only(page, "doubtful-table", "warning").fixes[0])
    assert REMARK not in page.body


def test_dismissing_the_finding_takes_the_remark_away(typeset):
    page = typeset(limits(WIDE.join(["2.5", "3.3", "5.5"])))
    page.fix("dismiss", "Oil", code="doubtful-table")
    assert "2.5 3.3 5.5" in page.body
    assert REMARK not in page.body


def test_lines_that_run_through_several_cells_of_a_ruled_row_may_be_rows(typeset):
    rows = [
        ["Part", "Care"],
        *([name, f"Clean {name}"] for name in ["Wick", "Lens", "Pane", "Door", "Rail"]),
    ]
    ruled = [("LINEBELOW", (0, row), (-1, row), 0.5, "black") for row in (0, 1, 3, 4)]
    walls = [(kind, (0, 0), (-1, -1), 0.5, "black") for kind in ("BOX", "LINEAFTER")]
    page = typeset(table(rows, [*walls, *ruled, GRID[1]]))
    assert "one value above another" in only(page, "doubtful-table", "warning").message
    assert "could not be read for sure" in page.body
