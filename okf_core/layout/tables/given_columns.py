"""Columns whose edges a person gave."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.columns import Column, columns_under
from okf_core.layout.tables.phrases import WIDE_SPACE, Level, Phrase, phrase_of
from okf_core.layout.tables.wording import is_figure
from okf_core.model.extraction import THIN
from okf_core.model.table import Word


def divided(area: Area, edges: Sequence[float], header: int) -> tuple[Area, list[Column]]:
    """The area with its phrases parted at these edges, and its columns.

    Text runs on across an edge in the name of a group, above the last of the `header` levels, in
    a subhead, and in a merged cell, where an edge goes through one of its words.
    """
    levels = []
    for place, level in enumerate(area.levels):
        may_span = place < header - 1 or (len(level) == 1 and level[0].left < edges[0])
        levels.append([part for phrase in level for part in _parts(phrase, edges, may_span)])
    starts = [min(area.left, edges[0]), *edges]
    ends = [*edges, max(area.right, edges[-1])]
    columns = [
        _column(place, start, end, levels[header - 1 :])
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
