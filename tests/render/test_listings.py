"""Printed listings, grammars and indexes, which would pass for tables or for prose."""

import re

import pytest
from reportlab.lib.colors import black, gray
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from support.bundles import body, concepts
from support.drawn import Sheet, replace_courier
from support.pdfs import HEIGHT, WIDTH, Rule, Text, prose, stores_table, wrapped, write_pdf

CODE = [
    "class Lamp {",
    "  virtual void light (int watts, bool trimmed);",
    "  double Lamp::limit = 29.5e-9;",
    "};",
]


@pytest.fixture
def painted(tmp_path):
    """The body of a page on which `paint` draws between two paragraphs."""

    def read(paint):
        canvas = Canvas(str(tmp_path / "a.pdf"), (WIDTH, HEIGHT))
        for seed, top in ((1, 770), (2, 570)):
            canvas.setFont("Helvetica", 10)
            canvas.setFillColor(black)
            for place, row in enumerate(prose(8, seed=seed)):
                canvas.drawString(72, top - 12.5 * place, row.text)
            if seed == 1:
                paint(canvas)
        canvas.save()
        return body(tmp_path / "a.pdf")

    return read


@pytest.fixture
def typed(tmp_path):
    """The body of pages that open with enough prose to show the margin and the spacing."""
    return lambda first, *more: body(
        write_pdf(tmp_path / "a.pdf", [[prose(12, seed=1), *first], *more])
    )


def listings(text):
    return [part.strip("\n").split("\n") for part in text.split("```")[1::2]]


def spread(canvas, row, y, column=6.0):
    """As TeX's `listings` sets a proportional font: each token fills a box of whole columns."""
    canvas.setFont("Times-Roman", 10)
    for token in re.finditer(r"[^\W\d]\w*|[^A-Za-z ]+", row):
        text = token[0]
        gap = (column * len(text) - stringWidth(text, "Times-Roman", 10)) / (len(text) + 1)
        x = 72 + column * token.start() + gap
        for char in text:
            canvas.drawString(x, y, char)
            x += stringWidth(char, "Times-Roman", 10) + gap


def test_spread_letters_are_read_as_they_were_typed(painted):
    def paint(canvas):
        for place, row in enumerate(CODE):
            spread(canvas, row, 650 - 12 * place)

    assert listings(painted(paint)) == [CODE]


def test_prose_with_spaces_before_its_signs_is_no_listing(typed):
    rows = ["The lamp is lit ; the horn , a b c , is not ( yet ) ;", "the log says so ."]
    text = typed([wrapped(*rows)])
    assert listings(text) == []
    assert rows[0] in text


@pytest.mark.parametrize("framed", [False, True], ids=["open", "framed"])
@pytest.mark.parametrize(("size", "color"), [(6, black), (9, gray)], ids=["small", "pale"])
def test_a_numbered_listing_is_no_table(painted, framed, size, color):
    def paint(canvas):
        for place, row in enumerate(CODE):
            canvas.setFont("Helvetica", size)
            canvas.setFillColor(color)
            canvas.drawRightString(80, 650 - 12 * place, str(place + 1))
            canvas.setFont("Courier", 9)
            canvas.setFillColor(black)
            canvas.drawString(95 + 5.4 * row.index(row.strip()), 650 - 12 * place, row.strip())
        if framed:
            canvas.rect(88, 608, 350, 54)

    (rows,) = listings(painted(paint))
    assert [row.split(maxsplit=1) for row in rows] == [
        [str(number), row.strip()] for number, row in enumerate(CODE, 1)
    ]


def test_a_framed_listing_with_aligned_comments_is_no_table(painted):
    rows = [f"{call:20}# {why}" for call, why in [("trim();", "First."), ("fill();", "Then.")] * 2]

    def paint(canvas):
        canvas.setFont("Courier", 9)
        for place, row in enumerate(rows):
            canvas.drawString(80, 650 - 12 * place, row)
        canvas.rect(72, 608, 350, 54)

    assert listings(painted(paint)) == [rows]


def test_a_grammar_is_one_listing_with_an_alternative_on_each_row(typed):
    rows = [
        ("lamp", "::=", "wick oil"),
        ("", "|", "mantle gas"),
        ("oil", "::=", "colza"),
        ("", "|", "paraffin [additive]"),
    ]
    grammar = [
        Text(text, font=font, x=x, y=270 + 13 * place)
        for place, row in enumerate(rows)
        for text, font, x in zip(
            row, ("Times-Italic", "Times-Roman", "Courier"), (120, 170, 200), strict=True
        )
        if text
    ]
    (found,) = listings(typed([grammar, prose(4, seed=2)]))
    assert [row.split() for row in found] == [" ".join(row).split() for row in rows]


