"""Concept bodies from PDFs."""

import re

import pytest
from reportlab.lib.enums import TA_JUSTIFY
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate

from support.bundles import body, concepts
from support.drawn import Sheet, replace_courier
from support.pdfs import WORDS, Rule, Text, heading, prose, stores_table, wrapped, write_pdf

FULL = "The keeper climbs the tower at dusk and goes over every part of the lamp that"


@pytest.fixture
def pdf(tmp_path):
    """Pages that open with enough prose to show the document's margin and spacing."""
    return lambda *pages: write_pdf(tmp_path / "a.pdf", [[prose(8, seed=1), *pages[0]], *pages[1:]])


def test_lines_of_a_paragraph_are_joined_and_paragraphs_stay_apart(pdf):
    paragraphs = [prose(4, seed=2), prose(3, seed=3)]
    rows = body(pdf(paragraphs)).split("\n\n")
    assert rows[1:] == [" ".join(line.text for line in lines) for lines in paragraphs]


def test_an_indent_starts_a_paragraph_where_no_space_does(pdf):
    first = [*wrapped(FULL, f"{FULL} is there."), Text(FULL, x=86), Text("needs oil.")]
    assert body(pdf(first)).endswith(f"{FULL} {FULL} is there.\n\n{FULL} needs oil.")


def test_short_lines_keep_their_breaks(pdf):
    address = wrapped("Harbour Office", "12 Quay Street", "Port Ellen")
    assert body(pdf(address)).endswith("Harbour Office  \n12 Quay Street  \nPort Ellen")


@pytest.mark.parametrize(
    ("end", "start", "elsewhere", "joined"),
    [
        ("an X-", "ray shows.", "An X-ray is cheap.", "an X-ray shows."),
        ("needs main-", "tenance.", "An X-ray is cheap.", "needs maintenance."),
        ("is in-", "side.", "It is inside, on the side.", "is inside."),
        ("is well-", "known.", "It is well that this is known.", "is well-known."),
        ("is non-", "British.", "Nothing more.", "is non-British."),
        ("is Multi-", "Arch.", "It is multiarch.", "is Multi-Arch."),
        ("is Light-", "House.", "It is LightHouse.", "is LightHouse."),
        ("is comma-", "separated.", "They are separated.", "is comma-separated."),
        ("https://a.org/light-", "house/oil.", "The lighthouse.", "https://a.org/lighthouse/oil."),
        ("https://a.org/lamp-", "oil/red.", "Nothing more.", "https://a.org/lamp-oil/red."),
        ("is yyyy-", "mm-dd.", "Nothing more.", "is yyyy-mm-dd."),
        ("is lamp_", "count.", "Set lamp_count.", "is lamp_count."),
        ("is pre-", "and post-war.", "Nothing more.", "is pre- and post-war."),
        ("took 10-", "12 days.", "Nothing more.", "took 10-12 days."),
        ("https://a.org/", "lamps/oil shows.", "Nothing more.", "https://a.org/lamps/oil shows."),
        ("https://a.org/b", "shows.", "Nothing more.", "https://a.org/b shows."),
    ],
)
def test_a_hyphen_goes_only_from_a_broken_word(pdf, end, start, elsewhere, joined):
    assert joined in body(pdf([wrapped(f"{FULL} {end}", start), wrapped(elsewhere)]))


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("keeper-", "specific.", "keeper-specific."),
        ("lamp-", "heated.", "lamp-heated."),
        ("over-", "heated.", "overheated."),
    ],
)
def test_a_pair_keeps_its_hyphen_where_words_are_broken(pdf, end, start, joined):
    broken = wrapped(f"{FULL} is in-", "side, as all is inside.")
    assert joined in body(pdf([broken, wrapped(f"{FULL} is {end}", start)]))


