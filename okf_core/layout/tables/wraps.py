"""Whether a line of a table opens a row, or carries on the cells above it."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from okf_core.layout.tables.columns import Column
from okf_core.layout.tables.drawing_order import NOTHING_DRAWN, drawn_rows
from okf_core.layout.tables.phrases import OVERLAPPING, Level, Phrase
from okf_core.layout.tables.wording import (
    dangles,
    is_bullet,
    is_ellipsis,
    is_figure,
    is_sentence_long,
)
from okf_core.model.extraction import THIN
from okf_core.model.middle import median
from okf_core.text.scripts import FIRST_IDEOGRAPH
from okf_core.text.sentences import ends_sentence

# How much a phrase speaks for carrying on the one above it.
SURELY_NEW, NEW, UNCLEAR, WRAPPED, SURELY_WRAPPED = -3, -1, 0, 1, 2

# From one line to the next, in type sizes.
_TIGHT = 1.45
_LOOSE = 1.9
_CLEARLY_WIDER = 1.12  # The ratio from which two line spacings differ.
_WORDS_OF_A_NAME = 2  # A line with no more is rarely the start of a sentence.
_WORDS_OF_PROSE = 5
_EVEN_LINES, _MOST_LINES = 6, 0.5  # Of which this share must open a row, for all to do so.
_SPACE, _SPARE = 0.3, 1.5  # Type sizes.
_OPEN_ENDS = (",", "/", "+", "-", "–")  # A figure that ends so goes on in the next line.
_CODE = re.compile(r"(?:0x)?\d\w{0,7} ?[:=：] ?\D")  # As in "01 = on", which opens a line.


class _Stack(NamedTuple):
    """A phrase, and the one above it in its column."""

    above: Phrase
    phrase: Phrase


class Wraps:
    """Judges the lines of one table by its own habits of spacing."""

    def __init__(
        self,
        levels: Sequence[Level],
        columns: Sequence[Column],
        lone: set[int],
        walls: Sequence[float],
    ) -> None:
        """`lone` are the lines that stand in one column only. Only a grid has `walls`."""
        self._columns, self._lone, self._walls = columns, lone, walls
        self._count = len(levels)
        wraps, rows = [], []
        for upper, lower in pairwise(levels):
            pairs = [(a, b) for b in lower for a in upper if a.first == b.first]
            step = lower[0].middle - upper[0].middle
            if any(is_figure(b.text) and (b.first or len(lower) > 1) for b in lower) and pairs:
                rows.append(step)
            elif len(lower) == 1 and any(self._reads_on(a, b) for a, b in pairs):
                wraps.append(step)
        self._wrap_step = median(wraps) if wraps else None
        self._row_step = sorted(rows)[len(rows) // 4] if rows else None

    def vote(self, above: Phrase, phrase: Phrase) -> int:
        """What a phrase says of the one above it in its column."""
        step = phrase.middle - above.middle
        is_open = len(above.text) > 1 and above.text.endswith(_OPEN_ENDS)
        if is_figure(above.text) and is_figure(phrase.text) and not is_open:
            return SURELY_NEW
        if above.text == phrase.text:
            return NEW
        if above.is_led:
            return SURELY_NEW if phrase.is_led else NEW
        if step > _LOOSE * phrase.size and step > _CLEARLY_WIDER * (self._wrap_step or 0):
            return NEW
        if self._reads_on(above, phrase):
            return SURELY_WRAPPED
        if (above.text[-1] == ":" and not above.first) or _is_subhead(above, phrase):
            return NEW
        if self._leaves_indent(above, phrase):
            return NEW
        if _is_mid_sentence(above, phrase):
            return WRAPPED
        if step * _CLEARLY_WIDER < (self._row_step or 0) and step < _TIGHT * phrase.size:
            return WRAPPED
        if self._wrap_step and step > _CLEARLY_WIDER * self._wrap_step:
            return NEW
        if above.style.bold != phrase.style.bold and not phrase.first:
            return NEW
        if phrase.text[0] == "(" and not is_figure(phrase.text) and above.text[0] != "(":
            return WRAPPED
        return UNCLEAR if self.is_full(above, phrase) else NEW

    def is_broken(self, above: Phrase, phrase: Phrase) -> bool:
        """Whether a line of a cell starts afresh, so that it must not run on from the one above."""
        if phrase.middle - above.middle < phrase.size / 2:
            return is_figure(above.text) and is_figure(phrase.text)
        vote = self.vote(above, phrase)
        is_short = vote == NEW and not self.is_full(above, phrase)
        is_unfinished = len(above.words) > _WORDS_OF_A_NAME and above.text[-1].islower()
        if vote == NEW and phrase.middle - above.middle > _LOOSE * phrase.size:
            return True
        if phrase.text[0].islower():
            is_short &= not is_unfinished
        elif vote < SURELY_WRAPPED:
            is_prose = is_unfinished and is_sentence_long(above.text)
            is_short |= not is_prose and self._has_room_at_wall(above, phrase)
            is_short |= bool(_CODE.match(phrase.text))
        return vote == SURELY_NEW or is_short or is_bullet(phrase.text[0])

    def is_full(self, above: Phrase, phrase: Phrase) -> bool:
        """Whether the first word of a phrase had no room after the one above."""
        left, right = self._columns[above.first].left, self._columns[above.last].right
        word = _first_word(phrase) + _SPACE * phrase.size
        is_centred = abs(above.centre - phrase.centre) < 1 or abs(above.right - phrase.right) < 1
        return (left + above.width if is_centred else above.right) + word > right - phrase.size / 2

    def is_drawn_as_one(self, above: Phrase, phrase: Phrase) -> bool:
        """Whether two phrases were drawn one after the other, as the lines of a cell are."""
        return phrase.line in self._lone and phrase.line == above.words[-1].piece.line + 1

    def _leaves_indent(self, above: Phrase, phrase: Phrase) -> bool:
        """Whether a capital stands at the column's edge, under the indented end of a text."""
        left = self._columns[phrase.first].left
        is_outdented = phrase.left < left + 1 and above.left > left + _SPACE * phrase.size
        is_centred = abs(above.centre - phrase.centre) < 1
        return (
            is_outdented and not is_centred and above.text[0].islower() and phrase.text[0].isupper()
        )

    def _has_room_at_wall(self, above: Phrase, phrase: Phrase) -> bool:
        """Whether a phrase would have had room to start between the one above and a cell's rule."""
        first = self._columns[above.first]
        if not (wall := min((x for x in self._walls if x > above.right - THIN), default=0)):
            return False
        padding = min(first.left - first.edge, phrase.size) if first.is_walled else 0
        spare = wall - first.left - padding - above.width
        return spare > _first_word(phrase) + _SPARE * phrase.size

    def _reads_on(self, above: Phrase, phrase: Phrase) -> bool:
        if is_figure(above.text) or is_bullet(phrase.text[0]):
            return False
        is_sentence = phrase.text[0].islower() and (len(above.words) > 1 or len(phrase.words) > 1)
        is_sentence = is_sentence and not ends_sentence(above.text)
        is_listed = above.text[0].islower() and len(above.words) <= _WORDS_OF_A_NAME
        is_label = not above.first and above.text[-1] == ":"
        is_unfinished = dangles(above.text) or (is_sentence and not (is_listed or is_label))
        return is_unfinished and self.is_full(above, phrase)

    def rows(self, levels: Sequence[Level]) -> list[list[Level]]:
        """The levels, in groups that are one row each."""
        if len(levels) <= 1:
            return [[level] for level in levels]
        drawn = drawn_rows(levels)
        is_only = len(drawn.opening) == 1
        if is_only and len(levels) == self._count and not self._walls:  # As a page's columns are.
            drawn = NOTHING_DRAWN
        rows = [[levels[0]]]
        for place, level in enumerate(levels[1:], 1):
            following = levels[place + 1] if place + 1 < len(levels) else None
            if place in drawn.inner:
                opens = self._opens_row_inside_cells(rows[-1], level, is_only)
            else:
                opens = place in drawn.opening or self._opens_row(rows[-1], level, following)
            if opens:
                rows.append([])
            rows[-1].append(level)
        # A cell that wraps leaves another empty on some line. If none is, long lines are rows.
        is_even = all(len(level) == len(self._columns) for level in levels)
        if is_even and len(levels) >= _EVEN_LINES and len(rows) >= _MOST_LINES * len(levels):
            return [[level] for level in levels]
        return rows

    def _opens_row_inside_cells(self, row: list[Level], level: Level, is_only: bool) -> bool:
        """Whether a level is a row of its own, though its cells were drawn with those above.

        `is_only` if all else was too, as in a table that is drawn column by column.
        """
        lowest = _lowest(row)
        votes = [self.vote(lowest[p.first], p) for p in level if p.first in lowest]
        if len(votes) <= 1:
            return False
        step = (level[0].middle - row[-1][0].middle) / level[0].size
        is_new = not level[0].first and sum(votes) < 0 and max(votes) <= UNCLEAR
        is_new = is_new or all(is_ellipsis(phrase.text) for phrase in level)
        return SURELY_NEW in votes or (is_new and step > (OVERLAPPING if is_only else _TIGHT))

    def _opens_row(self, row: list[Level], level: Level, following: Level | None) -> bool:
        lowest = _lowest(row)
        hits = [_Stack(lowest[p.first], p) for p in level if p.first in lowest]
        step = (level[0].middle - row[-1][0].middle) / level[0].size
        votes = [self.vote(above, phrase) for above, phrase in hits]
        has_label, is_label = not level[0].first, not level[0].first and len(level) == 1
        is_after_label = all(not p.first for p in lowest.values())
        if any(above.columns != p.columns and (above.first or p.first) for above, p in hits):
            return max(votes) < SURELY_WRAPPED
        if step < OVERLAPPING:
            return SURELY_NEW in votes
        if not hits and is_after_label:
            return step > _TIGHT or level[0].first < level[0].last
        if not hits:
            return has_label or step > _TIGHT or any(is_figure(p.text) for p in level)
        if SURELY_NEW in votes:
            return not _are_wrapped_brackets(level, row[-1])
        if is_after_label:
            return votes[0] < UNCLEAR or (votes[0] == UNCLEAR and not _is_hanging(hits[0]))
        if is_label:
            return self._is_new_label(hits[0], following)
        is_like_row = not has_label or (len(row) == 1 and len(hits) == len(lowest))
        if is_like_row and _are_new_cells(hits, votes[has_label:]):
            return True
        if not has_label:
            is_row_of_values = len(level) > 1 and any(is_figure(p.text) for p in level)
            is_apart = step > _TIGHT and max(votes) <= UNCLEAR and not self._walls
            return is_row_of_values or (len(hits) > 1 and (sum(votes) < 0 or is_apart))
        is_repeated = any(above.text == phrase.text for above, phrase in hits)
        if is_repeated or (has_value(level) and has_value(lowest.values())):
            return True
        if len(row) == 1 and _is_drawn_across(row[0]) and _is_drawn_across(level):
            return True
        if step > _TIGHT and len(hits) == len(self._columns) and min(votes) < SURELY_WRAPPED:
            return True
        if _is_under_label(row[0][0], level[0]) and sum(votes[1:]) >= 0:
            return False
        is_one_label = hits[0].above.line in self._lone and self.is_drawn_as_one(*hits[0])
        return sum(votes) <= 0 or votes[0] < (UNCLEAR if is_one_label else WRAPPED)

    def _is_new_label(self, stack: _Stack, following: Level | None) -> bool:
        """Whether text in the first column alone, under a whole row, belongs to the next."""
        above, label = stack
        vote = self.vote(above, label)
        if following and vote < SURELY_WRAPPED:
            below = following[0]
            runs_on = not below.first and self.vote(label, below) == SURELY_WRAPPED
            if label.is_beside(below) or (runs_on and vote < WRAPPED):
                return True
            hangs = not below.first and _is_hanging(_Stack(label, below))
            if hangs and self.is_full(label, below) and not self.is_full(above, label):
                return True
        if vote != UNCLEAR:
            return vote < UNCLEAR
        is_flush = abs(label.left - above.left) < 1 and len(above.words) > _WORDS_OF_A_NAME
        return not (_is_hanging(stack) or (is_flush and not following))


