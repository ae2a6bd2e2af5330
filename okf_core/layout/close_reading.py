"""The words and the inline marks of any line, from a PDF's close reading."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise
from operator import attrgetter, sub

from okf_core.layout.spacing import NOWHERE
from okf_core.model.close_reading import CloseReading, Height, InlineMark, LineMarks, Places
from okf_core.model.extraction import Extraction, Line, new_record
from okf_core.model.table import Piece, Word

_WORD = re.compile(r"\S+")
# Type sizes. Some writers step from cell to cell by spacing letters, where PDFium sees no space.
_GAP_IN_WORD = 0.6

Measure = Callable[[int], list[Word]]


def measurer(extraction: Extraction, reading: CloseReading) -> Measure:
    """A function that gives the words of the line with an index, in the order of its text."""

    def measure(index: int) -> list[Word]:
        line = extraction.lines[index]
        page = (line.origin.page or 1) - 1
        return _words(index, line, reading[page].places, index - extraction.pages[page].start)

    return measure


def line_marks(extraction: Extraction, reading: CloseReading) -> LineMarks:
    found: defaultdict[int, list[InlineMark]] = defaultdict(list)
    for page, read in zip(extraction.pages, reading, strict=True):
        for mark in read.marks:
            index = page.start + mark.piece.line
            found[index].append(mark._replace(piece=mark.piece._replace(line=index)))
    return dict(found)


def _words(index: int, line: Line, places: Places, row: int) -> list[Word]:
    text, box, mono = line.text, line.origin.box or NOWHERE, line.style.mono
    own = slice(places.starts[row], places.starts[row] + len(text))
    lefts, rights = list(places.lefts[own]), list(places.rights[own])
    heights = places.heights.get(row)
    middle, size = (box.top + box.bottom) / 2, line.style.size
    spans: Iterable[tuple[int, int]] = map(re.Match.span, _WORD.finditer(text))
    gaps = list(map(sub, lefts[1:], rights))
    if max(gaps, default=0) > (widest := _GAP_IN_WORD * size):
        spans = [part for span in spans for part in _parted(*span, gaps, widest)]
    words = []
    for start, end in spans:
        if heights:
            height: Height = heights[bisect_right(heights, start, key=attrgetter("start")) - 1]
            middle, size = height.middle, height.size
        piece = new_record(Piece, (index, start, end))
        left, right = min(lefts[start:end]), max(rights[start:end])
        words.append(new_record(Word, (piece, left, right, middle, size, mono, text[start:end])))
    return words


def _parted(start: int, end: int, gaps: list[float], widest: float) -> Iterable[tuple[int, int]]:
    """A stretch without spaces, in parts wherever the gap after a character is too wide."""
    return pairwise([start, *(at + 1 for at in range(start, end - 1) if gaps[at] > widest), end])
