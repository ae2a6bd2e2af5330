"""A ruled table of a PDF: an overlay that is joined to the extraction's lines by geometry."""

from typing import NamedTuple

from okf_core.model.extraction import Box


class Word(NamedTuple):
    text: str
    box: Box


class Cell(NamedTuple):
    row: int
    column: int
    box: Box
    words: tuple[Word, ...]


class Table(NamedTuple):
    page: int
    box: Box
    cells: tuple[Cell, ...]  # A merged cell stands once, at its first row and column.
