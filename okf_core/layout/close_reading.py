"""The inline marks of any line, from a PDF's close reading."""

from collections import defaultdict

from okf_core.model.close_reading import CloseReading, InlineMark, LineMarks
from okf_core.model.extraction import Extraction


def line_marks(extraction: Extraction, reading: CloseReading) -> LineMarks:
    found: defaultdict[int, list[InlineMark]] = defaultdict(list)
    for page, read in zip(extraction.pages, reading, strict=True):
        for mark in read.marks:
            index = page.start + mark.piece.line
            found[index].append(mark._replace(piece=mark.piece._replace(line=index)))
    return dict(found)