def _lowest(row: Sequence[Level]) -> dict[int, Phrase]:
    """The last phrase that a row has in each column."""
    return {place: phrase for level in row for phrase in level for place in phrase.columns}


def _first_word(phrase: Phrase) -> float:
    """The width of what can't be broken at a phrase's start. Ideographs break anywhere."""
    word = phrase.words[0]
    if word.text[0] >= FIRST_IDEOGRAPH:
        return min(word.right - word.left, 2 * word.size)
    return word.right - word.left


def _is_mid_sentence(above: Phrase, phrase: Phrase) -> bool:
    """Whether a small letter follows a long line of prose that has no end."""
    return (
        phrase.text[0].islower()
        and above.text[-1].isalpha()
        and len(above.words) >= _WORDS_OF_PROSE
    )


def has_value(phrases: Iterable[Phrase]) -> bool:
    """Whether a figure stands in a column after the first."""
    return any(phrase.first and is_figure(phrase.text) for phrase in phrases)


def _is_drawn_across(level: Level) -> bool:
    """Whether a label of one whole word and the text beside it were drawn as one line.

    Cells of several lines are drawn one after the other, so their later lines never are.
    """
    label = level[0]
    is_word = not label.first and len(label.words) == 1 and label.text[-1] not in "-,"
    is_word = is_word and label.text[0] + label.text[-1] != "()"
    return is_word and len(level) > 1 and level[1].line == label.line


