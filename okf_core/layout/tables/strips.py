"""Strips: text that stands side by side and is read together, as the cells of a row are.

Lines that are level but in two columns of the page are far apart in reading order.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from okf_core.layout import sizes
from okf_core.layout.tables.page import TablePage
from okf_core.layout.tables.phrases import AT_TAB, SAME_LEVEL, with_signs_attached
from okf_core.layout.tables.rules import RuledLine
from okf_core.layout.tables.wording import is_amount, is_code_and_meaning, is_figure, is_marker
from okf_core.model.extraction import new_record

_TALLEST_ROW = 9  # Type sizes. The lines that are read between two cells stay within it.
_MOST_LINES_BETWEEN = 40
_MOST_WORDS_OF_A_LABEL = 6  # In a table that is drawn column by column. More may be prose.
_UPRIGHT = 2  # Type sizes. A taller line is turned on its side.
_SHORTEST_RULE = 80.0  # Points. A shorter one underlines a word or a sum.
_CODE_GAP = 1.7  # Type sizes. A list's text stands nearer to its number.
_NEAR_ROW = 5.0  # Type sizes.
_NEAR_RULE = 2.5  # Type sizes from a row to a rule that shows it to be one.
_LEFT, _RIGHT, _SIZE = map(attrgetter, ("left", "right", "size"))


class Extent(NamedTuple):
    """A phrase without its words, which a line with no gap needn't be measured for."""

    left: float
    right: float
    text: str


@dataclass(eq=False)
class Strip:
    parts: list[Extent]
    lines: list[int]
    left: float
    right: float
    middle: float
    size: float
    is_bold: bool
    is_row: bool  # Whether it has several cells, and isn't just a list's marker with its text.

    @property
    def text(self) -> str:
        return " ".join(part.text for part in self.parts)

    @cached_property
    def has_amounts(self) -> bool:
        return any(is_amount(part.text) for part in self.parts[1:])


def strips_of(page: TablePage, among: Iterable[int]) -> list[Strip]:
    """The strips of some free lines, from the top down, unless at most one may be a row."""
    boxes, lines = page.free, page.lines
    groups: list[list[int]] = []
    level: list[list[int]] = []
    lowest = 0.0
    for index in sorted(among, key=lambda index: boxes[index].bottom):
        box, size = boxes[index], lines[index].style.size
        if box.bottom - box.top > _UPRIGHT * size:
            continue
        if box.bottom - lowest > SAME_LEVEL * size:
            level, lowest = [], box.bottom
        for group in level:
            if any(_are_mates(other, index, page) for other in group):
                group.append(index)
                break
        else:
            level.append([index])
            groups.append(level[-1])
    parted = [len(group) > 1 or page.may_have_cells(group[0]) for group in groups]
    if sum(parted) <= 1:
        return []
    strips = (
        strip_of(group, page) if is_parted else _plain_strip(group[0], page)
        for group, is_parted in zip(groups, parted, strict=True)
    )
    return _with_tight_rows(list(filter(None, strips)), page)


def _with_tight_rows(strips: list[Strip], page: TablePage) -> list[Strip]:
    """Make rows of the lines next to one that leave hardly a gap, or look like a list's items."""
    for places in (range(len(strips)), reversed(range(len(strips)))):
        row = None
        for place in places:
            strip = strips[place]
            if (
                row
                and _may_be_tight_row(strip, row)
                and page.part_at(strip.lines[0], row.parts[1].left)
            ):
                strips[place] = strip = strip_of(strip.lines, page) or strip
            elif row and not strip.is_row:
                strip.is_row = _has_columns_of(strip, row)
            row = strip if strip.is_row else row
    return strips


def _has_columns_of(strip: Strip, row: Strip) -> bool:
    """Whether a sign or a code and a text, which look like an item, have a near row's cells."""
    marker = strip.parts[0].text
    if any(map(str.isalnum, marker)) and (not marker.isalnum() or strip.is_bold > row.is_bold):
        return False
    if len(strip.parts) != len(row.parts) or abs(strip.middle - row.middle) > _NEAR_RULE * row.size:
        return False
    return all(abs(a.left - b.left) < AT_TAB for a, b in zip(strip.parts, row.parts, strict=True))


