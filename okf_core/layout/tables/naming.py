"""Whether a table's first lines name its columns, or are a row like the others."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.first_row import WORDS_OF_A_NAME, is_like_other_rows
from okf_core.layout.tables.phrases import Level, Phrase
from okf_core.layout.tables.wording import has_currency, is_amount, is_figure, is_sentence_long
from okf_core.text.vocabulary import COLUMN_NAME

_FEW_RULES = 4  # Above and below the header, above a total, and below it.
_FEWEST_COUNTED = 3  # Columns that are numbered, as bits or months are.
_SAMPLE = 12  # Phrases that show how the body is shaded.
_LONGEST_NAME = 12  # Words.
_FEW = 1 / 3
_PLAIN_WORDS = re.compile(r"[^\W_](?:[^\W_]|[-/&,.%() ])*(?<![,-])")


class Naming(Enum):
    SURE = auto()  # They are set apart by type, shading or the only rule.
    LIKELY = auto()  # Nothing speaks against it.
    NONE = auto()


def naming_of(area: Area, count: int) -> Naming:
    """What the first `count` levels are."""
    top, rest = area.levels[:count], area.levels[count:]
    names = [phrase for level in top for phrase in level if phrase.last]
    below = [phrase for level in rest for phrase in level if phrase.first]
    worded = {phrase.columns for phrase in top[-1] if phrase.text[0].isalpha()}
    amounts = [p for p in names if is_amount(p.text) and p.columns not in worded]
    if not (names and below):
        return Naming.LIKELY if names and not amounts else Naming.NONE
    is_bolder = names[-1].style.bold and 2 * sum(p.style.bold for p in below) < len(below)
    is_shaded = area.is_shaded(names[-1]) and not _are_shaded(below[:_SAMPLE], area)
    if _reads_on(area, top, rest[0]):
        return Naming.NONE
    if not (is_bolder or is_shaded) and _hold_prose(names, below):
        return Naming.NONE
    is_ruled_off = area.is_crossed(top[-1][0].middle, rest[0][0].middle)
    if is_ruled_off and _has_no_other_rule(area, rest):
        return Naming.SURE
    if len(amounts) >= _FEW * len(names):  # Figures name columns only on good evidence.
        is_counting = len(amounts) >= _FEWEST_COUNTED and all(p.text.isdecimal() for p in amounts)
        lacks_corner = top[0][0].first > 0
        signs = is_bolder + is_shaded + is_counting + ((is_bolder or is_shaded) and lacks_corner)
        signs += any(has_currency(p.text) for p in below) > any(has_currency(p.text) for p in names)
        is_stepping = is_counting and bool(area.lattice) and _count_up(amounts)
        signs += is_stepping and not _count_up(rest[0][-len(amounts) :])
        has_words_above = not any(is_amount(p.text) for p in top[0])
        has_words_above &= not area.lattice or _has_merged_corner(area, top)
        return Naming.SURE if signs > 1 or (count > 1 and has_words_above) else Naming.NONE
    if is_bolder or is_shaded:
        return Naming.SURE
    if are_usual_names(names):
        return Naming.LIKELY
    is_over_figures = _are_over_figures(names, below)
    if is_like_other_rows(area, count, is_ruled_off, is_over_figures):
        return Naming.NONE
    if area.lattice or is_ruled_off:
        return Naming.LIKELY
    has_figures = is_over_figures and _has_column_of_figures(below)
    is_likely = has_figures or (_are_words(top[-1]) and _is_set_apart(top, rest, names))
    return Naming.LIKELY if is_likely else Naming.NONE


def are_usual_names(names: Sequence[Phrase]) -> bool:
    return 2 * sum(bool(COLUMN_NAME.fullmatch(phrase.text)) for phrase in names) > len(names)


def _count_up(phrases: Sequence[Phrase]) -> bool:
    """Whether each is the whole number after the one before."""
    numbers = [int(phrase.text) for phrase in phrases if phrase.text.isdecimal()]
    return len(numbers) == len(phrases) and all(b == a + 1 for a, b in pairwise(numbers))


def _has_merged_corner(area: Area, top: Sequence[Level]) -> bool:
    """Whether rules part the levels of a grid's first rows, and leave the first column whole."""
    first, last = top[0][0].middle, top[-1][0].middle
    is_parted = any(area.is_ruled(phrase.centre, first, last) for phrase in top[-1])
    return is_parted and not area.is_crossed(first, last)


def _reads_on(area: Area, top: Sequence[Level], following: Level) -> bool:
    """Whether the last name is a line of prose, which the next level carries on."""
    name, rest = top[-1][-1], following[0]
    is_below = len(following) == 1 and rest.first == name.first > 0
    is_next = rest.text[0].islower() or (rest.line == name.line + 1 and len(top) == 1)
    is_long = len(name.words) > WORDS_OF_A_NAME + 1
    is_ruled = area.is_ruled(rest.centre, name.middle, rest.middle)
    return is_below and is_next and is_long and not is_ruled


def _hold_prose(names: Sequence[Phrase], below: Sequence[Phrase]) -> bool:
    """Whether there is a sentence among the names, or a long text over a column of text."""
    ended = [name for name in names if name.text.endswith(".")]
    is_lone_end = len(names) == 1 and len(names[0].words) > WORDS_OF_A_NAME
    if is_lone_end and names[0].text[0].islower():
        return True
    if any(is_lone_end or is_sentence_long(name.text) for name in ended):
        return True
    words = sum(len(name.words) for name in names if name.first == names[-1].last)
    return words > _LONGEST_NAME and sum(is_figure(p.text) for p in below) < _FEW * len(below)


def _are_shaded(phrases: Sequence[Phrase], area: Area) -> bool:
    return sum(map(area.is_shaded, phrases)) >= _FEW * len(phrases)


def _has_no_other_rule(area: Area, body: Sequence[Level]) -> bool:
    are_whole = bool(area.lattice) and all(len(level) == len(area.levels[0]) for level in body)
    is_long = len(body) >= _FEWEST_COUNTED if are_whole else len(body) > _FEW_RULES
    is_sparse = len(area.across) <= _FEW_RULES - bool(area.lattice) and is_long
    return is_sparse and not area.is_crossed(body[0][0].middle, body[1][0].middle)


def _are_over_figures(names: Sequence[Phrase], below: Sequence[Phrase]) -> bool:
    has_value = any(any(map(str.isdigit, p.text)) and not is_figure(p.text) for p in names)
    return not has_value and any(is_figure(phrase.text) for phrase in below)


def _has_column_of_figures(below: Sequence[Phrase]) -> bool:
    cells = Counter(phrase.first for phrase in below)
    figures = Counter(phrase.first for phrase in below if is_figure(phrase.text))
    return any(count >= _FEW * cells[column] for column, count in figures.items())


def _are_words(level: Level) -> bool:
    """Whether a level is several short texts of plain words, with none of the signs of code."""
    return len(level) > 1 and all(
        _PLAIN_WORDS.fullmatch(phrase.text) and len(phrase.words) <= WORDS_OF_A_NAME + 1
        for phrase in level
    )


def _is_set_apart(top: Sequence[Level], body: Sequence[Level], names: Sequence[Phrase]) -> bool:
    return (
        len({len(level) for level in top}) > 1
        or top[0][0].first > 0
        or top[0][-1].style != body[0][-1].style
        or all(phrase.text.isupper() for phrase in names)
    )
