"""The labels of a figure are marked as such, and nothing else is."""

import pytest
from reportlab.graphics.shapes import Circle, Drawing, Line, Polygon, PolyLine, Rect, String
from reportlab.lib.colors import black, lightgrey
from reportlab.platypus import PageBreak, Paragraph, Preformatted, Spacer, Table

from okf_core import Project
from support.figures import STYLES, TEXT, caption, chart, diagram, label, typeset
from support.losses import losses_of, rendered
from support.pdfs import SENTENCE
from support.plans import plan_of, titles

OPENING = "> Text in the figure: "
GRID = [("GRID", (0, 0), (-1, -1), 0.5, black)]


def rows(path):
    _, _, concepts = rendered(path)
    return [row for concept in concepts for row in concept.body.split("\n") if row]


def labels(path):
    """Those of each figure."""
    quoted = [row.removeprefix(OPENING) for row in rows(path) if row.startswith(OPENING)]
    return [set(row.split("; ")) for row in quoted]


def test_the_labels_of_a_diagram_are_one_quotation_and_its_caption_stays(tmp_path):
    path = typeset(tmp_path, TEXT, diagram(), caption("Figure 1: The way of the oil"), TEXT)
    assert labels(path) == [{"TANK", "PUMP", "BURNER"}]
    assert rows(path)[2] == "Figure 1: The way of the oil"
    assert len(rows(path)) == 4
    assert losses_of(path) == []


@pytest.mark.parametrize("curve", [True, False], ids=["curve", "bars"])
def test_a_chart_takes_in_its_axes_and_is_no_table(tmp_path, curve):
    path = typeset(tmp_path, TEXT, chart(curve), TEXT)
    (found,) = labels(path)
    assert found >= {"0", "20", "40", "60", "80", "OIL USED", "Month"}
    assert len(rows(path)) == 3


def test_bold_labels_start_no_section(tmp_path):
    parts = [
        (Paragraph(name, STYLES["Heading2"]), TEXT, diagram(), TEXT) for name in ("Oil", "Gas")
    ]
    path = typeset(tmp_path, *(item for part in parts for item in part))
    assert titles(plan_of(path)) == ["Oil", "Gas"]
    assert len(labels(path)) == 2


def test_a_label_is_found_by_a_question(tmp_path):
    typeset(tmp_path, TEXT, diagram(), TEXT)
    with Project(tmp_path) as project:
        assert "BURNER" in project.consume("burner")["excerpts"][0]["text"]


def test_boxes_and_straight_lines_are_a_figure_under_a_caption(tmp_path):
    drawing = Drawing(300, 110, Line(150, 20, 150, 90))
    for name, x, y in (("Keeper", 110, 90), ("Lamp", 70, 10), ("Horn", 150, 10)):
        drawing.add(Rect(x, y, 80, 20, fillColor=None))
        drawing.add(label(x + 5, y + 6, name))
    path = typeset(tmp_path, TEXT, drawing, caption("Figure 4. Who tends what"), TEXT)
    assert {word for one in labels(path)[0] for word in one.split()} == {"Keeper", "Lamp", "Horn"}


def test_a_stack_of_boxes_under_a_caption_is_no_table(tmp_path):
    drawing = Drawing(300, 100)
    for place, name in enumerate(("Wire", "Link", "Route", "Mail")):
        drawing.add(Rect(90, 5 + 22 * place, 120, 22, fillColor=lightgrey))
        drawing.add(label(130, 12 + 22 * place, name))
    path = typeset(tmp_path, TEXT, drawing, caption("Figure 3: The layers"), TEXT)
    assert labels(path) == [{"Wire", "Link", "Route", "Mail"}]


def note():
    drawing = Drawing(450, 70, Rect(0, 0, 450, 70, 8, 8, fillColor=lightgrey), Circle(20, 35, 10))
    lines = ("Warning", "The glass stays hot for an hour after the lamp is put out, so", "wait.")
    for place, text in enumerate(lines):
        drawing.add(String(40, 50 - 12 * place, text, fontName="Helvetica"))
    return drawing


