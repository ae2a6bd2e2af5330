"""Whether a line of a table opens a row, where no rule says so."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from okf_core.layout.tables.drawing_order import NOTHING_DRAWN, drawn_rows
from okf_core.layout.tables.phrases import OVERLAPPING, Level, Phrase
from okf_core.layout.tables.wording import dangles, is_ellipsis, is_figure
from okf_core.layout.tables.wraps import (
    LOOSE,
    SURELY_NEW,
    SURELY_WRAPPED,
    TIGHT,
    UNCLEAR,
    WORDS_OF_A_NAME,
    WRAPPED,
    Wraps,
)

_EVEN_LINES, _MOST_LINES = 6, 0.5  # Of which this share must open a row, for all to do so.
_CLEARLY_CLOSER = 1.3  # The ratio of two steps from line to line.


class _Stack(NamedTuple):
    """A phrase, and the one above it in its column."""

    above: Phrase
    phrase: Phrase


class RowStarts:
    """Parts the levels of one table by their drawing order, and by the votes of their phrases."""

    def __init__(self, wraps: Wraps, count: int) -> None:
        """The table's body has `count` levels."""
        self._wraps, self._count = wraps, count

    def rows(self, levels: Sequence[Level]) -> list[list[Level]]:
        """The levels, in groups that are one row each."""
        if len(levels) <= 1:
            return [[level] for level in levels]
        drawn = drawn_rows(levels)
        is_only = len(drawn.opening) == 1
        if is_only and len(levels) == self._count and not self._wraps.walls:
            drawn = NOTHING_DRAWN  # The columns of a page are drawn so too.
        rows = [[levels[0]]]
        for place, level in enumerate(levels[1:], 1):
            following = levels[place + 1] if place + 1 < len(levels) else None
            if place in drawn.inner:
                opens = self._opens_row_inside_cells(rows[-1], level, is_only)
            elif place > 1 and _is_other_name(*levels[place - 2 : place + 1]):
                opens = False
            elif following and _is_other_name(levels[place - 1], level, following):
                opens = True
            else:
                opens = place in drawn.opening or self._opens_row(rows[-1], level, following)
            if opens:
                rows.append([])
            rows[-1].append(level)
        # A cell that wraps leaves another empty on some line. If none is, long lines are rows.
        is_even = all(len(level) == len(self._wraps.columns) for level in levels)
        if is_even and len(levels) >= _EVEN_LINES and len(rows) >= _MOST_LINES * len(levels):
            return [[level] for level in levels]
        return rows

    def _opens_row_inside_cells(self, row: list[Level], level: Level, is_only: bool) -> bool:
        """Whether a level is a row of its own, though its cells were drawn with those above.

        `is_only` if all else was too, as in a table that is drawn column by column.
        """
        lowest = _lowest(row)
        votes = [self._wraps.vote(lowest[p.first], p) for p in level if p.first in lowest]
        if len(votes) <= 1:
            return False
        label, above = level[0], lowest.get(0)
        if above and not label.first and _is_far_below(above, label) and votes[1] < WRAPPED:
            return True
        step = _step(row, level)
        is_new = not level[0].first and sum(votes) < 0 and max(votes) <= UNCLEAR
        is_new = is_new or all(is_ellipsis(phrase.text) for phrase in level)
        return SURELY_NEW in votes or (is_new and step > (OVERLAPPING if is_only else TIGHT))

    def _opens_row(self, row: list[Level], level: Level, following: Level | None) -> bool:
        lowest = _lowest(row)
        hits = [_Stack(lowest[p.first], p) for p in level if p.first in lowest]
        step = _step(row, level)
        votes = [self._wraps.vote(above, phrase) for above, phrase in hits]
        has_label, is_label = not level[0].first, not level[0].first and len(level) == 1
        is_after_label = all(not p.first for p in lowest.values())
        if any(above.columns != p.columns and (above.first or p.first) for above, p in hits):
            return max(votes) < SURELY_WRAPPED
        if step < OVERLAPPING:
            return SURELY_NEW in votes
        if not hits and is_after_label:
            return step > TIGHT or level[0].first < level[0].last
        if not hits:
            return has_label or step > TIGHT or any(is_figure(p.text) for p in level)
        if SURELY_NEW in votes:
            return not (_are_wrapped_brackets(level, row[-1]) or _is_rest_of_number(level, row[-1]))
        if is_after_label:
            return votes[0] < UNCLEAR or (votes[0] == UNCLEAR and not _is_hanging(hits[0]))
        if is_label:
            return self._is_new_label(hits[0], following)
        is_like_row = not has_label or (len(row) == 1 and len(hits) == len(lowest))
        if is_like_row and _are_new_cells(hits, votes[has_label:]):
            return True
        if not has_label and step > TIGHT and self._is_centred_subhead(level, hits[0].above):
            return True
        if not has_label:
            is_row_of_values = len(level) > 1 and any(is_figure(p.text) for p in level)
            is_apart = step > TIGHT and max(votes) <= UNCLEAR and not self._wraps.walls
            return is_row_of_values or (len(hits) > 1 and (sum(votes) < 0 or is_apart))
        return self._opens_labelled_row(row, level, hits, votes)

    def _opens_labelled_row(
        self, row: list[Level], level: Level, hits: Sequence[_Stack], votes: Sequence[int]
    ) -> bool:
        """Whether a level with a label and other cells is a row, and no second line of each."""
        wraps, step = self._wraps, _step(row, level)
        is_repeated = any(above.text == phrase.text for above, phrase in hits)
        if is_repeated or (has_value(level) and has_value(_lowest(row).values())):
            return True
        if len(row) == 1 and _is_drawn_across(row[0]) and _is_drawn_across(level):
            return True
        if step > TIGHT and len(hits) == len(wraps.columns) and min(votes) < SURELY_WRAPPED:
            return True
        if _is_under_label(row[0][0], level[0]) and sum(votes[1:]) >= 0:
            return False
        is_one_label = hits[0].above.line in wraps.lone and wraps.is_drawn_as_one(*hits[0])
        return sum(votes) <= 0 or votes[0] < (UNCLEAR if is_one_label else WRAPPED)

    def _is_centred_subhead(self, level: Level, above: Phrase) -> bool:
        """Whether a lone text is centred or bold, and not in line with the one above."""
        text, centre = level[0], (self._wraps.columns[0].left + self._wraps.columns[-1].right) / 2
        is_in_line = min(abs(text.left - above.left), abs(text.centre - above.centre)) < text.size
        is_centred = abs(text.centre - centre) < text.size
        is_bolder = text.style.bold and not above.style.bold
        return len(level) == 1 and (is_centred or is_bolder) and not is_in_line

    def _is_new_label(self, stack: _Stack, following: Level | None) -> bool:
        """Whether text in the first column alone, under a whole row, belongs to the next."""
        above, label = stack
        vote = self._wraps.vote(above, label)
        if following and following[0].first and _is_drawn_next(label, following[0]):
            return True
        if following and vote < SURELY_WRAPPED:
            below = following[0]
            runs_on = not below.first and self._wraps.vote(label, below) == SURELY_WRAPPED
            if label.is_beside(below) or (runs_on and vote < WRAPPED):
                return True
            hangs = not below.first and _is_hanging(_Stack(label, below))
            wraps_itself = hangs and self._wraps.is_full(label, below)
            if wraps_itself and not self._wraps.is_full(above, label):
                return True
        if vote != UNCLEAR:
            return vote < UNCLEAR
        is_flush = abs(label.left - above.left) < 1 and len(above.words) > WORDS_OF_A_NAME
        return not (_is_hanging(stack) or (is_flush and not following))


