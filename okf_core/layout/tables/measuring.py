"""The words of any line, measured only when a formula or a listing needs them."""

from okf_core.layout.tables.words import words_of
from okf_core.model.close_reading import CloseReading
from okf_core.model.extraction import Extraction
from okf_core.model.table import Measure, Word


def measurer(extraction: Extraction, reading: CloseReading) -> Measure:
    """A function that gives the words of the line with an index, in the order of its text."""

    def measure(index: int) -> list[Word]:
        line = extraction.lines[index]
        page = (line.origin.page or 1) - 1
        return words_of(index, line, reading[page].places, index - extraction.pages[page].start, ())

    return measure
