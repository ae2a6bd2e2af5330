"""A table that is typed as text, as its cells."""

from dataclasses import dataclass, field
from typing import NamedTuple


class CellLine(NamedTuple):
    line: int
    text: str


@dataclass(eq=False)
class TypedCell:
    """A merged cell is the same object in each place that it covers."""

    lines: list[CellLine] = field(default_factory=list)


class TypedTable(NamedTuple):
    lines: range
    rows: list[list[TypedCell]]  # All of one length.
    header_rows: int = 1
