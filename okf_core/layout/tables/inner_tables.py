"""A table inside one cell of another: its rules part no cells, and its rows stay lines."""

from collections.abc import Sequence
from math import inf

from okf_core.layout.tables.phrases import Level, Phrase, levels_of
from okf_core.layout.tables.rules import RuledLine, Ruling
from okf_core.model.extraction import THIN, Box

_FEWEST_ROWS, _FEWEST_CELLS = 2, 3  # Two phrases in a line are a code and its meaning.


def inner_rows(cell: Sequence[Phrase]) -> list[Level]:
    """The lines of a cell that are the rows of a table, with the line after them."""
    levels = levels_of(cell) if len(cell) >= _FEWEST_ROWS * _FEWEST_CELLS else []
    rows = [place for place, level in enumerate(levels) if len(level) >= _FEWEST_CELLS]
    return levels[rows[0] : rows[-1] + 2] if len(rows) >= _FEWEST_ROWS else []


def without_inner_boxes(ruling: Ruling) -> Ruling:
    """A grid's own rules, which alone part its cells."""
    # A box has a wall beyond each side, and most rules reach the outermost one.
    first = min((wall.at for wall in ruling.upright), default=inf)
    last = max((wall.at for wall in ruling.upright), default=-inf)
    inner = [rule for rule in ruling.level if first < rule.start - THIN and rule.end + THIN < last]
    if not (boxes := [box for rule in inner if (box := _box_under(rule, ruling))]):
        return ruling
    level = [
        rule
        for rule in ruling.level
        if not any(_holds(b.top, b.bottom, b.left, b.right, rule) for b in boxes)
    ]
    upright = [
        rule
        for rule in ruling.upright
        if not any(_holds(b.left, b.right, b.top, b.bottom, rule) for b in boxes)
    ]
    return Ruling(level, upright)


def _box_under(rule: RuledLine, ruling: Ruling) -> Box | None:
    """The box whose top is this rule, if both its corners have the walls of a cell around them."""
    hanging = [wall for wall in ruling.upright if abs(wall.start - rule.at) <= THIN]
    sides = [w for w in hanging if min(abs(w.at - rule.start), abs(w.at - rule.end)) <= THIN]
    if len(sides) <= 1:
        return None
    level = (other for other in ruling.level if abs(other.at - rule.at) <= THIN)
    if any(o.covers(rule.start, rule.end) and not rule.covers(o.start, o.end) for o in level):
        return None  # It is the top of a shaded cell.
    around = [w.at for w in ruling.upright if w.start + THIN < rule.at < w.end]
    is_enclosed = around and min(around) < rule.start - THIN and rule.end + THIN < max(around)
    if not is_enclosed or any(rule.start - THIN < x < rule.end + THIN for x in around):
        return None
    return Box(rule.start, rule.at, rule.end, min(wall.end for wall in sides))


def _holds(low: float, high: float, start: float, end: float, rule: RuledLine) -> bool:
    """Whether a rule stands between `low` and `high`, and stays between `start` and `end`."""
    is_between = low - THIN <= rule.at <= high + THIN
    return is_between and start - THIN <= rule.start and rule.end <= end + THIN
