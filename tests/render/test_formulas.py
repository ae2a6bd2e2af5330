"""The displayed formulas of a PDF."""

import pytest

from support.bundles import body
from support.pdfs import Rule, Text, prose, write_pdf

DOUBTFUL = "> Parts of a formula, to be checked on the page: "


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
    assert displayed(parts) == ["Q = <sup>1</sup>/<sub>2</sub> v"]


@pytest.mark.parametrize(("upper", "lower", "width"), [("1", "4", 6), ("11", "16", 11)])
def test_a_fraction_in_a_sentence_is_marked(displayed, upper, lower, width):
    rest = Text("cups of oil to the lamp.", x=98 + width, y=220)
    (row,) = displayed(Text("Add", y=220), fraction(upper, lower, 94, width), rest)
    assert row.replace(" /", "/") == f"Add <sup>{upper}</sup>/<sub>{lower}</sub> {rest.text}"


def test_a_small_fraction_after_a_number_is_no_power(displayed):
    small = [Text("1", 7, x=98, y=216.5), Rule(217, 98, 102), Text("4", 7, x=98, y=223.5)]
    rows = displayed(Text("Add 3", y=220), small, Text("cups of oil.", x=106, y=220))
    assert rows == ["Add 3<sup>1</sup> /<sub>4</sub> cups of oil."]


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