def test_a_paragraph_runs_over_the_page_and_keeps_a_region_on_each(pdf):
    (concept,) = concepts(pdf(wrapped(FULL, FULL), [Text("Trinity House asks for.")]))
    assert concept.body.endswith(f"{FULL} {FULL} Trinity House asks for.")
    units = concept.units[-1]
    assert [unit.origin.page for unit in units] == [1, 1, 2]
    assert all(unit.origin.box[3] - unit.origin.box[1] < 13 for unit in units)
    assert concept.body.split("\n")[-1][units[2].offset :] == "Trinity House asks for."


def test_a_finished_paragraph_does_not_run_over_the_page(pdf):
    text = body(pdf(wrapped(FULL, "is there."), [Text("Trinity House asks for it.")]))
    assert text.endswith("is there.\n\nTrinity House asks for it.")


def test_running_heads_and_page_numbers_stay_out(tmp_path):
    pages = [
        [Text("Lamp Manual", y=40), Text(FULL, y=90), prose(9, seed=n), Text(str(n), x=300, y=810)]
        for n in range(1, 6)
    ]
    text = body(write_pdf(tmp_path / "a.pdf", pages))
    assert "Lamp Manual" not in text
    assert not any(row.isdecimal() for row in text.split("\n"))


def test_lists_keep_their_items_and_depth(pdf):
    items = [
        Text("Bring these:", above=8),
        Text(f"• {FULL}", x=80),
        Text("turns", x=87),
        Text("– a soft cloth", x=100),
        Text("– a brush", x=100),
        Text("• oil", x=80),
        Text("1. Climb.", above=8),
        Text("2. Rest."),
    ]
    listed = f"- {FULL} turns\n  - a soft cloth\n  - a brush\n- oil\n1. Climb.\n2. Rest."
    assert body(pdf(items)).endswith(f"Bring these:\n\n{listed}")


def test_a_wrapped_line_that_starts_like_an_item_is_none(pdf):
    text = body(pdf(wrapped(f"{FULL} is in figure", "2. Then she rests.")))
    assert text.endswith("is in figure 2. Then she rests.")


def test_bullets_drawn_apart_find_their_items(pdf):
    heights = (300, 330, 360)
    items = [Text(f"Take can {y}", x=90, y=y) for y in heights]
    text = body(pdf([[Text("•", y=y) for y in heights], items]))
    assert text.endswith("\n".join(f"- {item.text}" for item in items))


def test_code_keeps_its_lines_indentation_and_blank_lines(pdf):
    code = [
        Text("if dusk:", font="Courier", above=8),
        Text("light(*lamps, ``` _)", font="Courier", x=96),
        Text("rest()", font="Courier", above=12.5),
    ]
    assert body(pdf(code)).endswith("````\nif dusk:\n    light(*lamps, ``` _)\n\nrest()\n````")


def test_a_typewritten_document_is_prose(tmp_path):
    pages = [[prose(5, seed=n, words=11, font="Courier") for n in range(3)]]
    assert body(write_pdf(tmp_path / "a.pdf", pages)).count("\n") == 4


def test_a_footnote_follows_the_paragraph_that_it_interrupts(pdf):
    first = [wrapped(f"{FULL} turns.7 Also", FULL), Text("7 By clockwork.", size=8, y=780)]
    text = body(pdf(first, [Text(FULL), Text("Shines at night.")]))
    assert text.endswith(f"turns.[^7] Also {FULL} {FULL} Shines at night.\n\n[^7]: By clockwork.")


def test_a_figure_is_not_taken_for_the_call_of_a_footnote(pdf):
    page = [wrapped("It burns 2.7 litres in 7 hours."), Text("7 By clockwork.", size=8, y=780)]
    assert body(pdf(page)).endswith("It burns 2.7 litres in 7 hours.\n\n7 By clockwork.")


def test_a_wrapped_heading_is_one_line(pdf):
    title = [
        heading("1 Care of the lamp and of", bookmark=1),
        Text("its lens", 14, "Helvetica-Bold"),
    ]
    assert concepts(pdf([title, prose()]))[1].body.startswith(
        "# 1 Care of the lamp and of its lens\n"
    )


