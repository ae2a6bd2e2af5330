"""Each row of a table can be read alone, and a chart gives its data."""

import pytest
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from okf_core.text.pipe_tables import header_length
from support.bundles import written
from support.office import docx, odt, para, pptx, unzipped, xlsx, zipped
from support.reading import line_with, needs_pandoc, read, texts

ROWS = [["Kiln", "Heat", ""], ["", "Low", "High"], ["Gas", "1", "2"], ["", "3", "4"]]
TABLE = [
    "| Kiln | Heat | Heat |",
    "| --- | --- | --- |",
    "| **Kiln** | **Low** | **High** |",
    "| Gas | 1 | 2 |",
    "| Gas | 3 | 4 |",
]
MARKUP = (
    '<table><tr><td rowspan="2">Kiln</td><td colspan="2">Heat</td></tr>'
    '<tr><td>Low</td><td>High</td></tr><tr><td rowspan="2">Gas</td><td>1</td><td>2</td></tr>'
    "<tr><td>3</td><td>4</td></tr></table>"
)
STARTS, GOES_ON = '<w:vMerge w:val="restart"/>', "<w:vMerge/>"


def cell(content, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{para(content)}</w:tc>"


def word_table(*rows):
    return docx("<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>")


def on_slide(slides):
    table = slides[0].shapes.add_table(4, 3, 0, 2_000_000, 6_000_000, 2_000_000).table
    for row, values in enumerate(ROWS):
        for column, text in enumerate(values):
            table.cell(row, column).text = text
    for first, last in (((0, 0), (1, 0)), ((0, 1), (0, 2)), ((2, 0), (3, 0))):
        table.cell(*first).merge(table.cell(*last))


def in_sheet(workbook):
    for cells in ("A1:A2", "B1:C1", "A3:A4"):
        workbook["Kilns"].merge_cells(cells)


SOURCES = {
    "a.html": MARKUP,
    "a.xml": f"<article><body><table-wrap>{MARKUP}</table-wrap></body></article>",
    "a.docx": word_table(
        cell("Kiln", STARTS) + cell("Heat", '<w:gridSpan w:val="2"/>'),
        cell("", GOES_ON) + cell("Low") + cell("High"),
        cell("Gas", STARTS) + cell("1") + cell("2"),
        cell("", GOES_ON) + cell("3") + cell("4"),
    ),
    "a.pptx": pptx([("Kilns", [])], on_slide),
    "a.xlsx": xlsx({"Kilns": ROWS}, in_sheet),
}


@pytest.mark.parametrize("name", SOURCES)
def test_merged_cells_are_repeated_and_further_header_rows_are_bold(name):
    rows = texts(read(name, SOURCES[name]))[-len(TABLE) :]
    assert rows == TABLE
    assert header_length(rows) == 3


@pytest.mark.parametrize("name", ["a.html", "a.docx"])
def test_the_text_that_fixes_are_anchored_to_repeats_nothing(name):
    assert line_with(read(name, SOURCES[name]), "3").bare == "3 4"


def odt_row(*cells):
    return f"<table:table-row>{''.join(cells)}</table:table-row>"


def odt_cell(text, span=""):
    size = span and f' table:number-{span}-spanned="2"'
    return f"<table:table-cell{size}><text:p>{text}</text:p></table:table-cell>"


def rtf_row(definitions, *cells):
    return rf"\trowd{definitions}\pard\intbl " + "".join(rf"{c}\cell " for c in cells) + r"\row"


COVERED = "<table:covered-table-cell/>"
EDGES = r"\cellx1000\cellx2000\cellx3000"
CONVERTED = {
    "a.odt": odt(
        "<table:table><table:table-header-rows>"
        + odt_row(odt_cell("Kiln", "rows"), odt_cell("Heat", "columns"), COVERED)
        + odt_row(COVERED, odt_cell("Low"), odt_cell("High"))
        + "</table:table-header-rows>"
        + odt_row(odt_cell("Gas", "rows"), odt_cell("1"), odt_cell("2"))
        + odt_row(COVERED, odt_cell("3"), odt_cell("4"))
        + "</table:table>"
    ),
    "a.rtf": r"{\rtf1 "
    + rtf_row(r"\clvmgf\cellx1010\cellx3000", "Kiln", "Heat")
    + rtf_row(rf"\clvmrg{EDGES}", "", "Low", "High")
    + rtf_row(rf"\clvmgf{EDGES}", "Gas", "1", "2")
    + rtf_row(rf"\clvmrg{EDGES}", "", "3", "4")
    + r"\pard\par}",
}


@needs_pandoc
@pytest.mark.parametrize("name", CONVERTED)
def test_merged_cells_and_header_rows_come_through_pandoc(name):
    assert texts(read(name, CONVERTED[name])) == TABLE


@needs_pandoc
def test_a_note_and_a_picture_stay_in_their_cells_of_rich_text():
    noted = r"1{\super\chftn{\*\footnote\chftn\pard\intbl Or less.\par}}"
    picture = r"{\*\shppict{\pict\pngblip 00}}{\nonshppict{\pict\wmetafile8 00}}"
    rows = rtf_row(EDGES, "Kiln", "Low", "High") + rtf_row(EDGES, "Gas", noted, picture)
    assert texts(read("a.rtf", rf"{{\rtf1 {rows}\pard\par}}"))[2:] == [
        "| Gas | 1[^1] | [picture] |",
        "[^1]: Or less.",
    ]


GRID = """\
+------+------------+
| Kiln | Heat       |
|      +-----+------+
|      | Low | High |
+======+=====+======+
| Gas  | 1   | 2    |
|      +-----+------+
|      | 3   | 4    |
+------+-----+------+
"""
SIMPLE = """\
====  ===  ====
Kiln  Heat
----  ---------
Kiln  Low  High
====  ===  ====
Gas   1    2
Gas   3    4
====  ===  ====
"""
BARRED = '[cols="2,2*"]\n|===\n.2+|Kiln 2+^|Heat\n|Low |High\n\n.2+|Gas\n|1\n|2\n\n|3 |4\n|===\n'
TYPED = {"grid.rst": GRID, "simple.rst": SIMPLE, "a.adoc": BARRED}


@pytest.mark.parametrize("name", TYPED)
def test_tables_that_are_typed_as_text_become_markdown_tables(tmp_path, name):
    (concept,) = written(tmp_path, name, f"{TYPED[name]}\n{TYPED[name]}")
    assert concept.body.split("\n") == [*TABLE, "", *TABLE]


def test_a_typed_cell_keeps_its_marks_and_the_origins_of_its_lines(tmp_path):
    text = "|===\n|Pin |Volts\n\n|V~DD~ or\nsupply\n|3 \\| 5\n|===\n"
    (concept,) = written(tmp_path, "a.adoc", text)
    assert concept.body.endswith(r"| V<sub>DD</sub> or supply | 3 \| 5 |")
    assert [unit.origin.line for unit in concept.units[-1]] == [4, 5, 6]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.rst", SIMPLE.replace("Gas   1", "Gas 1000")),
        ("a.rst", GRID.replace("| 1   |", "| 1000 |")),
        ("a.adoc", "|===\n|Kiln |Command\n|Gas a|\n----\nlight | wait\n----\n|===\n"),
    ],
    ids=["across columns", "past the border", "listing"],
)
def test_a_typed_table_that_fits_no_grid_stays_as_it_is_typed(tmp_path, name, text):
    assert written(tmp_path, name, text)[0].body.startswith("```")


