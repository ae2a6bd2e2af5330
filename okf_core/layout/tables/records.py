"""Tables as the records that travel on: ranges of lines in place of phrases."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import pairwise

from okf_core.layout.tables.continuing import joined_rows
from okf_core.layout.tables.doubts import doubts_about
from okf_core.layout.tables.grid import CellGrid
from okf_core.layout.tables.header import GridRow
from okf_core.layout.tables.inner_tables import inner_rows
from okf_core.layout.tables.naming import are_usual_names
from okf_core.layout.tables.phrases import Phrase, pieces_of
from okf_core.layout.tables.wraps import Wraps
from okf_core.model.table import Row, Table


def as_tables(chains: Sequence[Sequence[CellGrid]]) -> list[Table]:
    """A table for each chain of parts. A line is in one block, so those that share one are one."""
    tables: list[Table] = []
    held: dict[int, int] = {}  # The place of each line's table.
    for table in _tables_and_left_overs(chains):
        place = next((held[line] for line in table.lines if line in held), len(tables))
        if place == len(tables):
            tables.append(table)
        else:
            first = tables[place]
            own = {line for line in table.lines if line not in held}
            lines = tuple(sorted({*first.lines, *own}))
            edges = {**table.edges, **first.edges}
            tables[place] = first._replace(lines=lines, edges=edges, beside=(*first.beside, table))
        held |= {line: place for line in table.lines if line not in held}
    return tables


def _tables_and_left_overs(chains: Sequence[Sequence[CellGrid]]) -> Iterator[Table]:
    """Text that shares a line with a table and is in no cell makes a table of one column."""
    yield from map(as_table, chains)
    for page in dict.fromkeys(part.area.page for parts in chains for part in parts):
        if left_over := page.left_over():
            rows = tuple((pieces_of([phrase]),) for phrase in left_over)
            yield Table(
                (), rows, {page.number: (left_over[0].left,)}, tuple(p.line for p in left_over)
            )


def part_of(table: Table, wanted: Container[int]) -> Table:
    """The table with only those rows that the wanted lines hold. It keeps its header."""
    rows: Iterable[Row] = table.rows
    if not all(line in wanted for line in table.lines):
        rows = (tuple(tuple(p for p in cell if p.line in wanted) for cell in row) for row in rows)
    return table._replace(
        rows=tuple(row for row in rows if any(row)),
        lines=tuple(line for line in table.lines if line in wanted),
        doubts=tuple(doubt for doubt in table.doubts if doubt.cell[0].line in wanted),
        beside=tuple(part for other in table.beside if (part := part_of(other, wanted)).lines),
    )


def as_table(parts: Sequence[CellGrid]) -> Table:
    """The parts, one on each page, as one table."""
    breaks = (
        phrase.words[0].piece
        for part in parts
        for row in (part.body if part is parts[0] else part.rows)
        for cell in row
        if len(cell) > 1
        for phrase in _line_starts(cell, part.wraps)
    )
    header, rows = parts[0].header, joined_rows(parts)
    if not rows and not _look_like_names(parts[0].area.phrases):
        header, rows = [], header
    return Table(
        tuple(map(_row, header)),
        tuple(map(_row, rows)),
        {part.area.page.number: tuple(column.edge for column in part.columns) for part in parts},
        tuple(sorted(line for part in parts for line in part.area.lines)),
        frozenset(piece._replace(end=piece.start) for piece in breaks),
        doubts=doubts_about(parts),
    )


def _look_like_names(phrases: Sequence[Phrase]) -> bool:
    """Whether the only row of a table is a header, as that of an empty form is."""
    return phrases[-1].style.bold or phrases[-1].text.isupper() or are_usual_names(phrases)


def _line_starts(cell: Sequence[Phrase], wraps: Wraps) -> list[Phrase]:
    """The phrases of a cell that must not run on from the one before."""
    rows = inner_rows(cell)
    inside = {phrase for level in rows for phrase in level}
    starts = [p for above, p in pairwise(cell) if p not in inside and wraps.is_broken(above, p)]
    return starts + [level[0] for level in rows if level[0] is not cell[0]]


def _row(row: GridRow) -> Row:
    return tuple(map(pieces_of, row))