def _lowest(row: Sequence[Level]) -> dict[int, Phrase]:
    """The last phrase that a row has in each column."""
    return {place: phrase for level in row for phrase in level for place in phrase.columns}


def _step(row: Sequence[Level], level: Level) -> float:
    """From a row's last level to the next, in type sizes."""
    return (level[0].middle - row[-1][0].middle) / level[0].size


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


def _is_far_below(above: Phrase, phrase: Phrase) -> bool:
    return phrase.middle - above.middle > LOOSE * max(above.size, phrase.size)


def _is_other_name(above: Level, level: Level, below: Level) -> bool:
    """Whether a lone word stands close over a term, and so shares that term's meaning."""
    name, term = level[0], below[0]
    if len(level) > 1 or name.first or term.first or len(below) == 1 or has_value(below):
        return False
    is_close = name.middle - above[0].middle > _CLEARLY_CLOSER * (term.middle - name.middle)
    is_alike = name.style == term.style and len(name.words) == len(term.words) == 1
    return is_close and is_alike and name.text[-1] != ":"


def _is_drawn_next(label: Phrase, text: Phrase) -> bool:
    """Whether a text was drawn right after a label, and begins on the line below it."""
    return text.line == label.line + 1 and not label.is_beside(text) and not is_figure(text.text)


def _is_under_label(label: Phrase, phrase: Phrase) -> bool:
    """Whether a small letter stands indented under the first line of a row's label."""
    return not label.first and phrase.text[0].islower() and _is_hanging(_Stack(label, phrase))


def _is_hanging(stack: _Stack) -> bool:
    above, phrase = stack
    return phrase.left > above.left + 1 and len(above.words) > WORDS_OF_A_NAME


def _is_rest_of_number(level: Level, upper: Level) -> bool:
    """Whether a level is just the digits that had no room after the minus of a row's label."""
    is_signed = upper[0].text in ("-", "−") and not upper[0].first and len(upper) > 1
    return is_signed and len(level) == 1 and not level[0].first and level[0].text.isdecimal()


def _are_wrapped_brackets(level: Level, upper: Level) -> bool:
    """Whether a level holds just the "(0.3)" that other cells of the row above had room for."""
    has_pair = any(p.first and p.text[0].isdecimal() and p.text[-1] == ")" for p in upper)
    return has_pair and all(p.first and p.text[0] == "(" for p in level)
