"""Where a run of rows begins and ends: the header above it, and the rest of its last row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from okf_core.layout import sizes
from okf_core.layout.flow.captions import is_caption
from okf_core.layout.tables.phrases import OVERLAPPING
from okf_core.layout.tables.rules import RuledLine, Span
from okf_core.layout.tables.strips import Strip
from okf_core.layout.tables.wording import is_amount, is_marker, is_sentence_long, says_continued
from okf_core.model.middle import median
from okf_core.text.vocabulary import TABLE_WORD

# From one line to the next, or to a rule, in type sizes.
_WRAPPED = 1.45
_NEXT_LINE = 2.0
_HEADER_TO_BODY = 3.3
_OVERHANG = 2.0  # Type sizes by which a header may stick out beside a table that has no rules.

_RULE_SLACK = 0.1  # Of a table's width, by which a rule across it may fall short at each end.
_WIDE_LABELS = 0.25  # Of its width.
_MOST_HEADER_LINES = 8
_NOTE_MARK = re.compile(r"(?:\((?:\d{1,2}|[a-z]|\*+)\)|[*†‡]+) ?\w+ \w")
_PARTS_OF_A_CAPTION = 2  # Its number and its text.


@dataclass(eq=False)
class RowRun:
    """Strips, one below the other, that keep to the same columns."""

    strips: list[Strip]
    rows: list[Strip]  # Those with several cells.
    gutters: list[Span]  # Between the columns of its latest rows.
    left: float
    right: float
    rules: Sequence[RuledLine]  # The level ones of its page.

    def is_header_of(self, row: Strip) -> bool:
        """Whether a labelled row of amounts is the first below names that have no label."""
        if not row.has_amounts or any(own.has_amounts for own in self.rows):
            return False
        return row.parts[0].right < max(own.left for own in self.rows)

    def crossed_by(self, strip: Strip) -> int:
        """How many gutters a strip runs across."""
        count = 0
        for left, right, _ in strip.parts:
            for gutter in self.gutters:
                count += left < gutter.start and gutter.end < right
        return count

    def rules_between(self, top: float, bottom: float) -> list[RuledLine]:
        """The rules between two heights that are about as wide as the run, or wider."""
        slack = _RULE_SLACK * (self.right - self.left)
        return [
            rule
            for rule in self.rules
            if top < rule.at < bottom and rule.covers(self.left, self.right, slack)
        ]


def is_title(strip: Strip) -> bool:
    """Whether a strip is a caption, and no row of a list of tables or figures."""
    if len(strip.parts) > _PARTS_OF_A_CAPTION:
        return False
    text = strip.text
    return is_caption(text) or (
        TABLE_WORD.match(text.lstrip("(")) is not None and says_continued(text)
    )


def is_marked_sentence(strip: Strip) -> bool:
    """Whether a strip is the mark of a note and a long text."""
    is_marked = len(strip.parts) <= _PARTS_OF_A_CAPTION and _NOTE_MARK.match(strip.text)
    return bool(is_marked) and is_sentence_long(strip.parts[-1].text)


def is_note(strip: Strip, run: RowRun) -> bool:
    """Whether a strip under a table's labels opens with the mark of a note, or draws a line."""
    if strip.left > run.gutters[0].start or strip.has_amounts:
        return False
    is_marked = _NOTE_MARK.match(strip.text) is not None and len(strip.parts) <= _PARTS_OF_A_CAPTION
    own = run.rows[-1]
    is_apart = strip.size < own.size or is_amount(own.parts[-1].text)
    is_like_last = is_marker(own.parts[0].text) or _NOTE_MARK.match(own.text)
    return (is_marked and is_apart and not is_like_last) or not strip.text.strip("_")


def rest_below(run: RowRun, waiting: list[Strip]) -> list[Strip]:
    """Of the strips below the last row, those that finish it or stand above the closing rule."""
    last = run.strips[-1]
    size = last.size
    own = run.rules_between(run.strips[0].middle - _NEXT_LINE * size, last.middle)
    end = 0
    for place, (before, strip) in enumerate(pairwise([last, *waiting])):
        is_later = strip.left > run.gutters[0].start
        is_near = is_later and strip.middle - before.middle < _NEXT_LINE * size
        is_parted = run.rules_between(before.middle, strip.middle) and not is_near
        is_remark = is_amount(last.parts[-1].text) and _is_whole_sentence(strip.text)
        is_remark |= strip.left < run.gutters[0].end - size and is_sentence_long(strip.text)
        if end == place and not is_parted and _is_further_paragraph(strip, before, run):
            end = place + 1
            continue
        if is_parted or run.crossed_by(strip) or (is_later and is_remark):
            break
        following = waiting[place + 1 : place + 2]
        floor = following[0].middle if following else strip.middle + _NEXT_LINE * size
        is_closed = _share_ends(run.rules_between(strip.middle, floor), own, size)
        is_tight = strip.middle - before.middle < (_NEXT_LINE if is_later else _WRAPPED) * size
        is_beside = strip.middle - before.middle < OVERLAPPING * size
        runs_on = end == place and is_tight and (is_later or is_beside or strip.text[0].islower())
        if is_closed or runs_on:
            end = place + 1
    return waiting[:end]


