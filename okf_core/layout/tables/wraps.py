"""Whether a phrase of a table carries on the one above it in its column."""

import re
from collections.abc import Sequence
from itertools import pairwise

from okf_core.layout.tables.columns import Column
from okf_core.layout.tables.phrases import Level, Phrase
from okf_core.layout.tables.wording import (
    dangles,
    is_bullet,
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
TIGHT = 1.45
LOOSE = 1.9
_CLEARLY_WIDER = 1.12  # The ratio from which two line spacings differ.
WORDS_OF_A_NAME = 2  # A line with no more is rarely the start of a sentence.
_WORDS_OF_PROSE = 5
_SPACE, _SPARE = 0.3, 1.5  # Type sizes.
_OPEN_ENDS = (",", "/", "+", "-", "–")  # A figure that ends so goes on in the next line.
_CODE = re.compile(r"(?:0x)?\d\w{0,7} ?[:=：] ?\D")  # As in "01 = on", which opens a line.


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
        self.columns, self.lone, self.walls = columns, lone, walls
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
        if step > LOOSE * phrase.size and step > _CLEARLY_WIDER * (self._wrap_step or 0):
            return NEW
        if self._reads_on(above, phrase):
            return SURELY_WRAPPED
        if above.text[-1] == ":" and not above.first:
            return WRAPPED if phrase.text[0] + phrase.text[-1] == "()" else NEW
        if _is_subhead(above, phrase):
            return NEW
        if self._leaves_indent(above, phrase):
            return NEW
        if _is_mid_sentence(above, phrase):
            return WRAPPED
        if step * _CLEARLY_WIDER < (self._row_step or 0) and step < TIGHT * phrase.size:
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
        is_unfinished = len(above.words) > WORDS_OF_A_NAME and above.text[-1].islower()
        if vote == NEW and phrase.middle - above.middle > LOOSE * phrase.size:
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
        left, right = self.columns[above.first].left, self.columns[above.last].right
        word = _first_word(phrase) + _SPACE * phrase.size
        is_centred = abs(above.centre - phrase.centre) < 1 or abs(above.right - phrase.right) < 1
        return (left + above.width if is_centred else above.right) + word > right - phrase.size / 2

    def is_drawn_as_one(self, above: Phrase, phrase: Phrase) -> bool:
        """Whether two phrases were drawn one after the other, as the lines of a cell are."""
        return phrase.line in self.lone and phrase.line == above.words[-1].piece.line + 1

    def _leaves_indent(self, above: Phrase, phrase: Phrase) -> bool:
        """Whether a capital stands at the column's edge, under the indented end of a text."""
        left = self.columns[phrase.first].left
        is_outdented = phrase.left < left + 1 and above.left > left + _SPACE * phrase.size
        is_centred = abs(above.centre - phrase.centre) < 1
        return (
            is_outdented and not is_centred and above.text[0].islower() and phrase.text[0].isupper()
        )

    def _has_room_at_wall(self, above: Phrase, phrase: Phrase) -> bool:
        """Whether a phrase would have had room to start between the one above and a cell's rule."""
        first = self.columns[above.first]
        if not (wall := min((x for x in self.walls if x > above.right - THIN), default=0)):
            return False
        padding = min(first.left - first.edge, phrase.size) if first.is_walled else 0
        spare = wall - first.left - padding - above.width
        return spare > _first_word(phrase) + _SPARE * phrase.size

    def _reads_on(self, above: Phrase, phrase: Phrase) -> bool:
        if is_figure(above.text) or is_bullet(phrase.text[0]):
            return False
        is_sentence = phrase.text[0].islower() and (len(above.words) > 1 or len(phrase.words) > 1)
        is_sentence = is_sentence and not ends_sentence(above.text)
        is_listed = above.text[0].islower() and len(above.words) <= WORDS_OF_A_NAME
        is_label = not above.first and above.text[-1] == ":"
        is_unfinished = dangles(above.text) or (is_sentence and not (is_listed or is_label))
        return is_unfinished and self.is_full(above, phrase)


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


def _is_subhead(above: Phrase, phrase: Phrase) -> bool:
    """Whether a label in capitals names the rows below it, of which `phrase` opens the first."""
    capitals = above.text.partition("(")[0]
    is_loud = capitals.isupper() and " " in capitals.strip()
    return not above.first and is_loud and phrase.text[:2].istitle() and not dangles(above.text)
