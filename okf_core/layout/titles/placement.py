"""Measurements of how a printed title stands in its column, for `segment` to weigh."""

from okf_core.layout.geometry import Geometry
from okf_core.text.scripts import width_in_letters

_SPARE_LETTERS = 2  # So that one wide letter doesn't make a short title look spread out.
_FAR_INSET, _OFF_CENTRE = 6, 1.5  # Body sizes.


def is_far_inset(geometry: Geometry, index: int) -> bool:
    """Whether a line starts well inside its column, and yet is not centred."""
    box, far = geometry.boxes[index], _FAR_INSET * geometry.size
    if box.left - geometry.leftmost(number := geometry.page(index)) <= far:
        return False
    left, right = geometry.margins(index)
    inset, slack = box.left - left, _OFF_CENTRE * geometry.size
    if inset <= far or abs(inset - right + box.right) < slack:
        return False
    # A page of short lines, such as a dedication, shows no margins.
    return abs(box.left + box.right - geometry.extraction.pages[number - 1].width) >= slack


def letter_room(geometry: Geometry, index: int) -> float:
    """The width for each letter of a line, in type sizes. Wide gaps make it large."""
    line, box = geometry.lines[index], geometry.boxes[index]
    return (box.right - box.left) / (width_in_letters(line.text) + _SPARE_LETTERS) / line.style.size
