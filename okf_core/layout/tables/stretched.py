"""Wide spaces in the prose of a cell, which would pass for gutters."""

from collections.abc import Iterable, Sequence

from okf_core.layout.tables.phrases import WIDEST_STRETCHED_SPACE, Level, Phrase, phrase_of
from okf_core.layout.tables.wording import is_figure, is_sentence_long

_FLUSH = 1.0  # Points.
_REACH = 3  # Lines.
_NEXT_LINE = 1.45  # Type sizes.


def with_prose_rejoined(levels: Sequence[Level]) -> list[Level]:
    """Join the parts of a line that stands in a paragraph, where nothing lines up with its gap.

    One line alone can't tell a space that was stretched to fill it from a gutter.
    """
    rejoined = []
    for place, level in enumerate(levels):
        if len(level) == 1:
            rejoined.append(level)
            continue
        around = levels[max(place - _REACH, 0) : place + _REACH + 1]
        prose = [phrase for other in around for phrase in other if is_sentence_long(phrase.text)]
        joined = level[:1]
        for phrase in level[1:]:
            if _is_in_paragraph(joined[-1], phrase, prose) and not _lines_up(phrase, levels):
                joined[-1] = phrase_of(joined[-1].words + phrase.words, joined[-1].style)
            else:
                joined.append(phrase)
        rejoined.append(joined)
    return rejoined


def _is_in_paragraph(start: Phrase, rest: Phrase, prose: Iterable[Phrase]) -> bool:
    """Whether a line of prose near two phrases begins with the first and runs past their gap."""
    gap = rest.left - start.right
    if start.line != rest.line or gap > WIDEST_STRETCHED_SPACE * rest.size or is_figure(rest.text):
        return False
    return any(
        abs(other.left - start.left) < _FLUSH
        and other.right > rest.left + rest.size
        and (len(start.words) > 1 or abs(other.middle - start.middle) < _NEXT_LINE * start.size)
        for other in prose
    )


def _lines_up(phrase: Phrase, levels: Sequence[Level]) -> bool:
    return any(
        min(abs(other.left - phrase.left), abs(other.centre - phrase.centre)) < _FLUSH / 2
        for level in levels
        for other in level
        if other is not phrase
    )
