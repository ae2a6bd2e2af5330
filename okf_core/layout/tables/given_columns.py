"""Columns whose edges a person gave."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf, isclose

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.columns import Column, columns_of, columns_under, placed
from okf_core.layout.tables.phrases import WIDE_SPACE, Level, Phrase, phrase_of
from okf_core.layout.tables.wording import is_figure
from okf_core.model.extraction import THIN
from okf_core.model.table import Word

_SAME_EDGE = 0.2  # Points. A stored edge is rounded.


class _Untouched:
    """What stays as it was found, between edges that a person has not moved.

    Whoever moves one edge gives all the others too, and text may reach over those.
    """

    def __init__(self, found: Sequence[Column], edges: Sequence[float]) -> None:
        self._found, self._edges = found, edges
        own = [column.edge for column in found[1:]]
        self._new = [x for x in edges if not any(_is_same(x, edge) for edge in own)]
        self._rooms = list(pairwise([-inf, *own, inf]))

    def parts(self, phrase: Phrase) -> Level | None:
        """A phrase in the given columns, unless a new edge goes through it."""
        if not self._found or any(phrase.left < x < phrase.right for x in self._new):
            return None
        parts = placed([replace(phrase)], self._found)  # The area keeps its own as they are.
        for part in parts:
            part.first = self._given(part.first, part.left)
            part.last = self._given(part.last, part.right)
        return parts

    def column(self, place: int) -> Column | None:
        """The column that was found between the same two edges."""
        start, end = [-inf, *self._edges, inf][place : place + 2]
        for column, room in zip(self._found, self._rooms, strict=False):
            if _is_same(room[0], start) and _is_same(room[1], end):
                return column
        return None

    def _given(self, found: int, x: float) -> int:
        """The given column at the place that is nearest to `x` in a found one."""
        start, end = self._rooms[found]
        return bisect(self._edges, min(max(x, start + 2 * _SAME_EDGE), end - 2 * _SAME_EDGE))


def _is_same(edge: float, other: float) -> bool:
    return isclose(edge, other, abs_tol=_SAME_EDGE)


def on_later_page(
    edge: float, first: Sequence[Column], later: Sequence[Column], shift: float
) -> float:
    """Where a given edge stands, by the columns that were found on both pages, or by `shift`."""
    pairs = zip(first[1:], later[1:], strict=True) if len(first) == len(later) else ()
    same = (own.edge for found, own in pairs if _is_same(found.edge, edge))
    return next(same, edge + shift)


def divided(area: Area, edges: Sequence[float], header: int) -> tuple[Area, list[Column]]:
    """The area with its phrases parted at these edges, and its columns.

    Text runs on across an edge in the name of a group, above the last of the `header` levels, in
    a subhead, and in a merged cell, where an edge goes through one of its words.
    """
    untouched, levels = _Untouched(columns_of(area, header), edges), []
    for place, level in enumerate(area.levels):
        may_span = place < header - 1 or (len(level) == 1 and level[0].left < edges[0])
        parts = (untouched.parts(phrase) or _parts(phrase, edges, may_span) for phrase in level)
        levels.append([part for own in parts for part in own])
    starts = [min(area.left, edges[0]), *edges]
    ends = [*edges, max(area.right, edges[-1])]
    columns = [
        untouched.column(place) or _column(place, start, end, levels[header - 1 :])
        for place, (start, end) in enumerate(zip(starts, ends, strict=True))
    ]
    for column in columns:
        column.is_walled = any(abs(column.edge - x) < THIN for x in area.wall_places)
    for name in (phrase for level in levels[: header - 1] for phrase in level):
        name.first, name.last = columns_under(name, columns)
    return area.with_levels(levels), columns


def _column_of(word: Word, edges: Sequence[float]) -> int:
    return bisect(edges, (word.left + word.right) / 2)


def _is_cut(word: Word, edges: Sequence[float]) -> bool:
    return not is_figure(word.text) and any(word.left + THIN < x < word.right - THIN for x in edges)


def _parts(phrase: Phrase, edges: Sequence[float], may_span: bool) -> Level:
    may_span |= any(_is_cut(word, edges) for word in phrase.words)
    groups = [phrase.words[:1]]
    for before, word in pairwise(phrase.words):
        is_tight = word.left - before.right < WIDE_SPACE * word.size or word.mono
        spans = may_span and is_tight and not is_figure(word.text)
        if _column_of(before, edges) != _column_of(word, edges) and not spans:
            groups.append([])
        groups[-1].append(word)
    parts = [phrase_of(group, phrase.style) for group in groups]
    for part in parts:
        part.first, part.last = (_column_of(part.words[end], edges) for end in (0, -1))
    return parts


def _column(place: int, start: float, end: float, levels: Sequence[Level]) -> Column:
    own = [phrase for level in levels for phrase in level if phrase.first == phrase.last == place]
    left = min((phrase.left for phrase in own), default=start)
    right = max((phrase.right for phrase in own), default=end)
    return Column(left, right, edge=start)
