"""A PDF's tables as Markdown."""

import re
from collections import Counter
from collections.abc import Container, Sequence

from okf_core.model.concept import BodyLine, Unit
from okf_core.model.extraction import Line
from okf_core.model.table import Cell, Table
from okf_core.render.joining import Joiner
from okf_core.render.passages import concatenated, escaped, marked, printed, with_backslashes

_ALIGNED = 6.0  # Points by which a column may shift, against the first, from page to page.


class Tables:
    def __init__(self, tables: Sequence[Table], lines: Sequence[Line], joiner: Joiner) -> None:
        self._tables = tables
        self._lines = lines
        self._joiner = joiner
        self.heads: list[int] = []  # For each table, the one whose first row is its header.
        self.by_line: dict[int, int] = {}
        for place in range(len(tables)):
            self.heads.append(self.heads[-1] if place and self._continues(place) else place)
        parts = Counter(self.heads)
        for place, table in enumerate(tables):
            if len(table.rows) > 1 or parts[self.heads[place]] > 1:
                for row in table.rows:
                    self.by_line.update((piece.line, place) for cell in row for piece in cell)

    def rows(self, place: int, wanted: Container[int], with_header: bool) -> list[BodyLine]:
        """The part of a table that is in the wanted lines."""
        table, head = self._tables[place], self._tables[self.heads[place]]
        columns = _columns(table, head)
        rows = []
        for row in table.rows:
            cells: list[Cell] = [()] * len(head.edges)
            for column, cell in zip(columns, row, strict=True):
                cells[column] += tuple(piece for piece in cell if piece.line in wanted)
            if any(cells):
                rows.append(cells)
        if with_header and _first_line(rows[0]) > _last_line(head.rows[0]):
            rows.insert(0, list(head.rows[0]))
        written = [self._row(cells) for cells in rows]
        if with_header:
            rule = "|" + " --- |" * len(head.edges)
            written.insert(1, BodyLine(rule, (Unit(0, written[0].units[-1].origin),)))
        return written

    def _row(self, cells: Sequence[Cell]) -> BodyLine:
        return marked("| ", concatenated(map(self._cell, cells), " | "), " |")

    def _cell(self, cell: Cell) -> BodyLine:
        if not cell:
            return BodyLine("")
        parts = [printed(self._lines[line], start, end) for line, start, end in cell]
        text = escaped(self._joiner.join(parts, narrow=True), opens_block=False)
        return with_backslashes(text, [bar.start() for bar in re.finditer(r"\|", text.text)])

    def _continues(self, place: int) -> bool:
        """Whether a table is the rest of the one before, and doesn't repeat its header."""
        table, before = self._tables[place], self._tables[place - 1]
        head = self._tables[self.heads[place - 1]]
        between = _first_line(table.rows[0]) - _last_line(before.rows[-1]) - 1
        if table.page != before.page + 1 or not 0 <= between <= 8:
            return False
        shift = table.edges[0] - head.edges[0] if len(table.edges) == len(head.edges) else 0
        if any(min(abs(x - shift - edge) for edge in head.edges) > _ALIGNED for x in table.edges):
            return False
        first, header = (self._lines[_first_line(one.rows[0])] for one in (table, head))
        body = self._lines[_first_line(before.rows[-1])]
        looks_like_header = first.style == header.style != body.style
        return first.text != header.text and not looks_like_header


def _columns(table: Table, head: Table) -> Sequence[int]:
    """A column that is empty on one page is missing from that part."""
    places = range(len(head.edges))
    if len(table.edges) == len(head.edges):
        return places
    return [min(places, key=lambda place: abs(head.edges[place] - x)) for x in table.edges]


def _first_line(row: Sequence[Cell]) -> int:
    return min(piece.line for cell in row for piece in cell)


def _last_line(row: Sequence[Cell]) -> int:
    return max(piece.line for cell in row for piece in cell)