def test_commands_that_count_on_from_an_item_are_items(typed):
    steps = [
        [Text(f"{number}. {command}", font=font, above=8), Text(why, x=90, above=8)]
        for number, command, font, why in [
            (1, "Unpack the lamp.", "Helvetica", "It comes in a crate."),
            (2, "./trim", "Courier", "This cuts the wick."),
            (3, "make light", "Courier", "This lights it."),
        ]
    ]
    text = typed(steps)
    assert listings(text) == []
    assert "\n2. ./trim\n\n   This cuts the wick.\n\n3. make light\n" in text


def test_parameters_under_a_signature_are_no_code(typed):
    signature = Text("void light(int watts, int hours);", font="Courier", y=270)
    meanings = {"watts": "power of the little lamp", "hours": "time till it is put out"}
    rows = [
        [Text(name, font="Courier", y=y), Text(meaning, x=110, y=y)]
        for (name, meaning), y in zip(meanings.items(), (283, 296), strict=True)
    ]
    text = typed([signature, *rows, prose(4, seed=2)])
    assert listings(text) == [[signature.text]]
    assert all(f"\n{name} {meaning}" in text for name, meaning in meanings.items())


def test_a_table_that_floats_into_a_listing_follows_it(typed):
    rows = [Text(f"trim(wick, {number});", font="Courier") for number in range(6)]
    start = [rows[0]._replace(y=740), *rows[1:3]]
    rest = [rows[3]._replace(above=25), *rows[4:]]
    text = typed(start, [Text("Table 1: Stores"), *stores_table(), *rest])
    assert listings(text) == [[row.text for row in rows]]
    assert text.endswith("| Oil | 40 | 55 |")


def test_an_index_has_an_entry_on_each_line(typed):
    words = ["Bell", "Boat", "Buoy", "Lamp", "Lens", "Log", "Watch", "Wick", "Wind"]
    entries = [f"{word} {'. ' * 40}{page}" for page, word in enumerate(words, 11)]
    index = [
        [*([] if place % 3 else [Text(entry[0], font="Helvetica-Bold", above=8)]), Text(entry)]
        for place, entry in enumerate(entries)
    ]
    rows = [row for row in typed([], index).split("\n") if ". ." in row or "|" in row]
    assert rows == [f"- {entry}" for entry in entries]


def test_an_index_without_leaders_keeps_wrapped_entries_whole_and_nests_others(typed):
    plain = [Text(f"{letter}_lamp(), {page}") for page, letter in enumerate("abcdefghijklmnop", 3)]
    more = [Text("trim() (in module"), Text("lamp.wick), 7", x=112)]
    more += [Text("wick"), Text("cutting, 8", x=92), Text("storing, 9, 12", x=92)]
    assert typed([], [*plain, *more]).endswith(
        "- p_lamp(), 18\n- trim() (in module lamp.wick), 7\n- wick\n"
        "  - cutting, 8\n  - storing, 9, 12"
    )


def test_a_power_in_a_listing_stays_one(typed):
    rows = [Text(row, font="Courier") for row in ("limit = 2^{7} - 1", "char ^{*}name;")]
    assert listings(typed([Text("", above=10), *rows])) == [
        ["limit = 2<sup>7</sup> - 1", "char *name;"]
    ]


def test_a_numbered_listing_under_a_rule_at_the_foot_is_no_footnote(typed):
    rows = [
        [Text(str(number), 5, y=y), Text(row.strip(), 8, "Courier", x=90, y=y)]
        for number, (row, y) in enumerate(zip(CODE, range(720, 760, 10), strict=True), 1)
    ]
    assert [len(found) for found in listings(typed([Rule(708), *rows]))] == [len(CODE)]


def test_braces_and_dots_in_another_font_stay_in_their_listing(typed):
    rows = [("void light(void)", 72), ("{", 72), ("trim();", 84), ("...", 84), ("}", 72)]
    code = [Text(row, font="Courier" if "(" in row else "Times-Roman", x=x) for row, x in rows]
    assert listings(typed([Text("", above=10), *code, prose(4, seed=2)])) == [
        ["void light(void)", "{", "  trim();", "  ...", "}"]
    ]


def test_statements_in_a_proportional_font_are_a_listing(typed):
    rows = ["lamp_t north; // The first.", "north.watts = 40; // At least.", "Lamp* next() const;"]
    assert listings(typed([wrapped(*rows), prose(4, seed=2)])) == [rows]


def test_clauses_that_end_in_semicolons_are_no_listing(typed):
    assert listings(typed([wrapped("Wicks (cotton);", "Lenses;", "Oil & gas.")])) == []


