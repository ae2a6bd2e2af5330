"""The columns of an area: those that rules part, and those that only white space shows."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.phrases import WIDE_SPACE, Level, Phrase, follows_a_tab, phrase_of
from okf_core.layout.tables.wording import CURRENCIES, has_currency, is_figure, is_marker, is_year
from okf_core.model.extraction import THIN
from okf_core.model.table import Word

_FEW_CROSSINGS = 0.2  # Of the rows that have text on both sides of a gutter between rules.
_SURE_ROWS = 3  # That show such a gutter with no help from the header.
_STRAY_LINES = 2
_CLEARLY_WIDER = 1.3  # Than the narrowest space of a phrase.
_FLUSH = 0.2  # Points within which lines that are set from one edge begin.
_MARK = re.compile(r"\(\w{1,2}\)")
_MARK_REACH = 2.0  # Type sizes from a value to its mark.
_TOUCH = 1.0  # Points by which text may reach over an edge.

Held = Sequence[tuple[int, Phrase]]  # The phrases between two walls, with their levels' places.


@dataclass(slots=True, eq=False)
class Column:
    left: float  # Of its text.
    right: float
    levels: set[int] = field(default_factory=set)  # The places of those that have text in it.
    edge: float = 0.0  # Where it begins.
    is_walled: bool = False  # Whether that edge is a rule.

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    def take(self, phrase: Phrase, place: int) -> None:
        """Grow to hold a phrase of the level at this place."""
        self.levels.add(place)
        if phrase.left < self.left:
            self.left = phrase.left
        if phrase.right > self.right:
            self.right = phrase.right


def columns_of(area: Area, header: int) -> list[Column]:
    """The columns from the left. The first `header` levels name them."""
    walls = area.wall_places
    rooms: list[list[tuple[int, Phrase]]] = [[] for _ in range(len(walls) + 1)]
    for place, level in enumerate(area.levels):
        for phrase in level:
            room = bisect(walls, phrase.left + min(THIN, phrase.width / 2)) if walls else 0
            is_inside = room == len(walls) or phrase.right < walls[room] + THIN
            is_inside = is_inside or any(
                abs(walls[room] - x) <= 2 * THIN for x in area.walls(phrase.middle)
            )
            if is_inside and (place >= header or _is_lowest_name(phrase, area, place, header)):
                rooms[room].append((place, phrase))
    columns: list[Column] = []
    for room, held in enumerate(rooms):
        if not held and area.lattice and 0 < room < len(walls):
            columns += _column_of_merged_cells(area, walls[room - 1], walls[room], rooms[room - 1])
            continue
        found = _in_white_space(held, header)
        if area.lattice:
            found = _proved(found, held, header)
        else:
            found = _without_strays(found, held, header)
            found = _with_marks_attached(found, held, header) if header else found
        for before, column in pairwise(found):
            column.edge = (before.right + column.left) / 2
        if found:
            found[0].edge = walls[room - 1] if room else area.left
            found[0].is_walled = room > 0
        if found and room < len(walls):  # Text may run over a rule.
            found[-1].right = max(min(found[-1].right, walls[room]), found[-1].left)
        columns += found
    return columns


def _column_of_merged_cells(area: Area, left: float, right: float, before: Held) -> list[Column]:
    """A column between two walls, if a cell begins there and reaches past the wall of other rows.

    It is needed only where that cell has a neighbour `before` it, with which it would be mixed.
    """
    begun = {
        place
        for place, level in enumerate(area.levels)
        for phrase in level
        if left - THIN < phrase.left < right - phrase.size
        and any(abs(x - left) <= 2 * THIN for x in area.walls(phrase.middle))
        and any(other.is_beside(phrase) for _, other in before)
    }
    return [Column(left + THIN, right - THIN, begun, left, is_walled=True)] if begun else []


def _is_lowest_name(phrase: Phrase, area: Area, place: int, header: int) -> bool:
    """Whether a phrase of the header has no other below it, and so names just one column."""
    left, right = phrase.left - phrase.size, phrase.right + phrase.size
    lower = [other for level in area.levels[place + 1 : header] for other in level]
    if area.lattice:
        walls = area.walls(phrase.middle)
        start = max((x for x in walls if x < phrase.centre), default=area.left)
        end = min((x for x in walls if x > phrase.centre), default=area.right)
        beside = (o for level in area.levels[:header] for o in level if o.is_beside(phrase))
        if sum(start < other.centre < end for other in beside) == 1:
            left, right = start, end
    elif len(area.levels[place]) == 1 and lower and not phrase.is_beside(lower[0]):
        return False
    others = [] if area.lattice else [o for o in area.levels[place] if o is not phrase]
    return not any(
        name.left < right and left < name.right and not _is_rest_of(name, others, phrase)
        for name in lower
    )


def _is_rest_of(name: Phrase, others: Sequence[Phrase], phrase: Phrase) -> bool:
    """Whether a name is beside a phrase's own room, and flush under its neighbour."""
    is_clear = name.right < phrase.left or phrase.right < name.left
    return is_clear and any(abs(other.left - name.left) < _TOUCH for other in others)


