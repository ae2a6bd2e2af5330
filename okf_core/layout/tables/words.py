"""The words of a line, and where each stands."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import attrgetter, sub

from okf_core.layout.spacing import NOWHERE
from okf_core.model.close_reading import Places
from okf_core.model.extraction import Line, new_record
from okf_core.model.table import Piece, Word

_WORD = re.compile(r"\S+")
# The pieces of a tall bracket, as around a matrix, stand between the rows and would join them.
_BRACKET_PIECE = re.compile(r"[\u239b-\u23ad\uf8eb-\uf8fe]")
_START = attrgetter("start")
_PIECES_OF_A_ROW = 2  # More are the content, as in a chart of a font.
# Type sizes. Some writers step from cell to cell by spacing letters, where PDFium sees no space.
_GAP_IN_WORD, _GAP_IN_TYPED_WORD = 0.6, 0.45
_GAP_AT_WALL = 0.06  # Letters that are closer belong to a word that overflows its cell.
_OVERPRINT = 0.2  # Kerning draws no letters of running text so far together.
_WALL_SLACK = 0.5  # Points.
_OVERFLOWING = 10  # Characters of a word that is too long for its cell.


def words_of(
    index: int, line: Line, places: Places, row: int, walls: Sequence[float]
) -> list[Word]:
    """The words of the line with this index, which is that `row` of its page, in the text's order.

    `walls` are the upright rules that run through it.
    """
    text, box, mono = line.text, line.origin.box or NOWHERE, line.style.mono
    first = places.starts[row]
    past = first + len(text)
    lefts, rights = list(places.lefts[first:past]), list(places.rights[first:past])
    heights = places.heights.get(row)
    middle, size = (box.top + box.bottom) / 2, line.style.size
    inked = text if text.isascii() else _unbracketed(text)
    spans: Iterable[tuple[int, int]] = map(re.Match.span, _WORD.finditer(inked))
    steps = list(map(sub, lefts[1:], rights))
    cuts = _cuts(line, lefts, rights, steps, walls)
    if not heights and len(text) > _OVERFLOWING and min(steps) <= -_OVERPRINT * size:
        cuts = sorted([*cuts, *_overprinted(text, lefts, steps, size)])
    if cuts:
        spans = [
            part
            for start, end in spans
            for part in pairwise([start, *(at for at in cuts if start < at < end), end])
        ]
    is_forward = lefts == sorted(lefts) and rights == sorted(rights)
    words = []
    for start, end in spans:
        if heights:
            height = heights[bisect_right(heights, start, key=_START) - 1]
            middle, size = height.middle, height.size
        piece = new_record(Piece, (index, start, end))
        if is_forward or end - start == 1:
            left, right = lefts[start], rights[end - 1]
        else:
            left, right = min(lefts[start:end]), max(rights[start:end])
        words.append(new_record(Word, (piece, left, right, middle, size, mono, text[start:end])))
    return words


def _unbracketed(text: str) -> str:
    blanked, count = _BRACKET_PIECE.subn(" ", text)
    return blanked if count <= _PIECES_OF_A_ROW else text


def overflows(word: Word, following: Word) -> bool:
    """Whether a long word runs out of its cell, and over the first word of the next."""
    return (
        len(word.text) >= _OVERFLOWING
        and (word.middle, word.size) == (following.middle, following.size)
        and word.left + word.size < following.left < word.right - _OVERPRINT * word.size
    )


def _cuts(
    line: Line,
    lefts: list[float],
    rights: list[float],
    steps: list[float],
    walls: Sequence[float],
) -> list[int]:
    """The characters that open a word, though no space may stand before them."""
    text, size = line.text, line.style.size
    widest = (_GAP_IN_TYPED_WORD if line.style.mono else _GAP_IN_WORD) * size
    least = _GAP_AT_WALL * size if walls else widest
    if not steps or max(steps) <= least:
        return []
    return [
        at
        for at, gap in enumerate(steps, 1)
        if gap > least
        and text[at - 1] != " " != text[at]
        and (
            gap > widest
            or any(rights[at - 1] - _WALL_SLACK < x < lefts[at] + _WALL_SLACK for x in walls)
        )
    ]


def _overprinted(text: str, lefts: list[float], steps: list[float], size: float) -> list[int]:
    """The characters that open a cell under the end of a long word, which overflows its own."""
    reach = -_OVERPRINT * size
    return [
        at
        for at, step in enumerate(steps[_OVERFLOWING - 1 :], _OVERFLOWING)
        if step < reach
        and lefts[at] != lefts[at - 1]  # As the letters of a ligature have it.
        and " " not in text[at - _OVERFLOWING : at + 1]
        and lefts[at - _OVERFLOWING : at] == sorted(lefts[at - _OVERFLOWING : at])
        and not (text[at - 1].islower() and text[at].islower())
    ]
