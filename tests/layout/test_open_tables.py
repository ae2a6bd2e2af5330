"""Tables and lists of terms that have no rules, where only alignment shows the cells."""

import pytest
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Paragraph

from support.bundles import body
from support.pdfs import SENTENCE, Rule, Text, prose, write_pdf
from support.tables import rows_at, table, tables_in, written

TERMS = [
    ["wick", "The cord that draws oil up to the flame, and is trimmed at each dusk."],
    ["lens", "The glass that gathers the light of the flame into one level beam."],
    ["gallery", "The walk around the lantern, from which the panes are cleaned."],
    ["log", "The book in which the keeper writes the weather and what was burnt."],
]


def read(folder, *pages):
    write_pdf(folder / "a.pdf", pages)
    return tables_in(body(folder / "a.pdf"))


def test_terms_with_long_meanings_are_a_table(tmp_path):
    assert read(tmp_path, [prose(), rows_at(200, TERMS)]) == [[["", ""], *TERMS]]


@pytest.mark.parametrize("place", [0, 2, 4])
def test_a_term_that_leaves_hardly_a_gap_is_a_row(tmp_path, place):
    rows = [*TERMS[:place], ["foghorn reed", "The tongue that sounds in fog."], *TERMS[place:]]
    lefts = 72, 72 + stringWidth("foghorn reed", "Helvetica", 10) + 4.5
    assert read(tmp_path, [prose(), rows_at(200, rows, lefts)]) == [[["", ""], *rows]]


def test_a_stretched_space_in_a_cell_is_no_gutter(tmp_path):
    justified = ParagraphStyle("justified", alignment=4)
    long = f"Panes: {'x' * 36} ARE Cleaned By Hand {'y' * 44} and then {SENTENCE}."
    rows = [["May", f"First {SENTENCE}."], ["June", long], ["July", f"Then {SENTENCE}."]]
    cells = [[month, Paragraph(text, justified)] for month, text in rows]
    text = written(tmp_path, table(cells, [("VALIGN", (0, 0), (-1, -1), "TOP")], [60, 340]))
    assert tables_in(text) == [[["", ""], *rows]]


@pytest.mark.parametrize("shift", [0, 18], ids=["same margin", "mirrored margin"])
def test_one_row_on_the_next_page_ends_the_table(tmp_path, shift):
    last = [["oil", "What the lamp burns."]]
    second = [rows_at(72, last, (72 + shift, 150 + shift)), Text("", above=8), prose(seed=1)]
    found = read(tmp_path, [prose(), rows_at(700, TERMS)], second)
    assert found == [[["", ""], *TERMS, *last]]


def test_one_row_on_the_page_before_begins_the_table(tmp_path):
    first = [["oil", "What the lamp burns."]]
    found = read(tmp_path, [prose(), rows_at(760, first)], [rows_at(72, TERMS), prose(seed=1)])
    assert found == [[["", ""], *first, *TERMS]]


def test_a_grammar_is_no_table(tmp_path):
    rules = [[name, "::=", f"one {name} | two"] for name in ("watch", "shift", "round", "entry")]
    assert read(tmp_path, [prose(), rows_at(200, rules, (72, 130, 160))]) == []


def test_the_same_word_on_each_line_shows_them_to_be_rows(tmp_path):
    rows = [
        [sign, "stands for", word]
        for sign, word in (("a &", "Tea"), ("o &", "Oil"), ("n &", "Fog"))
    ]
    assert read(tmp_path, [prose(), rows_at(200, rows, (72, 130, 200), 12)]) == [
        [["", "", ""], *rows]
    ]


def test_two_symbols_and_their_meanings_are_a_table(tmp_path):
    rows = [["w", "the width of the wick"], ["n", "the number of panes"]]
    assert read(tmp_path, [prose(), rows_at(200, rows)]) == [[["", ""], *rows]]


def test_letters_that_count_make_a_list(tmp_path):
    rows = [["a", "the width of the wick"], ["b", "the number of panes"]]
    assert read(tmp_path, [prose(), rows_at(200, rows)]) == []


def test_one_row_under_usual_names_is_a_table(tmp_path):
    rows = [["Name", "Description"], ["wick", "cord"]]
    assert read(tmp_path, [prose(), rows_at(200, rows)]) == [rows]


