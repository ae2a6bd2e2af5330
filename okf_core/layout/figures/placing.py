"""Where a figure stands in the text, and how much of the page its picture shows."""

from math import ceil, floor
from typing import NamedTuple

from okf_core.layout.figures.shapes import widened
from okf_core.layout.geometry import Geometry
from okf_core.model.extraction import Box, Page
from okf_core.model.figure import Figure

_MARGIN = 3.0  # Points, so that no stroke at the edge is cut.


class TextPlace(NamedTuple):
    line: int
    follows: bool  # Whether the figure comes after that line's block, and not before it.


def place_of(figure: Figure, geometry: Geometry) -> TextPlace | None:
    """Before its labels, else at its caption, else after the text above, if there is any text."""
    boxes, own = geometry.boxes, figure.box
    middle = (own.top + own.bottom) / 2
    if figure.labels:
        return TextPlace(figure.labels[0], follows=False)
    if figure.caption is not None:
        return TextPlace(figure.caption, follows=boxes[figure.caption].top < middle)
    page = geometry.extraction.pages[figure.page - 1]
    lines = [index for index in range(page.start, page.end) if not geometry.aside[index]]
    column = [i for i in lines if boxes[i].left < own.right and own.left < boxes[i].right] or lines
    if above := [index for index in column if boxes[index].top < middle]:
        return TextPlace(max(above, key=lambda index: boxes[index].top), follows=True)
    # At the top of a page, it belongs to the text before it rather than to a heading below it.
    start = column[0] if column else page.start
    earlier = (index for index in reversed(range(start)) if not geometry.aside[index])
    if (before := next(earlier, None)) is not None:
        return TextPlace(before, follows=True)
    return TextPlace(geometry.order[0], follows=False) if geometry.order else None


def shown_part(figure: Figure, page: Page) -> Box | None:
    """The figure with a margin, in whole points. None if it is off the page."""
    left, top, right, bottom = widened(figure.box, _MARGIN)
    box = Box(
        max(floor(left), 0),
        max(floor(top), 0),
        min(ceil(right), floor(page.width)),
        min(ceil(bottom), floor(page.height)),
    )
    return box if min(box.width, box.height) > 2 * _MARGIN else None
