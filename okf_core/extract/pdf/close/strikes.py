"""Struck text: a line runs through the middle of its letters, and ends where they do."""

from collections.abc import Iterable, Iterator

from okf_core.extract.pdf.close.stretches import PlacedText
from okf_core.extract.pdf.close.strokes import Stroke, covered_by
from okf_core.extract.pdf.glyphs import Glyphs

# All in type sizes.
STRIKE_HEIGHTS = 0.15, 0.5  # Above the baseline. Underlines are lower, and overbars higher.
_OVERHANG = 0.7  # A line that goes on further is a table's or a chart's. A struck space fits.
_OVERHANG_IN_WORD = 0.1  # What strikes a part of a word ends with its letters.


def struck_ranges(
    line: PlacedText, strokes: Iterable[Stroke], size: float, glyphs: Glyphs
) -> Iterator[tuple[int, int]]:
    for stroke in strokes:
        if not (span := covered_by(stroke, line, _OVERHANG * size)):
            continue
        start, end = span
        is_in_word = any(map(str.isalnum, line.text[start - 1 : start] + line.text[end : end + 1]))
        if is_in_word and not covered_by(stroke, line, _OVERHANG_IN_WORD * size):
            continue
        letters = [line.indexes[at] for at in range(*span) if line.text[at].isalnum()]
        if 2 * sum(_runs_through(stroke, index, glyphs) for index in letters) > len(letters):
            yield span


def _runs_through(stroke: Stroke, index: int, glyphs: Glyphs) -> bool:
    """What is at the height to strike a line may be under its raised text, as in a fraction."""
    if index >= glyphs.count:
        return False  # A form's value.
    rise, size = glyphs.origin(index)[1] - stroke.height, glyphs.style(index).size
    return STRIKE_HEIGHTS[0] * size <= rise <= STRIKE_HEIGHTS[1] * size
