"""What is read as a table on a page, and in which cells."""

import pytest
from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.shapes import Drawing
from reportlab.platypus import PageBreak, Paragraph, Table

from support.bundles import body
from support.pdfs import SENTENCE, Text, prose, write_pdf
from support.tables import STYLE, table, tables_in, written

GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
BOLD_HEAD = [("FONTNAME", (0, 0), (-1, 0), "Helvetica-Bold")]
THREE_RULES = [
    ("LINEABOVE", (0, 0), (-1, 1), 0.5, "black"),
    ("LINEBELOW", (0, -1), (-1, -1), 0.5, "black"),
]
STORES = [
    ["Store", "Filled", "Burnt", "Spilt"],
    ["North", "120", "85", "2"],
    ["South", "", "", "41"],
    ["Cellar", "64", "7.5", ""],
]


def at(y, *cells, **look):
    return [Text(text, x=x, y=y, **look) for x, text in cells]


@pytest.mark.parametrize("align", ["LEFT", "RIGHT", "CENTER"])
@pytest.mark.parametrize("style", [[], BOLD_HEAD, THREE_RULES], ids=["bare", "bold", "ruled"])
def test_a_lone_value_stays_under_its_name(tmp_path, style, align):
    text = written(tmp_path, table(STORES, [*style, ("ALIGN", (1, 0), (-1, -1), align)]))
    assert tables_in(text) == [STORES]


def test_columns_with_no_rule_between_them_are_apart(tmp_path):
    rows = [
        ["PARAMETER", "MIN", "TYP", "MAX", "UNIT"],
        ["Supply", "2.5", "", "5.5", "V"],
        ["Current", "", "2.4", "", "mA"],
        ["Offset", "", "", "±0.3", "mV"],
        ["Warmth", "-40", "25", "85", "°C"],
    ]
    style = [
        ("BOX", (0, 0), (-1, -1), 0.5, "black"),
        ("LINEBELOW", (0, 0), (-1, -1), 0.5, "black"),
        *(("LINEBEFORE", (column, 0), (column, -1), 0.5, "black") for column in (1, 4)),
        ("ALIGN", (1, 0), (-1, -1), "CENTER"),
    ]
    assert tables_in(written(tmp_path, table(rows, style, [130, 40, 40, 40, 50]))) == [rows]


def test_a_currency_sign_and_a_bracket_belong_to_their_figure(tmp_path):
    rows = [
        ["", "", "2031", "", "2030"],
        ["Harbour dues", "$", "8,412", "$", "7,305"],
        ["Oil and wicks", "", "(1,207)", "", "(986)"],
        ["Repairs", "", "—", "", "(14)"],
        ["Left over", "$", "7,205", "$", "6,305"],
    ]
    style = [
        ("ROWBACKGROUNDS", (0, 1), (-1, -1), ["lightblue", None]),
        *(("ALIGN", (column, 0), (column, -1), "RIGHT") for column in (2, 4)),
    ]
    assert tables_in(written(tmp_path, table(rows, style, [200, 16, 60, 16, 60]))) == [
        [
            ["", "2031", "2030"],
            ["Harbour dues", "$ 8,412", "$ 7,305"],
            ["Oil and wicks", "(1,207)", "(986)"],
            ["Repairs", "—", "(14)"],
            ["Left over", "$ 7,205", "$ 6,305"],
        ]
    ]


@pytest.mark.parametrize("valign", ["TOP", "MIDDLE"])
def test_a_merged_cell_stands_in_each_of_its_rows(tmp_path, valign):
    rows = [
        ["Lamp", "Weather", "Range"],
        ["Main", "Clear", "21"],
        ["", "Haze", "9"],
        ["", "Fog", "0.4"],
        ["Spare", "Clear", "12"],
    ]
    style = [*GRID, ("SPAN", (0, 1), (0, 3)), ("VALIGN", (0, 0), (-1, -1), valign)]
    (found,) = tables_in(written(tmp_path, table(rows, style)))
    assert found == [[row[0] or "Main", *row[1:]] for row in rows]


@pytest.mark.parametrize(
    "rules",
    [
        GRID,
        [
            *(("LINEABOVE", (0, row), (-1, row), 0.5, "black") for row in (0, 2)),
            ("LINEBELOW", (0, -1), (-1, -1), 0.5, "black"),
        ],
    ],
    ids=["grid", "level"],
)
def test_the_name_of_a_group_stands_over_each_of_its_columns(tmp_path, rules):
    rows = [
        ["", "Summer", "", "Winter", ""],
        ["Store", "In", "Out", "In", "Out"],
        *([name, "12", "3", "45", "6"] for name in ("North", "South", "Cellar")),
    ]
    spans = [("SPAN", (1, 0), (2, 0)), ("SPAN", (3, 0), (4, 0))]
    style = [*rules, *spans, ("ALIGN", (1, 0), (-1, -1), "CENTER")]
    (found,) = tables_in(written(tmp_path, table(rows, style, 60)))
    assert found[0][1:] == ["Summer", "Summer", "Winter", "Winter"]
    assert found[1:] == [[f"**{name}**" for name in rows[1]], *rows[2:]]


