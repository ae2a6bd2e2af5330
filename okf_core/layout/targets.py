"""Which line a bookmark's target points at."""

from okf_core.layout.geometry import FURNITURE, Geometry
from okf_core.model.extraction import Target

NEAR = 40  # Points. A line this near a target is what it points at.

_DESCENT = 0.2  # Of the type size; a target may be on the baseline.
_LEFT_SLACK = 5  # Points by which a line may end before the target.
_OTHER_COLUMN = 500  # As a distance, for a line that ends left of the target.
_FAR_RIGHT_SHARE, _FAR_RIGHT = 1 / 3, 15  # Of the page's width, and as a distance.

# What a point of each kind counts for, beside one straight down.
_SIDEWAYS = 1 / 8
_UPWARDS = 2
_ON_WHOLE_PAGE = 1 / 20  # If the target names only a page.
_TO_PAGE_END, _ON_NEXT_PAGE = 1 / 2, 1 / 4


def line_at(geometry: Geometry, target: Target) -> int | None:
    """The nearest line at or below a target, in its column; else the first of the next page."""
    page = geometry.extraction.pages[target.page - 1]
    free = [i for i in range(page.start, page.end) if geometry.aside[i] != FURNITURE]
    if target.y is None:
        return free[0] if free else None
    x, y, boxes = target.x or 0, target.y, geometry.boxes

    def distance(index: int) -> float:
        box = boxes[index]
        across = _OTHER_COLUMN if box.right < x - _LEFT_SLACK else max(box.left - x, 0) * _SIDEWAYS
        return max(box.top - y, 0) + across

    below = [i for i in free if boxes[i].bottom - _DESCENT * geometry.lines[i].style.size >= y - 1]
    if below:
        return min(below, key=distance)
    following = geometry.after[free[-1]] if free else -1
    return following if following >= 0 and geometry.page(following) == target.page + 1 else None


def distance_to(geometry: Geometry, target: Target, index: int) -> float:
    """How far a line on a target's page, or on the next, is from where the target points."""
    page, box = geometry.extraction.pages[target.page - 1], geometry.boxes[index]
    if index >= page.end:
        return box.top * _ON_NEXT_PAGE + (page.height - (target.y or 0)) * _TO_PAGE_END
    if target.y is None:
        return box.top * _ON_WHOLE_PAGE
    is_below = box.bottom >= target.y - 1
    distance = max(box.top - target.y, 0) if is_below else _UPWARDS * (target.y - box.bottom)
    if target.x is not None:
        distance += NEAR * (box.right < target.x - _LEFT_SLACK)
        distance += _FAR_RIGHT * (box.left > target.x + _FAR_RIGHT_SHARE * page.width)
    return distance
