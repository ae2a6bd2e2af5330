"""The rows of a table's header."""

from collections.abc import Sequence
from dataclasses import dataclass

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.columns import Column
from okf_core.layout.tables.header_groups import widen_names
from okf_core.layout.tables.phrases import Level, Phrase

GridRow = list[list[Phrase]]  # The phrases of each cell.


@dataclass(slots=True, eq=False)
class _Name:
    """A cell of the header."""

    phrases: list[Phrase]
    first: int
    last: int
    row: int
    is_lowest: bool = True


def header_rows(levels: Sequence[Level], columns: Sequence[Column], area: Area) -> list[GridRow]:
    """The header's rows. The name of a group stands over each of its columns."""
    widen_names(levels, columns, area)
    names: list[_Name] = []
    for phrase in (phrase for level in levels for phrase in level):
        over = [n for n in names if n.first <= phrase.last and phrase.first <= n.last]
        nearest = max(over, key=lambda name: name.row, default=None)
        if nearest and _goes_on(nearest, phrase, area):
            nearest.phrases.append(phrase)
            continue
        for name in over:
            name.is_lowest = False
        names.append(_Name([phrase], phrase.first, phrase.last, nearest.row + 1 if nearest else 0))
    count = 1 + max(name.row for name in names)
    rows: list[GridRow] = [[[] for _ in columns] for _ in range(count)]
    for name in names:
        for row in _rows_of(name, names, count, area):
            rows[row][name.first : name.last + 1] = [name.phrases] * (name.last + 1 - name.first)
    return rows


def _goes_on(name: _Name, phrase: Phrase, area: Area) -> bool:
    last = name.phrases[-1]
    if area.is_ruled(phrase.centre, last.middle, phrase.middle):
        return False
    is_level = abs(last.middle - phrase.middle) < phrase.size / 2
    return is_level or (name.first, name.last) == (phrase.first, phrase.last)


def _rows_of(name: _Name, names: Sequence[_Name], count: int, area: Area) -> list[int]:
    """A name with none below it reaches down to the last row, and in a grid fills its cell."""
    if not name.is_lowest or name.row == count - 1:
        return [name.row]
    own = name.phrases[0]
    rows = []
    for row in range(name.row, count):
        typical = next(n for n in names if n.row == row and (row == count - 1 or not n.is_lowest))
        top, bottom = sorted((own.middle, typical.phrases[0].middle))
        rows += [row] * (not area.is_ruled(own.centre, top, bottom))
    return rows or [count - 1]
