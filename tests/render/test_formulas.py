"""The formulas of a PDF, displayed and in sentences."""

import random

import pytest

from support.bundles import body
from support.pdfs import Rule, Shape, Text, prose, write_pdf

DOUBTFUL = "> Parts of a formula that could not be read for sure (see page 1): "


@pytest.fixture
def displayed(tmp_path):
    """The paragraphs that some text and rules give between two paragraphs of prose."""

    def paragraphs(*items):
        after = [Text("where the flow is steady.", y=250), *prose(seed=2)]
        page = [prose(8, seed=1), Text("The flow of oil is", y=190), *items, after]
        rows = body(write_pdf(tmp_path / "a.pdf", [page])).split("\n\n")
        return rows[rows.index("The flow of oil is") + 1 : rows.index("where the flow is steady.")]

    return paragraphs


def fraction(upper, lower, left, width):
    return [Text(upper, x=left, y=213), Rule(217, left, left + width), Text(lower, x=left, y=227)]


def test_the_halves_of_a_fraction_are_never_one_number(displayed):
    assert displayed(Text("Q =", x=200, y=220), fraction("12", "35", 222, 11)) == ["Q = 12/35"]


def test_a_sum_in_a_fraction_gets_brackets(displayed):
    parts = [Text("Q =", x=200, y=220), *fraction("a + b", "c + d", 222, 23)]
    assert displayed(parts, Text("+ 4", x=250, y=220)) == ["Q = (a + b)/(c + d) + 4"]


def test_a_factor_after_a_fraction_is_not_in_its_denominator(displayed):
    parts = [Text("Q =", x=200, y=220), *fraction("11", "20", 222, 11), Text("v", x=238, y=220)]
    assert displayed(parts) == ["Q = (11/20) v"]


def test_halves_that_are_read_as_one_word_stay_apart(displayed):
    parts = [Text("Q =", x=200, y=220), *fraction("1", "2", 222, 6), Text("v", x=233, y=220)]
    assert displayed(parts) == ["Q = (1/2) v"]


@pytest.mark.parametrize(("upper", "lower", "width"), [("1", "4", 6), ("11", "16", 11)])
def test_a_fraction_in_a_sentence_stays_in_it(displayed, upper, lower, width):
    rest = Text("cups of oil to the lamp.", x=98 + width, y=220)
    (row,) = displayed(Text("Add", y=220), fraction(upper, lower, 94, width), rest)
    assert row == f"Add {upper}/{lower} {rest.text}"


def test_a_small_fraction_after_a_number_is_no_power(displayed):
    small = [Text("1", 7, x=98, y=216.5), Rule(217, 98, 102), Text("4", 7, x=98, y=223.5)]
    rows = displayed(Text("Add 3", y=220), small, Text("cups of oil.", x=106, y=220))
    assert rows == ["Add 3 1/4 cups of oil."]


def test_an_underlined_number_over_another_is_no_fraction(displayed):
    rows = [Text("12 lamps were lit at dusk, and", y=213), Rule(215, 72, 83), Text("35 were not.")]
    assert "/" not in "".join(displayed(rows))


def test_each_equation_has_a_line_of_its_own(displayed):
    rows = [Text("Q = 2 × r^{2}", x=200, y=214), Text("v = Q + 3", x=200, y=227)]
    assert displayed(rows) == ["Q = 2 × r<sup>2</sup>", "v = Q + 3"]


def test_a_formula_whose_parts_form_no_row_says_so(displayed):
    pile = [Text("120", x=250, y=214), Text("350", x=250, y=226)]  # With no bar between them.
    (row,) = displayed(Text("Q = 2 × r +", x=190, y=220), pile)
    assert row.startswith(DOUBTFUL) and "120350" not in row


def sign(char, x, y, size=10):
    return Text(char, size, "Symbol", x, y)


def tall(pieces, x):
    """A bracket of Adobe's three pieces, around rows that stand from 208 to 232."""
    return [sign(piece, x, 211 + 10 * place) for place, piece in enumerate(pieces)]


OPENING, CLOSING, BRACE = "\uf8ee\uf8ef\uf8f0", "\uf8f9\uf8fa\uf8fb", "\uf8f1\uf8f2\uf8f3"


def matrix(*rows):
    cells = [
        Text(text, x=230 + 30 * column, y=209 + 11.5 * place)
        for place, row in enumerate(rows)
        for column, text in enumerate(row)
        if text
    ]
    return [Text("Q =", x=200, y=220), *tall(OPENING, 222), *cells, *tall(CLOSING, 310)]


def test_a_matrix_is_no_table_and_keeps_its_rows_and_columns(displayed):
    rows = ("", "a", "b"), ("a", "-", "12"), ("b", "35", "-")
    assert displayed(matrix(*rows)) == ["Q = [, a, b; a, -, 12; b, 35, -]"]


def test_a_bracket_of_which_only_the_ends_are_left_holds_its_matrix(displayed):
    parts = matrix(("1", "0"), ("0", "2"), ("3", "4"))
    parts = [part for part in parts if part.text not in (OPENING[1], CLOSING[1])]
    assert displayed(parts) == ["Q = [1, 0; 0, 2; 3, 4]"]


def test_a_matrix_whose_brackets_lack_their_feet_says_so(displayed):
    parts = [
        part for part in matrix(("1", "0"), ("0", "2")) if part.text not in (OPENING[2], CLOSING[2])
    ]
    assert displayed(parts)[0].startswith(DOUBTFUL)