def _in_white_space(held: Held, header: int) -> list[Column]:
    """Grow columns from sums of money, and then from the narrowest phrases.

    One that reaches over a proven gutter spans it.
    """
    columns: list[Column] = []
    places = [place for place, _ in held if place < header]
    lone_names = {place for place in places if place and places.count(place) == 1}  # As a unit is.

    def turn(item: tuple[int, Phrase]) -> tuple[bool, bool, float]:
        place, phrase = item
        return place in lone_names, not has_currency(phrase.text), phrase.width

    for place, phrase in sorted(held, key=turn):
        met = [c for c in columns if c.left < phrase.right and phrase.left < c.right]
        if len(met) == 1:  # As for most phrases.
            if place not in met[0].levels or phrase.width <= met[0].right - met[0].left:
                met[0].take(phrase, place)
        elif not any(a.levels & b.levels for a, b in pairwise(met)):
            own = _united([Column(phrase.left, phrase.right, {place}), *met])
            columns = sorted([*(c for c in columns if c not in met), own], key=lambda c: c.left)
    return _with_names_matched(columns, header)


def _united(columns: Sequence[Column]) -> Column:
    levels = max((column.levels for column in columns), key=len)
    for column in columns:
        levels |= column.levels
    return Column(min(c.left for c in columns), max(c.right for c in columns), levels)


def _with_names_matched(columns: list[Column], header: int) -> list[Column]:
    """Unite neighbours that share no line, if one lacks a name: they are only aligned otherwise."""
    while True:
        pairs = [
            (right.left - left.right, place)
            for place, (left, right) in enumerate(pairwise(columns))
            if left.levels.isdisjoint(right.levels)
            and (min(left.levels) >= header or min(right.levels) >= header)
            and (place or min(left.levels) < header or max(right.levels) >= header)
        ]
        if not pairs:
            return columns
        _, place = min(pairs)
        chain = {start for _, start in pairs}
        first = min(p for p in chain if chain.issuperset(range(p, place)))
        length = max(p for p in chain if chain.issuperset(range(place, p))) + 2 - first
        if length % 2 == 0 and _take_turns(columns[first : first + length], header):
            place = first
        columns[place : place + 2] = [_united(columns[place : place + 2])]


def _take_turns(columns: Sequence[Column], header: int) -> bool:
    """Whether names and values alternate, so that each name has its values on the same side."""
    return all((min(a.levels) < header) != (min(b.levels) < header) for a, b in pairwise(columns))


def _without_strays(found: list[Column], held: Held, header: int) -> list[Column]:
    """An unnamed column of a line or two that more lines run into is a wide space in a cell."""
    kept = found[:1]
    for column in found[1:]:
        is_sparse = len(column.levels) <= _STRAY_LINES and min(column.levels) >= header
        if is_sparse and len(kept) > 1 and _is_run_into(column, kept[-1], held, header):
            kept[-1] = _united([kept[-1], column])
        else:
            kept.append(column)
    return kept


def _is_run_into(column: Column, before: Column, held: Held, header: int) -> bool:
    crossing = sum(
        before.left - _TOUCH < own.left < before.right < column.left < own.right
        for place, own in held
        if place >= header
    )
    return crossing > _STRAY_LINES


def _with_marks_attached(found: list[Column], held: Held, header: int) -> list[Column]:
    """A column with no name and only marks such as "(1)" belongs to the values before it."""
    kept = found[:1]
    for column in found[1:]:
        if len(kept) > 1 and min(column.levels) >= header and _holds_marks(column, kept[-1], held):
            kept[-1] = _united([kept[-1], column])
        else:
            kept.append(column)
    return kept


def _holds_marks(column: Column, before: Column, held: Held) -> bool:
    own = [phrase for _, phrase in held if column.left <= phrase.left < column.right]
    is_near = column.left - before.right < _MARK_REACH * own[0].size
    return is_near and column.levels <= before.levels and all(_MARK.fullmatch(p.text) for p in own)