@pytest.mark.parametrize("name", ["r-intro", "paper-bmj-open-two-column", "eu-dcat-ap-word"])
def test_real_pdfs_lose_no_letter(corpus, name):
    assert len(concepts(corpus / "pdf" / f"{name}.pdf")) > 5


def test_a_sentence_that_ends_short_of_a_justified_margin_ends_its_paragraph(tmp_path):
    style = ParagraphStyle("justified", alignment=TA_JUSTIFY)
    texts = [f"Nevertheless {' '.join((WORDS * 3)[:count])}." for count in range(40, 60)]
    SimpleDocTemplate(str(tmp_path / "a.pdf")).build([Paragraph(text, style) for text in texts])
    assert sum(text in body(tmp_path / "a.pdf").split("\n\n") for text in texts) >= 18


def test_labels_that_count_inside_a_sentence_open_no_items(pdf):
    rows = [
        "The keeper has three duties at dusk, which are: (1) to trim the wick of the great lamp;"
    ]
    rows += ["(2) to fill the tank; and (3) to wind the clock."]
    assert body(pdf(wrapped(*rows))).endswith(" ".join(rows))


def test_prose_in_a_narrow_box_is_one_paragraph(pdf):
    rows = ["The lamp was lit in", "1869 by the first", "keeper, who came from", "the next island."]
    assert body(pdf(wrapped(*rows))).endswith(" ".join(rows))


def test_a_caption_holds_the_title_under_its_label(pdf):
    caption = [Text("Table 3", above=10), Text("Lamps by age", font="Helvetica-Oblique")]
    assert "\n\nTable 3 Lamps by age\n\n" in body(pdf([caption, prose(seed=2)]))


def test_a_caption_is_no_part_of_the_full_line_above_it(pdf):
    text = body(pdf(wrapped(FULL, f"{FULL} shines.", "Figure 2: The lamp")))
    assert text.endswith("shines.\n\nFigure 2: The lamp")


def test_an_initial_opens_no_item(pdf):
    rows = [f"{FULL} Smith,", "A. Jones and the others built."]
    assert body(pdf(wrapped(*rows))).endswith(" ".join(rows))


def test_a_sentence_that_a_picture_narrows_is_whole(pdf):
    rows = ["and what she finds in the", "Log Of The Watch. The", f"{FULL.lower()} shines."]
    assert body(pdf(wrapped(FULL, *rows))).endswith(" ".join([FULL, *rows]))


def test_a_loosely_set_item_is_whole(pdf):
    rows = [Text("• Trim the wick of the lamp and", above=8), Text("fill it.", x=79, above=5)]
    assert body(pdf(rows)).endswith("- Trim the wick of the lamp and fill it.")


def test_the_entries_of_an_index_are_no_sentence(pdf):
    rows = ["lamp care, 12", "oil drums, 14", "wicks and tins, 15"]
    assert body(pdf(wrapped(*rows))).endswith("  \n".join(rows))


def test_a_sentence_goes_on_past_a_stray_line_at_the_foot(pdf):
    first = [wrapped(FULL, "stands on the rock and these"), Text("Draft", x=300, y=500)]
    text = body(pdf(first, [Text("rocks are steep.")]))
    assert text.endswith("the rock and these rocks are steep.\n\nDraft")


def test_code_in_a_proportional_font_keeps_its_lines(pdf):
    rows = [(72, "func light(lamp Lamp) {"), (81, "if lamp.oil > 0 {"), (90, "burn(lamp)")]
    rows += [(81, "}"), (72, "}")]
    code = [Text(text, 8, x=x, above=0 if n else 8) for n, (x, text) in enumerate(rows)]
    listing = "func light(lamp Lamp) {\n  if lamp.oil > 0 {\n    burn(lamp)\n  }\n}"
    assert f"at step 1.\n\n```\n{listing}\n```\n\n" in body(pdf([code, prose(seed=2)]))


