import pytest
from reportlab.pdfgen.canvas import Canvas

from support.drawn import BASELINE, LEFT, Sheet
from support.pdfs import HEIGHT, Text, heading, prose, write_pdf
from support.plans import plan_of, text_of, titles
from support.reading import read, texts


def lines_of(folder, page):
    return text_of(write_pdf(folder / "a.pdf", [page])).splitlines()


def column(x, seed, rows=12):
    texts = prose(rows + 1, seed, words=7)[:rows]
    return [text._replace(x=x, y=140 + 13 * n) for n, text in enumerate(texts)]


@pytest.mark.parametrize("drawn", ["left first", "right first", "row by row"])
def test_the_left_column_is_read_before_the_right(tmp_path, drawn):
    title = Text("A title that runs across both columns of the page", 20, "Helvetica-Bold", y=90)
    left, right = column(72, 1), column(310, 2)
    left[9] = Text("Late heading", 11, "Helvetica-Bold", y=left[9].y)
    order = {
        "left first": left + right,
        "right first": right + left,
        "row by row": [text for pair in zip(left, right, strict=True) for text in pair],
    }
    assert lines_of(tmp_path, [title, order[drawn]]) == [t.text for t in (title, *left, *right)]


def test_the_cells_of_a_table_stay_in_their_rows(tmp_path):
    rows = [
        (f"Part number {n} of the great lamp", f"{n}0 kg, weighed when it was new")
        for n in range(8)
    ]
    cells = [
        Text(c, x=x, y=100 + 14 * n)
        for n, r in enumerate(rows)
        for c, x in zip(r, (72, 360), strict=True)
    ]
    assert lines_of(tmp_path, cells) == [" ".join(row) for row in rows]


def test_a_foot_that_is_drawn_first_is_read_last(tmp_path):
    body = prose()
    assert lines_of(tmp_path, [Text("Foot", y=800), Text("", y=72), body])[-1] == "Foot"


def test_words_that_are_drawn_after_their_paragraph_go_back_into_it(tmp_path):
    page = [
        *[Text("The keeper", y=100), Text("light the lamp at dusk, as", x=156, y=100)],
        *[Text("the board has ruled.", y=113), Text("And so it is done.", y=126)],
        Text("MUST", 10, "Helvetica-Bold", x=125, y=100),
    ]
    assert lines_of(tmp_path, page)[:2] == [
        "The keeper MUST light the lamp at dusk, as",
        "the board has ruled.",
    ]


def test_bullets_that_are_drawn_first_go_before_their_items(tmp_path):
    bullets = [Text("•", y=y) for y in (100, 114, 128)]
    items = [
        Text(item, x=90, y=b.y) for item, b in zip(("Wick", "Oil", "Glass"), bullets, strict=True)
    ]
    assert lines_of(tmp_path, [bullets, items]) == ["• Wick", "• Oil", "• Glass"]


def test_a_drop_cap_begins_its_word(tmp_path):
    rest = [
        Text("he keeper climbs the stairs at dusk", x=95, y=100),
        Text("and lights the great lamp there.", x=95, y=113),
    ]
    page = [rest, Text("Then she goes down again.", y=126), Text("T", 32, y=113)]
    assert lines_of(tmp_path, page)[0] == "The keeper climbs the stairs at dusk"


def test_a_raised_character_stays_in_its_line(tmp_path):
    page = [
        Text("The I", y=100),
        Text("2", 6, x=95, y=95),
        Text("C bus of the lamp", x=98.4, y=100),
    ]
    assert lines_of(tmp_path, page) == ["The I2C bus of the lamp"]


def test_a_line_that_is_painted_twice_is_read_once(tmp_path):
    page = [Text("Hot coffee", y=100), Text("Hot coffee", x=72.3, y=100), Text("Hot coffee", y=120)]
    assert lines_of(tmp_path, page) == ["Hot coffee", "Hot coffee"]


def test_two_labels_that_start_at_one_place_and_end_apart_are_both_read(tmp_path):
    sheet = Sheet(tmp_path / "a.pdf")
    for text, rise in [("Bore ", 0), ("7.0 ", 3), ("+", 7)]:  # It climbs, as along a leader.
        sheet.write(text, rise=rise)
    sheet.canvas.drawString(LEFT + 1, BASELINE, "Bore 7.0 +", wordSpace=30)
    assert text_of(sheet.save()).splitlines() == ["Bore 7.0 +", "Bore 7.0 +"]


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_page_that_is_shown_sideways_is_read_upright(tmp_path, rotation):
    canvas = Canvas(str(tmp_path / "a.pdf"), (HEIGHT, HEIGHT))
    canvas.setPageRotation(rotation)
    texts = [heading("Lamps"), *prose(), heading("Fog"), *prose(seed=1)]
    for n, text in enumerate(texts):
        canvas.setFont(text.font, text.size)
        canvas.drawString(72, 700 - 14 * n - 20 * (n > 4), text.text)
    canvas.save()
    assert text_of(tmp_path / "a.pdf").splitlines() == [text.text for text in texts]
    assert titles(plan_of(tmp_path / "a.pdf")) == ["Lamps", "Fog"]


def test_a_table_of_figures_is_not_cut_into_page_columns(tmp_path):
    rows = [[f"{3000 + 37 * row + column:,}" for column in range(10)] for row in range(8)]
    cells = [
        Text(cell, x=60 + 50 * column, y=100 + 12 * number)
        for number, row in enumerate(rows)
        for column, cell in enumerate(row)
    ]
    assert [line.split() for line in lines_of(tmp_path, cells)] == rows


def test_the_words_of_a_tightly_set_title_stay_apart(tmp_path):
    sheet = Sheet(tmp_path / "a.pdf")
    sheet.canvas.setFont("Helvetica", 16)
    text = sheet.canvas.beginText(72, 700)
    text.setCharSpace(-0.75)
    sheet.canvas.drawText(text)
    sheet.canvas.addLiteral("BT 72 700 Td [(Our) -150 (findings) -150 (on) -150 (lamps)] TJ ET")
    assert texts(read("a.pdf", sheet.save().read_bytes())) == ["Our findings on lamps"]
