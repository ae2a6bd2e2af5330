"""Tie the edges that a person gave a table to its words, so that they can be found again.

A distance from the page's edge means nothing once the table has moved. So each column is known by
its name: the words at its top. In another edition, or in another table with the same header, an
edge goes where those names have gone. Sidecars store the names, so what counts as one must not
follow the engine's reading of cells.

    Part      Count   Note            Part          Count     Note
    Wick    |    12 | dry      ->     Spare wick  |    12   | dry
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from okf_core.layout.word_places import WordRow
from okf_core.model.fix import ColumnName
from okf_core.model.table import Word
from okf_core.text.vocabulary import YEAR

TOP_ROWS = 8  # Among so many rows of words a table has its names.

_SAME_PLACE = 0.2  # Type sizes.
_ROUNDING = 0.1  # Of the places that a sidecar stores.
_NARROWEST_GUTTER = 0.3  # Type sizes. A space between words is narrower.
_FEW_ROWS = 0.2  # The share of rows that may run across a gutter, as subheads do.


class _Stretch(NamedTuple):
    left: float
    right: float


def names_of(rows: Sequence[WordRow], edges: Sequence[float]) -> tuple[ColumnName, ...]:
    """A name for each column: from the first row that names most of them, or from one above."""
    top = [_divided(row, edges) for row in rows[:TOP_ROWS] if not _is_cut(row, edges)]
    top = top or [_divided(rows[0], edges)]
    counts = [min(sum(map(bool, cells)), len(cells) // 2 + 1) for cells in top]
    upward = top[counts.index(max(counts)) :: -1]
    return tuple(_name(next(filter(None, column), [])) for column in zip(*upward, strict=True))


def carried(
    rows: Sequence[WordRow], edges: Sequence[float], names: Sequence[ColumnName]
) -> tuple[float, ...] | None:
    """The edges as they stand to the same names in these rows; None if there is any doubt."""
    named = [name for name in names if name.text]
    if not named:
        return tuple(edges)
    slack = _SAME_PLACE * rows[0][0].size
    shifts = [found.left - named[0].left for found in _occurrences(rows, named[0].text)]
    for shift in sorted(shifts, key=abs):
        moved = tuple(round(x + shift, 1) if abs(shift) > _ROUNDING else x for x in edges)
        if _has_names(rows, moved, [n._replace(left=n.left + shift) for n in names], slack):
            return moved
    if len(names) != len(edges) + 1:
        return None
    found = _by_gutters(rows, edges, names)
    return found if found and _has_names(rows, found, names, float("inf")) else None


def edge_before(rows: Sequence[WordRow], before: Word, word: Word) -> float:
    """The place between two neighbouring words at which an edge crosses the fewest others."""
    gaps = _clearest(rows, _Stretch(before.right, word.left), 0)[1]
    return _middle(gaps[-1] if gaps else _Stretch(before.right, word.left))


def _divided(row: WordRow, edges: Sequence[float]) -> list[WordRow]:
    cells: list[WordRow] = [[] for _ in range(len(edges) + 1)]
    for word in row:
        cells[bisect(edges, (word.left + word.right) / 2)].append(word)
    return cells


def _is_cut(row: WordRow, edges: Sequence[float]) -> bool:
    """Whether an edge goes through a word, as through the name of a group of columns."""
    return any(w.left + w.size / 2 < x < w.right - w.size / 2 for w in row for x in edges)


def _name(words: WordRow) -> ColumnName:
    left = round(words[0].left, 1) if words else 0
    return ColumnName(" ".join(word.text for word in words), left)


def _key(text: str) -> str:
    """What stays of a name from one edition to the next. Its years move on."""
    return "".join(YEAR.sub("year", text).split()).casefold()


def _occurrences(rows: Sequence[WordRow], text: str) -> Iterator[_Stretch]:
    """Where a name stands in the first rows, from the top down and from the left."""
    wanted = _key(text)
    for row in rows[: 2 * TOP_ROWS]:
        keys = [_key(word.text) for word in row]
        for first in range(len(row)):
            said = ""
            for last in range(first, len(row)):
                said += keys[last]
                if said == wanted:
                    yield _Stretch(row[first].left, row[last].right)
                if not wanted.startswith(said):
                    break


def _has_names(
    rows: Sequence[WordRow], edges: Sequence[float], names: Sequence[ColumnName], slack: float
) -> bool:
    """Whether each name is all that some row has in a column. A new column beside it would show."""
    top = [list(map(_name, _divided(row, edges))) for row in rows[: 2 * TOP_ROWS]]
    return all(
        any(
            _key(own.text) == _key(name.text) and abs(own.left - name.left) <= slack
            for cells in top
            # Someone may have written more or fewer edges into the sidecar since.
            for own in (cells[place : place + 1] if len(cells) == len(names) else cells)
        )
        for place, name in enumerate(names)
        if name.text
    )


def _by_gutters(
    rows: Sequence[WordRow], edges: Sequence[float], names: Sequence[ColumnName]
) -> tuple[float, ...] | None:
    """The edges of a table whose columns have other widths: the gutter between each two names."""
    words = [word for row in rows for word in row]
    start, end = min(word.left for word in words), max(word.right for word in words)
    places: list[_Stretch] = []
    for place, name in enumerate(names):
        if name.text:
            reached = places[-1].right if places else start
            own = next((s for s in _occurrences(rows, name.text) if s.left >= reached), None)
        else:  # Only an outer column can be found without a name.
            own = {0: _Stretch(start, start), len(edges): _Stretch(end, end)}.get(place)
        if own is None:
            return None
        places.append(own)
    least = _NARROWEST_GUTTER * words[0].size
    found = []
    for left, right in pairwise(places):
        crossing, gutters = _clearest(rows, _Stretch(left.right, right.left), least)
        if len(gutters) != 1 or crossing > _FEW_ROWS * len(rows):
            return None
        found.append(_middle(gutters[0]))
    return tuple(found)


def _clearest(rows: Sequence[WordRow], room: _Stretch, least: float) -> tuple[int, list[_Stretch]]:
    """How few words cross a part of some room that is `least` wide, and all such parts."""
    words = [w for row in rows for w in row if w.left < room.right and room.left < w.right]
    for allowed in range(len(rows)):
        if gaps := [gap for gap in _gaps(words, room, allowed) if gap.right - gap.left > least]:
            return allowed, gaps
    return len(rows), []


def _gaps(words: Sequence[Word], room: _Stretch, allowed: int) -> Iterator[_Stretch]:
    """The parts of some room that no more than so many words cross."""
    steps = sorted([*((w.left, 1) for w in words), *((w.right, -1) for w in words)])
    start, crossing = room.left, 0
    for x, step in steps:
        crossing += step
        if step > 0 and crossing == allowed + 1:
            yield _Stretch(start, x)
        elif step < 0 and crossing == allowed:
            start = x
    yield _Stretch(start, room.right)


def _middle(gutter: _Stretch) -> float:
    return round((gutter.left + gutter.right) / 2, 1)