def test_a_line_that_sphinx_has_wrapped_is_whole(tmp_path):
    sheet = Sheet(tmp_path / "a.pdf")
    for row in prose(12, seed=1):
        sheet.write(row.text)
        sheet.next_line()
    for row in ("light --watts 40 --", "^~colour red@", "^~--now", "dim all", "^~lamps"):
        sheet.next_line()
        sheet.write(row, font="Courier")
        sheet.y += 0.5
    claims = {"^": "˓", "~": "→", "@": "␣"}
    path = replace_courier(sheet.save(), "Courier", claims=claims)
    assert listings(body(path)) == [["light --watts 40 --colour red --now", "dim all lamps"]]


def test_the_tag_of_a_signature_follows_its_last_parameter(typed):
    page = [
        Text("int light (lamp_t lamp,", font="Courier", y=280),
        Text("[Function]", x=440, y=280),
        Text("int hours)", font="Courier", x=122),
        Text("Lights the lamp.", x=86),
    ]
    assert "\nint light (lamp_t lamp, int hours) [Function]\n\nLights the lamp." in typed(page)


def test_a_signature_that_opens_a_page_is_no_part_of_the_sentence_before(typed):
    full = prose(3, seed=2)[0].text
    page = [Text("light", font="Courier", y=80), Text("(lamp, hours)", x=102, y=80)]
    assert f"{full} it.\n\n" in typed([wrapped(full, f"{full} it.")], page)


def test_a_note_that_a_listing_calls_goes_with_it(typed):
    code = [Text(row, font="Courier") for row in ("trim wick^{1}", "light lamp")]
    foot = [Rule(770), Text("^{1} Only if it smokes.", 8, y=782)]
    text = typed([Text("", above=10), *code, prose(4, seed=2), *foot])
    assert "trim wick<sup>1</sup>\nlight lamp\n```\n\n[^1]: Only if it smokes.\n" in text


@pytest.mark.parametrize("title", ["The lamps of the northern coast", "Northern lamps"])
def test_a_listing_keeps_its_order_under_a_head_that_is_drawn_last(typed, title):
    rows = [("hours => 12,", 250), ("oil => 3);", 250), (");", 72)]
    code = [Text(row, font="Courier", x=x) for row, x in rows]
    head = Text(title, x=200, y=40)
    (found,) = listings(typed([], [*code, head]))
    assert [row.strip() for row in found] == [row for row, _ in rows]


def test_a_remark_and_a_prompt_in_other_type_stay_in_their_transcript(typed):
    page = [
        Text("To light the lamp, use the", above=8),
        Text("$ make light", font="Courier", x=108),
        Text("...much smoke...", font="Times-Italic", x=108),
        Text("$", font="Times-Bold", x=108),
        Text("command and wait."),
    ]
    assert listings(typed(page)) == [["$ make light", "...much smoke...", "$"]]


def test_a_sentence_may_end_in_a_line_of_code(typed):
    opening = "light: The keeper climbs the tower at dusk and goes over every part that is in"
    page = [*wrapped(opening), Text("lamp/parts.txt.", font="Courier", x=108)]
    assert f"{opening} lamp/parts.txt." in typed(page)


def test_the_code_of_a_figure_is_no_part_of_the_listing_on_the_page_before(typed):
    figure = [*wrapped(*CODE, font="Courier"), Text("Figure 1: A lamp", x=250, above=12)]
    assert listings(typed(wrapped("make light", font="Courier"), figure))[0] == ["make light"]


def test_a_numbered_command_with_room_above_it_is_no_heading(tmp_path):
    rows = [[Text(f"{n}) Time (UTC)", font="Courier", above=24), *prose(seed=n)] for n in (1, 2, 3)]
    assert len(concepts(write_pdf(tmp_path / "a.pdf", [[prose(12), *rows]]))) == 1


@pytest.mark.parametrize(
    ("end", "code"), [("(the default is", "true);"), ("is named:", "lamp.0, lamp.1, etc.")]
)
def test_a_remark_or_a_name_in_code_ends_the_sentence_above(typed, end, code):
    opening = f"The keeper climbs the tower at dusk and goes over every part {end}"
    x = 72 if end.endswith(":") else 108
    assert f"{opening} {code}" in typed([*wrapped(opening), Text(code, font="Courier", x=x)])


def test_the_first_line_of_a_listing_may_be_in_other_type(typed):
    rows = [Text(row, font="Courier") for row in ("{", "  trim(wick);", "}")]
    assert (
        listings(typed([*wrapped("int light(int watts)"), *rows]))[0][0] == "int light(int watts)"
    )
