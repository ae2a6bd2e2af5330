"""Struck text: a line runs through the middle of its letters, and ends where they do."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from okf_core.extract.pdf.close.stretches import PlacedText
from okf_core.model.extraction import Box

# All in type sizes.
_LOWEST, _HIGHEST = 0.15, 0.5  # Above the baseline. Underlines are lower, and overbars higher.
_OVERHANG = 0.7  # A line that goes on further is a table's or a chart's. A struck space fits.
_BREAK = 0.1  # Lines that are no further apart are one.


class LevelLines:
    """The level lines that a page draws, to be found by their height."""

    def __init__(self, rules: Iterable[Box]) -> None:
        self._lines = sorted((r.top, r.left, r.right) for r in rules if r.top == r.bottom)
        self._heights = [line[0] for line in self._lines]

    def through(self, baseline: float, size: float) -> list[tuple[float, float]]:
        """The left and right end of each line that is at the height to strike such text."""
        first = bisect_left(self._heights, baseline - _HIGHEST * size)
        last = bisect_right(self._heights, baseline - _LOWEST * size, first)
        whole: list[tuple[float, float]] = []
        for left, right in sorted(line[1:] for line in self._lines[first:last]):
            if whole and left - whole[-1][1] < _BREAK * size:
                left, right = whole[-1][0], max(right, whole.pop()[1])
            whole.append((left, right))
        return whole


def struck_ranges(
    line: PlacedText, strokes: Iterable[tuple[float, float]], size: float
) -> Iterator[tuple[int, int]]:
    for left, right in strokes:
        covered = [
            at
            for at, char in enumerate(line.text)
            if char != " " and left < (line.lefts[at] + line.rights[at]) / 2 < right
        ]
        if not covered:
            continue
        before = min(line.lefts[at] for at in covered) - left
        after = right - max(line.rights[at] for at in covered)
        start, end = covered[0], covered[-1] + 1
        if max(before, after) < _OVERHANG * size and any(map(str.isalnum, line.text[start:end])):
            yield start, end
