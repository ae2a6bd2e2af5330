"""The cells of a table on a page, as ranges of the extraction's lines."""

from typing import NamedTuple


class Piece(NamedTuple):
    """A range of the text of the line with this index."""

    line: int
    start: int
    end: int


class Word(NamedTuple):
    """A word, and where it stands on its page."""

    piece: Piece
    left: float
    right: float
    middle: float  # Its height on the page.
    size: float
    mono: bool
    text: str


Cell = tuple[Piece, ...]
Row = tuple[Cell, ...]


class Table(NamedTuple):
    """Every word of a line that a table touches is in exactly one of its cells."""

    page: int
    edges: tuple[float, ...]  # Where each column begins.
    rows: tuple[Row, ...]  # A merged cell stands at its first row and column.
    header: Row = ()  # Its own first row, or that of the table which it continues.

    @property
    def lines(self) -> tuple[int, ...]:
        return tuple(sorted({piece.line for row in self.rows for cell in row for piece in cell}))

    @property
    def has_header(self) -> bool:
        """Whether its first row is the header. If not, it is the rest of an earlier table."""
        return first_line(self.rows[0]) <= last_line(self.header)


def first_line(row: Row) -> int:
    return min(piece.line for cell in row for piece in cell)


def last_line(row: Row) -> int:
    return max(piece.line for cell in row for piece in cell)
