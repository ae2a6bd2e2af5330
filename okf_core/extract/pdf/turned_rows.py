"""Join the pieces of a line that runs up or down the page.

PDFium may end a line anywhere in such text, even inside a word, and give the pieces in any order.
"""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from okf_core.extract.pdf.rejoining import joined
from okf_core.extract.pdf.rows import PageText, PrintedLine
from okf_core.model.extraction import Box, bounds

# Type sizes.
_NARROW, _TALL = 1.3, 1.5
_SPACE, _WIDEST_SPACE = 0.22, 0.8  # From ink to ink.


class _Piece(NamedTuple):
    place: int
    ink: Box
    rises: bool


def with_turned_rows_joined(page: PageText, rows: list[PrintedLine]) -> list[PrintedLine]:
    """The rows, with each turned line in the place of its first piece."""
    narrow = [
        place for place, row in enumerate(rows) if row.right - row.left < _NARROW * row.style.size
    ]
    if not any(rows[at].bottom - rows[at].top > _TALL * rows[at].style.size for at in narrow):
        return rows
    mended: list[PrintedLine | None] = list(rows)
    for pieces in _on_each_baseline(page, rows, narrow):
        head = pieces[0]
        whole, ink = rows[head.place], head.ink
        for piece in pieces[1:]:
            row = rows[piece.place]
            gap = max(ink.top - piece.ink.bottom, piece.ink.top - ink.bottom) / row.style.size
            if not -_SPACE < gap < _WIDEST_SPACE:
                head, whole, ink = piece, row, piece.ink
                continue
            ink = bounds([ink, piece.ink])
            whole = joined(whole, row, gap > _SPACE)
            whole = replace(whole, left=ink.left, top=ink.top, right=ink.right, bottom=ink.bottom)
            mended[head.place], mended[piece.place] = whole, None
    return [row for row in mended if row]


def _on_each_baseline(
    page: PageText, rows: list[PrintedLine], places: list[int]
) -> list[list[_Piece]]:
    """The turned rows that share a baseline, in the order in which they are read."""
    glyphs = page.glyphs
    found: defaultdict[tuple[int, int], list[_Piece]] = defaultdict(list)
    for place in places:
        row = rows[place]
        if (turns := (glyphs.turns(row.first) - glyphs.frame.turns) % 4) % 2:
            (x, y), first = glyphs.origin(row.first), glyphs.box(row.first)
            rises = first.top + first.bottom < 2 * y
            ink = bounds([first, glyphs.box(row.last)])
            found[turns, round(x)].append(_Piece(place, ink, rises))
    return [sorted(own, key=lambda p: p.ink.top, reverse=own[0].rises) for own in found.values()]
