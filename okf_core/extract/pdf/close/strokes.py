"""The level lines that a page draws, and the characters that one of them spans."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from math import inf
from operator import attrgetter
from typing import NamedTuple

from okf_core.extract.pdf.close.stretches import PlacedText
from okf_core.extract.pdf.rows import PrintedLine
from okf_core.model.extraction import ASCENT, Box

# In type sizes.
_BREAK = 0.1  # Lines that are no further apart are one.
_REACH = 1.0  # A line that goes on further beyond a row doesn't belong to any of its words.
_ABOVE_ROW = 0.35  # From a row's top to just over the highest bar.

_TOP = attrgetter("top")


class Stroke(NamedTuple):
    left: float
    right: float
    height: float  # From the top of the page.


class Strokes:
    """The level lines of a page, to be found by their height."""

    def __init__(self, rules: Iterable[Box]) -> None:
        self._lines = sorted([r for r in rules if r.top == r.bottom], key=_TOP)
        self._heights = [*map(_TOP, self._lines), inf]

    def may_cross(self, row: PrintedLine) -> bool:
        """Whether any is at a height to strike a row or to bar it. For most rows none is."""
        above, below = row.top - _ABOVE_ROW * row.style.size, row.top + ASCENT * row.style.size
        return self._heights[bisect_left(self._heights, above)] < below

    def over(self, row: PrintedLine, baseline: float, heights: tuple[float, float]) -> list[Stroke]:
        """Those within a row's width, between two heights in type sizes above its baseline."""
        size = row.style.size
        first = bisect_left(self._heights, baseline - heights[1] * size)
        last = bisect_right(self._heights, baseline - heights[0] * size, first)
        if first == last:
            return []
        whole: list[list[float]] = []  # As strokes, which may still grow.
        for start, height, end, _ in sorted(self._lines[first:last]):
            if not whole or start - whole[-1][1] >= _BREAK * size:
                whole.append([start, end, height])
            elif end > whole[-1][1]:
                whole[-1][1] = end
        left, right = row.left - _REACH * size, row.right + _REACH * size
        return [Stroke(*own) for own in whole if left < own[0] and own[1] < right]


def covered_by(stroke: Stroke, line: PlacedText, overhang: float) -> tuple[int, int] | None:
    """The range of text that a stroke spans, if the stroke ends within `overhang` of its ends."""
    covered = [
        at
        for at, char in enumerate(line.text)
        if char != " " and stroke.left < (line.lefts[at] + line.rights[at]) / 2 < stroke.right
    ]
    if not covered:
        return None
    before = min(line.lefts[at] for at in covered) - stroke.left
    after = stroke.right - max(line.rights[at] for at in covered)
    return (covered[0], covered[-1] + 1) if max(before, after) < overhang else None