def _may_be_tight_row(strip: Strip, row: Strip) -> bool:
    is_near = abs(strip.middle - row.middle) < _NEAR_ROW * row.size
    is_across = strip.left < row.parts[0].right and row.parts[1].left < strip.right
    is_alike = strip.size <= sizes.PROMINENT * row.size and (row.is_bold or not strip.is_bold)
    return is_near and is_across and is_alike and len(strip.parts) == 1


def _plain_strip(index: int, page: TablePage) -> Strip:
    box, line = page.boxes[index], page.lines[index]
    part, middle = new_record(Extent, (box.left, box.right, line.text)), (box.top + box.bottom) / 2
    return Strip(
        [part], [index], box.left, box.right, middle, line.style.size, line.style.bold, False
    )


def strip_of(lines: list[int], page: TablePage) -> Strip | None:
    phrases = [phrase for index in lines for phrase in page.phrases(index)]
    phrases.sort(key=_LEFT)
    if not (phrases := with_signs_attached(phrases, page.drawn.upright)):
        return None
    parts = [new_record(Extent, (phrase.left, phrase.right, phrase.text)) for phrase in phrases]
    left, right = parts[0].left, max(map(_RIGHT, phrases))
    middle, size = phrases[0].middle, max(map(_SIZE, phrases))
    strip = Strip(parts, lines, left, right, middle, size, phrases[0].style.bold, len(parts) > 1)
    if strip.is_row and _is_item(strip) and not _is_by_a_rule(strip, page):
        strip.is_row = False
    return strip


def _is_item(strip: Strip) -> bool:
    *markers, last = (part.text for part in strip.parts)
    is_apart = strip.parts[1].left - strip.parts[0].right > _CODE_GAP * strip.size
    if is_apart and (markers[0].isalpha() or is_code_and_meaning(markers[0], last)):
        return False
    return (
        all(map(is_marker, markers))
        and not is_figure(last)
        and not all(map(is_figure, markers[1:] or "x"))
    )


def _is_by_a_rule(strip: Strip, page: TablePage) -> bool:
    reach = _NEAR_RULE * strip.size
    return any(
        abs(rule.at - strip.middle) < reach and rule.covers(strip.left, strip.right)
        for rule in page.level_rules
    )


def _are_mates(one: int, other: int, page: TablePage) -> bool:
    """Whether two lines that are level with each other are in one row."""
    first, last = sorted((one, other))
    if last == first + 1:
        return True
    boxes, reach = page.free, _TALLEST_ROW * page.lines[one].style.size
    top = boxes[one].top
    if last - first <= _MOST_LINES_BETWEEN and all(
        abs(boxes[index].top - top) < reach for index in range(first, last) if index in boxes
    ):
        return True
    texts = sorted((page.lines[one].text, page.lines[other].text), key=len)
    words = texts[0].split()
    if not all(map(is_figure, words)):
        return texts[1].count(" ") < _MOST_WORDS_OF_A_LABEL and _are_under_one_rule(
            one, other, page
        )
    is_label = len(words) == 1 and texts[1].count(" ") < _MOST_WORDS_OF_A_LABEL
    return is_label or _are_under_one_rule(one, other, page)


def _are_under_one_rule(one: int, other: int, page: TablePage) -> bool:
    """Whether the same two rules are the nearest above and below both lines."""
    around = _rules_around(one, page)
    return around is not None and around == _rules_around(other, page)


def _rules_around(index: int, page: TablePage) -> tuple[RuledLine, RuledLine] | None:
    box = page.boxes[index]
    rules = [
        rule
        for rule in page.level_rules
        if rule.end - rule.start > _SHORTEST_RULE and rule.covers(box.left, box.right)
    ]
    above = [rule for rule in rules if rule.at < box.top + 1]
    below = [rule for rule in rules if rule.at > box.bottom - 1]
    return (above[-1], below[0]) if above and below else None