def listing():
    drawing = Drawing(450, 70, Rect(0, 0, 450, 70, 8, 8, fillColor=lightgrey))
    for place, text in enumerate(("if dusk:", "light()", "wait", "end")):
        drawing.add(String(10 + 12 * (place % 3), 55 - 12 * place, text, fontName="Courier"))
    return drawing


def panel():
    drawing = Drawing(450, 70, Rect(0, 0, 450, 70, 8, 8, fillColor=lightgrey))
    for place, text in enumerate(("lamp:", "wick and oil:", "trimmed: yes", "# more")):
        drawing.add(label(10 + 12 * place, 55 - 10 * place, text))
    return drawing


def icon():
    drawing = Drawing(300, 80, Circle(25, 55, 24))
    for place in range(5):
        words = " ".join(SENTENCE.split()[3 * place : 3 * place + 3])
        drawing.add(label(55, 70 - 10 * place, words + "." * (place == 4)))
    return drawing


def ticked():
    tick = Drawing(12, 12, PolyLine([0, 6, 4, 0, 12, 12]))
    cells = [
        ["Part", "Oiled", "Cleaned"],
        *([name, tick, tick] for name in ("Lens", "Gear", "Horn")),
    ]
    return Table(cells, [120] * 3, style=GRID)


def falling():
    cells = [["Level", "Use"], *([str(n), f"Mark\nat {n}"] for n in (80, 60, 40, 20, 0))]
    return Table(cells, [120] * 2, style=[*GRID, ("VALIGN", (0, 0), (-1, -1), "MIDDLE")])


@pytest.mark.parametrize("make", [note, listing, panel, icon, ticked, falling])
def test_a_boxed_note_a_listing_and_a_table_are_no_figure(tmp_path, make):
    assert labels(typeset(tmp_path, TEXT, Spacer(1, 10), make(), Spacer(1, 10), TEXT)) == []


def test_a_table_and_a_listing_stay_what_they_are_under_a_figures_caption(tmp_path):
    code = Preformatted("lamp = light(dusk);\nwait(lamp, dawn);", STYLES["Code"])
    path = typeset(
        tmp_path, TEXT, ticked(), caption("Figure 1: Parts"), TEXT, code, caption("Figure 2: Night")
    )
    assert labels(path) == []
    assert "```" in rows(path)


@pytest.mark.parametrize("width", [45, 130], ids=["narrow", "wide"])
def test_a_table_in_the_frame_of_a_drawing_stays_a_table(tmp_path, width):
    drawing = Drawing(450, 320, Rect(0, 0, 450, 320, fillColor=None), diagram())
    for row in range(10):
        for column, text in enumerate((f"D{row}", f"{row}.25")):
            x, y = 170 + width * column, 295 - 14 * row
            drawing.add(Rect(x, y, width, 14, fillColor=None))
            drawing.add(label(x + 3, y + 4, text))
    path = typeset(tmp_path, TEXT, drawing, TEXT)
    assert labels(path) == [{"TANK", "PUMP", "BURNER"}]
    assert "| D7 | 7.25 |" in rows(path)


def test_the_text_around_a_figure_stays_text(tmp_path):
    ending = Paragraph(f"{SENTENCE} and so on", STYLES["Normal"])
    heading, table = Paragraph("Parts", STYLES["Heading3"]), ticked()
    path = typeset(tmp_path, TEXT, ending, diagram(), table, heading, diagram(), TEXT)
    assert labels(path) == [{"TANK", "PUMP", "BURNER"}] * 2