def test_bars_that_point_at_the_fields_of_a_message_are_no_table(tmp_path):
    rows = [["Lamp", "Oil", "Wick"], ["1", "2", "3"], ["|", "|", "|"], ["10", "20", "30"]]
    assert read(tmp_path, [prose(), rows_at(200, rows, (72, 130, 200))]) == []


def test_a_further_paragraph_of_the_last_meaning_stays_in_its_cell(tmp_path):
    more = "It is sent to the board at the end of each year, and kept there."
    (found,) = read(tmp_path, [prose(), rows_at(200, TERMS), Text(more, x=150, y=274)])
    assert found[-1] == ["log", f"{TERMS[-1][1]}<br>{more}"]


def test_a_mark_beside_a_value_has_no_column_of_its_own(tmp_path):
    rows = [
        ["Store", "Oil", "", "Wicks"],
        ["North", "120", "(1)", "85"],
        ["South", "640", "", "12"],
    ]
    found = read(tmp_path, [prose(), rows_at(200, rows, (72, 150, 178, 260))])
    assert found == [
        [["Store", "Oil", "Wicks"], ["North", "120 (1)", "85"], ["South", "640", "12"]]
    ]


def test_a_new_name_over_the_amounts_opens_another_table(tmp_path):
    oil = [["", "May"], ["Oil bought", "112"], ["Oil burnt", "(89)"], ["Oil left", "23"]]
    wicks = [["", "June"], ["Wicks cut", "642"], ["Wicks lost", "(12)"], ["Wicks left", "630"]]
    page = [
        prose(),
        rows_at(200, oil, (72, 300)),
        Text("Wicks", y=276),
        rows_at(296, wicks, (72, 300)),
    ]
    assert read(tmp_path, page) == [oil, wicks]


def test_figures_with_an_exponent_open_rows(tmp_path):
    rows = [
        ["Name", "Value"],
        ["wear of a wick", "1e-6"],
        ["days of a watch", "2"],
        ["panes", "12"],
    ]
    assert read(tmp_path, [prose(), rows_at(200, rows, (72, 170), 12)]) == [rows]


def test_no_sentence_goes_on_past_a_table_without_a_caption(tmp_path):
    full = "The keeper trims it. Then she fills the lamp and winds the clock before she goes down"
    before = [Text(full, y=640), Text(full.replace("keeper", "helper"))]
    write_pdf(tmp_path / "a.pdf", [[*before, rows_at(700, TERMS)], [prose(seed=1)]])
    assert "goes down\n" in body(tmp_path / "a.pdf")


def test_a_sign_and_its_meaning_are_a_row_among_terms(tmp_path):
    rows = [["#", "The number of the watch, counted from the first of the year."], *TERMS]
    assert read(tmp_path, [prose(), rows_at(200, rows)]) == [[["", ""], *rows]]


@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize("is_run_in", [False, True], ids=["meaning below", "meaning pushed"])
def test_a_term_too_long_for_its_column_is_a_row(tmp_path, place, is_run_in):
    term, meaning = "revolving_lamp_carriage", "The frame that turns the lens around the flame."
    y = 200 + 18 * place
    start = (200, y) if is_run_in else (150, y + 12)
    entry = [Text(term, y=y), Text(meaning, x=start[0], y=start[1])]
    above, below = TERMS[:place], TERMS[place:]
    page = [prose(), rows_at(200, above, step=18), entry, rows_at(start[1] + 18, below, step=18)]
    assert read(tmp_path, page) == [[["", ""], *above, [term, meaning], *below]]


def test_codes_that_look_like_the_numbers_of_a_list_are_rows_next_to_others(tmp_path):
    rows = [
        ["F1", "Light the lamp"],
        ["F2", "Sound the horn"],
        ["Tab", "Go on"],
        ["Esc", "Go back"],
    ]
    assert read(tmp_path, [prose(), rows_at(200, rows, (72, 98), 12)]) == [[["", ""], *rows]]