def _is_further_paragraph(strip: Strip, before: Strip, run: RowRun) -> bool:
    """Whether a strip goes on with the last row's prose, flush with it and in its type."""
    cell = run.rows[-1].parts[-1]
    is_alike = abs(strip.left - cell.left) < 1 and abs(strip.size - before.size) < 1
    is_near = strip.middle - before.middle < _HEADER_TO_BODY * strip.size
    return is_alike and is_near and is_sentence_long(cell.text) and not strip.is_bold


def _is_whole_sentence(text: str) -> bool:
    return text[0].isupper() and text[-1] == "." and is_sentence_long(text)


def header_above(run: RowRun, free: Sequence[Strip]) -> list[Strip]:
    """The strips above a run that stand over its later columns, or under the table's top rule."""
    first, size = run.strips[0], max(row.size for row in run.rows)
    labels_end = median(row.parts[0].right for row in run.rows)
    above = [
        s for s in free if s.middle < first.middle - 1 and s.left < run.right and run.left < s.right
    ]
    above = _below_caption(above[-_MOST_HEADER_LINES:])
    own = run.rules_between(
        first.middle - _NEXT_LINE * size, run.strips[-1].middle + _NEXT_LINE * size
    )
    needs_names = first.has_amounts
    taken, below = 0, first
    for count, strip in enumerate(reversed(above), 1):
        parting = run.rules_between(strip.middle, below.middle)
        step = (below.middle - strip.middle) / size
        if step > _HEADER_TO_BODY + bool(parting) or _is_outside(strip, run, labels_end, bool(own)):
            break
        if (taken or not needs_names) and strip.has_amounts and strip.left < labels_end:
            break
        ceiling = max(
            [
                strip.middle - _NEXT_LINE * size,
                *(s.middle for s in above if s.middle < strip.middle - 1),
            ]
        )
        is_under_top = _share_ends(run.rules_between(ceiling, strip.middle), own, size)
        is_over_columns = strip.left > labels_end or strip.is_row
        is_marked = is_under_top or strip.is_row or (strip.is_bold and step < _NEXT_LINE)
        if parting and not needs_names and not (is_over_columns and is_marked):
            break
        is_near = step < _NEXT_LINE or _is_over_group(strip, below, run)
        if is_over_columns and (needs_names or is_under_top or is_near):
            taken, needs_names = count, needs_names and not strip.is_row
        elif is_under_top and not needs_names and count == taken + 1:
            taken = count
        elif count > taken + 1 + needs_names:
            break
        below = strip
    return above[len(above) - taken :]


def _below_caption(strips: list[Strip]) -> list[Strip]:
    """The strips below the last caption among them, and below its further lines."""
    start = 0
    for place, strip in enumerate(strips):
        before = strips[place - 1]
        is_tight = strip.middle - before.middle < _WRAPPED * strip.size
        runs_on = 0 < start == place and is_tight and strip.text[0].islower() and not strip.is_row
        if runs_on or is_title(strip):
            start = place + 1
    return strips[start:]


def _is_over_group(strip: Strip, below: Strip, run: RowRun) -> bool:
    """Whether a short rule under a strip gathers several of the names below it."""
    return any(
        0 < rule.at - strip.middle < strip.size
        and rule.covers(strip.left, strip.right)
        and rule.start > run.left + strip.size
        and sum(rule.covers(part.left, part.right) for part in below.parts) > 1
        for rule in run.rules
    )


def _share_ends(rules: Sequence[RuledLine], others: Sequence[RuledLine], slack: float) -> bool:
    return any(
        abs(rule.start - other.start) < slack and abs(rule.end - other.end) < slack
        for rule in rules
        for other in others
    )


def _is_centred_title(strip: Strip, run: RowRun) -> bool:
    """Whether a strip is centred over a table whose labels take much of its width."""
    values = median(row.parts[1].left for row in run.rows if len(row.parts) > 1)
    off_centre = abs(strip.left + strip.right - run.left - run.right) / 2
    is_centred = len(strip.parts) == 1 and off_centre < strip.size
    if not is_centred or values - run.left < _WIDE_LABELS * (run.right - run.left):
        return False
    underlines = (r for r in run.rules if 0 < r.at - strip.middle < _WRAPPED * strip.size)
    return not any(rule.covers(strip.left, strip.right) for rule in underlines)


def _is_outside(strip: Strip, run: RowRun, labels_end: float, is_ruled: bool) -> bool:
    """Whether a strip above a table is a caption, a heading or prose."""
    size = run.rows[0].size
    reach = _OVERHANG * size
    sticks_out = strip.left < run.left - reach or strip.right > run.right + reach
    if (
        sticks_out
        and not is_ruled
        and len(strip.parts) <= max(len(run.gutters), _PARTS_OF_A_CAPTION)
    ):
        return True
    longest = max(strip.parts, key=lambda part: part.right - part.left)
    is_wide = longest.right - longest.left > (run.right - run.left) / 2
    is_long = is_sentence_long(longest.text)
    is_in_labels, ending = longest.left < labels_end, longest.text[-1]
    is_lead_in = is_long and ending in ".:" and (is_wide or not strip.is_row)
    is_remark = not strip.is_row and ending == "."
    is_prose = is_lead_in or (is_in_labels and ((is_long and is_wide) or is_remark))
    is_prose = is_prose or _NOTE_MARK.match(strip.text) is not None or _is_centred_title(strip, run)
    return (
        is_prose or is_title(strip) or strip.size > sizes.PROMINENT * max(size, run.rows[-1].size)
    )