def test_a_watermark_makes_no_figure_of_the_text_over_it(tmp_path):
    def stamp(canvas, _):
        Drawing(
            400, 400, *(Polygon([x, x, x + 90, x + 20, x + 30, x + 90]) for x in (0, 80, 160))
        ).drawOn(canvas, 80, 480)

    page = [Paragraph(f"Part {n}", STYLES["Normal"]) for n in range(20)]
    assert labels(typeset(tmp_path, *[*page, PageBreak()] * 4, on_page=stamp)) == []


def test_a_curve_that_runs_apart_from_the_others_is_part_of_their_chart(tmp_path):
    drawing = Drawing(300, 150)
    for name, low, high in (("Oil", 20, 80), ("Gas", 104, 124)):
        for step in range(8):
            ends = (low, high) if step % 2 else (high, low)
            drawing.add(Line(60 + 25 * step, ends[0], 85 + 25 * step, ends[1]))
        drawing.add(label(46, high - 4, str(high)))
        drawing.add(label(264, low, name))
    drawing.add(label(150, 8, "Month"))
    assert labels(typeset(tmp_path, TEXT, drawing, TEXT)) == [{"80", "Oil", "124", "Gas", "Month"}]


def test_bands_with_many_arrows_under_a_caption_are_no_table(tmp_path):
    drawing, names = Drawing(300, 130), ("Keeper", "Lamp", "Ship")
    for place, name in enumerate(names):
        drawing.add(Rect(20, 5 + 30 * place, 260, 30, fillColor=None))
        drawing.add(label(25, 15 + 30 * place, name))
        for x in range(100, 260, 30):
            drawing.add(
                Polygon([x, 12 + 30 * place, x - 4, 20 + 30 * place, x + 4, 20 + 30 * place])
            )
    path = typeset(tmp_path, TEXT, drawing, caption("Figure 3: The way of the light"), TEXT)
    assert labels(path) == [set(names)]


def test_scraps_over_a_caption_are_labels_without_any_drawing(tmp_path):
    spots = [("Tank", 120, 90), ("Pump", 220, 55), ("Burner", 150, 15)]
    drawing = Drawing(300, 110, *(label(x, y, name, fontSize=10) for name, x, y in spots))
    path = typeset(tmp_path, TEXT, drawing, caption("Figure 2: The way of the oil"), TEXT)
    assert labels(path) == [{"Tank", "Pump", "Burner"}]


def test_short_lines_at_the_margin_over_a_caption_are_no_labels(tmp_path):
    names = [Paragraph(name, STYLES["BodyText"]) for name in ("Tank", "Pump", "Burner")]
    assert labels(typeset(tmp_path, TEXT, *names, caption("Figure 2: The parts"), TEXT)) == []


def test_filled_arrowheads_make_a_diagram_of_boxes_without_a_caption(tmp_path):
    drawing = Drawing(380, 170)
    for place, name in enumerate(("TANK", "PUMP", "VALVE", "BURNER")):
        x, y = 90 + 15 * place, 140 - 45 * place
        drawing.add(Rect(x, y, 120, 25, fillColor=None))
        drawing.add(label(x + 10, y + 10, name))
        if place:
            drawing.add(Line(x + 50, y + 45, x + 50, y + 33))
            drawing.add(Polygon([x + 50, y + 25, x + 46, y + 33, x + 54, y + 33], strokeColor=None))
    assert labels(typeset(tmp_path, TEXT, drawing, TEXT)) == [{"TANK", "PUMP", "VALVE", "BURNER"}]


def test_words_that_are_scattered_among_small_curves_are_labels(tmp_path):
    drawing = Drawing(380, 130)
    for place, name in enumerate(("tank", "pump", "valve", "burner")):
        x, y = 40 + 70 * place, (100, 40, 70, 10)[place]
        drawing.add(Circle(x, y, 6, fillColor=None))
        drawing.add(label(x + 10, y - 3, name))
    assert labels(typeset(tmp_path, TEXT, drawing, TEXT)) == [{"tank", "pump", "valve", "burner"}]
