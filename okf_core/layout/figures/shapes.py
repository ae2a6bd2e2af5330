"""Group what a page draws into drawings: shapes that no white band parts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import inf
from operator import itemgetter
from typing import NamedTuple

from okf_core.model.extraction import Box, Page

_NEAR = 8.0  # Points. Shapes with less white between them are one drawing.
_BACKGROUND = 0.75  # Of both sides of the page. A larger shape is behind the text, or frames it.
WHOLE_PAGE = 0.92  # Of a side of the page, for a band or a picture from edge to edge.
_FRAME = 0.85  # Of a side of a drawing.
_SAMPLED_PAGES = 12
_FEWEST_REPEATS, _REPEATED_SHARE = 3, 0.4  # Of those pages. Left and right ones may differ.

_LEFT, _TOP, _RIGHT, _BOTTOM = map(itemgetter, range(4))


class Drawing(NamedTuple):
    box: Box
    shapes: list[Box]  # Rules, fills and pictures.


def decorations(pages: Sequence[Page]) -> set[Box]:
    """The pictures that stand at one place on many pages, as a logo or a watermark does."""
    sample = pages[:: len(pages) // _SAMPLED_PAGES | 1]
    counts = Counter(box for page in sample for box in set(page.drawings.pictures))
    least = max(_FEWEST_REPEATS, _REPEATED_SHARE * len(sample))
    return {box for box, count in counts.items() if count >= least}


def in_foreground(shapes: Iterable[Box], page: Page) -> list[Box]:
    """The shapes that are neither the page's background nor its frame, nor run off it.

    A chart's curves may run far off the page, since only a part of them is shown.
    """
    wide, tall = _BACKGROUND * page.width, _BACKGROUND * page.height
    foot, tallest = page.height + _NEAR, WHOLE_PAGE * page.height
    return [
        box
        for box in shapes
        if (box.bottom - box.top < tall or _NEAR < box.right - box.left < wide)
        and box.bottom - box.top < tallest
        and box.top > -_NEAR
        and box.bottom < foot
    ]


def drawings_in(shapes: list[Box], near: float = _NEAR) -> Iterator[Drawing]:
    """Cut along white bands, across and down in turn, until none is left."""
    waiting = [(band, False) for band in _parted(shapes, True, near)]
    while waiting:
        group, across = waiting.pop()
        if len(group) == 1:
            yield Drawing(group[0], group)
        elif len(parts := _parted(group, across, near)) > 1:
            waiting += ((part, not across) for part in parts)
        else:
            yield Drawing(around(group), group)


def without_frames(drawing: Drawing) -> list[Box]:
    """The shapes that don't reach from side to side, as a frame or a heading's rule does."""
    wide, tall = _FRAME * drawing.box.width, _FRAME * drawing.box.height
    return [b for b in drawing.shapes if b.right - b.left < wide and b.bottom - b.top < tall]


def around(boxes: Sequence[Box]) -> Box:
    """As `bounds`, and quicker for the thousands of shapes in a chart."""
    left, top = min(map(_LEFT, boxes)), min(map(_TOP, boxes))
    return Box(left, top, max(map(_RIGHT, boxes)), max(map(_BOTTOM, boxes)))


def widened(box: Box, by: float) -> Box:
    return Box(box.left - by, box.top - by, box.right + by, box.bottom + by)


def holds(box: Box, inner: Box) -> bool:
    is_level = box.top <= inner.top and inner.bottom <= box.bottom
    return is_level and box.left <= inner.left and inner.right <= box.right


def overlap(box: Box, other: Box) -> bool:
    is_level = box.top < other.bottom and other.top < box.bottom
    return is_level and box.left < other.right and other.left < box.right


def _parted(shapes: list[Box], across: bool, near: float) -> list[list[Box]]:
    start, end = (_TOP, _BOTTOM) if across else (_LEFT, _RIGHT)
    parts: list[list[Box]] = []
    part: list[Box] = []
    reach = -inf
    ordered = sorted(shapes, key=start)
    for box, first, last in zip(ordered, map(start, ordered), map(end, ordered), strict=True):
        if first - near > reach:
            parts.append(part := [])
        part.append(box)
        if last > reach:
            reach = last
    return parts
