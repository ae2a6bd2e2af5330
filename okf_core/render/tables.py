"""A PDF's tables as Markdown."""

import re
from collections.abc import Sequence

from okf_core.model.concept import BodyLine, Unit
from okf_core.model.extraction import Line
from okf_core.model.table import Cell, Row, Table
from okf_core.render.body_lines import (
    BLANK,
    concatenated,
    escaped,
    marked,
    printed,
    with_backslashes,
)
from okf_core.render.inline import BlockMarks
from okf_core.render.joining import joined
from okf_core.text.hyphens import LineJoiner


def table_rows(
    table: Table, lines: Sequence[Line], joiner: LineJoiner, marks: BlockMarks, goes_on: bool
) -> list[BodyLine]:
    """The rows of a table. Unless it `goes_on` from the rows before, its header comes first."""

    def cell(pieces: Cell) -> BodyLine:
        if not pieces:
            return BLANK
        parts = [printed(lines[piece.line], piece.start, piece.end) for piece in pieces]
        plain = joined(joiner, parts, narrow=True)
        text = escaped(plain, opens_block=False, ranges=marks.within(plain))
        return with_backslashes(text, [bar.start() for bar in re.finditer(r"\|", text.text)])

    def row(cells: Row) -> BodyLine:
        return marked("| ", concatenated(map(cell, cells), " | "), " |")

    rows = list(map(row, table.rows))
    if goes_on:
        return rows
    header = rows.pop(0) if table.has_header else row(table.header)
    rule = BodyLine("|" + " --- |" * len(table.header), (Unit(0, header.units[-1].origin),))
    return [header, rule, *rows]