def test_a_header_above_the_rules_belongs_to_the_table(tmp_path):
    style = [("GRID", (0, 1), (-1, -1), 0.5, "black")]
    assert tables_in(written(tmp_path, table(STORES, style))) == [STORES]


@pytest.mark.parametrize("style", [GRID, THREE_RULES], ids=["grid", "level"])
def test_a_header_that_each_page_repeats_is_written_once(tmp_path, style):
    names = SENTENCE.split()
    rows = [STORES[0], *([f"{names[n % 30]}{n}", str(n), str(n * n), "1"] for n in range(90))]
    text = written(tmp_path, table(rows, [*style, *BOLD_HEAD], repeatRows=1))
    assert tables_in(text) == [rows]


def test_tables_on_two_pages_with_other_names_stay_two(tmp_path):
    other = [["Tower", "Steps", "Height", "Lamps"], *STORES[1:]]
    parts = [table(rows, [*GRID, *BOLD_HEAD]) for rows in (STORES, other)]
    assert tables_in(written(tmp_path, parts[0], PageBreak(), parts[1])) == [STORES, other]


def test_tables_side_by_side_stay_two(tmp_path):
    left = [["Store", "Litres"], ["North", "120"], ["South", "41"]]
    right = [["Tower", "Steps"], ["Old", "88"], ["New", "214"]]
    both = table([[Table(rows, 80, style=GRID) for rows in (left, right)]], widths=200)
    assert tables_in(written(tmp_path, both)) == [left, right]


def test_leaders_part_a_label_from_its_value(tmp_path):
    rows = [["Supply", "-0.3 V to 6 V"], ["Any pin", "-0.3 V to 4 V"], ["Current", "±20 mA"]]
    lines = [Text(f"{label} {'.' * 60} {value}") for label, value in rows]
    text = body(write_pdf(tmp_path / "a.pdf", [[prose(), Text("", above=9), lines, prose(seed=1)]]))
    assert tables_in(text) == [[["", ""], *rows]]


class TurnedTable(Table):
    """A table that is read from the side, on a page whose other text is upright."""

    def wrap(self, *room):
        width, height = super().wrap(*room)
        return height, width

    def draw(self):
        self.canv.translate(self._height, 0)
        self.canv.rotate(90)
        super().draw()


@pytest.mark.parametrize("style", [GRID, THREE_RULES], ids=["grid", "level"])
def test_a_table_that_is_turned_on_its_page(tmp_path, style):
    turned = TurnedTable(STORES, 90, style=style, spaceBefore=14, spaceAfter=14)
    assert tables_in(written(tmp_path, turned)) == [STORES]


def test_a_chart_is_no_table(tmp_path):
    chart, drawing = VerticalBarChart(), Drawing(400, 200)
    chart.width, chart.height, chart.data = 340, 160, [(12, 31, 24, 40), (9, 22, 35, 18)]
    chart.categoryAxis.categoryNames = ["Spring", "Summer", "Autumn", "Winter"]
    chart.valueAxis.visibleGrid = chart.categoryAxis.visibleGrid = True
    chart.barLabelFormat = "%d"
    drawing.add(chart)
    text = written(tmp_path, drawing)
    assert "Autumn" in text
    assert not tables_in(text)


def test_a_page_of_two_columns_is_no_table(tmp_path):
    columns = [
        [line._replace(y=90 + 12.5 * n) for n, line in enumerate(prose(20, seed, 8, x=x))]
        for seed, x in ((1, 72), (2, 310))
    ]
    assert not tables_in(body(write_pdf(tmp_path / "a.pdf", [columns])))


def test_a_list_with_hanging_numbers_is_no_table(tmp_path):
    steps = ["Climb the stairs", "Wipe the lens", "Trim the wick", "Light the lamp", "Sign the log"]
    items = [at(160 + 13 * n, (72, f"{n + 1}."), (100, step)) for n, step in enumerate(steps)]
    text = body(write_pdf(tmp_path / "a.pdf", [[prose(), *items]]))
    assert "1. Climb the stairs\n2. Wipe the lens" in text


