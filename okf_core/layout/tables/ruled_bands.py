"""The further rows of a table that has a rule under each, and none between its columns.

A row whose cells are centred, or begin on the page before, has no line with several cells. Only
the rules around it show that it belongs to the table.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from okf_core.layout import sizes
from okf_core.layout.tables.rules import Span
from okf_core.layout.tables.run_ends import RowRun, is_note, is_title
from okf_core.layout.tables.strips import Strip
from okf_core.layout.tables.wording import is_sentence_long

_FEWEST_RULES = 2  # Between rows. One may be that under the header.
_WIDEST_WHITE = 4.0  # Type sizes without text or a rule.


def with_ruled_bands(
    strips: list[Strip], run: RowRun, gutters: Sequence[Span], free: Sequence[Strip]
) -> list[Strip]:
    """A table's strips, and those of the bands above and below that its own kind of rule closes."""
    top, bottom, size = strips[0].middle, strips[-1].middle, run.rows[0].size
    inner = run.rules_between(top, bottom)
    is_ruled = len({round(rule.at / size) for rule in inner}) >= _FEWEST_RULES
    if not (is_ruled and gutters) or run.rows[-1].has_amounts:  # Statements stand close together.
        return strips
    start, end = inner[-1].start, inner[-1].end
    heights = [r.at for r in run.rules if abs(r.start - start) < size > abs(r.end - end)]
    others = [s for s in free if s not in strips and s.left < end and start < s.right]

    def bands(edges: Sequence[float]) -> Iterator[Strip]:
        for upper, lower in map(sorted, pairwise(edges)):
            band = [strip for strip in others if upper < strip.middle < lower]
            steps = pairwise([upper, *(strip.middle for strip in band), lower])
            if any(b - a > _WIDEST_WHITE * size for a, b in steps):
                return
            if band and not _is_row(band, run, gutters):
                return
            yield from band

    above = bands([top, *(at for at in reversed(heights) if at < top)])
    below = bands([bottom, *(at for at in heights if at > bottom)])
    return sorted([*above, *strips, *below], key=lambda strip: strip.middle)


def _is_row(band: Sequence[Strip], run: RowRun, gutters: Sequence[Span]) -> bool:
    """Whether text keeps to the columns and has prose in a later one, as no heading or note has."""
    parts = [part for strip in band for part in strip.parts]
    return (
        not any(p.left < g.start and g.end < p.right for p in parts for g in gutters)
        and not any(strip.is_row or is_title(strip) or is_note(strip, run) for strip in band)
        and any(is_sentence_long(part.text) for part in parts if part.left > gutters[0].start)
        and all(strip.size <= sizes.PROMINENT * run.rows[0].size for strip in band)
    )
