"""Cells of a grid's body that are merged over several columns."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.columns import Column
from okf_core.layout.tables.header import GridRow
from okf_core.layout.tables.phrases import Phrase, levels_of
from okf_core.layout.tables.wording import is_figure, is_sentence_long
from okf_core.model.extraction import THIN, Box

_RARE = 2  # Rows that have a rule, to one that lacks it. Some styles rule every second row.
_MOST_REPEATS = 5  # Of a sentence. One that spans more columns names the rows below it.


def spread_over_columns(
    body: list[GridRow], header: Sequence[GridRow], columns: Sequence[Column], area: Area
) -> None:
    """Repeat a merged cell under each name that it stands under, but a whole row's only once.

    A rule that most rows lack, as between MIN and MAX, merges nothing where it is missing.
    """
    if not area.lattice or _has_all_walls(columns, area):
        return
    usual = {
        place
        for place, column in enumerate(columns)
        if place and column.is_walled and _is_usual(column, place, body, area)
    }
    for row in body:
        if header:
            _join_under_one_name(row, header[-1], columns, area)
        for place in sorted(usual, reverse=True):
            left, right = row[place - 1], row[place]
            if _are_one_cell(left, right, columns[place], area):
                row[place - 1] = [phrase for level in levels_of(left + right) for phrase in level]
                row[place] = []
        for place, cell in [(place, cell) for place, cell in enumerate(row) if cell]:
            span = _span(place, row, columns, usual, area.walls(cell[0].middle))
            if cell[0].first < cell[0].last and len(cell) == 1:
                span = _centred_span(cell[0], row, columns, area, area.lattice.box) or span
            if len(span) > 1:
                span = _within_walls(span, cell[0], columns, area)
            row[place], row[span[0]] = [], cell
            is_subhead = len(span) > _MOST_REPEATS and is_sentence_long(cell[0].text)
            if span[0] and not is_subhead and any(other and other is not cell for other in row):
                for other in span[1:]:
                    if not header or header[-1][other] != header[-1][other - 1]:
                        row[other] = cell


def _has_all_walls(columns: Sequence[Column], area: Area) -> bool:
    """Whether a wall runs down the whole table between any two columns, as in most grids."""
    are_whole = all(rule.start < area.top and area.bottom < rule.end for rule in area.upright)
    return are_whole and all(column.is_walled for column in columns[1:])


def keep_within_walls(phrase: Phrase, columns: Sequence[Column], area: Area) -> None:
    """Take from a phrase the columns that it only touches, in a row whose walls are shifted."""
    if phrase.first < phrase.last:
        own = _within_walls(phrase.columns, phrase, columns, area)
        phrase.first, phrase.last = own[0], own[-1]


def _centred_span(
    phrase: Phrase, row: GridRow, columns: Sequence[Column], area: Area, box: Box
) -> range:
    """The columns between two walls, if their only text is centred there and crosses an edge.

    So a field stands under all its bits, though only the header has a wall after each.
    """
    walls = [box.left, *area.walls(phrase.middle), box.right]
    start = max((x for x in walls if x < phrase.centre), default=box.left)
    end = min((x for x in walls if x > phrase.centre), default=box.right)
    own = _within_walls(range(len(columns)), phrase, columns, area)
    is_alone = all(not row[place] or row[place] == [phrase] for place in own)
    is_centred = abs(start + end - 2 * phrase.centre) < phrase.size
    return own if is_alone and is_centred else range(0)


def _within_walls(span: range, phrase: Phrase, columns: Sequence[Column], area: Area) -> range:
    """Those of some columns whose middles no wall parts from a phrase."""
    walls = area.walls(phrase.middle)
    start = max((x for x in walls if x < phrase.left + THIN), default=-inf)
    end = min((x for x in walls if x > phrase.right - THIN), default=inf)
    own = [place for place in span if start < columns[place].centre < end]
    return range(own[0], own[-1] + 1) if own else span


def _join_under_one_name(
    row: GridRow, names: GridRow, columns: Sequence[Column], area: Area
) -> None:
    """Join text that only the rules of another row, such as a nested table's, seem to part."""
    held = [place for place, cell in enumerate(row) if cell]
    for before, place in reversed(list(pairwise(held))):
        between = columns[before + 1 : place + 1]
        is_one_line = not {p.line for p in row[before]}.isdisjoint(p.line for p in row[place])
        if (
            is_one_line
            and names[place]
            and names[place] is names[before]
            and all(
                column.is_walled and _are_one_cell(row[before], row[place], column, area)
                for column in between
            )
        ):
            row[before] = [p for level in levels_of(row[before] + row[place]) for p in level]
            row[place] = []


def _are_one_cell(left: list[Phrase], right: list[Phrase], column: Column, area: Area) -> bool:
    """Whether the rule that usually parts two cells is missing between their texts."""
    if not (left and right) or left is right:
        return False
    are_figures = is_figure(left[0].text) and is_figure(right[0].text)
    return not are_figures and all(_is_open(column, area.walls(p.middle)) for p in left + right)


def _span(
    place: int, row: GridRow, columns: Sequence[Column], usual: set[int], walls: list[float]
) -> range:
    """The column of a cell, with the empty ones on both sides that no rule parts from it."""
    first = last = place
    while first and not row[first - 1] and _is_open(columns[first], walls):
        if first not in usual and (columns[first].is_walled or walls):
            break
        first -= 1
    while last + 1 in usual and not row[last + 1] and _is_open(columns[last + 1], walls):
        last += 1
    return range(first, last + 1)


def _is_open(column: Column, walls: list[float]) -> bool:
    return all(abs(column.edge - x) > 2 * THIN + 1 for x in walls)


def _is_usual(column: Column, place: int, body: list[GridRow], area: Area) -> bool:
    """Whether a rule stands at a column's edge wherever a row has text on both sides of it."""
    walled = unwalled = 0
    for row in body:
        cell = row[place] or row[place - 1]
        if cell and not _is_open(column, area.walls(cell[0].middle)):
            walled += 1
        elif row[place] and row[place - 1]:
            unwalled += 1
    return walled > _RARE * unwalled
