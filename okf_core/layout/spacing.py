"""How one printed line stands to the one that is read before it."""

from okf_core.model.extraction import Box, Line

NOWHERE = Box(0.0, 0.0, 0.0, 0.0)  # Stands in for the box of a line that is on no page.

# The space above a line is the white beyond the usual leading, in body sizes or in blank lines.
APART = 0.22  # From here on a space parts two paragraphs.
TOP = 99.0  # The space above a line that opens a page or a column.
BESIDE = -99.0  # The space above one that shares a row with the line before.

_OVERLAP = 0.4  # Of a line's height, by which it may reach into the line above.
_TOUCHING = 2.0  # Points by which boxes side by side may overlap.


def gap_between(above: Line, line: Line) -> float | None:
    """The white between two lines in points; None unless the second is below the first."""
    upper, lower = above.origin.box or NOWHERE, line.origin.box or NOWHERE
    gap = lower.top - upper.bottom
    is_below = gap > _OVERLAP * (lower.top - lower.bottom)
    return gap if is_below and above.origin.page == line.origin.page else None


def is_level(before: Line, line: Line) -> bool:
    """Whether a line stands to the right of another, in the same row."""
    first, second = before.origin.box or NOWHERE, line.origin.box or NOWHERE
    if second.left <= first.right - _TOUCHING or before.origin.page != line.origin.page:
        return False
    shared = min(first.bottom, second.bottom) - max(first.top, second.top)
    return shared > min(before.style.size, line.style.size) / 2


def is_jump(before: Line, line: Line) -> bool:
    """Whether a line starts another page or column."""
    first, second = before.origin, line.origin
    return first.page != second.page or (second.box or NOWHERE).bottom < (first.box or NOWHERE).top
