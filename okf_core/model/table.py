"""The cells of a table on a page, as ranges of the extraction's lines."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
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


Measure = Callable[[int], list[Word]]  # Gives the words of the line with an index.
Cell = tuple[Piece, ...]
Row = tuple[Cell, ...]


DOUBT_CODE = "doubtful-table"  # Of the finding that tells of a table's doubts.


class DoubtKind(Enum):
    SEVERAL_VALUES = auto()  # Side by side in one cell.
    STACKED_VALUES = auto()
    INNER_TABLE = auto()  # A cell of several lines has values side by side.
    CROSSING = auto()  # Words cross a column's edge.
    SHADED_CELLS = auto()  # Shading alone marks some cells.
    NO_HEADER = auto()
    UNNAMED_COLUMN = auto()
    PARTED_COLUMN = auto()  # Two columns have one name, and take turns.


class Doubt(NamedTuple):
    """A reason to think that a table's cells aren't those of its page."""

    kind: DoubtKind
    cell: Cell  # Where it shows.
    edges: tuple[float, ...] = ()  # The edges of columns that are missing there, or too many.


class Table(NamedTuple):
    """A merged cell stands in each place that it spans."""

    header: tuple[Row, ...]  # Empty if the columns have no names.
    rows: tuple[Row, ...]
    edges: Mapping[int, tuple[float, ...]]  # For each of its pages, where each column begins.
    lines: tuple[int, ...]  # With those of a header that a later page repeats.
    breaks: frozenset[Piece] = frozenset()  # Empty ranges, at which a new line of a cell starts.
    beside: tuple["Table", ...] = ()  # Tables that stand next to it, in the same lines.
    doubts: tuple[Doubt, ...] = ()

    @property
    def header_lines(self) -> set[int]:
        own = {piece.line for row in self.header for cell in row for piece in cell}
        return own.union(*(other.header_lines for other in self.beside))
