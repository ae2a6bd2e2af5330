"""The order in which a person reads the shapes of a slide."""

from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

_OVERLAP = 100_000  # Frames drawn by hand overlap a little; this is about 3 mm.


class Shape(NamedTuple):
    element: Element
    box: tuple[int, int, int, int]  # Left, top, right, bottom.


def reading_order(shapes: Sequence[Shape]) -> list[Shape]:
    """Cut at the widest gap, into upper and lower or left and right, until none is left."""
    ordered: list[Shape] = []
    pending = [list(shapes)]
    while pending:
        group = pending.pop()
        cuts = [cut for axis in (1, 0) if (cut := _widest_gap(group, axis))]
        if cuts:
            _, before, after = max(cuts, key=lambda cut: cut[0])
            pending += (after, before)
        else:
            ordered += sorted(group, key=lambda shape: (shape.box[1], shape.box[0]))
    return ordered


def _widest_gap(shapes: list[Shape], axis: int) -> tuple[int, list[Shape], list[Shape]] | None:
    shapes = sorted(shapes, key=lambda shape: shape.box[axis])
    gaps = []
    reach = shapes[0].box[axis + 2] if shapes else 0
    for index, shape in enumerate(shapes[1:], 1):
        gaps.append((shape.box[axis] - reach, index))
        reach = max(reach, shape.box[axis + 2])
    # Of equal gaps the middle one, so that a grid of labels is halved and not peeled.
    gap, index = max(gaps, key=lambda g: (g[0], -abs(2 * g[1] - len(shapes))), default=(0, 0))
    return (gap, shapes[:index], shapes[index:]) if index and gap > -_OVERLAP else None
