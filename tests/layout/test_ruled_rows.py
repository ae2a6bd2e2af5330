"""Grids whose rules, shading or signs could part a row, or its cells, in the wrong place."""

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import PageBreak, Spacer

from support.bundles import body
from support.pdfs import SENTENCE
from support.tables import table, tables_in, written

GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
HEADED = [*GRID, ("FONTNAME", (0, 0), (-1, 0), "Helvetica-Bold")]
CENTRED = [("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
NAMES = ["Lamp", "A", "B", "C", "D"]


def cells(text):
    """The one table's rows, whether a cell's lines run on or not."""
    (rows,) = tables_in(text.replace("<br>", " "))
    return rows


def in_lines(rows):
    return [[cell.replace(" ", "\n") for cell in row] for row in rows]


def drawn(folder, draw, xs=(100, 160, 260), ys=(700, 686, 672, 658, 644)):
    """The body of a page that has a grid, and what `draw` adds."""
    canvas = Canvas(str(folder / "a.pdf"))
    canvas.setFont("Helvetica", 9)
    canvas.drawString(72, 760, f"First {SENTENCE[:90]}.")
    canvas.grid(xs, ys)
    draw(canvas)
    canvas.save()
    return body(folder / "a.pdf")


def write_rows(canvas, rows):
    for place, row in enumerate(rows):
        for x, text in zip((104, 164), row, strict=True):
            canvas.drawString(x, 690 - 14 * place, text)


def test_figures_that_are_centred_half_a_line_apart_are_one_row(tmp_path):
    rows = [NAMES, *([f"X{n} Y{n} Z{n}", "3 0 0", f"1 {n}", "7 8 9", "5"] for n in range(3))]
    assert cells(written(tmp_path, table(in_lines(rows), HEADED + CENTRED, 40))) == rows


def test_figures_that_are_level_with_each_other_stay_rows(tmp_path):
    groups = [[f"X{n} Y{n} Z{n}", "3 0 0", f"1 2 {n}", "7 8 9", "4 5 6"] for n in range(3)]
    rows = [list(row) for group in groups for row in zip(*map(str.split, group), strict=True)]
    text = written(tmp_path, table([NAMES, *in_lines(groups)], HEADED + CENTRED, 40))
    assert cells(text) == [NAMES, *rows]


def test_a_row_of_figures_that_a_page_cuts_is_mended(tmp_path):
    whole = ["XA YA ZA", "31 20 10", "11 16", "17 18 19", "15 14"]
    start, rest = ["XB", "22", "33", "66", "11"], ["YB ZB", "55 10", "12", "44 21", "19"]
    parts = (
        table(in_lines([NAMES, whole, whole, start]), HEADED + CENTRED, 40),
        PageBreak(),
        table(in_lines([rest, whole]), GRID + CENTRED, 40),
    )
    mended = list(map(" ".join, zip(start, rest, strict=True)))
    assert cells(written(tmp_path, *parts)) == [NAMES, whole, whole, mended, whole]


def test_an_address_is_not_repeated_past_the_rows_that_an_ellipsis_leaves_out(tmp_path):
    rows, style = [["Address", "Name", "A", "B"]], [*HEADED, ("VALIGN", (0, 0), (-1, -1), "TOP")]
    for n in range(3):
        style.append(("SPAN", (0, len(rows)), (0, len(rows) + 1)))
        rows += [[f"40{n}", f"FIRST_{n}", "U", "I"], ["", f".....\nLAST_{n}", "", ""]]
    text = written(tmp_path, table(rows, style))
    assert len(cells(text)) == 10
    assert cells(text)[4:7] == [
        ["401", "FIRST_1", "U", "I"],
        ["", ".....", "", ""],
        ["", "LAST_1", "", ""],
    ]


def test_a_cell_that_is_shaded_line_by_line_is_one_cell(tmp_path):
    def draw(canvas):
        canvas.setFillGray(0.9)
        for bottom in (686, 698, 710):
            canvas.rect(100.3, bottom, 59.4, 12, stroke=0, fill=1)
        canvas.rect(160.3, 686, 99.4, 36, stroke=0, fill=1)
        canvas.setFillGray(0)
        for y, word in ((713, "Place"), (701, "of the"), (689, "lamp")):
            canvas.drawString(104, y, word)
        canvas.drawString(164, 701, "Hours")
        write_rows(canvas, [("", ""), ("North", "12"), ("South", "14"), ("West", "9")])

    text = drawn(tmp_path, draw, ys=(722, 686, 672, 658, 644))
    assert cells(text)[:2] == [["Place of the lamp", "Hours"], ["North", "12"]]


def test_a_drawing_beside_a_grid_joins_none_of_its_rules(tmp_path):
    rows = [["Place", "Use"], ["North", "Oil"], ["South", "Gas"], ["West", "Wax"]]

    def draw(canvas):
        write_rows(canvas, rows)
        for y in range(656, 690, 2):
            canvas.line(400, y, 420, y)

    assert cells(drawn(tmp_path, draw)) == rows


def test_a_plus_over_a_minus_stands_in_the_gap_that_was_left_for_it(tmp_path):
    def draw(canvas):
        rows = [("Part", "Length"), *((name, "7.000    0.100") for name in ("Pin", "Rod", "Bar"))]
        write_rows(canvas, rows)
        x = 164 + stringWidth("7.000 ", "Helvetica", 9)
        for y in (676, 662, 648):
            canvas.drawString(x, y + 2, "+")
            canvas.drawString(x + 0.5, y - 2, "-")

    values = [row[1].replace(" ", "") for row in cells(drawn(tmp_path, draw))]
    assert values[1:] == ["7.000+-0.100"] * 3


def test_text_that_sticks_out_before_its_wall_stays_in_its_column(tmp_path):
    def draw(canvas):
        canvas.drawString(156.5, 662, "Paraffin")
        write_rows(canvas, [("Place", "Use"), ("Northern light", "Oil"), ("", ""), ("West", "Wax")])

    assert cells(drawn(tmp_path, draw))[2] == ["", "Paraffin"]


def test_numbered_rows_between_two_rules_stay_apart(tmp_path):
    rows = [
        ["Lamp", "Glass", "Oil", "Wick"],
        *([str(n), "clear", f"k{n}", "flat"] for n in range(4)),
    ]
    style = [
        ("BOX", (0, 0), (-1, -1), 0.5, "black"),
        ("LINEBEFORE", (0, 0), (-1, -1), 0.5, "black"),
        *(("LINEBELOW", (0, row), (-1, row), 0.5, "black") for row in (0, 2)),
    ]
    assert tables_in(written(tmp_path, table(rows, style))) == [rows]


def test_a_first_row_like_the_second_is_no_header(tmp_path):
    rows = [["Command", "one byte"], ["Length", "one byte"], ["Text", "any"]]
    style = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
    assert tables_in(written(tmp_path, table(rows, style))) == [[["", ""], *rows]]


def test_dots_inside_a_list_of_names_are_no_leader(tmp_path):
    rows = [["Name", "Takes"], ["sum", "a1,....,an"], ["top", "b1"]]
    style = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
    assert tables_in(written(tmp_path, table(rows, style))) == [rows]


def test_walls_in_every_second_row_merge_no_cells(tmp_path):
    rows = [["Lamp", "Glass", "Oil"], *([f"No {n}", "clear", f"kind {n}"] for n in "abcde")]
    style = [
        ("BOX", (0, 0), (-1, -1), 0.5, "black"),
        ("LINEBELOW", (0, 0), (-1, -1), 0.5, "black"),
        *(("LINEBEFORE", (0, row), (-1, row), 0.5, "black") for row in (0, 1, 3, 5)),
    ]
    assert tables_in(written(tmp_path, table(rows, style))) == [rows]


def test_a_word_that_overflows_a_grid_leaves_it_a_table(tmp_path):
    rows = [["Name", "Type", "Value"], ["one", "s", "x" * 30], ["two", "s", "y"]]
    style = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
    assert tables_in(written(tmp_path, table(rows, style))) == [rows]


def test_a_first_row_that_explains_a_term_in_two_lines_is_no_header(tmp_path):
    rows = [["Wick", "Draws the oil\nUp to the flame"], ["Lens", "Gathers light"]]
    style = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
    (found,) = tables_in(written(tmp_path, table(rows, style)))
    assert [row[0] for row in found] == ["", "Wick", "Lens"]


def test_a_wall_that_some_rows_shift_copies_no_value_under_the_next_name(tmp_path):
    # Five columns hold four: the second wall stands further right in the last row.
    rows = [
        ["Name", "Typ", "Max", "", "Unit"],
        *([name, "0.04", "", "", "V"] for name in ("Hum", "Hiss", "Drift")),
        ["Swing", "VDD/3", "", "", "V"],
    ]
    style = [
        ("GRID", (0, 0), (-1, -1), 0.5, "black"),
        ("ALIGN", (0, 0), (-1, -1), "CENTER"),
        *(("SPAN", (2, row), (3, row)) for row in range(4)),
        ("SPAN", (1, 4), (2, 4)),
    ]
    (found,) = tables_in(written(tmp_path, table(rows, style, [80, 60, 12, 50, 50])))
    assert found == [[*row[:3], row[4]] for row in rows]


@pytest.mark.parametrize(
    "row",
    [
        ["Main\nLamp", "5:0", "FLAME\n[5:0]", "0101\n(0 dB)", "Sets the height"],
        ["Main\nLamp", "512-\n639", "FLAME", "0", "Sets the height"],
    ],
    ids=["brackets", "range"],
)
def test_the_further_lines_of_a_ruled_row_are_no_rows(tmp_path, row):
    rows = [["Register", "Bit", "Label", "Default", "Meaning"], row, row, row]
    style = [("GRID", (0, 0), (-1, -1), 0.5, "black"), ("VALIGN", (0, 0), (-1, -1), "TOP")]
    (found,) = tables_in(written(tmp_path, table(rows, style)))
    assert len(found) == len(rows)


def test_a_field_stands_under_each_of_its_bits(tmp_path):
    rows = [
        ["Name", "b3", "b2", "b1", "b0"],
        *([name, f"{name}_level", "", "", ""] for name in "xyz"),
    ]
    style = [("GRID", (0, 0), (-1, -1), 0.5, "black"), ("ALIGN", (0, 0), (-1, -1), "CENTER")]
    style += [("SPAN", (1, row), (4, row)) for row in (1, 2, 3)]
    (found,) = tables_in(written(tmp_path, table(rows, style, [60, 26, 26, 26, 26])))
    assert found[1] == ["x", *["x_level"] * 4]


def test_a_first_row_that_is_numbered_like_the_rest_is_no_header(tmp_path):
    rows = [["0x01", "Off"], ["0x02", "Dim"], ["0x03", "Bright"]]
    style = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
    assert tables_in(written(tmp_path, table(rows, style))) == [[["", ""], *rows]]


def test_a_label_goes_on_with_its_rows_over_a_page(tmp_path):
    def part(label, *bits):
        rows = [["Register", "Bit", "Name"], *(["", bit, f"Flag {bit}"] for bit in bits)]
        rows[1][0] = label
        style = [("GRID", (0, 0), (-1, -1), 0.5, "black"), ("SPAN", (0, 1), (0, -1))]
        return table(rows, [*style, ("FONTNAME", (0, 0), (-1, 0), "Helvetica-Bold")])

    story = Spacer(1, 520), part("Lamp", "7", "6"), PageBreak(), part("", "5", "4")
    (found,) = tables_in(written(tmp_path, *story))
    assert found[1:] == [["Lamp", bit, f"Flag {bit}"] for bit in "7654"]


def test_rules_that_are_stretched_pixels_make_a_grid(tmp_path):
    rows = [["Part", "Care"], *([f"Pane {n}", "Wipe it"] for n in "ABC")]
    canvas, pixel = Canvas(str(tmp_path / "a.pdf")), ImageReader(Image.new("L", (1, 1)))
    for place, row in enumerate(rows):
        y = 700 - 30 * place
        canvas.drawString(76, y - 12, row[0])
        canvas.drawString(226, y - 12, row[1])
        canvas.drawString(226, y - 25, "Daily" if place else "")
        for x in (72, 222, 372):
            canvas.drawImage(pixel, x, y - 30, 0.5, 30)
    for place in range(len(rows) + 1):
        canvas.drawImage(pixel, 72, 700 - 30 * place, 300.5, 0.5)
    canvas.save()
    (found,) = tables_in(body(tmp_path / "a.pdf"))
    assert found == [rows[0], *([row[0], "Wipe it<br>Daily"] for row in rows[1:])]


def test_a_first_row_in_small_letters_like_the_rest_is_no_header(tmp_path):
    rows = [["trim", "cut the wick"], ["fill", "pour the oil"], ["wind", "turn the key"]]
    style = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
    assert tables_in(written(tmp_path, table(rows, style))) == [[["", ""], *rows]]
