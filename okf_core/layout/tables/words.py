"""The words of a page, and the columns that their ink forms."""

from collections.abc import Callable, Mapping, Sequence

from okf_core.layout.spacing import NOWHERE
from okf_core.layout.tables.rules import Span
from okf_core.model.extraction import Box, Line
from okf_core.model.table import Word

_GUTTER, _MONO_GUTTER = 0.7, 1.2  # Type sizes. A wider gap is more than a space between words.
_SAME_BASELINE = 0.6  # Type sizes.
_ONE_LINE_IN = 8  # That many may run across a gutter.


class PageWords:
    """The lines that no table has claimed yet. Words are measured only when asked for."""

    def __init__(self, lines: Mapping[int, Line], measure: Callable[[int], list[Word]]) -> None:
        self._free = dict(lines)
        self._measure = measure
        self._measured: dict[int, list[Word]] = {}

    def lines_in(self, box: Box) -> dict[int, Line]:
        return {
            index: line
            for index, line in self._free.items()
            if box.top < ((own := line.origin.box or NOWHERE).top + own.bottom) / 2 < box.bottom
            and own.left < box.right
            and box.left < own.right
        }

    def within(self, box: Box) -> list[Word]:
        """All words of the lines that reach into the box."""
        for index in (lines := self.lines_in(box)):
            if index not in self._measured:
                self._measured[index] = self._measure(index)
        return [word for index in lines for word in self._measured[index]]

    def claim(self, words: Sequence[Word]) -> None:
        for word in words:
            self._free.pop(word.piece.line, None)


def baselines(words: Sequence[Word]) -> list[list[Word]]:
    """The words that stand level with each other, from the top down."""
    levels: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.middle):
        if not levels or word.middle - levels[-1][0].middle > _SAME_BASELINE * word.size:
            levels.append([])
        levels[-1].append(word)
    return levels


def inked(level: list[Word]) -> list[Span]:
    """The stretches of one baseline that gutters part."""
    spans: list[Span] = []
    for word in sorted(level, key=lambda word: word.left):
        if spans and word.left - spans[-1].end < _gutter(word):
            spans[-1] = Span(spans[-1].start, max(spans[-1].end, word.right))
        else:
            spans.append(Span(word.left, word.right))
    return spans


def columns_of(words: list[Word]) -> list[Span]:
    """The stretches across the page that hold ink on all baselines taken together."""
    levels = baselines(words)
    return max(_stretches(levels, 0), _stretches(levels, len(levels) // _ONE_LINE_IN), key=len)


def _stretches(levels: list[list[Word]], spare: int) -> list[Span]:
    """Where more than `spare` baselines have ink."""
    spans = [span for level in levels for span in inked(level)]
    steps = sorted([(span.start, 1) for span in spans] + [(span.end, -1) for span in spans])
    gutter = min((_gutter(level[0]) for level in levels), default=0)
    columns: list[Span] = []
    depth = 0
    for x, change in steps:
        depth += change
        if change > 0 and depth == spare + 1:
            is_near = columns and x - columns[-1].end < gutter
            columns.append(Span(columns.pop().start if is_near else x, x))
        elif change < 0 and depth == spare:
            columns[-1] = Span(columns[-1].start, x)
    return columns


def _gutter(word: Word) -> float:
    return word.size * (_MONO_GUTTER if word.mono else _GUTTER)
