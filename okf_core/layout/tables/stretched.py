"""Wide spaces in the prose of a cell, which would pass for gutters."""

from collections.abc import Iterable, Sequence

from okf_core.layout.tables.phrases import WIDEST_STRETCHED_SPACE, Level, Phrase, phrase_of
from okf_core.layout.tables.wording import is_figure, is_sentence_long

_FLUSH = 1.0  # Points.
_REACH = 3  # Lines.
_NEXT_LINE = 1.45  # Type sizes.
_AFTER_SENTENCE = 1.6  # Type sizes. TeX widens the space after a full stop.
_FEWEST_WORDS = 3  # Of a line of prose in a narrow cell.


def with_prose_rejoined(levels: Sequence[Level]) -> list[Level]:
    """Join the parts of a line that stands in a paragraph, where nothing lines up with its gap.

    One line alone can't tell a space that was stretched to fill it from a gutter.
    """
    rejoined = list(levels)
    for place, level in enumerate(levels):
        if len(level) == 1:
            continue
        around = rejoined[max(place - _REACH, 0) : place + _REACH + 1]
        prose = [phrase for own in around for phrase in own if len(phrase.words) >= _FEWEST_WORDS]
        joined = level[:1]
        for phrase in level[1:]:
            start = joined[-1]
            if _is_in_paragraph(start, phrase, level, prose) and not _lines_up(phrase, levels):
                joined[-1] = phrase_of(start.words + phrase.words, start.style)
            else:
                joined.append(phrase)
        rejoined[place] = joined
    return rejoined


def _is_in_paragraph(start: Phrase, rest: Phrase, level: Level, prose: Iterable[Phrase]) -> bool:
    """Whether a line of prose near two phrases begins with the first and runs past their gap."""
    gap = rest.left - start.right
    if start.line != rest.line or gap > WIDEST_STRETCHED_SPACE * rest.size or is_figure(rest.text):
        return False
    reads_on = rest.text[0].islower() or start.text[-1] in ".,;"
    if start.text[-1] == "." and len(start.words) > 1 and gap < _AFTER_SENTENCE * rest.size:
        return True
    for other in prose:
        if abs(other.left - start.left) < _FLUSH and other.right > rest.left + rest.size:
            is_next = abs(other.middle - start.middle) < _NEXT_LINE * start.size
            is_long = is_sentence_long(other.text) and (is_next or len(start.words) > 1)
            is_justified = any(abs(other.right - own.right) < _FLUSH for own in level)
            if is_long or reads_on or (is_justified and is_next):
                return True
    return False


def _lines_up(phrase: Phrase, levels: Sequence[Level]) -> bool:
    """Whether another line's text begins just where a phrase does, or two are centred with it."""
    others = [other for level in levels for other in level if other is not phrase]
    centred = sum(abs(other.centre - phrase.centre) < _FLUSH / 2 for other in others)
    return centred > 1 or any(abs(other.left - phrase.left) < _FLUSH / 4 for other in others)
