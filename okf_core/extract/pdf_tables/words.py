"""Where the words of a page's lines stand."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pypdfium2 import raw

from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.extract.pdf.rows import PrintedLine
from okf_core.model.table import Piece

Box = tuple[float, float, float, float]
_WORD = re.compile(r"\S+")


class Word(NamedTuple):
    piece: Piece
    left: float
    right: float
    middle: float  # Its height on the page.
    size: float
    gutter: float  # The least gap that is more than a space between words.
    text: str


class Words:
    """The lines that no table has claimed yet. Words are measured only when asked for."""

    def __init__(self, glyphs: Glyphs, rows: Sequence[PrintedLine], start: int) -> None:
        self._glyphs = glyphs
        self._free = dict(enumerate(rows, start))
        self._measured: dict[int, list[Word]] = {}

    def rows_in(self, box: Box) -> dict[int, PrintedLine]:
        left, top, right, bottom = box
        return {
            line: row
            for line, row in self._free.items()
            if top < (row.top + row.bottom) / 2 < bottom and row.left < right and left < row.right
        }

    def within(self, box: Box) -> list[Word]:
        """All words of the lines that reach into the box."""
        for line, row in (rows := self.rows_in(box)).items():
            if line not in self._measured:
                self._measured[line] = self._measure(line, row)
        return [word for line in rows for word in self._measured[line]]

    def claim(self, words: Sequence[Word]) -> None:
        for word in words:
            self._free.pop(word.piece.line, None)

    def _measure(self, line: int, row: PrintedLine) -> list[Word]:
        page, box = self._glyphs.text_page, self._glyphs.box
        indexes = range(min(row.first, row.last), max(row.first, row.last) + 1)
        inked = [i for i in indexes if raw.FPDFText_GetUnicode(page, i) not in (10, 13, 32, 160)]
        inked = inked or [row.first]
        matches = list(_WORD.finditer(row.text))
        # Cleaning may have changed the count of characters a little, as for a ligature.
        scale = len(inked) / sum(len(match[0]) for match in matches)
        size = row.style.size
        gutter = size * (1.2 if row.style.mono else 0.7)
        words, seen = [], 0
        for match in matches:
            first = box(inked[int(seen * scale)])
            seen += len(match[0])
            last = box(inked[int((seen - 1) * scale)])
            left, right = min(first[0], last[0]), max(first[2], last[2])
            middle = (row.top + row.bottom) / 2
            if abs(first[3] - middle) > size:
                middle = (first[1] + last[3]) / 2
            piece = Piece(line, *match.span())
            words.append(Word(piece, left, right, middle, size, gutter, match[0]))
        return words


def baselines(words: Sequence[Word]) -> list[list[Word]]:
    """The words that stand level with each other, from the top down."""
    levels: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.middle):
        if not levels or word.middle - levels[-1][0].middle > 0.6 * word.size:
            levels.append([])
        levels[-1].append(word)
    return levels
