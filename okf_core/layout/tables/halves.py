"""Whether rows that seem to be one table's are really in two columns of the page."""

from collections.abc import Sequence
from itertools import pairwise

from okf_core.layout.tables.page import TablePage
from okf_core.layout.tables.wording import is_figure

_FEWEST_LINES = 3  # Of a page's column, beside the other.
_MOST_SWITCHES = 3  # From one to the other in reading order: each may have a heading drawn apart.
_LINE_OF_PROSE = 36  # Characters.
_MOST = 0.5  # Of a column's lines.


def page_gutter(lines: Sequence[int], page: TablePage) -> float | None:
    """Where white parts these lines into halves that are read in turn and make sense alone."""
    boxes = page.boxes
    ordered = sorted(lines, key=lambda index: boxes[index].left)
    reached = boxes[ordered[0]].right
    for place, index in enumerate(ordered):
        box = boxes[index]
        if box.left > reached and _are_halves(ordered[:place], ordered[place:], page):
            x = (reached + box.left) / 2
            return None if _is_crossed(x, lines, page) else x
        reached = max(reached, box.right)
    return None


def _are_halves(left: list[int], right: list[int], page: TablePage) -> bool:
    if min(len(left), len(right)) < _FEWEST_LINES:
        return False
    sides = [index in left for index in sorted(left + right)]
    switches = sum(one != other for one, other in pairwise(sides))
    return switches <= _MOST_SWITCHES and _stands_alone(left, page) and _stands_alone(right, page)


def _stands_alone(lines: list[int], page: TablePage) -> bool:
    """Whether lines are prose, or rows with labels of their own."""
    if sum(len(page.lines[index].text) > _LINE_OF_PROSE for index in lines) > _MOST * len(lines):
        return True
    levels = page.levels(lines)
    rows = sum(len(level) > 1 and not is_figure(level[0].text) for level in levels)
    return rows >= min(_FEWEST_LINES, _MOST * len(levels))


def _is_crossed(x: float, lines: Sequence[int], page: TablePage) -> bool:
    """Whether a level rule among the lines runs through this place."""
    top = min(page.boxes[index].bottom for index in lines)
    bottom = max(page.boxes[index].top for index in lines)
    return any(top < rule.at < bottom and rule.start < x < rule.end for rule in page.level_rules)
