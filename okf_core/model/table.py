"""A ruled table of a PDF: an overlay that is joined to the extraction's lines by geometry."""

from typing import NamedTuple


class Piece(NamedTuple):
    """A range of the text of the line with this index."""

    line: int
    start: int
    end: int


Cell = tuple[Piece, ...]


class Table(NamedTuple):
    """Every word of a line that a table touches is in exactly one of its cells."""

    page: int
    edges: tuple[float, ...]  # Where each column begins.
    rows: tuple[tuple[Cell, ...], ...]  # A merged cell stands at its first row and column.
