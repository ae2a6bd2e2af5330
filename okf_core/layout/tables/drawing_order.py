"""What the order in which a table was drawn says about its rows.

Most programs draw a row's cells from the left, each from its first line to its last. So a row ends
where the drawing goes back to an earlier column, whatever the spacing and the wording are.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from okf_core.layout.tables.phrases import Level

_MOST_LINES_OF_A_LABEL = 8  # More are a column of labels, drawn before the next column.


class DrawnRows(NamedTuple):
    """Places among a table's levels. The order says nothing about the others."""

    opening: set[int]  # Of the levels that open a row.
    inner: set[int]  # Of those that a cell reached before the next cell began higher up.


NOTHING_DRAWN = DrawnRows(set(), set())


def drawn_rows(levels: Sequence[Level]) -> DrawnRows:
    """The rows of a table that was drawn cell by cell.

    That shows where the drawing goes up to the top of the next cell. A table that was drawn line
    by line never does, and its order says nothing. Nor does it where two sweeps share a level.
    """
    sweeps = _sweeps(levels)
    uses = Counter(place for sweep in sweeps for place in _span(sweep))
    found = DrawnRows(set(), set())
    for sweep in sweeps:
        span = _span(sweep)
        labels = sum(not levels[place][0].first for place in span)
        if labels > _MOST_LINES_OF_A_LABEL or any(uses[place] > 1 for place in span):
            continue
        climbed = {place + 1 for low, high in pairwise(sweep) for place in range(high, low)}
        found.inner.update(climbed)
        if climbed or len(levels[span.start]) > 1:
            found.opening.add(span.start)
    return found if found.inner else NOTHING_DRAWN


def _sweeps(levels: Sequence[Level]) -> list[list[int]]:
    """The level of each phrase, as they were drawn. A sweep ends where they go back to the left."""
    drawn = sorted(
        (phrase.words[0].piece, phrase.first, place)
        for place, level in enumerate(levels)
        for phrase in level
    )
    sweeps: list[list[int]] = []
    reached = 0
    for _, column, place in drawn:
        if not sweeps or column < reached:
            sweeps.append([])
        sweeps[-1].append(place)
        reached = column
    return sweeps


def _span(sweep: Sequence[int]) -> range:
    return range(min(sweep), max(sweep) + 1)
