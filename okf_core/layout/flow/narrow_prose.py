"""Prose in a box, a card or beside a picture, whose lines are far short of the column's margin."""

from itertools import groupby

from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import APART
from okf_core.text.sentences import ends_sentence

_ALIGNED = 1.0  # Points by which the starts, or the middles, of its lines may differ.
_REACH = 12  # Lines above and below that are looked at.
_FEWEST_LINES = 3  # Two lines show no margin.
_NARROW = 0.7  # Of the width of the longest line.
_FEWEST_BESIDE_PICTURE = 4  # Lines.
_LOWER_SHARE = 0.5  # Of its later lines. Entries of a list open alike, and mostly with a capital.


def wraps_in_narrow_prose(geometry: Geometry, last: int, index: int) -> bool:
    """Whether a short line is full by the margin of the sentences that it is stacked with."""
    lines, boxes = geometry.lines, geometry.boxes
    if " " not in lines[last].text or not _is_stacked(geometry, last, index):
        return False
    stack = [last, index]
    while len(stack) < _REACH and _is_stacked(geometry, geometry.before[stack[0]], stack[0]):
        stack.insert(0, geometry.before[stack[0]])
    while len(stack) < 2 * _REACH and _is_stacked(geometry, stack[-1], geometry.after[stack[-1]]):
        stack.append(geometry.after[stack[-1]])
    texts = [lines[one].text for one in stack]
    lower = sum(text[0].islower() for text in texts)
    if len(stack) < _FEWEST_LINES or lower < _LOWER_SHARE * (len(stack) - 1):
        return False
    if lower == len(stack) or not any(ends_sentence(t) for t in texts[stack.index(index) :]):
        return False
    widest = max(boxes[one].width for one in _beside_picture(geometry, stack, last))
    return widest - boxes[last].width < geometry.first_word(index)


def _beside_picture(geometry: Geometry, stack: list[int], last: int) -> list[int]:
    """The narrow lines around one, if the text has its full width above or below a picture."""
    narrow = _NARROW * max(geometry.boxes[one].width for one in stack)
    for is_narrow, group in groupby(stack, lambda one: geometry.boxes[one].width < narrow):
        if last in (run := list(group)) and is_narrow and len(run) >= _FEWEST_BESIDE_PICTURE:
            return run
    return stack


def _is_stacked(geometry: Geometry, upper: int, lower: int) -> bool:
    """Whether a line stands right under another of its size, flush with it or centred."""
    if upper < 0 or lower < 0 or not -1 < geometry.space[lower] < APART:
        return False
    first, second = geometry.lines[upper].style, geometry.lines[lower].style
    if first.size != second.size or first.mono or second.mono:
        return False
    above, below = geometry.boxes[upper], geometry.boxes[lower]
    shift = below.left - above.left
    return abs(shift) < _ALIGNED or abs(shift + below.right - above.right) < 2 * _ALIGNED
