"""What is drawn among the characters of a formula: bars, roots, and signs that can't be read."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import sub
from typing import NamedTuple

from okf_core.layout.formulas.parts import AXIS, MathPart, Stance, extent, replaced
from okf_core.layout.formulas.stacks import is_hook
from okf_core.model.extraction import Box, Drawings, bounds

_MOST_RULES = 60  # More draw a chart or a table.
_SAME_STROKE = 0.8  # Points.
_DARK = 0x60  # The most of each primary colour in ink.

# Type sizes.
_AROUND = 0.35  # By which a stroke may lie above or below the characters.
_DRAWN_SIGN = 0.8  # An upright stroke this tall is a bar.
_DOUBLE_BAR = 0.3  # The most white in one.
_HOOK = 0.35, 0.95  # Its width.


class MathStrokes(NamedTuple):
    bars: list[Box]  # Level ones.
    uprights: list[MathPart]
    hooks: list[Box]  # With which roots begin.
    has_drawn_sign: bool  # Whether there is some other shape.


def strokes_among(drawings: Drawings, parts: Sequence[MathPart], size: float) -> MathStrokes:
    area = extent(parts)

    def is_inside(box: Box) -> bool:
        is_level = area.top - _AROUND * size < (box.top + box.bottom) / 2 < area.bottom
        is_within = area.left - size < box.left and box.right < area.right + size
        return is_level and is_within and box.height < area.height + size

    inked = (box for box, color in drawings.fills if max(color.to_bytes(3)) < _DARK)
    shapes = list(filter(is_inside, (*drawings.pictures, *inked)))
    rules = sorted(set(filter(is_inside, drawings.rules)))
    rules = [r for r in rules if len(rules) <= _MOST_RULES and not _is_frame(r, drawings.rules)]
    shapes += (hook for rule in rules for hook in _hook_of_rules(rule, rules, size))
    for shape in shapes:
        if not any(not rule.height and is_hook(shape, rule, size) for rule in rules):
            rules += _bar_of_root(shape, parts, size)
    hooks = []
    for root in [rule for rule in rules if not rule.height]:
        if own := [shape for shape in shapes if is_hook(shape, root, size)]:
            hooks += own
            rules = [r for r in rules if not root.left - size < r.left <= r.right < root.left]
            shapes = [shape for shape in shapes if not root.left - size < shape.left < root.left]
    uprights = [
        MathPart(*rule, (rule.top + rule.bottom) / 2 + AXIS * size, size, "|", ("|",), Stance.TALL)
        for rule in rules
        if rule.height > _DRAWN_SIGN * size
    ]
    for first, second in pairwise(uprights[:]):
        if second.left - first.left < _DOUBLE_BAR * size and first.top == second.top:
            uprights = replaced(uprights, [first, second], first._replace(text="‖", row=("‖",)))
    uprights = [] if len(uprights) % 2 else uprights  # One alone is the edge of something.
    bars: list[Box] = []
    for bar in (rule for rule in rules if not rule.height):  # A thick one may be drawn twice.
        bars += [bar] * all(max(map(abs, map(sub, bar, other))) > _SAME_STROKE for other in bars)
    return MathStrokes(bars, uprights, hooks, bool(shapes))


def _hook_of_rules(bar: Box, rules: Sequence[Box], size: float) -> Iterator[Box]:
    """The strokes of a small hook are so steep that they count as upright rules."""
    near = [r for r in rules if bar.left - size < r.left <= r.right < bar.left + _SAME_STROKE]
    if not bar.height and (near := [r for r in near if bar.top - 1 < r.top < bar.top + 3 * size]):
        tall = [rule for rule in near if rule.height and rule.top < bar.top + 1]
        if tall and any(r.height and r.top > bar.top + 1 and r.left < tall[0].left for r in near):
            yield bounds(near)


def _bar_of_root(shape: Box, parts: Sequence[MathPart], size: float) -> Iterator[Box]:
    """A root that is one shape has room for its hook at the left, and none at the right."""
    held = [p for p in parts if shape.left < p.centre < shape.right]
    if held := [part for part in held if shape.top < part.middle < shape.bottom]:
        inner = extent(held)
        has_hook = _HOOK[0] * size < inner.left - shape.left < _HOOK[1] * size
        if has_hook and shape.right - inner.right < _HOOK[0] * size:
            yield Box(inner.left, shape.top, shape.right, shape.top)


def _is_frame(rule: Box, rules: Sequence[Box]) -> bool:
    """Whether rules that run across this one meet both of its ends."""
    across = [other for other in rules if bool(other.height) != bool(rule.height)]
    ends = (rule.left, rule.top), (rule.right, rule.bottom)
    return all(
        any(o.left - 1 < x < o.right + 1 and o.top - 1 < y < o.bottom + 1 for o in across)
        for x, y in ends
    )