def _are_new_cells(stacks: Sequence[_Stack], votes: Sequence[int]) -> bool:
    """Whether cells were drawn as one line, and no wording says that they go on from above."""
    if len(stacks) <= 1 or stacks[0].phrase.line != stacks[1].phrase.line:
        return False
    last = stacks[-1].above
    return max(votes) < WRAPPED and not (len(last.words) > 1 and dangles(last.text))


def _is_under_label(label: Phrase, phrase: Phrase) -> bool:
    """Whether a small letter stands indented under the first line of a row's label."""
    return not label.first and phrase.text[0].islower() and _is_hanging(_Stack(label, phrase))


def _is_hanging(stack: _Stack) -> bool:
    above, phrase = stack
    return phrase.left > above.left + 1 and len(above.words) > _WORDS_OF_A_NAME


def _are_wrapped_brackets(level: Level, upper: Level) -> bool:
    """Whether a level holds just the "(0.3)" that other cells of the row above had room for."""
    has_pair = any(p.first and p.text[0].isdecimal() and p.text[-1] == ")" for p in upper)
    return has_pair and all(p.first and p.text[0] == "(" for p in level)


def _is_subhead(above: Phrase, phrase: Phrase) -> bool:
    """Whether a label in capitals names the rows below it, of which `phrase` opens the first."""
    capitals = above.text.partition("(")[0]
    is_loud = capitals.isupper() and " " in capitals.strip()
    return not above.first and is_loud and phrase.text[:2].istitle() and not dangles(above.text)
