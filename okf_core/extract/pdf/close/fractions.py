"""Stacked fractions in a line of text. Unmarked, a 1 over a 4 would read as 14."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from okf_core.extract.pdf.close.stretches import PlacedText, Stretch
from okf_core.extract.pdf.close.strokes import Stroke, Strokes
from okf_core.extract.pdf.rows import PrintedLine
from okf_core.model.close_reading import InlineKind, InlineMark
from okf_core.model.extraction import ASCENT
from okf_core.model.table import Piece

# All in type sizes.
_AXIS_HEIGHTS = 0.15, 0.5  # Of a bar, above the baseline of the text beside it.
_MOST_RISE = 0.7  # From a bar to the baseline of its numerator.
_LEAST_DROP, _MOST_DROP = 0.55, 1.3  # The same for its denominator.
_OVERHANG = 0.3  # By which a bar may be longer than its wider half, at each end.
_OFF_CENTRE = 0.15

_NEAR_ROWS = 2  # Before and after a line, among which PDFium may put a half.


class _Run(NamedTuple):
    """Text that has one baseline."""

    piece: Piece
    left: float
    right: float
    baseline: float
    size: float


UnevenLines = Mapping[int, tuple[PlacedText, Sequence[Stretch]]]  # By their place on the page.


def with_fractions(
    marks: Sequence[InlineMark], rows: Sequence[PrintedLine], uneven: UnevenLines, drawn: Strokes
) -> Sequence[InlineMark]:
    """The marks of a page, with those of its fractions in place of what they were taken for."""
    halves: set[InlineMark] = set()
    for place, (_, stretches) in uneven.items():
        for baseline in {stretch.baseline for stretch in stretches}:
            for bar in drawn.over(rows[place], baseline, _AXIS_HEIGHTS):
                near = range(max(place - _NEAR_ROWS, 0), min(place + _NEAR_ROWS + 1, len(rows)))
                halves.update(_halves(bar, [r for at in near for r in _runs(at, rows, uneven)]))
    if not halves:
        return marks
    others = [m for m in marks if not any(_overlap(m.piece, half.piece) for half in halves)]
    return sorted([*others, *halves])


def _runs(place: int, rows: Sequence[PrintedLine], uneven: UnevenLines) -> Iterator[_Run]:
    if place in uneven:
        line, stretches = uneven[place]
        for start, end, baseline, size in stretches:
            left, right = line.lefts[start], line.rights[end - 1]
            yield _Run(Piece(place, start, end), left, right, baseline, size)
    else:
        row = rows[place]
        piece, size = Piece(place, 0, len(row.text)), row.style.size
        yield _Run(piece, row.left, row.right, row.top + ASCENT * size, size)


def _halves(bar: Stroke, runs: Sequence[_Run]) -> tuple[InlineMark, ...]:
    """The numerator and the denominator of a bar, if each is one run that is centred on it."""
    over = [run for run in runs if run.left < bar.right - 1 and run.right > bar.left + 1]
    above = [run for run in over if 0 < (bar.height - run.baseline) / run.size < _MOST_RISE]
    below = [r for r in over if _LEAST_DROP < (r.baseline - bar.height) / r.size < _MOST_DROP]
    if len(above) != 1 or len(below) != 1:
        return ()
    upper, lower = above[0], below[0]
    shifts = (abs(run.left + run.right - bar.left - bar.right) / 2 for run in (upper, lower))
    overhang = abs(min(upper.left, lower.left) - bar.left)
    if max(shifts) > _OFF_CENTRE * upper.size or overhang > _OVERHANG * upper.size:
        return ()
    return (
        InlineMark(upper.piece, InlineKind.NUMERATOR),
        InlineMark(lower.piece, InlineKind.DENOMINATOR),
    )


def _overlap(piece: Piece, other: Piece) -> bool:
    return piece.line == other.line and piece.start < other.end and other.start < piece.end
