"""Where the words of a page's lines stand. Only the cells of tables need to know."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager

from pypdfium2 import raw

from okf_core.extract.pdf.document import OpenPdf
from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.extract.pdf.page import Pages
from okf_core.extract.pdf.rows import PrintedLine
from okf_core.model.table import Piece, Word

_WORD = re.compile(r"\S+")
_SPACES = (10, 13, 32, 160)


@contextmanager
def words_on_page(
    document: OpenPdf, number: int, start: int
) -> Iterator[Callable[[int], list[Word]]]:
    """A function that measures the words of a line. `start` is the index of the page's first."""
    with closing(Pages(document.raw, drawings=False)) as pages:
        read = pages.read(number - 1)
    with ExitStack() as opened:
        page = raw.FPDF_LoadPage(document.raw, number - 1)
        opened.callback(raw.FPDF_ClosePage, page)
        raw.FPDFPage_SetRotation(page, read.frame.turns)
        text_page = raw.FPDFText_LoadPage(page)
        opened.callback(raw.FPDFText_ClosePage, text_page)
        glyphs = Glyphs(text_page, read.frame)
        yield lambda line: _words(glyphs, line, read.rows[line - start])


def _words(glyphs: Glyphs, line: int, row: PrintedLine) -> list[Word]:
    indexes = range(min(row.first, row.last), max(row.first, row.last) + 1)
    inked = [i for i in indexes if raw.FPDFText_GetUnicode(glyphs.text_page, i) not in _SPACES]
    inked = inked or [row.first]
    matches = list(_WORD.finditer(row.text))
    # Cleaning may have changed the count of characters a little, as for a ligature.
    scale = len(inked) / sum(len(match[0]) for match in matches)
    words, seen = [], 0
    for match in matches:
        first = glyphs.box(inked[int(seen * scale)])
        seen += len(match[0])
        last = glyphs.box(inked[int((seen - 1) * scale)])
        left, right = min(first.left, last.left), max(first.right, last.right)
        middle = (row.top + row.bottom) / 2
        if abs(first.bottom - middle) > row.style.size:
            middle = (first.top + last.bottom) / 2
        piece = Piece(line, *match.span())
        words.append(Word(piece, left, right, middle, row.style.size, row.style.mono, match[0]))
    return words
