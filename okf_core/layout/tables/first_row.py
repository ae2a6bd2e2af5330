"""What shows that a first row in plain type is data. As a header it would misname the columns."""

from collections.abc import Sequence
from itertools import pairwise

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.phrases import Level, Phrase
from okf_core.layout.tables.wording import is_amount, is_figure

WORDS_OF_A_NAME = 3
_TERM_AND_MEANING = 2  # Cells.
_FEW_LINES = 4


def is_like_other_rows(area: Area, count: int, is_ruled_off: bool, is_over_figures: bool) -> bool:
    """Whether the first `count` levels have the wording or the form of the rows below them."""
    top, rest = area.levels[:count], area.levels[count:]
    if _explains_a_term(top, rest) or _ends_inside_a_row(area, top, rest[0]):
        return True
    if _are_fields(area.levels, top[-1][-1]) and not (is_over_figures and is_ruled_off):
        return True
    if count > 1:
        return not (area.lattice or is_ruled_off) and _are_like_rows(top, rest[0])
    return (
        _repeats_a_value(top[0], rest[0])
        or _is_numbered(top[0], rest)
        or (not area.lattice and _is_first_stripe(area, top[0], rest))
        or (not is_over_figures and _are_in_small_letters(top[0], rest[0]))
    )


def _explains_a_term(top: Sequence[Level], body: Sequence[Level]) -> bool:
    """Whether a first row is a term and more words than a name has, set like the next row."""
    names = [phrase for level in top for phrase in level]
    meaning = [phrase for phrase in names if phrase.first]
    below = next((phrase for level in body for phrase in level if phrase.first), None)
    is_pair = len({phrase.columns for phrase in names}) == _TERM_AND_MEANING >= len(body[0])
    if not (is_pair and meaning and below):
        return False
    words = sum(len(phrase.words) for phrase in meaning)
    is_alike = meaning[0].style == below.style and (len(top) == 1 or not is_figure(below.text))
    return is_alike and len(meaning) < len(names) and words > WORDS_OF_A_NAME


def _ends_inside_a_row(area: Area, top: Sequence[Level], following: Level) -> bool:
    """Whether text goes on right below the names, in a grid that has a rule under each row."""
    upper, lower = top[-1][0].middle, following[0].middle
    is_ruled = any(area.is_ruled(phrase.centre, upper, lower) for phrase in following)
    has_ruled_rows = area.inner_rules > 1 or len(area.levels) <= _FEW_LINES
    return bool(area.lattice) and has_ruled_rows and not is_ruled and len(following) == 1


def _repeats_a_value(first: Level, following: Level) -> bool:
    """Whether most later cells of the first row have the same text as the one below."""
    own = {(phrase.first, phrase.text) for phrase in first if phrase.first}
    return 2 * sum((phrase.first, phrase.text) in own for phrase in following) > len(own)


def _is_numbered(first: Level, body: Sequence[Level]) -> bool:
    """Whether the first row opens with a figure, as the next does."""
    label = next((level[0] for level in body if not level[0].first), None)
    is_alike = label is not None and is_amount(label.text) and label.style == first[0].style
    return is_alike and not first[0].first and is_amount(first[0].text)


def _is_first_stripe(area: Area, first: Level, body: Sequence[Level]) -> bool:
    """Whether the first row is shaded like every second one below it, and set like them."""
    is_alike = first[-1].style == body[0][-1].style and not first[0].first
    stripes = [area.is_shaded(level[0]) for level in (first, *body[:2])]
    return is_alike and stripes == [True, False, True]


def _are_like_rows(top: Sequence[Level], row: Level) -> bool:
    """Whether levels have the cells, the type and the spacing of the row below them."""
    step = row[0].middle - top[-1][0].middle
    is_even = all(abs(b[0].middle - a[0].middle - step) < 1 for a, b in pairwise(top))
    return is_even and all(len(own) == len(row) and own[-1].style == row[-1].style for own in top)


def _are_in_small_letters(first: Level, following: Level) -> bool:
    """Whether the first row and the next are terms and meanings that open with small letters."""
    is_pair = len(first) == len(following) == _TERM_AND_MEANING
    is_alike = is_pair and first[-1].style == following[-1].style
    return is_alike and all(phrase.text[0].islower() for phrase in (*first, *following))


def _are_fields(levels: Sequence[Level], name: Phrase) -> bool:
    """Whether it is the first column that names things: each row is a field and its value."""
    opening = [level[0] for level in levels if not level[0].first][:2]
    if len(opening) <= 1:
        return False
    is_bolder = all(label.style.bold for label in opening) and not name.style.bold
    return is_bolder or all(label.text.endswith(":") for label in opening)
