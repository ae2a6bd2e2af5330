"""Text under a bar, such as the name of a pin that is active low."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import groupby

from okf_core.extract.pdf.close.stretches import PlacedText
from okf_core.extract.pdf.close.strokes import Stroke, covered_by
from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.extract.pdf.rows import PrintedLine
from okf_core.model.extraction import ASCENT, Box

# All in type sizes.
BAR_HEIGHTS = 0.52, 1.1  # Above the baseline.
_OVER_CAPITALS = 0.65  # A lower bar clears only a small letter, as in "ū".
_OVERHANG = 0.3  # The rule of a table's cell has more room at its ends.
_UNDERLINE_DROP = 0.3  # A line so close under a baseline belongs to the text above it.
_FRACTION_DROP = 0.6  # And so does one this close, if that text is centred on it.
_TOUCH = 0.15

# A figure under a rule is a total, and a word under one opens a table or a note.
_NAME = re.compile(r"(?<![^\W_])(?:[A-Z][A-Z\d_/.\[\]:-]*|[a-z])")
_LOW_LETTERS = "acegmnopqrsuvwxyz"


def barred_ranges(
    line: PlacedText,
    strokes: Iterable[Stroke],
    size: float,
    baseline: float,
    rows: Sequence[PrintedLine],
    rules: Sequence[Box],
) -> Iterator[tuple[int, int]]:
    for stroke in strokes:
        span = covered_by(stroke, line, _OVERHANG * size)
        if (
            span
            and _NAME.fullmatch(line.text, *span)
            and (
                baseline - stroke.height >= _OVER_CAPITALS * size
                or line.text[span[0]] in _LOW_LETTERS
            )
            and not line.text[span[1] : span[1] + 1].isalpha()
            and not any(_is_under(stroke, row) for row in rows)
            and not any(_meets(stroke, rule, _TOUCH * size) for rule in rules)
        ):
            yield span


def barred_by_font(line: PlacedText, glyphs: Glyphs, fonts: Set[int]) -> Iterator[tuple[int, int]]:
    places = range(len(line.text))
    for is_barred, run in groupby(places, lambda at: glyphs.font(line.indexes[at]) in fonts):
        if is_barred and (inked := [at for at in run if line.text[at] != " "]):
            yield inked[0], inked[-1] + 1


def _is_under(stroke: Stroke, row: PrintedLine) -> bool:
    """Whether the stroke underlines a row, or is the line of a fraction whose top the row is."""
    size = row.style.size
    drop = (stroke.height - row.top) / size - ASCENT
    if not (0 <= drop < _FRACTION_DROP and row.left < stroke.right and stroke.left < row.right):
        return False
    off_centre = abs(row.left + row.right - stroke.left - stroke.right) / 2
    return drop < _UNDERLINE_DROP or off_centre < _TOUCH * size


def _meets(stroke: Stroke, rule: Box, reach: float) -> bool:
    """Whether an upright rule joins an end of the stroke, which is then the top of a frame."""
    return (
        rule.left == rule.right
        and rule.top - reach < stroke.height < rule.bottom + reach
        and min(abs(rule.left - stroke.left), abs(rule.left - stroke.right)) < reach
    )