def test_the_cases_after_a_brace_keep_their_conditions(displayed):
    cases = [Text("0", x=232, y=213), Text("if r > 1", x=270, y=213)]
    cases += [Text("2r", x=232, y=227), Text("if r = 1", x=270, y=227)]
    rows = displayed(Text("Q =", x=200, y=220), tall(BRACE, 222), cases)
    assert rows == ["Q = {0 if r > 1; 2r if r = 1}"]


def test_the_limits_of_a_sum_follow_it(displayed):
    limits = [Text("n", 7, x=225, y=209), Text("i=1", 7, x=222, y=231)]
    parts = [sign("∑", 222, 221.5, 14), *limits, Text("r^{2}", x=236, y=220)]
    number = Text("(12)", x=480, y=220)
    rows = displayed(Text("Q =", x=200, y=220), parts, number)
    assert rows == ["Q = ∑<sub>i=1</sub><sup>n</sup> r<sup>2</sup> (12)"]


def test_a_fraction_in_an_exponent_stays_there(displayed):
    power = [Text("1", 5, x=227, y=212.5), Rule(213.5, 226.5, 230.5), Text("2", 5, x=227, y=218)]
    assert displayed(Text("Q = 2r", x=197.5, y=220), power) == ["Q = 2r<sup>1/2</sup>"]


HOOK = (220, 217), (223, 222), (227, 210)
ROOT = Shape((*HOOK, (251, 210), (251, 210.5), (227.4, 210.5), (223, 223)))


def test_a_root_that_is_drawn_as_a_shape_is_read(displayed):
    rows = displayed(Text("Q =", x=200, y=220), ROOT, Text("a + b", x=228, y=220))
    assert rows == ["Q = √(a + b)"]


def test_a_formula_with_a_sign_that_is_only_drawn_says_so(displayed):
    drawn = Shape(((222, 220), (226, 212), (230, 220)))
    (row,) = displayed(Text("Q =", x=200, y=220), drawn, Text("a + b", x=232, y=220))
    assert row.startswith(DOUBTFUL)


def test_a_fraction_that_is_typed_with_an_underline_is_not_taken_for_two_lines(displayed):
    typed = [Text("Q = 120", x=200, y=220), Rule(221.5, 219, 236), Text("35", x=222, y=232)]
    (row,) = displayed(typed)
    assert row.startswith(DOUBTFUL)


def test_digits_above_and_below_each_other_in_a_sentence_stay_apart(displayed):
    stacked = [Text("+0.1", 7, x=139, y=216), Text("-0.2", 7, x=139, y=223)]
    rows = displayed(Text("The bore is 125", y=220), stacked, Text("mm wide.", x=156, y=220))
    assert rows == ["The bore is 125<sub>-0.2</sub><sup>+0.1</sup> mm wide."]


def test_an_accent_is_put_on_a_letter_that_has_no_form_with_it(displayed):
    rows = displayed(Text("Let the mean be b", y=220), Text("˜", x=147.5, y=218))
    assert rows == ["Let the mean be b\u0303"]


def test_a_formula_that_is_written_font_by_font_is_read_from_the_left(displayed):
    pasted = [Text("14", 7, x=183, y=216), Text("3.98", x=146, y=220), Text("10", x=172, y=220)]
    pasted += [sign("×", 166, 220), Text("at sea level.", x=194, y=220)]
    rows = displayed(Text("The constant is", y=220), pasted)
    assert rows == ["The constant is 3.98×10<sup>14</sup> at sea level."]


def test_numbered_equations_that_line_up_are_no_table(displayed):
    rows = [("u", "a + b^{2}"), ("v", "a - b^{2}"), ("w", "2a + b^{3}")]
    parts = [
        Text(text, x=x, y=206 + 13 * place)
        for place, (name, value) in enumerate(rows)
        for text, x in ((name, 200), ("=", 225), (value, 250), (f"(E.4.{place + 1})", 480))
    ]
    assert displayed(parts)[1] == "v = a - b<sup>2</sup> (E.4.2)"


def test_a_sentence_whose_formula_forms_no_row_names_its_page(displayed):
    pile = [Text("120", 7, x=150, y=213), Text("350", 7, x=150, y=219), Text("7", 7, x=152, y=225)]
    rows = displayed(Text("The gain is then k = 2", y=220, x=55), pile)
    assert "(a formula here could not be read for sure: see page 1)" in " ".join(rows)


@pytest.mark.parametrize("seed", [0, 104, 159])
def test_no_letter_is_lost_from_signs_and_strokes_that_are_strewn_at_random(tmp_path, seed):
    """`body` holds every letter of the concept against those of the page."""
    chance, pages = random.Random(seed), []
    words = "a", "12", "b =", "min", "(3)", "(", ")", "|", "{", ".", "˜", "/", "if it is lit"
    signs = *OPENING, *CLOSING, *BRACE, "∑", "√", "×"
    for _ in range(6):
        page = [prose(6, seed=len(pages))]
        for top in range(200, 700, 70):
            for _ in range(chance.randrange(3, 25)):
                x, y = chance.uniform(200, 280), top + chance.choice((-10, -4, 0, 0, 0, 3, 7, 12))
                size = chance.choice((5, 7, 10, 10, 10))
                text = Text(chance.choice(words), size, x=x, y=y)
                rule = Rule(y - 3, x, x + chance.uniform(4, 30))
                page += chance.choices((text, rule, sign(chance.choice(signs), x, y)), (6, 1, 2))
        pages.append(page)
    assert "could not be read for sure" in body(write_pdf(tmp_path / "a.pdf", pages))