def test_a_value_for_several_columns_stands_under_each_and_a_subheading_once():
    rows = "<tr><th>Kiln<th>Min<th>Max<tr><td colspan=3>Small<tr><td>Gas<td colspan=2>7"
    assert texts(read("a.html", f"<table>{rows}<tr><td>Oil<td>1<td>2</table>"))[2:4] == [
        "| Small |  |  |",
        "| Gas | 7 | 7 |",
    ]


def test_a_currency_sign_and_a_bracket_join_their_figure():
    rows = "<tr><td><td colspan=3>2021<tr><td>Clay<td>$<td>(12<td>)<tr><td>Gas<td colspan=2>30<td>"
    assert texts(read("a.html", f"<table>{rows}</table>"))[2:] == [
        "| Clay | $(12) |",
        "| Gas | 30 |",
    ]


@pytest.mark.parametrize(
    ("content", "mark"),
    [
        ('<w:drawing><w:docPr descr="Tick"/></w:drawing>', "[picture: Tick]"),
        ("<w:pict/>", "[picture]"),
        ('<w:sym w:font="Wingdings" w:char="F0FC"/>', "✓"),
    ],
)
def test_a_picture_leaves_a_mark_in_its_cell(content, mark):
    table = word_table(cell("Kiln") + cell("Lit"), cell("Gas") + cell(f"<w:r>{content}</w:r>"))
    assert texts(read("a.docx", table))[-1] == f"| Gas | {mark} |"


@pytest.mark.parametrize(
    ("content", "mark"),
    [
        ('<img src="i/tick.png">', "[picture: tick.png]"),
        ('<i class="fa fa-check"></i>', "[picture: check]"),
        ("<input type=checkbox checked>", "☒"),
        ('<img src="spacer.gif">', ""),
    ],
)
def test_so_does_one_on_a_web_page(content, mark):
    table = f"<table><tr><td>Kiln<td>Lit<tr><td>Gas<td>{content}</table>"
    assert texts(read("a.html", table))[-1] == f"| Gas | {mark} |"


def test_a_chart_is_a_table_of_its_values_as_they_are_shown():
    def add(slides):
        data = CategoryChartData(number_format="0%")
        data.categories = ["Gas", "Wood"]
        data.add_series("Cracked", (0.04, 0.12))
        slides[0].shapes.add_chart(XL_CHART_TYPE.PIE, 0, 2_000_000, 900_000, 900_000, data)

    deck = pptx([("Losses", [])], add)
    (chart,) = (x for n, x in unzipped(deck).items() if n.startswith("ppt/charts/chart"))
    drawing = para('<w:r><w:drawing><w:chart r:id="chart"/></w:drawing></w:r>')
    report = zipped(unzipped(docx(drawing, chart="")) | {"word/chart.xml": chart})
    table = ["|  | Cracked |", "| --- | --- |", "| Gas | 4% |", "| Wood | 12% |"]
    assert texts(read("a.pptx", deck))[1:] == texts(read("a.docx", report)) == table


@needs_pandoc
def test_a_chart_in_open_document_text_follows_its_paragraph():
    frame = (
        '<draw:frame xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0" '
        'xmlns:xlink="http://www.w3.org/1999/xlink"><draw:object xlink:href="./Pie"/></draw:frame>'
    )
    rows = odt_row(odt_cell(""), odt_cell("Cracked")) + odt_row(odt_cell("Gas"), odt_cell("4"))
    chart = (
        "<office:chart><chart:title><text:p>Losses</text:p></chart:title>"
        f'<table:table table:name="local-table">{rows}</table:table></office:chart>'
    )
    parts = unzipped(odt(f"<text:p>See {frame}here.</text:p>")) | {"Pie/content.xml": chart}
    assert texts(read("a.odt", zipped(parts))) == [
        "See here.", "Losses", "|  | Cracked |", "| --- | --- |", "| Gas | 4 |",
    ]  # fmt: skip