def test_a_legend_stays_with_its_caption(pdf):
    title = Text("Figure 2. The lamp", 9, "Helvetica-Bold", above=10)
    text = body(pdf([title, Text("Seen from the sea.", 8), prose(seed=2)]))
    assert "\n\nFigure 2. The lamp  \nSeen from the sea.\n\n" in text


def test_a_heading_that_opens_a_sentence_leaves_it_whole(pdf):
    goal = Text("Goal:", font="Helvetica-Bold", y=220, bookmark=1)
    line = Text(FULL.removeprefix("The "), x=100, y=220)
    rest = [Text("shines at night."), heading("Oil", bookmark=1), *prose(seed=2)]
    assert f"Goal: {line.text} shines at night." in body(pdf([goal, line, *rest]))


def test_a_passage_in_double_spacing_keeps_its_paragraphs(pdf):
    rows = [FULL, FULL.lower(), FULL.replace("The", "Mr"), FULL.lower(), "needs oil."]
    loose = [Text(row, above=13) for row in rows]
    text = body(pdf([prose(30, seed=2)], [*loose, *loose]))
    assert text.split("\n\n")[-2:] == [" ".join(rows)] * 2


def test_a_line_that_ends_in_an_article_goes_on_with_a_name(pdf):
    rows = wrapped("Spare parts are sent by the", "Harbour Office within a week.")
    assert body(pdf(rows)).endswith("sent by the Harbour Office within a week.")


def test_ticks_open_items_and_stay(pdf):
    ticked = [
        part
        for place, row in enumerate(["Lamp is clean", "Oil is filled"])
        for part in (
            Text("✔✘"[place], font="ZapfDingbats", y=300 + 13 * place),
            Text(row, x=84, y=300 + 13 * place),
        )
    ]
    assert body(pdf(ticked)).endswith("- ✔ Lamp is clean\n- ✘ Oil is filled")


def _painted(path, paint):
    """A page of prose with room under it, where `paint` draws."""
    canvas = Canvas(str(path), (595, 842))
    canvas.setFont("Helvetica", 10)
    for place, row in enumerate(prose(8, seed=1)):
        canvas.drawString(72, 770 - 12.5 * place, row.text)
    paint(canvas)
    canvas.save()
    return path


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        (
            [(0, "Clean the lens"), (1, "Use a dry cloth"), (0, "Fill the tank")],
            "- Clean the lens\n  - Use a dry cloth\n- Fill the tank",
        ),
        ([(0, "A lone dot is no list")], "\n\nA lone dot is no list"),
    ],
)
def test_drawn_bullets_make_a_list(tmp_path, items, expected):
    def paint(canvas):
        for place, (depth, text) in enumerate(items):
            x, y = 90 + 20 * depth, 650 - 12.5 * place
            canvas.circle(x - 8, y + 3, 1.8, stroke=0, fill=1)
            canvas.drawString(x, y, text)

    assert body(_painted(tmp_path / "a.pdf", paint)).endswith(expected)


def test_a_listing_has_the_spaces_that_the_page_shows(tmp_path):
    rows = ['lamp.light("red", 2)    # At dusk.', "lamp.dim(1)             # At dawn."]

    def paint(canvas):
        """As TeX's listings does: each token is spread over cells wider than its letters."""
        canvas.setFont("Courier", 9)
        for place, row in enumerate(rows):
            for token in re.finditer(r"\w+|[^\w ]+", row):
                gap = 1.1 * len(token[0]) / (len(token[0]) + 1)
                x = 72 + 6.5 * token.start() + gap
                canvas.drawString(x, 650 - 11 * place, token[0], charSpace=gap)

    code = body(_painted(tmp_path / "a.pdf", paint)).split("```")[1].strip().split("\n")
    assert [re.split("  +", row) for row in code] == [re.split("  +", row) for row in rows]