def test_lines_that_all_fill_every_column_are_rows(tmp_path):
    rows = [["Lamp", "Fuel"], ["hand", "oil"], ["storm lamp with a tall glass", "paraffin"]]
    rows += [["signal lamp with a red glass", "colza oil"], ["reading lamp with no glass", "gas"]]
    rows += [["mast", "wax"], ["deck", "tallow"], ["cabin", "spirit"], ["stern", "oil"]]
    tight = [("TOPPADDING", (0, 0), (-1, -1), 0), ("BOTTOMPADDING", (0, 0), (-1, -1), 0)]
    text = written(tmp_path, table(rows, [*THREE_RULES, *BOLD_HEAD, *tight], [140, 80]))
    assert tables_in(text) == [rows]


def test_the_tall_brackets_of_a_matrix_join_none_of_its_rows(tmp_path):
    rows = [
        ["From", "North", "South"],
        *([name, f"1{n}", f"2{n}"] for n, name in enumerate("abcd")),
    ]
    page = [prose()]
    for n, row in enumerate(rows):
        page += at(160 + 14 * n, *zip((100, 160, 220), row, strict=True))
        page += at(167 + 14 * n, (92, "\uf8ef"), (250, "\uf8fa"), font="Symbol")
    assert tables_in(body(write_pdf(tmp_path / "a.pdf", [page]))) == [rows]


def test_a_listing_with_line_numbers_is_no_table(tmp_path):
    code = ["def trim(wick):", "length = wick.measure()", "wick.cut(length / 8)", "return wick"]
    rows = [[str(number), line] for number, line in enumerate(code, 41)]
    style = [("FONTNAME", (1, 0), (1, -1), "Courier"), ("BOX", (0, 0), (-1, -1), 0.5, "black")]
    wall = ("LINEAFTER", (0, 0), (0, -1), 0.5, "black")
    text = written(tmp_path, table(rows, [*style, wall], [30, 300]))
    assert not tables_in(text)
    assert "wick.cut(length / 8)" in text


def test_usual_names_of_columns_make_a_header(tmp_path):
    rows = [["Sign", "Meaning"], ["Fl", "Flashing"], ["Oc", "Occulting"], ["Iso", "Even light"]]
    rows += [["Q", "Quick"]]
    assert tables_in(written(tmp_path, table(rows))) == [rows]


def test_a_table_inside_a_cell_makes_no_columns_of_the_one_around_it(tmp_path):
    inner = table([["Step", "Low", "High"], ["1", "20", "30"], ["2", "40", "50"]], GRID, 40)
    inner.spaceBefore = inner.spaceAfter = 0
    rows = [
        ["Bit", "Meaning"],
        ["7", "Lights the lamp at dusk and at dawn"],
        ["6", [Paragraph("Sets the speed:", STYLE), inner]],
        ["5", "Rings the bell"],
    ]
    touching = [*GRID, ("BOTTOMPADDING", (1, 2), (1, 2), 0), ("LEFTPADDING", (1, 2), (1, 2), 12)]
    (found,) = tables_in(written(tmp_path, table(rows, touching, [40, 260])))
    assert found[2] == ["6", "Sets the speed:<br>Step Low High<br>1 20 30<br>2 40 50"]


def test_a_caption_parts_two_tables_in_one_frame(tmp_path):
    first = [["Part", "Least", "Most"], ["Wick", "12", "20"], ["Lens", "3", "4"]]
    second = [["Part", "Least", "Most"], ["Wick", "14", "25"], ["Lens", "5", "6"]]
    style = [*GRID, ("SPAN", (0, 3), (-1, 3))]
    text = written(tmp_path, table([*first, ["Table 2. In winter", "", ""], *second], style))
    assert tables_in(text) == [first, second]


def test_figures_beside_a_merged_corner_name_their_columns(tmp_path):
    rows = [
        ["Part", "Height in m", ""],
        ["", "7.5", "12.5"],
        ["Wick", "12", "20"],
        ["Oil", "3", "4"],
    ]
    merged = [("SPAN", (0, 0), (0, 1)), ("SPAN", (1, 0), (2, 0))]
    (found,) = tables_in(written(tmp_path, table(rows, [*GRID, *merged])))
    assert found[:2] == [["Part", *["Height in m"] * 2], ["**Part**", "**7.5**", "**12.5**"]]


def test_lines_that_had_room_in_their_cell_stay_apart(tmp_path):
    rows = [["Bit", "Meaning"], ["3", "Lamp state\n1: On\n0: Off"], ["2", "Bell"], ["1", "Horn"]]
    top = [*GRID, ("VALIGN", (0, 0), (-1, -1), "TOP")]
    (found,) = tables_in(written(tmp_path, table(rows, top, [40, 260])))
    assert found[1] == ["3", "Lamp state<br>1: On<br>0: Off"]


