"""The footnotes of a PDF, and the notes under its tables."""

import pytest
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from support.bundles import body, concepts
from support.pdfs import SENTENCE, Rule, Text, heading, prose, wrapped, write_pdf
from support.plans import plan_of, titles

FULL = "The keeper climbs the tower at dusk and goes over every part of the lamp that"
RULE = Rule(740)


@pytest.fixture
def pdf(tmp_path):
    """Pages that open with enough prose to show the document's margin and spacing."""
    return lambda *pages: write_pdf(tmp_path / "a.pdf", [[prose(8, seed=1), *pages[0]], *pages[1:]])


def foot(*rows, size=8):
    return [RULE, Text(rows[0], size, y=754), *(Text(row, size) for row in rows[1:])]


def section(title):
    return heading(title, bookmark=1)


@pytest.mark.parametrize("size", [8, 10])
def test_notes_under_a_short_rule_are_linked_whatever_their_size(pdf, size):
    page = [wrapped("Oil^{1} is kept below, and wicks^{2} above.")]
    text = body(pdf([*page, foot("^{1} In drums.", "^{2} In tins.", size=size)]))
    assert text.endswith(
        "Oil[^1] is kept below, and wicks[^2] above.\n\n[^1]: In drums.\n\n[^2]: In tins."
    )


def test_a_note_in_the_size_of_the_body_does_not_interrupt_a_sentence(pdf):
    first = [wrapped(f"{FULL}^{{1}}", FULL), foot("^{1} By clockwork.", size=10)]
    text = body(pdf(first, [Text("shines at night.")]))
    assert text.endswith(f"{FULL}[^1] {FULL} shines at night.\n\n[^1]: By clockwork.")


def test_numbered_text_under_a_rule_is_no_note(pdf):
    page = [wrapped("See the list."), foot("1. Trim the wick.", "2. Fill the tank.", size=10)]
    assert body(pdf(page)).endswith("1. Trim the wick.\n2. Fill the tank.")


def test_a_note_goes_to_the_section_that_calls_it(pdf):
    page = [section("Oil"), wrapped("It is kept below.^{1}"), section("Wicks"), prose(seed=2)]
    _, oil, wicks = concepts(pdf([*page, foot("^{1} In drums.")]))
    assert oil.body.endswith("It is kept below.[^1]\n\n[^1]: In drums.")
    assert "drums" not in wicks.body


def test_each_section_that_calls_a_note_has_it(pdf):
    page = [
        section("Oil"),
        wrapped("It is dear.^{1}"),
        section("Wicks"),
        wrapped("So are they.^{1}"),
    ]
    _, *both = concepts(pdf([*page, foot("^{1} Since the war.")]))
    assert [concept.body.endswith(".[^1]\n\n[^1]: Since the war.") for concept in both] == [
        True
    ] * 2


def test_a_note_runs_on_to_the_next_page(pdf):
    first = [wrapped("Oil is kept below.^{1}"), foot(f"^{{1}} {FULL} {FULL[:40]}")]
    second = [section("Wicks"), prose(seed=2), wrapped("They are dry.^{2}")]
    opening, wicks = concepts(pdf(first, [*second, foot("over the rocks.", "^{2} Mostly.")]))
    assert opening.body.endswith(f"[^1]: {FULL} {FULL[:40].strip()} over the rocks.")
    assert wicks.body.endswith("They are dry.[^2]\n\n[^2]: Mostly.")


def test_a_note_that_found_no_room_is_on_the_next_page(pdf):
    text = body(pdf([wrapped("Oil is kept below.^{4}")], [prose(seed=2), foot("^{4} In drums.")]))
    assert "below.[^4]\n\n[^4]: In drums.\n\n" in text


def test_numbers_that_start_again_on_each_page_get_labels_of_their_own(pdf):
    pages = [[wrapped(f"See {it}.^{{1}}"), foot(f"^{{1}} On {it}.")] for it in ("oil", "wicks")]
    assert body(pdf(*pages)).endswith(
        "See oil.[^1]\n\n[^1]: On oil.\n\nSee wicks.[^1_2]\n\n[^1_2]: On wicks."
    )


@pytest.mark.parametrize("raised", ["1,2", "12"])
def test_one_mark_may_call_two_notes(pdf, raised):
    page = [wrapped(f"Oil is dear^{{{raised}}} now."), foot("^{1} In town.", "^{2} At sea.")]
    assert "dear[^1][^2] now." in body(pdf(page))


@pytest.mark.parametrize("base", ["10", "40 m", "x", "(a + b)", "5"])
def test_an_exponent_calls_no_note(pdf, base):
    page = [wrapped(f"The floor^{{2}} takes {base}^{{2}} of it."), foot("^{2} Of oak.")]
    assert f"The floor[^2] takes {base}<sup>2</sup> of it." in body(pdf(page))


def test_a_note_that_nothing_calls_stays_as_it_is_printed(pdf):
    text = body(pdf([wrapped("It holds 10^{3} litres."), foot("^{3} Of oil.")]))
    assert text.endswith("10<sup>3</sup> litres.\n\n<sup>3</sup> Of oil.")