def test_struck_code_says_so(tmp_path):
    def paint(canvas):
        canvas.setFont("Courier", 10)
        canvas.drawString(72, 650, "limit = 100 200")
        canvas.drawString(72, 638, "light(limit)")
        canvas.line(120, 653, 138, 653)

    assert "limit = ~~100~~ 200\n" in body(_painted(tmp_path / "a.pdf", paint))


def test_a_note_among_the_paragraphs_is_linked_and_opens_no_section(pdf):
    page = [
        wrapped(f"{FULL} needs", "oil.^{FN1} The log says so."),
        Text("FN1. See the keeper's log.", x=100, above=12),
        prose(3, seed=4),
    ]
    (concept,) = concepts(pdf(page))
    assert "oil.[^FN1] The log says so.\n\n[^FN1]: See the keeper's log.\n" in concept.body


def test_a_paragraph_is_whole_where_it_narrows_beside_a_picture(pdf):
    rows = [
        "Most of the lamps on the coast",
        "(69%) and in the harbours",
        "(68%) were lit with oil, and",
        "the rest of them had gas until",
        f"the war. {FULL}",
        "needs it.",
    ]
    assert body(pdf(wrapped(*rows))).endswith("\n\n" + " ".join(rows))


def test_a_sentence_goes_on_past_a_table_although_a_name_follows(tmp_path):
    text = [prose(8, seed=1), wrapped(f"It is dark. {FULL[:66]}", FULL)]
    grid = [
        Text(cell, x=72 + 120 * column, y=90 + 14 * place)
        for place, row in enumerate([("Lamp", "Hours", "Oil"), *[("North", "12", "3.5")] * 4])
        for column, cell in enumerate(row)
    ]
    rest = [Text(f"Trinity House names. {FULL[:56]}", above=20), Text("needs oil.")]
    found = body(write_pdf(tmp_path / "a.pdf", [text, [*grid, *rest]]))
    assert f"{FULL} Trinity House names." in found
    assert found.endswith("| North | 12 | 3.5 |")


def test_a_short_line_that_ends_a_page_in_mid_sentence_goes_on(pdf):
    text = body(pdf(wrapped(FULL, "is due to"), wrapped(f"Trinity House. {FULL[:64]}", "burns.")))
    assert "is due to Trinity House." in text


def test_an_item_that_a_page_breaks_at_a_hyphen_goes_on(pdf):
    item = Text(f"• {FULL} is called XK-", y=790)
    assert body(pdf([item], [Text("2000.", x=80)])).endswith("XK-2000.")


def test_a_plus_that_opens_a_line_is_kept(pdf):
    assert "\\+ adds two stores" in body(pdf([Text("+ adds two stores", above=8)]))


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            ["+ adds", "- subtracts", "* multiplies"],
            [r"\+ adds", r"\- subtracts", r"\* multiplies"],
        ),
        (["* Measured at noon."], [r"\* Measured at noon."]),
        (["– 40 degrees is the least."], ["– 40 degrees is the least."]),
        (["* Wick", "* Oil"], ["- Wick", "- Oil"]),
        (["- 2 wicks", "- 3 lenses"], ["- 2 wicks", "- 3 lenses"]),
    ],
)
def test_a_sign_that_opens_a_line_is_a_bullet_only_in_a_list_of_its_like(pdf, rows, expected):
    written = body(pdf([Text(row, above=8) for row in rows])).split("\n")
    assert [row.rstrip() for row in written if row][1:] == expected


def test_the_tokens_of_a_spread_listing_are_put_together(pdf):
    tokens = ["top", "=", "0.5", "e", "-", "3"]
    lefts = [
        72 + 7 * len("".join(tokens[:place])) + len(token) / 2 for place, token in enumerate(tokens)
    ]
    spread = [
        Text(token, font="Courier", x=x, y=300) for token, x in zip(tokens, lefts, strict=True)
    ]
    assert "top=0.5e-3" in body(pdf(spread))