def test_fields_and_their_values_have_no_header(tmp_path):
    rows = [["Maker", "Hansen"], ["Model", "Aurora"], ["Weight", "9.5 kg (dry)"], ["Year", "1931"]]
    assert tables_in(written(tmp_path, table(rows))) == [[["", ""], *rows]]


def test_a_numbered_listing_that_opens_in_bold_is_no_table(tmp_path):
    rows = [["18", "def light(lamp):"], ["19", "lamp.fill()"], ["20", "lamp.trim()"], ["21", "end"]]
    style = [
        ("FONTNAME", (0, 0), (-1, -1), "Courier"),
        ("FONTNAME", (0, 0), (-1, 0), "Courier-Bold"),
    ]
    assert tables_in(written(tmp_path, table(rows, style, [40, 200]))) == []


def test_a_cell_that_runs_on_to_the_next_page_stays_whole(tmp_path):
    first = [["Part", "Care"], ["Wick", "Trim it"], ["Lens", "Wipe it with a cloth that is"]]
    story = [
        table(first, GRID, [60, 200]),
        PageBreak(),
        table([["", "soft and dry"]], GRID, [60, 200]),
    ]
    (found,) = tables_in(written(tmp_path, *story))
    assert found[-1] == ["Lens", "Wipe it with a cloth that is soft and dry"]


def test_a_narrow_cell_that_spans_rows_stands_in_each(tmp_path):
    rows = [
        ["Part", "Id", "Care"],
        ["Wick", "A", "Trim it"],
        ["Lens", "", "Wipe it"],
        ["Oil", "B", "Fill it"],
    ]
    merged = [*GRID, ("SPAN", (1, 1), (1, 2)), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    (found,) = tables_in(written(tmp_path, table(rows, merged, [150, 24, 200])))
    assert [row[1] for row in found] == ["Id", "A", "A", "B"]


def test_a_stack_of_figures_beside_a_wrapped_label_is_one_row(tmp_path):
    rows = [["Part", "Steps"], ["Wick\nHeight", "12\n14\n16\n18"], ["Lens", "3"], ["Oil", "40"]]
    centred = [*GRID, ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    (found,) = tables_in(written(tmp_path, table(rows, centred)))
    assert found[1][1] == "12<br>14<br>16<br>18"


def test_a_long_list_beside_a_ruled_total_is_no_merged_cell(tmp_path):
    rows = [["Lamp", "Hours", "Lamp", "Hours"]]
    rows += [[f"{n} east", f"{n}.5", f"{n} west", f"{n}.25"] for n in range(1, 8)]
    rules = [
        *THREE_RULES,
        ("LINEAFTER", (1, 0), (1, -1), 0.5, "black"),
        ("LINEABOVE", (2, -1), (3, -1), 0.5, "black"),
    ]
    assert tables_in(written(tmp_path, table(rows, rules))) == [rows]


def test_an_address_that_fills_three_lines_of_a_cell_is_whole(tmp_path):
    lines = ["https://example.org/lamps/", "north_and_south_eastern_", "tower_v1.pdf"]
    rows = [
        ["Book", "Place"],
        ["Lamps", "\n".join(lines)],
        ["Bells", "On the shelf"],
        ["Oil", "Lost"],
    ]
    assert "".join(lines) in written(tmp_path, table(rows, GRID, [60, 130]))


def test_a_name_that_a_narrow_cell_broke_is_whole_if_the_text_has_it_so(tmp_path):
    rows = [["Field", "Bit"], ["LAMP_EN\nABLE", "0"], ["FOG\nHORN", "1"], ["OIL_LOW_\nMARK", "2"]]
    grid = table(rows, [("GRID", (0, 0), (-1, -1), 0.5, "black")], widths=62)
    (found,) = tables_in(written(tmp_path, Paragraph("Set LAMP_ENABLE first.", STYLE), grid))
    assert [row[0].replace("<br>", " ") for row in found[1:]] == [
        "LAMP_ENABLE",
        "FOG HORN",
        "OIL_LOW_MARK",
    ]


@pytest.mark.parametrize("name", ["lamp-remote-desktop", "lamp-remote-desktops-x"])
@pytest.mark.parametrize("rules", ["GRID", "LINEBELOW"])
def test_a_name_that_overflows_its_cell_leaves_the_next_cell_its_value(tmp_path, name, rules):
    rows = [
        ["Package", "Count", "Size"],
        ["wick", "V:1", "12"],
        [name, "V:62", "1036"],
        ["oil", "V:3", "7"],
    ]
    style = [(rules, (0, 0), (-1, -1), 0.5, "black")]
    assert tables_in(written(tmp_path, table(rows, style, widths=86))) == [rows]
