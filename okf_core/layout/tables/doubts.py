"""What speaks against the cells of a table as they were read."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from okf_core.layout.tables.grid import CellGrid
from okf_core.layout.tables.header import GridRow
from okf_core.layout.tables.inner_tables import inner_rows
from okf_core.layout.tables.phrases import WIDE_SPACE, Phrase, pieces_of
from okf_core.layout.tables.wording import is_amount, is_figure
from okf_core.layout.tables.wraps import WRAPPED, Wraps
from okf_core.model.table import Doubt, DoubtKind, Word

_FEWEST_CASES = 2  # One may be an oddity of the page.
_MANY = 3
_FEW_COLUMNS = 2  # A table with no more may list fields and their values, and need no header.
_NIBBLE = re.compile(r"[01]{4}")  # Two are one byte.
_SPARSE = 0.2  # Of the rows.


def doubts_about(parts: Sequence[CellGrid]) -> tuple[Doubt, ...]:
    """The first doubt of each kind about a table, which has a part on each of its pages."""
    found = [
        *(doubt for part in parts for doubt in _about_cells(part)),
        *_about_header(parts[0]),
    ]
    first: dict[DoubtKind, Doubt] = {}
    for doubt in found:
        first.setdefault(doubt.kind, doubt)
    return tuple(first.values())


def _about_cells(grid: CellGrid) -> Iterator[Doubt]:
    rows = [row for row in grid.body if sum(map(bool, row)) > 1]
    yield from _values_side_by_side(rows)
    yield from _stacked_values(rows)
    yield from _parallel_lines(rows, grid.wraps)
    yield from _crossings(rows, grid)
    yield from _marks_by_shading(grid)


def _values_side_by_side(rows: Sequence[GridRow]) -> Iterator[Doubt]:
    for cell in (cell for row in rows for cell in row if cell):
        if len(cell) == len(cell[0].words) == 1:
            continue
        words = [word for phrase in cell for word in phrase.words]
        edges = [
            (before.right + word.left) / 2
            for before, word in pairwise(words)
            if word.left - before.right > WIDE_SPACE * word.size and _are_values(before, word)
        ]
        if edges and cell[0].is_beside(cell[-1]):
            yield _doubt(DoubtKind.SEVERAL_VALUES, cell, *edges)
        elif edges or inner_rows(cell):
            yield _doubt(DoubtKind.INNER_TABLE, cell)


def _are_values(before: Word, word: Word) -> bool:
    is_level = abs(word.middle - before.middle) < word.size / 2 and not word.mono
    has_digits = before.text[-1].isdecimal() and word.text[-1].isdecimal()
    are_nibbles = _NIBBLE.fullmatch(before.text) and _NIBBLE.fullmatch(word.text)
    return (
        is_level
        and has_digits
        and not are_nibbles
        and is_figure(before.text)
        and is_figure(word.text)
    )


def _stacked_values(rows: Sequence[GridRow]) -> Iterator[Doubt]:
    """A row with several cells that each hold one figure above another is likely two rows."""
    for row in rows:
        stacked = {cell[0]: cell for cell in row if len(cell) > 1 and _is_stack(cell)}
        if len(stacked) >= _FEWEST_CASES:
            yield _doubt(DoubtKind.STACKED_VALUES, next(iter(stacked.values())))


def _is_stack(cell: Sequence[Phrase]) -> bool:
    return all(
        is_amount(phrase.text) and phrase.text[-1].isdecimal() for phrase in cell
    ) and not cell[0].is_beside(cell[-1])


def _parallel_lines(rows: Sequence[GridRow], wraps: Wraps) -> Iterator[Doubt]:
    """Two lines that were each drawn across several cells, and don't read on, may be two rows."""
    for row in rows:
        tall = {cell[0]: cell for cell in row if len(cell) > 1}
        if len(tall) < _FEWEST_CASES:
            continue
        steps: defaultdict[tuple[int, int], list[list[Phrase]]] = defaultdict(list)
        for cell in tall.values():
            for above, phrase in pairwise(cell):
                is_below = above.line != phrase.line and not above.is_beside(phrase)
                if is_below and wraps.vote(above, phrase) < WRAPPED:
                    steps[above.line, phrase.line].append(cell)
        for cells in steps.values():
            if len(cells) >= _FEWEST_CASES:
                yield _doubt(DoubtKind.STACKED_VALUES, cells[0])


def _crossings(rows: Sequence[GridRow], grid: CellGrid) -> Iterator[Doubt]:
    """Words reach into a column in which their row has other text, or do so in many rows."""
    crossing = [
        (phrase, any(row[other] and phrase not in row[other] for other in phrase.columns))
        for row in rows
        for place, cell in enumerate(row)
        for phrase in cell
        if place == phrase.first < phrase.last and not grid.columns[phrase.last].is_walled
    ]
    clashing = [phrase for phrase, clashes in crossing if clashes]
    if clashing or len(crossing) >= _MANY:
        phrase = clashing[0] if clashing else crossing[0][0]
        yield _doubt(DoubtKind.CROSSING, [phrase], grid.columns[phrase.last].edge)


def _marks_by_shading(grid: CellGrid) -> Iterator[Doubt]:
    """Some empty cells are shaded and some aren't, in several rows and not by whole columns."""
    area, rows = grid.area, [row for row in grid.body if row[0] and not all(row)]
    if not (area.lattice and area.page.page.drawings.fills):
        return
    patterns: dict[tuple[bool, ...], GridRow] = {}
    for row in rows:
        empty = (column for column, cell in zip(grid.columns, row, strict=True) if not cell)
        pattern = tuple(area.is_shaded_at(column.centre, row[0][0].middle) for column in empty)
        if any(pattern) and not all(pattern):
            patterns.setdefault(pattern, row)
    if len(patterns) >= _MANY:
        yield _doubt(DoubtKind.SHADED_CELLS, next(iter(patterns.values()))[0])


def _about_header(grid: CellGrid) -> Iterator[Doubt]:
    opening = next(cell for row in grid.rows for cell in row if cell)
    if not grid.header:
        figures = Counter(
            place for row in grid.body for place, cell in enumerate(row) if _is_value(cell)
        )
        columns = sum(2 * count > len(grid.body) for place, count in figures.items() if place)
        if columns >= _FEW_COLUMNS:
            yield _doubt(DoubtKind.NO_HEADER, opening)
        return
    names = list(zip(*grid.header, strict=True))
    for place in range(1, len(names)):
        cells = [row[place] for row in grid.body if row[place]]
        is_unnamed = not any(names[place]) and any(names[place - 1]) and place > 1
        if cells and is_unnamed:
            yield _doubt(DoubtKind.UNNAMED_COLUMN, cells[0], grid.columns[place].edge)
        elif names[place] == names[place - 1] and _never_meet(grid.body, place):
            name = next((name for name in reversed(names[place]) if name), cells[0])
            yield _doubt(DoubtKind.PARTED_COLUMN, name, grid.columns[place].edge)


def _is_value(cell: Sequence[Phrase]) -> bool:
    return len(cell) == 1 and is_amount(cell[0].text)


def _never_meet(rows: Sequence[GridRow], place: int) -> bool:
    """Whether a column and the one before it both hold figures, and hardly ever in one row."""
    before, own = ([_is_value(row[column]) for row in rows] for column in (place - 1, place))
    both = sum(left and right for left, right in zip(before, own, strict=True))
    return any(before) and any(own) and both <= _SPARSE * min(sum(before), sum(own))


def _doubt(kind: DoubtKind, cell: Sequence[Phrase], *edges: float) -> Doubt:
    return Doubt(kind, pieces_of(cell), edges)
