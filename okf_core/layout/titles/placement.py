"""Measurements of how a printed title stands in its column, for `segment` to weigh."""

from typing import NamedTuple

from okf_core.layout.geometry import Geometry
from okf_core.text.scripts import width_in_letters

_SPARE_LETTERS = 2  # So that one wide letter doesn't make a short title look spread out.


class Placement(NamedTuple):
    inset: float  # From the left margin, in body sizes.
    off_centre: float  # The difference between the room on its two sides, in body sizes.
    letter_room: float  # The width for each letter, in type sizes. Wide gaps make it large.


def placement_of(geometry: Geometry, index: int) -> Placement:
    line, box = geometry.lines[index], geometry.boxes[index]
    left, right = geometry.margins(index)
    inset = box.left - left
    return Placement(
        inset / geometry.size,
        abs(inset - right + box.right) / geometry.size,
        (box.right - box.left) / (width_in_letters(line.text) + _SPARE_LETTERS) / line.style.size,
    )