def test_the_first_line_of_a_long_meaning_is_no_header(tmp_path):
    start, rest = "The glass that gathers light, as was first shown by", "Fresnel in a model."
    rows = [["LENS", start], ["", rest], *TERMS[2:]]
    lines = rows_at(200, rows, step=12)
    lines[-4:] = [line._replace(font="Times-Roman") for line in lines[-4:]]
    lines[2] = lines[2]._replace(font="Helvetica-Oblique")
    (found,) = read(tmp_path, [prose(), lines])
    assert found[0] == ["", ""]
    assert found[1][1].replace("<br>", " ") == f"{start} {rest}"


def test_code_with_comments_in_line_is_no_table(tmp_path):
    rows = [
        [f"int {name};", f"/* how many {name} */"] for name in ("wicks", "panes", "keys", "oars")
    ]
    assert read(tmp_path, [prose(), rows_at(200, rows)]) == []


def test_names_in_the_margin_make_no_table_of_a_paragraph(tmp_path):
    line = "the keeper checks each lamp before dusk and writes what she finds in"
    rows = [[name, line] for name in ("wick", "lens", "gallery", "log")]
    assert read(tmp_path, [prose(), rows_at(200, rows, step=12)]) == []


def test_a_sentence_beyond_the_rules_of_a_narrow_table_is_no_row(tmp_path):
    rows = [["Name", "Short"], ["lantern", "ln"], ["gallery", "gl"], ["foghorn", "fh"]]
    rules = [Rule(y, 245, 380) for y in (190, 204, 246)]
    before = [
        Text("Short Names", font="Helvetica-Bold", y=174),
        Text("For these parts of the tower, the log has these names:", x=146, y=174),
    ]
    assert read(tmp_path, [prose(), before, rows_at(200, rows, (250, 330), 14), *rules]) == [rows]


def test_typed_terms_with_short_meanings_are_no_listing(tmp_path):
    rows = [["--wick", "trim it first"], ["--lens", "wipe all of it"], ["--log", "write a line"]]
    lines = rows_at(200, rows, step=12)
    lines[::2] = [term._replace(font="Courier") for term in lines[::2]]
    assert read(tmp_path, [prose(), lines]) == [[["", ""], *rows]]


def test_declarations_with_their_kind_at_the_right_are_no_table(tmp_path):
    rows = [
        [f"void {name} (lamp_t x)", "[Function]"] for name in ("light", "dim", "trim", "quench")
    ]
    assert read(tmp_path, [prose(), rows_at(200, rows, (72, 470), 12)]) == []


def test_an_option_in_another_font_is_no_header(tmp_path):
    rows = [["--wick", "Trim it first"], ["(none)", "Wipe all of it"], *TERMS[2:]]
    lines = rows_at(200, rows)
    lines[:2] = [line._replace(font="Times-Roman") for line in lines[:2]]
    assert read(tmp_path, [prose(), lines]) == [[["", ""], *rows]]


def test_a_term_close_over_another_shares_its_meaning(tmp_path):
    rows = [*TERMS[:2], ["balcony", ""], *TERMS[2:]]
    heights = (200, 219, 238, 250, 269)
    lines = [rows_at(y, [row]) for y, row in zip(heights, rows, strict=True)]
    (found,) = read(tmp_path, [prose(), *lines])
    assert [row[0].replace("<br>", " ") for row in found[2:]] == ["lens", "balcony gallery", "log"]


def test_items_with_a_wide_gap_stay_a_list(tmp_path):
    rows = [[f"• {term}", meaning] for term, meaning in TERMS]
    assert read(tmp_path, [prose(), rows_at(200, rows)]) == []


def test_a_column_that_is_empty_throughout_does_not_part_a_table_at_a_page(tmp_path):
    names = rows_at(690, [["Lamp", "Sample", "Hours"]], (72, 150, 230))
    rows = [[name, "", str(hours)] for hours, (name, _) in enumerate(TERMS * 2, 11)]
    first = [prose(), [name._replace(font="Helvetica-Bold") for name in names]]
    first.append(rows_at(706, rows[:4], (72, 150, 230)))
    found = read(tmp_path, first, [rows_at(72, rows[4:], (72, 150, 230)), prose(seed=1)])
    assert found == [[["Lamp", "Sample", "Hours"], *rows]]
