"""The entries of a list of terms whose term is too long for its column.

Its meaning then begins further right, or on the next line. Neither looks like a row of the table
that the shorter terms make, so the list would be half a table and half prose.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from okf_core.layout.tables.page import TablePage
from okf_core.layout.tables.strips import Extent, Strip, strip_of
from okf_core.layout.tables.wording import is_figure, is_sentence_long

_FLUSH = 0.5  # Points.
_NEXT_LINE, _NEXT_ENTRY = 1.6, 3.3  # Type sizes.
_TERM_AND_MEANING = 2  # Cells.
_MOST_NAMES = 3  # Of one meaning, each on a line.


def with_long_terms(strips: list[Strip], page: TablePage) -> list[Strip]:
    """The strips, with a row for each such entry in a list that has two plain ones in turn."""
    strips = list(strips)
    done = -1
    for place, row in enumerate(strips):
        if place > done and _is_entry(row) and _has_next_entry(strips, place):
            _mend(strips, place, -1, page)
            done = _mend(strips, place, 1, page)
    return strips


def _has_next_entry(strips: Sequence[Strip], place: int) -> bool:
    row = strips[place]
    later = (strips[at] for at in _outside_meanings(strips, place, 1))
    return (following := next(later, None)) is not None and _is_plain_entry(following, row)


def _mend(strips: list[Strip], place: int, step: int, page: TablePage) -> int:
    """Make rows of the long entries above or below a row. Say at which place they end."""
    row, end = strips[place], place
    for at in _outside_meanings(strips, place, step):
        strip = strips[at]
        if len(strip.parts) == 1 and page.part_at(strip.lines[0], row.parts[1].left):
            strips[at] = strip = strip_of(strip.lines, page) or strip
        if _is_run_in(strip, row):
            strips[at] = _shortened(strip, row, page)
        elif meaning := _meaning_below(strips[at : at + 1 + _MOST_NAMES], row):
            term = _shortened(strip, row, page)
            parts = [*term.parts, meaning]
            strips[at] = replace(term, parts=parts, right=meaning.right, is_row=True)
        elif not _is_plain_entry(strip, row):
            break
        end = at
    return end


def _outside_meanings(strips: Sequence[Strip], place: int, step: int) -> Iterator[int]:
    """The places of what begins left of a row's meaning, below or above it, up to a wide gap."""
    row = strips[place]
    while 0 <= (place := place + step) < len(strips):
        strip = strips[place]
        if abs(strip.middle - strips[place - step].middle) > _NEXT_ENTRY * row.size:
            return
        if strip.left < row.parts[1].left - _FLUSH:
            yield place


def _is_entry(row: Strip) -> bool:
    """Whether a row is a term, and words that explain it."""
    if not row.is_row or len(row.parts) != _TERM_AND_MEANING:
        return False
    term, meaning = row.parts
    return not is_sentence_long(term.text) and " " in meaning.text and not is_figure(meaning.text)


def _is_plain_entry(strip: Strip, row: Strip) -> bool:
    return (
        len(strip.parts) > 1
        and _opens_as(strip, row)
        and abs(strip.parts[1].left - row.parts[1].left) < _FLUSH
    )


def _opens_as(strip: Strip, row: Strip) -> bool:
    """Whether a strip begins with a few words, at the place and in the size of a row's term."""
    is_alike = abs(strip.left - row.left) < _FLUSH and strip.size < row.size + _FLUSH
    return is_alike and not is_sentence_long(strip.parts[0].text)


def _is_run_in(strip: Strip, row: Strip) -> bool:
    """Whether a term has pushed its meaning to the right."""
    is_pushed = strip.parts[0].right > row.parts[1].left
    return is_pushed and _is_entry(strip) and _opens_as(strip, row)


def _meaning_below(strips: Sequence[Strip], row: Strip) -> Extent | None:
    """The start of the text that hangs under the first of some strips, if that is a term."""
    for strip, below in pairwise(strips):
        is_term = len(strip.parts) == 1 and _opens_as(strip, row)
        if not is_term or below.middle - strip.middle > _NEXT_LINE * strip.size:
            break
        if abs(below.left - row.parts[1].left) < _FLUSH:
            return below.parts[0]
    return None


def _shortened(strip: Strip, row: Strip, page: TablePage) -> Strip:
    """A strip whose term counts as ending before the meanings, so that the gutter stays open."""
    term, *rest = strip.parts
    right = min(term.right, max(row.parts[0].right, row.parts[1].left - row.size))
    for index in strip.lines:
        for phrase in page.phrases(index):
            if phrase.left < term.right:
                phrase.left, phrase.right = min(phrase.left, right - 1), min(phrase.right, right)
    return replace(strip, parts=[term._replace(right=right), *rest])
