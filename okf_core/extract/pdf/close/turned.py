"""Text that runs up or down an upright page.

PDFium ends its lines anywhere in such text, so the words are grouped again by where they stand.
"""

import re
from collections.abc import Iterator, Sequence

from okf_core.extract.pdf.close.stretches import PlacedText
from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.model.close_reading import Height, TurnedPhrase
from okf_core.model.extraction import Box, bounds
from okf_core.model.table import Piece

_WORD = re.compile(r"\S+")
# In type sizes.
_WIDEST_SPACE = 0.8  # From ink to ink.
_SAME_BASELINE = 0.45


def turned_phrases(row: int, line: PlacedText, size: float, glyphs: Glyphs) -> list[TurnedPhrase]:
    """The words of the line in that `row` of its page, joined where only a space parts them."""
    phrases: list[TurnedPhrase] = []
    for word in _turned_words(row, line, glyphs):
        if phrases and _goes_on(phrases[-1], word, size):
            before = phrases.pop()
            piece = Piece(row, before.piece.start, word.piece.end)
            word = TurnedPhrase(piece, bounds([before.box, word.box]), word.turns)
        phrases.append(word)
    return phrases


def turned_heights(phrases: Sequence[TurnedPhrase], size: float) -> list[Height]:
    """All words of a phrase count as standing at its foot, as turned names stand on their table."""
    return [Height(own.piece.start, own.box.bottom - size / 2, size) for own in phrases]


def _turned_words(row: int, line: PlacedText, glyphs: Glyphs) -> Iterator[TurnedPhrase]:
    for word in _WORD.finditer(line.text):
        start, end = word.span()
        ink = bounds([glyphs.box(line.indexes[start]), glyphs.box(line.indexes[end - 1])])
        box = Box(min(line.lefts[start:end]), ink.top, max(line.rights[start:end]), ink.bottom)
        turns = (glyphs.turns(line.indexes[start]) - glyphs.frame.turns) % 4
        yield TurnedPhrase(Piece(row, start, end), box, turns)


def _goes_on(phrase: TurnedPhrase, word: TurnedPhrase, size: float) -> bool:
    before, box = phrase.box, word.box
    gap = max(before.top - box.bottom, box.top - before.bottom)
    is_in_line = abs(before.left + before.right - box.left - box.right) < 2 * _SAME_BASELINE * size
    return phrase.turns == word.turns and is_in_line and gap < _WIDEST_SPACE * size
