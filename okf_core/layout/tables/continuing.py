"""Tables that go on over pages, and the part of a table that is in one section."""

from collections import Counter
from collections.abc import Container, Sequence

from okf_core.model.extraction import Line
from okf_core.model.table import Cell, Row, Table, first_line, last_line

_ALIGNED = 6.0  # Points by which a column may shift, against the first, from page to page.
_MOST_LINES_BETWEEN = 8  # A foot, a head and a few notes.


def with_headers(tables: Sequence[Table], lines: Sequence[Line]) -> list[Table]:
    """Give each table its header. One that continues another gets that one's, and its columns.

    A single row that is part of no longer table is none.
    """
    found: list[Table] = []
    head: Table | None = None
    for table in tables:
        if head and _continues(table, found[-1], head, lines):
            found.append(table._replace(rows=_in_columns_of(head, table), header=head.header))
        else:
            found.append(head := table._replace(header=table.rows[0]))
    parts = Counter(table.header for table in found)
    return [table for table in found if len(table.rows) > 1 or parts[table.header] > 1]


def part_of(table: Table, wanted: Container[int]) -> Table:
    """The table with only what the wanted lines hold."""
    rows = (
        tuple(tuple(piece for piece in cell if piece.line in wanted) for cell in row)
        for row in table.rows
    )
    return table._replace(rows=tuple(row for row in rows if any(row)))


def _continues(table: Table, before: Table, head: Table, lines: Sequence[Line]) -> bool:
    """Whether a table is the rest of the one before, and doesn't repeat its header."""
    between = first_line(table.rows[0]) - last_line(before.rows[-1]) - 1
    if table.page != before.page + 1 or not 0 <= between <= _MOST_LINES_BETWEEN:
        return False
    shift = table.edges[0] - head.edges[0] if len(table.edges) == len(head.edges) else 0
    if any(min(abs(x - shift - edge) for edge in head.edges) > _ALIGNED for x in table.edges):
        return False
    first, header, body = (
        lines[first_line(row)] for row in (table.rows[0], head.header, before.rows[-1])
    )
    looks_like_header = first.style == header.style != body.style
    return first.text != header.text and not looks_like_header


def _in_columns_of(head: Table, table: Table) -> tuple[Row, ...]:
    """A table's rows in another's columns. A column that is empty on one page is missing there."""
    if len(table.edges) == len(head.edges):
        return table.rows
    places = range(len(head.edges))
    columns = [min(places, key=lambda place: abs(head.edges[place] - x)) for x in table.edges]
    rows = []
    for row in table.rows:
        cells: list[Cell] = [()] * len(places)
        for column, cell in zip(columns, row, strict=True):
            cells[column] += cell
        rows.append(tuple(cells))
    return tuple(rows)
