"""Where the words of a table stand: in the measure of its columns, and on its page."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from operator import attrgetter

from okf_core.layout.spacing import NOWHERE
from okf_core.layout.tables.measuring import measurer
from okf_core.layout.tables.phrases import SAME_LEVEL
from okf_core.model.close_reading import CloseReading, TurnedPhrase
from okf_core.model.extraction import Box, Extraction, bounds
from okf_core.model.table import Piece, Word

UPWARD = 1  # Quarter turns that set upright what is read from the foot of its page to the head.

_WORD = re.compile(r"\S+")
_NARROWEST_GAP = 0.15  # Type sizes. A space between two words is wider.
_MOST_CROSSING = 0.4  # The share of rows whose words may cross a gap.

WordRow = list[Word]  # Words that stand level with each other, from the left.


def word_rows(
    extraction: Extraction, reading: CloseReading, indexes: Sequence[int]
) -> list[WordRow]:
    """The words of some lines of one page, from the top down.

    They are measured as a table's columns are: in points, and along the text if that is turned, or
    in plain text in characters.
    """
    if not extraction.pages:
        rows = (list(_typed_words(index, extraction.lines[index].text)) for index in indexes)
        return [row for row in rows if any(char.isalnum() for word in row for char in word.text)]
    if turned := turned_phrases(extraction, reading, indexes):
        return _levelled(_turned_word(extraction, phrase) for phrase in turned)
    measure = measurer(extraction, reading)
    return _levelled(word for index in indexes for word in measure(index))


def gaps_between(rows: Sequence[WordRow]) -> list[float]:
    """The places at which a column could start: fewer words cross there than on either side."""
    words = [word for row in rows for word in row]
    steps = sorted([*((word.left, 1) for word in words), *((word.right, -1) for word in words)])
    crossing = accumulate(step for _, step in steps)
    return [
        round((left + right) / 2, 1)
        for (left, before), (right, after), count in zip(steps, steps[1:], crossing, strict=False)
        if before < 0 < after and count <= _MOST_CROSSING * len(rows)
        if right - left >= _NARROWEST_GAP * words[0].size
    ]


def turned_phrases(
    extraction: Extraction, reading: CloseReading, indexes: Sequence[int]
) -> list[TurnedPhrase]:
    """The phrases of some lines of one page, if all of them run up or down it."""
    number = extraction.lines[indexes[0]].origin.page or 1
    first, wanted = extraction.pages[number - 1].start, set(indexes)
    phrases = [
        phrase._replace(piece=phrase.piece._replace(line=first + phrase.piece.line))
        for phrase in reading[number - 1].places.turned
        if first + phrase.piece.line in wanted
    ]
    return phrases if {phrase.piece.line for phrase in phrases} == wanted else []


def piece_box(extraction: Extraction, reading: CloseReading, piece: Piece) -> Box:
    """The room that a part of a printed line takes on its page."""
    if turned := [
        phrase.box
        for phrase in turned_phrases(extraction, reading, [piece.line])
        if phrase.piece.start < piece.end and piece.start < phrase.piece.end
    ]:
        return bounds(turned)
    origin = extraction.lines[piece.line].origin
    page, box = (origin.page or 1) - 1, origin.box or NOWHERE
    places, row = reading[page].places, piece.line - extraction.pages[page].start
    own = slice(places.starts[row] + piece.start, places.starts[row] + piece.end)
    if heights := places.heights.get(row):
        at = bisect_right(heights, piece.start, key=attrgetter("start")) - 1
        middle, size = heights[at].middle, heights[at].size
        box = box._replace(top=middle - size / 2, bottom=middle + size / 2)
    # Some fonts give a character far more room than it takes.
    right = min(max(places.rights[own]), box.right)
    return box._replace(left=min(*places.lefts[own], right), right=right)


def _typed_words(index: int, text: str) -> Iterator[Word]:
    for found in _WORD.finditer(text):
        left, right = (len(text[:offset].expandtabs()) for offset in found.span())
        yield Word(Piece(index, *found.span()), left, right, index, 1, True, found[0])


def _turned_word(extraction: Extraction, phrase: TurnedPhrase) -> Word:
    line, box = extraction.lines[phrase.piece.line], phrase.box
    page = extraction.pages[(line.origin.page or 1) - 1]
    left, right, middle = box.top, box.bottom, page.width - (box.left + box.right) / 2
    if phrase.turns == UPWARD:
        left, right, middle = page.height - right, page.height - left, page.width - middle
    text = line.text[phrase.piece.start : phrase.piece.end]
    return Word(phrase.piece, left, right, middle, line.style.size, line.style.mono, text)


def _levelled(words: Iterable[Word]) -> list[WordRow]:
    rows: list[WordRow] = []
    for word in sorted(words, key=attrgetter("middle")):
        if not rows or word.middle - rows[-1][0].middle > SAME_LEVEL * word.size:
            rows.append([])
        rows[-1].append(word)
    return [sorted(row, key=attrgetter("left")) for row in rows]