def test_notes_are_no_headings(pdf):
    notes = foot("1 Trinity House Report", "2 Harbour Office Rules", "3 Lamp Makers Guide", size=10)
    page = [wrapped("Oil,^{1} wicks^{2} and glass^{3} are kept."), notes]
    assert titles(plan_of(pdf(page, [prose(seed=2)]))) == []


def test_the_numbers_of_a_chart_are_no_notes(pdf):
    page = [wrapped("It fades^{10} slowly."), Text("10 100 1000", 7, y=760)]
    assert "[^" not in body(pdf(page))


def typeset(folder, *story):
    """A text in brackets is small, one after "#" is a heading, and a list of rows is a table."""
    plain, small = ParagraphStyle("plain", spaceBefore=12), ParagraphStyle("small", fontSize=8)
    title = ParagraphStyle(
        "title", fontName="Helvetica-Bold", fontSize=14, spaceBefore=20, leading=20
    )
    parts = []
    for part in (f"First {SENTENCE}, and {SENTENCE}.", *story):
        if isinstance(part, list):
            rows = [[Paragraph(cell, plain) for cell in row] for row in part]
            parts.append(Table(rows, 140, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")]))
        else:
            parts.append(Paragraph(part.strip("[]#"), {"[": small, "#": title}.get(part[0], plain)))
    SimpleDocTemplate(str(folder / "a.pdf"), invariant=True).build(parts)
    return folder / "a.pdf"


def stores(cell):
    return [["Part", "Count"], ["Wick", cell], ["Glass", "3"]]


def test_the_notes_under_a_table_stay_with_it(tmp_path):
    story = [stores("0x80<sup>1</sup>"), "[<sup>1</sup> When dry.]", "Then more."]
    story += [stores("12<sup>1</sup>"), "[<sup>1</sup> When wet.]"]
    text = body(typeset(tmp_path, *story))
    assert "| Wick | 0x80[^1] |\n| Glass | 3 |\n\n[^1]: When dry.\n\nThen more." in text
    assert text.endswith("| Wick | 12[^1_2] |\n| Glass | 3 |\n\n[^1_2]: When wet.")


def test_tables_in_several_sections_share_the_notes_that_they_name(tmp_path):
    more = f"Then {SENTENCE}."
    story = ["#1 By day", more, stores("12 (Note 1)"), "#2 By night", more, stores("9 (Note 2)")]
    *_, day, night = concepts(typeset(tmp_path, *story, "[Note 1: Dry.]", "[Note 2: Wet.]"))
    assert day.body.endswith("12 (Note [^1]) |\n| Glass | 3 |\n\n[^1]: Note 1: Dry.")
    assert night.body.endswith("9 (Note [^2]) |\n| Glass | 3 |\n\n[^2]: Note 2: Wet.")


def test_a_named_note_is_not_the_one_that_a_mark_calls(tmp_path):
    rows = [*stores("12<sup>1</sup>"), ["Debts (Note 1)", "4"]]
    assert "| Debts (Note 1) | 4 |" in body(typeset(tmp_path, rows, "[<sup>1</sup> When dry.]"))


def _stock(first="Oil"):
    rows = [
        ("Item", "North", "South"),
        (first, "12", "14"),
        ("Wicks", "7", "9"),
        ("Rags", "3", "4"),
    ]
    return [
        Text(cell, x=72 + 120 * column, y=230 + 14 * place)
        for place, row in enumerate(rows)
        for column, cell in enumerate(row)
    ]


def test_marks_that_are_drawn_last_return_to_their_words(pdf):
    note = Text("Counted in drums at the end of the year.", x=86, y=296)
    late = [Text("(1)", 6.5, x=85, y=240), Text("(1)", 6.5, y=293)]
    text = body(pdf([_stock(), note, prose(3, seed=2), late]))
    assert "| Oil[^1] | 12 | 14 |" in text
    assert "\n\n[^1]: Counted in drums at the end of the year.\n\n" in text
    assert "(1)" not in text


def test_a_note_in_the_type_of_the_text_is_known_by_its_mark_in_the_table(pdf):
    items = [Text("(1) Counted in drums.", y=296), Text("(2) Trim the wicks.", above=8)]
    text = body(pdf([_stock("Oil^{(1)}"), items]))
    assert text.endswith("[^1]: Counted in drums.\n\n(2) Trim the wicks.")


def test_a_plus_under_a_table_is_a_mark_and_no_bullet(pdf):
    text = body(pdf([_stock("Oil+"), Text("+ Counted in drums", 8, y=290)]))
    assert text.endswith("\\+ Counted in drums")


def test_a_lone_star_under_a_table_is_a_mark_and_several_are_bullets(pdf):
    lone = body(pdf([_stock("Oil (*)"), Text("* Counted in drums.", y=296)]))
    assert lone.endswith("\\* Counted in drums.")
    items = [Text("* Count the drums.", y=296), Text("* Trim the wicks.")]
    assert body(pdf([_stock(), items])).endswith("- Count the drums.\n- Trim the wicks.")
