"""Where rows end in a table that has no rule under each."""

import pytest
from reportlab.platypus import PageBreak, Paragraph

from support.bundles import body
from support.pdfs import Rule, Text, prose, write_pdf
from support.tables import STYLE, rows_at, table, tables_in, written

GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
NAMES = ("wick", "lens", "pane", "door", "rail")
PARTS = [
    ["Part", "What The Keeper Does", "Made Of"],
    ["Wick", "Trims It At Dusk And Again At Midnight With The Long Shears", "Cotton"],
    ["Great Lens Of The Lantern", "Wipes It", "Crown Glass In A Frame Of Brass"],
    ["Gallery", "Sweeps It When The Wind Has Dropped And No Ship Is Near", "Iron"],
    ["Fog Horn", "Tries It Once A Week At Noon", "Copper"],
]


def laid_out(rows, style, widths):
    cells = [rows[0], *([Paragraph(text, STYLE) for text in row] for row in rows[1:])]
    return table(cells, [*style, ("FONT", (0, 0), (-1, 0), "Helvetica-Bold")], widths)


def read(folder, *items):
    write_pdf(folder / "a.pdf", [[prose(), *items]])
    return tables_in(body(folder / "a.pdf"))


@pytest.mark.parametrize("align", ["TOP", "MIDDLE", "BOTTOM"])
def test_cells_of_several_lines_stay_in_their_row_however_they_are_aligned(tmp_path, align):
    style = [("VALIGN", (0, 0), (-1, -1), align)]
    text = written(tmp_path, laid_out(PARTS, style, [90, 130, 100]))
    assert tables_in(text.replace("<br>", " ")) == [PARTS]


def test_a_small_letter_after_a_full_stop_opens_a_row(tmp_path):
    rows = [
        ["First", "{bell}", "rings the bell in the tower until it is stopped."],
        ["", "{lamp}", "lights the lamp."],
        ["", "{horn}", "sounds the horn in the tower until it is stopped."],
        ["Second", "{stop}", "ends all three."],
    ]
    assert read(tmp_path, rows_at(200, rows, (72, 130, 190), 12)) == [[["", "", ""], *rows]]


def test_rules_around_groups_that_open_with_a_label_part_no_rows(tmp_path):
    rows = [
        ["Menu", "Entry", "Effect"],
        ["Lamp", "", ""],
        ["", "Light", "Starts the lamp"],
        ["", "Dim", "Turns it down"],
        ["", "Quench", "Puts it out"],
        ["Horn", "", ""],
        ["", "Sound", "Blows once"],
        ["", "Repeat", "Blows each minute"],
        ["Log", "", ""],
        ["", "Write", "Adds a line"],
    ]
    rules = [Rule(200 + 12 * place - 9, 70, 300) for place in (0, 1, 5, 8, 10)]
    (found,) = read(tmp_path, rows_at(200, rows, (72, 130, 200), 12), *rules)
    assert [row[1:] for row in found] == [row[1:] for row in rows if row[1]]


def test_a_grid_may_hold_what_looks_like_a_grammar(tmp_path):
    rows = [["Policy", "Number"], *([f"lamp-{n}", f"::= {{ 2.16.{n} }}"] for n in range(1, 6))]
    assert tables_in(written(tmp_path, table(rows, GRID))) == [rows]


def test_a_centred_subhead_is_not_the_end_of_the_cell_above(tmp_path):
    rows = [[name, f"Is cleaned by the keeper of the {name} watch."] for name in NAMES]
    subhead = Text("Outer parts", font="Helvetica-Bold", x=176, y=243)
    lines = rows_at(200, rows[:3], (72, 130), 12), subhead, rows_at(262, rows[3:], (72, 130), 12)
    (found,) = read(tmp_path, *lines)
    assert found[3:5] == [rows[2], ["", "Outer parts"]]


def test_numbers_that_count_up_name_the_columns_of_a_grid(tmp_path):
    rows = [["Lamp", "0", "1", "2", "3"], ["Oil", "8", "5", "7", "7"], ["Gas", "2", "2", "9", "4"]]
    assert tables_in(written(tmp_path, table(rows, GRID, 60))) == [rows]


def test_the_only_row_of_a_grid_is_no_header(tmp_path):
    rows = [["hour", "When the lamp is lit"]]
    assert tables_in(written(tmp_path, table(rows, GRID, 150))) == [[["", ""], *rows]]


def test_a_small_box_of_labels_is_no_table(tmp_path):
    assert tables_in(written(tmp_path, table([["In", "Out"]], GRID, 40))) == []


def test_a_first_row_of_a_later_page_keeps_its_lines_together(tmp_path):
    rows = [[name, "Is cleaned", "Daily"] for name in NAMES]
    long = [
        "Great lens",
        Paragraph("Is turned by a weight that is wound each hour", STYLE),
        "Daily",
    ]
    style = [*GRID, ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    first = table([PARTS[0], *rows], [*style, ("FONT", (0, 0), (-1, 0), "Helvetica-Bold")])
    (found,) = tables_in(written(tmp_path, first, PageBreak(), table([long, *rows], style)))
    assert found[5:8] == [rows[-1], ["Great lens", long[1].text, "Daily"], rows[0]]


def test_the_label_of_the_last_row_keeps_its_further_lines(tmp_path):
    rows = [["Part", "Care"], *([name, "Is cleaned daily"] for name in NAMES)]
    rows.append(["Great Lens Of The Upper Lantern", "Is turned"])
    text = written(tmp_path, laid_out(rows, [("VALIGN", (0, 0), (-1, -1), "TOP")], [80, 130]))
    assert tables_in(text.replace("<br>", " ")) == [rows]


def test_a_centred_first_row_is_not_part_of_the_header(tmp_path):
    rows = [["Part", "Hours"], ["Great Lens Of The Lantern", "15"]]
    rows += [[name, str(hours)] for hours, name in enumerate(NAMES, 3)]
    text = written(tmp_path, laid_out(rows, [("VALIGN", (0, 0), (-1, -1), "MIDDLE")], [90, 60]))
    assert tables_in(text.replace("<br>", " ")) == [rows]


def test_digits_under_a_minus_that_had_no_room_stay_in_its_row(tmp_path):
    rows = [["Year", "Drift"], ["-", "7.5"], ["2500", ""], ["-500", "3.1"], ["500", "2.2"]]
    (found,) = read(tmp_path, rows_at(200, rows, (72, 130), 12))
    assert found[1] == ["-<br>2500", "7.5"]


def test_a_remark_in_brackets_belongs_to_the_field_above(tmp_path):
    rows = [["Wick:", "12"], ["Lit by hand:", "1"], ["(1/2/3)", ""], ["Panes:", "8"], ["Oil:", "4"]]
    (found,) = read(tmp_path, rows_at(200, rows, (72, 160), 12))
    assert found[2] == ["Lit by hand: (1/2/3)", "1"]
