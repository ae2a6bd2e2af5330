"""Mend the spaces of a writer that kerns with them, and parts words by spacing letters.

Ghostscript may write "new object" as `(ne)(wo)(bject)` with a wide gap after the "w", and "DATA"
with a space that has no width. PDFium sees neither. Measuring every character takes too long for
the files of other writers.
"""

import re
from dataclasses import replace
from operator import sub
from statistics import median_low

from okf_core.extract.pdf.close.edges import Edges, read_edges
from okf_core.extract.pdf.rows import PageText, PrintedLine

_SPACES = re.compile(" ")

# Type sizes.
_SPACE = 0.19  # The least gap between two words.
_TIGHT_SPACE = 0.13  # The same, if the line has such spaces elsewhere.
_NO_SPACE = 0.05


def with_true_spaces(page: PageText, rows: list[PrintedLine]) -> tuple[list[PrintedLine], Edges]:
    """The rows, and the edges of all characters, which the close reading needs too."""
    edges = read_edges(page.glyphs)
    return [_respaced(page, row, edges) for row in rows], edges


def _respaced(page: PageText, row: PrintedLine, edges: Edges) -> PrintedLine:
    text, size, glyphs = row.text, row.style.size, page.glyphs
    indexes = page.char_indexes(row)
    if row.bottom - row.top > 2 * size or len(text) == 1:  # The first is turned.
        return row
    if isinstance(indexes, range):
        lefts, rights = (side[indexes.start : indexes.stop].tolist() for side in edges[:2])
    else:
        lefts, rights = ([side[index] for index in indexes] for side in edges[:2])
    gaps = list(map(sub, lefts[1:], rights))
    least, tight = _SPACE * size, _TIGHT_SPACE * size
    lost = [
        at
        for at, gap in enumerate(gaps, 1)
        if gap > tight and " " not in text[at - 1 : at + 1] and text[at].isalnum()
        if (gap > least and glyphs.is_one_piece(indexes[at - 1], indexes[at]))
        or _is_like_spaces(text, at, gap, lefts, rights, size)
    ]
    if lost and median_low(gaps) > _NO_SPACE * size:  # All its letters are spaced.
        lost = []
    false = [
        at
        for at in map(re.Match.start, _SPACES.finditer(text, 1, len(text) - 1))
        if -least < lefts[at + 1] - rights[at - 1] < _NO_SPACE * size
        if glyphs.is_one_piece(indexes[at - 1], indexes[at + 1])
        if glyphs.origin(indexes[at + 1])[0] - glyphs.origin(indexes[at])[0] < _NO_SPACE * size
        if not glyphs.is_made_up(indexes[at])
    ]
    if not (lost or false):
        return row
    chars: list[tuple[str, int]] = []
    for at, own in enumerate(zip(text, indexes, strict=True)):
        chars += [(" ", indexes[at - 1]), own] if at in lost else [] if at in false else [own]

    def moved(offset: int) -> int:
        return offset + sum(at <= offset for at in lost) - sum(at < offset for at in false)

    spaced = "".join(char for char, _ in chars)
    whole = replace(row, text=spaced, lead=moved(row.lead), tab=moved(row.tab))
    page.filled[whole] = [index for _, index in chars]
    return whole


def _is_like_spaces(
    text: str, at: int, gap: float, lefts: list[float], rights: list[float], size: float
) -> bool:
    """Whether a gap between two small letters is as wide as the other spaces of its line."""
    if not (text[at - 2 : at + 2].isalpha() and text[at - 1 : at + 1].islower()):
        return False
    places = map(re.Match.start, _SPACES.finditer(text, 1, len(text) - 1))
    spaces = [lefts[place + 1] - rights[place - 1] for place in places]
    return len(spaces) > 2 and gap > median_low(spaces) - _NO_SPACE * size