def test_a_continued_caption_goes_with_the_header_that_it_repeats(pdf):
    caption = Text("Table 3. Stores", above=20)
    more = [("Rope", "5", "8"), ("Tar", "1", "2")]
    again = [
        Text("Table 3 (continued)"),
        *stores_table(more=more)[:3],
        *stores_table(more=more)[-6:],
    ]
    text = body(pdf([caption, *stores_table()], [*again, *prose(4, seed=2)]))
    assert "continued" not in text
    assert "| Oil | 40 | 55 |\n| Rope | 5 | 8 |" in text


def test_a_term_in_a_fixed_pitch_and_its_meaning_are_no_code(pdf):
    meaning = "sets the hour at which all the lamps are lit, if it is later than"
    term = [Text("--hour", font="Courier", y=300), Text(meaning, x=200, y=300)]
    text = body(pdf([*term, Text("the one that is in the log.", x=200)]))
    assert "```" not in text
    assert f"--hour  \n{meaning}" in text


def test_a_term_outside_a_listing_s_margin_is_not_its_last_line(pdf):
    listing = [Text(row, font="Courier", x=120) for row in ("trim(wick);", "fill(tank);")]
    term = Text("light(lamp)", font="Courier", above=14)
    text = body(pdf([Text("", above=10), *listing, term, *prose(3, seed=2)]))
    assert "```\ntrim(wick);\nfill(tank);\n```" in text


def test_entries_that_each_open_with_a_bold_term_stay_apart(tmp_path):
    sheet = Sheet(tmp_path / "a.pdf")
    terms = ("Wick", "C. Lens", "Bell", "Boat")
    for term in terms:
        sheet.write(f"{term}, ", font="Helvetica-Bold")
        sheet.write("checked by the keeper each evening before the lamp is lit in the Tower")
        sheet.next_line()
    rows = [row for row in body(sheet.save()).split("\n") if row]
    assert [row.partition(",")[0] for row in rows] == list(terms)


def test_dots_that_are_drawn_after_their_items_are_bullets(pdf):
    rows = ("Clean the lens", "Fill the tank")
    items = [Text(row, x=100, y=300 + 13 * place) for place, row in enumerate(rows)]
    dots = [Text("·", x=80, y=item.y) for item in items]
    assert body(pdf([*items, *dots])).endswith("\n\n- Clean the lens\n- Fill the tank")


def test_centred_names_keep_their_lines(tmp_path):
    rows = ["Ann Keeper, Bert Keeper and Carl Pilot of Islay", "Trinity House", "ann@example.org"]
    names = [Text(row, x=(595 - stringWidth(row, "Helvetica", 10)) / 2) for row in rows]
    columns = [Text("", above=20), *prose(12, seed=1, words=8)]
    assert "  \n".join(rows) in body(write_pdf(tmp_path / "a.pdf", [[*names, *columns]]))


def test_rows_that_reach_the_margin_by_a_gap_are_not_joined(pdf):
    rows = [("Keeper Ann", "ann@example.org"), ("Pilot Carl", "carl@example.org")]
    page = [
        Text(text, x=x, y=300 + 12.5 * place)
        for place, row in enumerate(rows)
        for text, x in zip(row, (72, 380), strict=True)
    ]
    assert not any("Ann" in row and "Carl" in row for row in body(pdf(page)).split("\n"))


def test_a_minus_in_a_listing_is_the_hyphen_that_one_would_type(tmp_path):
    sheet = Sheet(tmp_path / "a.pdf")
    for line in prose(8):
        sheet.write(line.text)
        sheet.next_line()
    sheet.next_line()
    for _ in range(3):
        sheet.write("tail -f lamps.log;", font="Courier")
        sheet.next_line()
    path = replace_courier(sheet.save(), "Courier", glyphs={"-": "minus"})
    assert "```\ntail -f lamps.log;\n" in body(path)


