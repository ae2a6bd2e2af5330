"""The footnotes of a page: what stands under a short rule, or in small type below all text.

An outline waits for this, so it goes by boxes and sizes, and knows no raised marks.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.layout.metrics import LONG_LINE
from okf_core.layout.spacing import is_level
from okf_core.model.block import Block, BlockKind, Marker
from okf_core.model.extraction import Box, Page
from okf_core.text.labels.note_marks import comes_next, opening_mark
from okf_core.text.sentences import ends_sentence
from okf_core.text.vocabulary import BACK_MATTER

_UNDER_RULE = "it stands under a rule at the foot of the page"
_SMALL_TYPE = "marked small type at the foot of the page"

# Shares of the page.
_HIGHEST_NOTE = 0.25  # No note stands above this.
_LOWEST_TEXT = 0.7  # Without a rule, small type that ends above this belongs to a figure.
_LONGEST_RULE = 0.5  # A longer one parts notes only from larger text, or a note from its start.

_SHORTEST_RULE = 25  # Points.
_MOST_RULES = 60  # In the lower part of a page. More draw a table or a chart.
_TOUCHING = 2.5  # Points between a rule and the text that it underlines, or a rule that it meets.
_LONGEST_SCRAP = 4  # Characters of a line, such as a raised number, whose size says nothing.
_LONGEST_LABEL = 40  # Characters of a chart's label, which may open with a number too.
_MOST_RULES_OF_NOTES = 2  # On a page, if they are long: one for each column.

# Body sizes.
_BELOW_RULE = 3.5  # The first note stands no farther below its rule.
_BESIDE_MARGIN = 3  # Nor farther in or out than this from the rule's end, or from the text.
_WIDEST_GAP = 1.1  # More white ends a note. What follows may be a running foot.
_WRAPPED_GAP = 0.6  # The same where no rule says that all of this is notes.


class _Foot(NamedTuple):
    """The lines at the foot of one column."""

    lines: list[int]
    is_ruled: bool


def footnotes(geometry: Geometry, indexes: Sequence[int]) -> dict[int, Block]:
    """For each of these lines that is in a footnote, the note. It may run on to the next page."""
    if not indexes:
        return {}
    wanted = set(indexes)
    reader = _FootReader(geometry)
    first, last = geometry.page(min(indexes)), geometry.page(max(indexes))
    for page in geometry.extraction.pages[first - 1 : last]:
        for foot in _feet(geometry, page):
            reader.read(foot._replace(lines=[i for i in foot.lines if i in wanted]))
    return {index: note for note in reader.notes for index in note.lines}


def _feet(geometry: Geometry, page: Page) -> list[_Foot]:
    boxes, aside, highest = geometry.boxes, geometry.aside, _HIGHEST_NOTE * page.height
    lines = geometry.lines
    low = [
        index
        for index in range(page.start, page.end)
        if boxes[index].top > highest and not (aside[index] or lines[index].kind)
    ]
    feet = sorted(_ruled_feet(geometry, page, low)) if page.drawings.rules else []
    return feet or list(_small_feet(geometry, page, low))


def _ruled_feet(geometry: Geometry, page: Page, low: list[int]) -> Iterator[_Foot]:
    """What stands under the lowest rule of each column."""
    highest = _HIGHEST_NOTE * page.height
    rules = [rule for rule in page.drawings.rules if rule.bottom > highest]
    level = [r for r in rules if r.top == r.bottom and r.right - r.left > _SHORTEST_RULE]
    taken: set[int] = set()
    for rule in sorted(level, key=lambda rule: -rule.top)[:_MOST_RULES]:
        if (lines := _under(geometry, rule, low)) and taken.isdisjoint(lines):
            is_short = rule.width < _LONGEST_RULE * page.width
            is_small = _is_small(geometry, lines[0])
            # A long rule may close a table or a box, so it says less.
            is_low = geometry.boxes[lines[-1]].bottom > _LOWEST_TEXT * page.height
            may_part = is_short or (is_low and (is_small or len(level) == 1))
            if may_part and _stands_alone(rule, rules):
                taken.update(lines)
                yield _Foot(lines, is_short or (is_small and len(level) <= _MOST_RULES_OF_NOTES))


def _under(geometry: Geometry, rule: Box, low: list[int]) -> list[int]:
    """The lines of the column under a rule, if they begin right there and none is larger."""
    boxes, lines, size = geometry.boxes, geometry.lines, geometry.size
    left, right, top = rule.left - _BESIDE_MARGIN * size, rule.right, rule.top - _TOUCHING
    below = []
    for index in reversed(low):
        box = boxes[index]
        if box.bottom > top and box.left < right and box.right > rule.left:
            is_large = lines[index].style.size > size and len(lines[index].text) > _LONGEST_SCRAP
            if box.top < top or box.left < left or is_large or geometry.in_table[index]:
                return []
            below.append(index)
    if not below:
        return []
    first = min(below, key=lambda index: boxes[index].top)
    if boxes[first].top - rule.top > _BELOW_RULE * size:
        return []
    if boxes[first].left - rule.left > _BESIDE_MARGIN * size:
        return []
    return _with_rest_of_foot(geometry, below, low)


def _stands_alone(rule: Box, rules: Sequence[Box]) -> bool:
    """Whether a rule meets no upright one, as the side of a box or a cell does."""
    return not any(
        other.top - _TOUCHING < rule.top < other.bottom + _TOUCHING
        and rule.left - _TOUCHING < other.left < rule.right + _TOUCHING
        for other in rules
        if other.bottom - other.top > _TOUCHING
    )


def _small_feet(geometry: Geometry, page: Page, low: list[int]) -> Iterator[_Foot]:
    """Small type that is flush with the text above it, and has none below."""
    lines, boxes, largest = geometry.lines, geometry.boxes, sizes.SMALLER * geometry.size
    small = [i for i in low if lines[i].style.size <= largest and not geometry.in_table[i]]
    if not any(boxes[index].bottom > _LOWEST_TEXT * page.height for index in small):
        return
    text = [
        index
        for index in range(page.start, page.end)
        if (lines[index].style.size > largest or geometry.in_table[index])
        and len(lines[index].text) > _LONGEST_SCRAP
        and not geometry.aside[index]
    ]
    upwards = sorted((boxes[index] for index in text), key=lambda box: -box.top)
    margins = {box.left for box in upwards if box.width > LONG_LINE * geometry.size}
    reach, bottom = _BESIDE_MARGIN * geometry.size, []
    for index in small if margins else ():
        box = boxes[index]
        lowest = next((b for b in upwards if b.left < box.right and box.left < b.right), None)
        if lowest and lowest.top < box.top and any(abs(box.left - x) < reach for x in margins):
            bottom.append(index)
    if bottom and not any(BACK_MATTER.fullmatch(lines[i].text) for i in text[-1:] + bottom[:1]):
        yield _Foot(_with_rest_of_foot(geometry, bottom, small), False)


def _with_rest_of_foot(geometry: Geometry, foot: list[int], low: list[int]) -> list[int]:
    """In order, with the lines of that size which are read next and stand no higher."""
    boxes, lines, own = geometry.boxes, geometry.lines, set(foot)
    top = min(boxes[index].top for index in foot) - geometry.size
    for index in low:
        before = geometry.before[index]
        if before in own and boxes[index].top > top and not geometry.in_table[index]:
            is_alike = _is_small(geometry, index) and _is_small(geometry, before)
            if is_alike or is_level(lines[before], lines[index]):
                own.add(index)
    return sorted(own)


def _is_small(geometry: Geometry, index: int) -> bool:
    return geometry.lines[index].style.size <= sizes.SMALLER * geometry.size


class _FootReader:
    """Parts the feet of a document into notes, in order."""

    def __init__(self, geometry: Geometry) -> None:
        self._geometry, self._lines, self._boxes = geometry, geometry.lines, geometry.boxes
        self.notes: list[Block] = []
        self._is_open = False  # Whether the line before was in a note.

    def read(self, foot: _Foot) -> None:
        for place, index in enumerate(foot.lines):
            if mark := self._opening(foot, place):
                reason = _UNDER_RULE if foot.is_ruled else _SMALL_TYPE
                self.notes.append(Block(BlockKind.NOTE, (index,), reason, mark, at_foot=True))
                self._is_open = True
            elif self._is_open and self._goes_on(foot, index):
                self.notes[-1] = self.notes[-1]._replace(lines=(*self.notes[-1].lines, index))
            elif foot.is_ruled and not _is_small(self._geometry, index):
                self._is_open = False
                return  # The text goes on under the rule.
            else:
                self._is_open = False

    def _opening(self, foot: _Foot, place: int) -> Marker | None:
        """The mark with which a line opens a new note."""
        index = foot.lines[place]
        line = self._lines[index]
        text = line.text
        if place + 1 < len(foot.lines) and len(text) <= _LONGEST_SCRAP:
            following = self._lines[foot.lines[place + 1]]
            text = f"{text} {following.text}" if is_level(line, following) else text
        if not (mark := opening_mark(text)):
            return None
        is_small = _is_small(self._geometry, index)
        if mark.markdown and not (foot.is_ruled and is_small):
            return None
        if not is_small and (line.style.bold or not foot.is_ruled):
            return None
        if line.style.mono and not (foot.is_ruled or text.startswith("http", mark.length)):
            return None  # In a listing it is the number of the line.
        mark = mark._replace(markdown="")
        if not (self._is_open and self._goes_on(foot, index)):
            if mark.label.isalpha():
                return mark if self._counts_on(mark, "a") else None
            is_text = len(text) > _LONGEST_LABEL or text[-1] == "." or "://" in text
            is_plain = foot.is_ruled or mark.certain or is_text
            return mark if is_plain or self._counts_on(mark, "1") else None
        last = self._lines[self.notes[-1].lines[-1]]
        if last.origin.page != line.origin.page and (mark.label == "1" or ends_sentence(last.text)):
            return mark
        return mark if self._counts_on(mark, "") else None

    def _counts_on(self, mark: Marker, first: str) -> bool:
        before = self.notes[-1].marker if self.notes else None
        return mark.label == first or (before is not None and comes_next(before.label, mark.label))

    def _goes_on(self, foot: _Foot, index: int) -> bool:
        """Whether a line can be more of the last note."""
        note = self.notes[-1].lines
        before, line = self._lines[note[-1]], self._lines[index]
        if is_level(before, line):
            return True
        gap = (self._boxes[index].top - self._boxes[note[-1]].bottom) / self._geometry.size
        turned = self._geometry.page(index) - self._geometry.page(note[-1])
        if turned or gap < -1:
            is_alike = any(
                sizes.is_same_size(self._lines[i].style.size, line.style.size) for i in note
            )
            is_cut = not ends_sentence(before.text) and self._geometry.is_full(note[-1], index)
            return (
                turned <= 1 and is_alike and (is_cut or (foot.is_ruled and self._is_headless(foot)))
            )
        if foot.is_ruled:
            reads_on = line.text[0].islower() and not ends_sentence(before.text)
            return gap < (_BELOW_RULE if reads_on else _WIDEST_GAP)
        hangs = self._boxes[index].left > self._boxes[note[0]].left + 1
        reads_on = hangs or line.text[0].islower() or self._geometry.is_full(note[-1], index)
        return gap < _WRAPPED_GAP and reads_on

    def _is_headless(self, foot: _Foot) -> bool:
        """Whether a foot opens with the rest of a note, since the next in number follows it."""
        marks = (opening_mark(self._lines[index].text) for index in foot.lines[1:])
        return any(mark and self._counts_on(mark, "") for mark in marks)
