"""Parts joined into passages, so that an edit moves only the cuts near it.

Filling passages from the start would let one added word shift every later cut. Here the gaps are
closed in an order that depends only on their kind and on the text right after them.
"""

from collections.abc import Iterator, Sequence
from zlib import crc32

from okf_core.consume.export.parts import BodyPart, GapKind, fragments
from okf_core.consume.export.tokens import TokenLimit
from okf_core.consume.passages.context import text_of

_TELLING = 32  # Characters after a gap that settle its turn. An edit past them leaves it alone.


def joined(
    body: str, parts: Sequence[BodyPart], limit: TokenLimit
) -> Iterator[tuple[BodyPart, BodyPart]]:
    """The first and the last part of each passage."""

    def turn(at: int) -> tuple[GapKind, int, int]:
        start, end = parts[at].start, parts[at].end
        opening, whole = body[start : start + _TELLING], body[start:end]
        return parts[at].gap, crc32(opening.encode()), crc32(whole.encode())

    # For the part at each end of a run, the one at its other end.
    other_end = list(range(len(parts)))
    gaps = (at for at in range(1, len(parts)) if parts[at].gap < GapKind.HEADING)
    for at in sorted(gaps, key=turn):
        first, last = other_end[at - 1], other_end[at]
        if limit.holds(text_of(body, fragments(parts[first], parts[last]))):
            other_end[first], other_end[last] = last, first
    at = 0
    while at < len(parts):
        yield parts[at], parts[other_end[at]]
        at = other_end[at] + 1