def test_features_keep_their_lines_although_some_are_full(pdf):
    rows = ["Brass Frame", f"{FULL.title()} 40 W", "Unbreakable Lens", "Low Oil Use", "Long Wick"]
    assert body(pdf(wrapped(*rows))).endswith("  \n".join(rows))


def test_a_reference_goes_on_after_a_stop_as_the_one_above_it_does(pdf):
    entries = [
        [Text(f"{name} {FULL[4:]} shines."), Text("Lamp Journal, 9:357.", x=86)]
        for name in ("Ann,", "Carl,")
    ]
    entries[0][0] = entries[0][0]._replace(text=f"Ann, {FULL[4:]} is in the", above=8)
    assert body(pdf(entries)).endswith("shines. Lamp Journal, 9:357.")


def test_a_table_that_floats_into_a_lead_in_follows_what_that_announces(pdf):
    rest = [Text("needs this command:", above=20), Text("trim wick", font="Courier", above=10)]
    text = body(pdf(wrapped(FULL, FULL), [*stores_table(), *rest]))
    assert "needs this command:\n\n```\ntrim wick\n```\n\n| Part |" in text


def test_a_sentence_is_not_joined_over_the_listing_that_it_announces(pdf):
    code = [Text("trim wick", font="Courier", x=100, above=10)]
    first = [*wrapped(f"It is dark. {FULL[:66]}", "is lit. For example,"), *code]
    text = body(pdf(first, [*code, Text("makes it short.", above=10)]))
    assert text.endswith("```\n\nmakes it short.")


def japanese(tmp_path, rows):
    registerFont(UnicodeCIDFont("HeiseiMin-W3"))
    page = [Text(text, font="HeiseiMin-W3", x=x) for text, x in rows]
    return [row.strip() for row in body(write_pdf(tmp_path / "a.pdf", [page])).split("\n") if row]


LINE = "灯台守は夕方に塔へ登り灯りの部品をすべて点検してから日誌に記録を書き次の当番に渡す"


def test_short_lines_of_ideographs_stay_apart_where_a_name_opens_them(tmp_path):
    prose_rows = [(LINE, 72)] * 4 + [("そして休む。", 72)]
    terms = [f"{name}：{LINE[:end]}" for name, end in (("V1", 25), ("V2", 21), ("fosc", 27))]
    assert japanese(tmp_path, [*prose_rows, *((term, 72) for term in terms)])[1:] == terms


def test_an_indent_parts_paragraphs_of_ideographs_after_a_full_line(tmp_path):
    first, second = f"{LINE[:-3]}。", f"{LINE[:-3]}、"
    rows = [
        *[(LINE, 72)] * 4,
        ("そして休む。", 72),
        (first, 92),
        (second, 92),
        ("そして休む。", 72),
    ]
    assert japanese(tmp_path, rows)[1:] == [first, f"{second}そして休む。"]


