"""Places as origins."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from okf_core.extract.compose.components import Place
from okf_core.model.extraction import Origin

_SPACE = re.compile(r"\s*")


def line_starts(source: str) -> list[int]:
    return [0, *(match.end() for match in re.finditer("\n", source))]


def in_reading_view(texts: Sequence[str], places: Sequence[Place | None]) -> Iterator[Origin]:
    """A line without a place belongs to the unit before it."""
    unit = None
    for number, (text, place) in enumerate(zip(texts, places, strict=True), 1):
        unit = place.unit if place else unit
        yield Origin(number, 1, number, len(text) or 1, unit=unit)


def in_source(source: str, places: Sequence[Place | None]) -> Iterator[Origin]:
    """The origin of each line in a text source.

    A line without a place gets the last character of the line before it.
    """
    starts = line_starts(source)

    def position(offset: int) -> tuple[int, int]:
        line = bisect_right(starts, offset)
        return line, offset - starts[line - 1] + 1

    origins = []
    following = len(source)
    spans = list(_spans(source, places))
    for first, last in reversed(spans):
        # Two lines can share a place, and what is added between them must not pass the second.
        following = min(first, following)
        end = last if first == following else following
        origins.append(Origin(*position(following), *position(end)))
    return reversed(origins)


def _spans(source: str, places: Sequence[Place | None]) -> Iterator[tuple[int, int]]:
    """The first and last character of each place, spaces aside."""
    first = last = 0
    for place in places:
        if place is None:
            yield last, last
            continue
        end = len(source) if place.end is None else place.end
        space = _SPACE.match(source, place.start, end)
        # A parser may move text, as HTML's does out of a table. Origins still never go backwards.
        first = max(first, space.end() if space and space.end() < end else place.start)
        while end > first and source[end - 1].isspace():
            end -= 1
        last = max(first, end - 1)
        yield first, last
