"""The inline marks of any line, from a PDF's close reading."""

from collections import defaultdict

from okf_core.model.close_reading import CloseReading, InlineMark, LineMarks
from okf_core.model.extraction import Extraction
from okf_core.model.table import Piece


def line_marks(extraction: Extraction, reading: CloseReading) -> LineMarks:
    found: defaultdict[int, list[InlineMark]] = defaultdict(list)
    for page, read in zip(extraction.pages, reading, strict=True):
        for mark in read.marks:
            index, piece = page.start + mark.piece.line, mark.piece
            found[index].append(InlineMark(Piece(index, piece.start, piece.end), *mark[1:]))
    return dict(found)