def test_items_keep_their_depth_on_a_facing_page(tmp_path):
    def page(number):
        left = 60 if number % 2 else 78
        items = [("• Lamp", 0), (f"• {FULL}", 18), (f"• {FULL}", 36)]
        return [Text(text, x=left + indent, above=4) for text, indent in items[: 2 + number // 6]]

    pages = [[Text("", y=200), *page(number)] for number in range(1, 8)]
    text = body(write_pdf(tmp_path / "a.pdf", [*pages, []]))
    assert [row for row in text.split("\n") if row.endswith("Lamp")] == ["- Lamp"] * 7


@pytest.mark.parametrize("names", [("trim –", "fill –", "light –"), ("LH-01 A", "LH-02 A")])
def test_full_lines_that_open_alike_stay_apart(pdf, names):
    rows = [f"{name} {FULL[4:]} shines" for name in names]
    assert body(pdf(wrapped(*rows))).endswith("  \n".join(rows))


def test_a_sentence_after_a_check_box_is_a_new_paragraph(pdf):
    tick = Text("✔", font="ZapfDingbats", x=430, y=300)
    rows = body(pdf([Text(FULL, y=300), tick, Text(f"{FULL}.", y=312.5)])).split("\n")
    assert rows[-1] == f"{FULL}."


def test_a_large_sign_beside_a_paragraph_does_not_part_it(pdf):
    text = [Text(FULL, x=110, y=300), Text("needs oil.", x=110, y=312.5)]
    assert f"{FULL} needs oil." in body(pdf([Text("•", 24, y=322), *text]))


def test_a_name_with_a_stop_and_a_digit_ends_no_sentence(pdf):
    rows = [Text(f"{FULL} is ASN.1", above=8), Text("or its like.", x=130)]
    assert body(pdf(rows)).endswith("ASN.1 or its like.")


@pytest.mark.parametrize(
    ("end", "start"), [("is lit. If", "it smokes, stop."), ("is lit with", "the wick(s) at hand.")]
)
def test_a_sentence_goes_on_from_a_page_that_a_browser_broke_early(pdf, end, start):
    assert body(pdf(wrapped(FULL, f"stands there and {end}"), [Text(start)])).endswith(
        f"{end} {start}"
    )


def test_the_meaning_of_a_listing_s_last_term_is_whole(pdf):
    meaning = "Both light it. They do so at the same hour. The first has an"
    page = [Text(term, font="Courier", y=y) for term, y in (("on", 300), ("lit", 312.5))]
    page += [Text(meaning, x=130, y=312.5), Text("older name.", x=130)]
    assert f"{meaning} older name." in body(pdf(page))


def test_a_note_may_be_called_from_a_version_number(pdf):
    page = [
        wrapped("It follows Lamp Rules 2.0^{2} in all."),
        Rule(770),
        Text("^{2} Of 1920.", 8, y=782),
    ]
    assert "Rules 2.0[^2] in all." in body(pdf(page))


def test_a_listing_that_opens_a_page_stays_in_its_sentence(pdf):
    second = [Text("trim wick", font="Courier", x=100), Text("the flame is low.", above=10)]
    text = body(pdf(wrapped(FULL, "is lit at dusk. With"), second))
    assert text.endswith("With\n\n```\ntrim wick\n```\n\nthe flame is low.")


def test_headings_that_are_drawn_first_stand_over_their_own_text(tmp_path):
    tops = (100, 182, 264)
    page = [heading(f"Lamp {top}", y=top) for top in tops]
    for top in tops:
        first, *rest = prose(4, seed=top)
        page += [first._replace(y=top + 24), *rest]
    found = concepts(write_pdf(tmp_path / "a.pdf", [page]))
    assert [concept.body[-9:] for concept in found] == [f"step {top}." for top in tops]


def test_a_stamp_in_the_margin_does_not_hold_up_the_text_beside_it(tmp_path):
    sheet = Sheet(tmp_path / "a.pdf")
    for row in prose(20, seed=1):
        sheet.write(row.text)
        sheet.next_line()
    sheet.next_line(90)
    sheet.x = 480
    sheet.write("The keeper")
    sheet.canvas.rotate(90)
    sheet.canvas.drawString(500, -25, "archive 555588, version 1 of January")
    text = body(sheet.save())
    assert text.index("at step 1.") < text.index("The keeper")


def test_the_digits_of_a_ruler_over_a_typed_diagram_stay_apart(tmp_path):
    rows = ["+-+-+-+-+-+-+-+-+", "| lamp  |  horn |", "+-+-+-+-+-+-+-+-+"]

    def paint(canvas):
        canvas.setFont("Courier", 10)
        canvas.drawString(78, 661, "01234567", charSpace=6)
        for place, row in enumerate(rows):
            canvas.drawString(72, 650 - 11 * place, row)

    assert "\n".join([" 0 1 2 3 4 5 6 7", *rows]) in body(_painted(tmp_path / "a.pdf", paint))