def _proved(found: list[Column], held: Held, header: int) -> list[Column]:
    """Between two rules, keep only the gutters that the header or many figures show."""
    kept = found[:1]
    for column in found[1:]:
        if _is_proven_gutter(kept[-1], column, held, header):
            kept.append(column)
        else:
            kept[-1] = _united([kept[-1], column])
    if len(kept) == 1:
        kept[0].left = min(phrase.left for _, phrase in held)
        kept[0].right = max(phrase.right for _, phrase in held)
    return kept


def _is_proven_gutter(before: Column, column: Column, held: Held, header: int) -> bool:
    both = before.levels & column.levels
    body = [phrase for place, phrase in held if place >= header]
    crossing = sum(phrase.left < before.right and column.left < phrase.right for phrase in body)
    is_open = crossing <= _FEW_CROSSINGS * len(before.levels | column.levels)
    are_named = min(before.levels) < header and min(column.levels) < header
    if are_named and both and (is_open or all(is_figure(phrase.text) for phrase in body)):
        return True
    paired = [phrase for place, phrase in held if place >= header and place in both]
    lefts = [phrase.text for phrase in paired if before.left <= phrase.left < before.right]
    rights = [phrase.text for phrase in paired if column.left <= phrase.left < column.right]
    are_many = len(rights) >= _SURE_ROWS and 2 * len(rights) > len(before.levels)
    are_figures = all(map(is_figure, rights)) and not all(text[0] == "(" for text in rights)
    is_list = all(is_marker(text) and not is_figure(text) for text in lefts)
    return is_open and are_many and are_figures and not is_list


def placed(level: Level, columns: Sequence[Column]) -> Level:
    """The phrases with their columns. One that is really several cells, set tightly, is parted."""
    parts: Level = []
    for phrase in level:
        first, last = columns_under(phrase, columns)
        own = [phrase] if first == last else _parted(phrase, columns, first, last)
        for part in own:
            part.first, part.last = (
                (first, last) if part is phrase else columns_under(part, columns)
            )
        parts += own
    return parts


def columns_under(phrase: Phrase, columns: Sequence[Column]) -> tuple[int, int]:
    """The first and the last column that a phrase stands in."""
    met = []
    for place, column in enumerate(columns):
        if column.left + _TOUCH < phrase.right and phrase.left < column.right - _TOUCH:
            met.append(place)
    if len(met) > 1 and _only_sticks_out(phrase, columns[met[1]]):
        return met[1], met[-1]
    if met:
        return met[0], met[-1]
    place = max(sum(column.edge <= phrase.centre for column in columns) - 1, 0)
    return place, place


def _only_sticks_out(phrase: Phrase, column: Column) -> bool:
    """Whether text starts just before a column's wall, with most of its first word behind it."""
    word = phrase.words[0]
    is_near = column.edge - word.left < word.size / 2
    return column.is_walled and is_near and word.left + word.right > 2 * column.edge


def _parted(phrase: Phrase, columns: Sequence[Column], first: int, last: int) -> list[Phrase]:
    """The cells in a phrase that reaches from one column to another."""
    gaps = sorted(word.left - before.right for before, word in pairwise(phrase.words))
    has_word_a_column = len(phrase.words) == last - first + 1
    groups = [phrase.words[:1]]
    for place, (before, word) in enumerate(pairwise(phrase.words), 1):
        gap = word.left - before.right
        is_wider = len(gaps) == 1 or gap > _CLEARLY_WIDER * gaps[0]
        is_wide = gap > WIDE_SPACE * word.size and is_wider and not word.mono
        ends_flush = word is phrase.words[-1] and abs(word.right - columns[last].right) < THIN
        is_own_figure = is_figure(word.text) and (is_figure(before.text) or ends_flush)
        is_flush = _opens_column(word, columns[first + 1 : last + 1])
        is_flush = is_flush and (has_word_a_column or follows_a_tab(phrase.words, place))
        is_apart = (is_wide or is_own_figure or is_flush) and before.text not in CURRENCIES
        is_apart = is_apart and not (before.text[-1] == "," and is_year(word.text))
        if is_apart and _is_at_gutter(before, word, columns[first : last + 1]):
            groups.append([])
        groups[-1].append(word)
    return [phrase_of(group, phrase.style) for group in groups] if len(groups) > 1 else [phrase]


def _opens_column(word: Word, columns: Sequence[Column]) -> bool:
    """Whether a word begins just where the many lines of a column do."""
    return any(abs(c.left - word.left) < _FLUSH and len(c.levels) >= _SURE_ROWS for c in columns)


def _is_at_gutter(before: Word, word: Word, columns: Sequence[Column]) -> bool:
    """Whether two words stand in neighbouring columns."""
    return any(
        before.left < left.right < word.left + word.size
        and before.right - word.size < right.left < word.right
        for left, right in pairwise(columns)
    )
