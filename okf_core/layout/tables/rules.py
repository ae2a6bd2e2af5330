"""The rules of a page, merged into whole lines."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import inf
from operator import attrgetter, itemgetter
from typing import NamedTuple

from okf_core.model.extraction import THIN, Box, Drawings, Fill, bounds, new_record

LEAST_RULES = 3  # Above a header, below it, and below the last row.
_LEAST_WIDTH = 80.0  # Points. A shorter rule underlines a word, or is a fraction's bar.
_MOST_FILLS = 1000  # More make a chart.
_MOST_CROSSINGS = 40_000  # More make a map.
_WIDEST_GROUP = 2 * THIN  # Pieces that lie further apart than this are hardly one rule.

_Piece = tuple[float, float, float]  # Like a RuledLine, which is slower to make.
_AT, _START, _END = map(itemgetter, range(3))


class RuledLine(NamedTuple):
    """A level or an upright line."""

    at: float  # Its height on the page if it is level, else its distance from the left.
    start: float
    end: float

    def covers(self, start: float, end: float, slack: float = THIN) -> bool:
        return self.start - slack <= start and end <= self.end + slack


class Span(NamedTuple):
    """A stretch across or down the page."""

    start: float
    end: float


class Ruling(NamedTuple):
    """All the rules of a page."""

    level: list[RuledLine]  # From the top down.
    upright: list[RuledLine]  # From the left.

    @property
    def may_form_grid(self) -> bool:
        return 0 < len(self.level) * len(self.upright) <= _MOST_CROSSINGS


def ruling_of(drawings: Drawings) -> Ruling:
    """The rules, with the sides of shaded cells among them."""
    level, upright = [], []
    for left, top, right, bottom in drawings.rules:
        if top == bottom:
            level.append((top, left, right))
        else:
            upright.append((left, top, bottom))
    shaded = _outermost(drawings.fills) if 0 < len(drawings.fills) <= _MOST_FILLS else ()
    for left, top, right, bottom in shaded:
        level += (top, left, right), (bottom, left, right)
        upright += (left, top, bottom), (right, top, bottom)
    return Ruling(merged(level), merged(upright))


def drawn_ruling(drawings: Drawings) -> Ruling:
    """The rules alone, without the sides of shaded cells."""
    return ruling_of(Drawings(drawings.rules)) if drawings.rules else Ruling([], [])


def shaded_ruling(drawings: Drawings) -> Ruling:
    """The tops and bottoms of shading, and the seams between neighbouring shaded cells."""
    if not 0 < len(drawings.fills) <= _MOST_FILLS:
        return Ruling([], [])
    boxes = _outermost(drawings.fills)
    level = [(y, box.left, box.right) for box in boxes for y in (box.top, box.bottom)]
    seams = [
        ((box.right + other.left) / 2, box.top, box.bottom)
        for box, other in pairwise(sorted(boxes, key=lambda box: (round(box.top), box.left)))
        if abs(box.top - other.top) < 1 and abs(other.left - box.right) <= 2 * THIN
    ]
    return Ruling(merged(level), merged(seams))


def merged(pieces: Iterable[_Piece]) -> list[RuledLine]:
    """Rules of one direction, with those joined that nearly line up and nearly touch."""
    rules: list[RuledLine] = []
    groups: list[list[_Piece]] = []
    for group in _lined_up(sorted(dict.fromkeys(pieces))):
        if group[-1][0] - group[0][0] > _WIDEST_GROUP:
            groups += _unchained(group)
        elif len(group) > 1:
            groups.append(group)
        elif group[0][2] - group[0][1] > THIN:
            rules.append(new_record(RuledLine, group[0]))
    for group in groups:
        middle = sum(map(_AT, group)) / len(group)
        group.sort(key=_START)
        _, first, last = group[0]
        for _, start, end in [*group, (0, inf, 0)]:
            if start > last + THIN:
                if last - first > THIN:
                    rules.append(new_record(RuledLine, (middle, first, last)))
                first, last = start, end
            elif end > last:
                last = end
    return sorted(rules)


def _unchained(group: list[_Piece]) -> Iterator[list[_Piece]]:
    """Pieces that line up, with those apart that only the dense lines of a drawing link."""
    parts: list[list[_Piece]] = []
    reached = -inf
    for piece in sorted(group, key=_START):
        if piece[1] > reached + THIN:
            parts.append([])
        parts[-1].append(piece)
        if piece[2] > reached:
            reached = piece[2]
    dense: list[_Piece] = []
    for part in parts:
        is_wide = max(map(_END, part)) - part[0][1] >= _LEAST_WIDTH
        own = _lined_up(sorted(part)) if is_wide else []
        if own and all(one[-1][0] - one[0][0] < 1 for one in own):
            yield from own
        else:
            dense += part
    if dense:
        yield sorted(dense)


def _crossed_by(
    upright: RuledLine, level: list[RuledLine], heights: list[float]
) -> list[RuledLine]:
    """The level rules that an upright one meets inside their ends. `heights` are theirs."""
    at, start, end = upright
    left, right = at - THIN, at + THIN
    near = level[bisect_left(heights, start - THIN) : bisect_right(heights, end + THIN)]
    return [rule for rule in near if rule.start < left and right < rule.end]


def grid_boxes(ruling: Ruling) -> list[Box]:
    """The areas in which an upright rule divides the room between level ones."""
    grids: list[Box] = []
    heights = list(map(_AT, ruling.level))
    for upright in ruling.upright if ruling.may_form_grid else ():
        if len(crossed := _crossed_by(upright, ruling.level, heights)) > 1:
            left, right = min(map(_START, crossed)), max(map(_END, crossed))
            box = Box(left, crossed[0].at, right, crossed[-1].at)
            if grids and box == grids[-1] and not any(_touch(box, other) for other in grids[:-1]):
                continue  # Another wall of the same grid.
            touching = [other for other in grids if _touch(box, other)]
            grids = [*(other for other in grids if other not in touching), bounds([box, *touching])]
    return list(dict.fromkeys(_to_the_ends_of_its_walls(box, ruling) for box in grids))


def _to_the_ends_of_its_walls(box: Box, ruling: Ruling) -> Box:
    """A grid may have no rule above its first row or below its last."""
    inner = [
        rule
        for rule in ruling.upright
        if box.left + THIN < rule.at < box.right - THIN
        and rule.start < box.bottom - THIN
        and box.top + THIN < rule.end
    ]
    top = min([box.top, *(rule.start for rule in inner)])
    bottom = max([box.bottom, *(rule.end for rule in inner)])
    # Rows across the whole table have no inner wall, but lie between its sides.
    for side in ruling.upright:
        if abs(side.at - box.left) <= THIN and side.start < box.bottom and box.top < side.end:
            closing = [
                rule.at
                for rule in ruling.level
                if not top <= rule.at <= bottom
                and abs(rule.start - box.left) <= THIN >= abs(rule.end - box.right)
                and side.covers(rule.at, rule.at)
            ]
            top, bottom = min([top, *closing]), max([bottom, *closing])
    return box._replace(top=top, bottom=bottom)


def _touch(box: Box, other: Box) -> bool:
    is_level = box.top < other.bottom + THIN and other.top < box.bottom + THIN
    return is_level and box.left < other.right and other.left < box.right


def stacks(level: list[RuledLine]) -> dict[Span, list[float]]:
    """The heights of the level rules that share their ends, the widest first."""
    found: defaultdict[Span, list[float]] = defaultdict(list)
    for rule in sorted(level, key=lambda rule: rule.start - rule.end):
        if rule.end - rule.start >= _LEAST_WIDTH:
            near = (s for s in found if abs(s.start - rule.start) <= THIN >= abs(s.end - rule.end))
            found[next(near, None) or Span(rule.start, rule.end)].append(rule.at)
    return {span: sorted(heights) for span, heights in found.items()}


def _lined_up(pieces: list[_Piece]) -> list[list[_Piece]]:
    groups: list[list[_Piece]] = []
    group: list[_Piece] = []
    at = -inf
    for piece in pieces:
        if piece[0] - at > THIN:
            groups.append(group := [])
        group.append(piece)
        at = piece[0]
    return groups


def _outermost(fills: Iterable[Fill]) -> list[Box]:
    """The fills that are inside no other of their colour. Word shades a cell, then each line."""
    kept: defaultdict[int, list[Box]] = defaultdict(list)
    for fill in sorted(fills, key=attrgetter("box.area"), reverse=True):
        box, others = fill.box, kept[fill.color]
        left, top, right, bottom = box.left + 1, box.top + 1, box.right - 1, box.bottom - 1
        for o in others:
            if o.top < top and bottom < o.bottom and o.left < left and right < o.right:
                break
        else:
            others.append(box)
    return [box for boxes in kept.values() for box in boxes]
