"""A table on one page: its phrases in rows and columns."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.columns import Column, columns_of, placed
from okf_core.layout.tables.given_columns import divided
from okf_core.layout.tables.header import GridRow, header_rows
from okf_core.layout.tables.header_depth import header_levels
from okf_core.layout.tables.naming import Naming, naming_of
from okf_core.layout.tables.phrases import Phrase
from okf_core.layout.tables.rows import body_rows
from okf_core.layout.tables.spans import keep_within_walls, spread_over_columns
from okf_core.layout.tables.wraps import Wraps

# Of a header: names and units. More are rows of data beside a merged cell.
_MOST_UNDIVIDED_ROWS = 2


@dataclass(eq=False)
class CellGrid:
    area: Area
    columns: list[Column]
    header: list[GridRow]
    body: list[GridRow]
    naming: Naming
    wraps: Wraps

    @property
    def rows(self) -> list[GridRow]:
        return [*self.header, *self.body]

    @property
    def full_rows(self) -> list[GridRow]:
        """The rows that have several cells."""
        return [row for row in self.rows if len({cell[0] for cell in row if cell}) > 1]


def grid_of(area: Area) -> CellGrid | None:
    """The area's text in rows and columns; None if it has one column."""
    count = header_levels(area)
    if len(columns := columns_of(area, count)) <= 1:
        return None
    return _grid(_placed(area, columns), columns, count)


def decided_grid(area: Area, edges: Sequence[float] | None, rows_of_names: int | None) -> CellGrid:
    """The area's text in rows and columns, with what a person said of these."""
    count = header_levels(area)

    def grid(levels_of_names: int) -> CellGrid:
        if edges:
            return _grid(*divided(area, sorted(edges), count), levels_of_names)
        columns = columns_of(area, count) if edges is None else []
        columns = columns or [Column(area.left, area.right, edge=area.left)]
        return _grid(_placed(area, columns), columns, levels_of_names)

    found = grid(count)
    if rows_of_names is None:
        return found
    fewer = iter(reversed(range(count)))
    while len(found.header) > rows_of_names:
        found = grid(next(fewer))
    return replace(found, header=found.rows[:rows_of_names], body=found.rows[rows_of_names:])


def without_header(grid: CellGrid) -> CellGrid:
    """The same columns, with all lines read as rows."""
    return _grid(grid.area, grid.columns, 0)


def _placed(area: Area, columns: Sequence[Column]) -> Area:
    levels = [placed(level, columns) for level in area.levels]
    if area.lattice:
        for phrase in (phrase for level in levels for phrase in level):
            keep_within_walls(phrase, columns, area)
    return area.with_levels(levels)


def _grid(area: Area, columns: list[Column], count: int) -> CellGrid:
    """The grid of phrases that know their columns. The first `count` levels may be its header."""
    naming = naming_of(area, count) if count else Naming.NONE
    header = [] if naming is Naming.NONE else header_rows(area.levels[:count], columns, area)
    if len(header) > _MOST_UNDIVIDED_ROWS and not _has_group(header):
        header, naming = [], Naming.NONE
    rest = area.levels[count if header else 0 :]
    walls = [*area.wall_places, area.lattice.box.right] if area.lattice else []
    wraps = Wraps(rest, columns, _lone_lines(area.phrases), walls)
    body = body_rows(rest, columns, area, wraps) if rest else []
    spread_over_columns(body, header, columns, area)
    return CellGrid(area, columns, header, body, naming, wraps)


def _has_group(header: Sequence[GridRow]) -> bool:
    return any(left and left is right for row in header for left, right in pairwise(row))


def _lone_lines(phrases: Sequence[Phrase]) -> set[int]:
    """The lines that stand in one column only."""
    columns: defaultdict[int, set[int]] = defaultdict(set)
    for phrase in phrases:
        columns[phrase.line].add(phrase.first)
    return {line for line, own in columns.items() if len(own) == 1}


def filled_share(rows: Sequence[GridRow]) -> float:
    return sum(bool(cell) for row in rows for cell in row) / len(rows) / len(rows[0])
