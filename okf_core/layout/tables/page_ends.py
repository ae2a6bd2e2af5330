"""The few rows of a table that a page's end parts from the rest.

Alone they are too few to show their columns, so they take those of the rest.
"""

from collections.abc import Sequence

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.columns import Column
from okf_core.layout.tables.continuing import opens_page, reaches_foot
from okf_core.layout.tables.grid import CellGrid, decided_grid
from okf_core.layout.tables.naming import Naming, are_usual_names
from okf_core.layout.tables.page import TablePage
from okf_core.layout.tables.phrases import Level
from okf_core.layout.tables.stretched import with_prose_rejoined

_FLUSH = 1.0  # Points.
_NEXT_ROW = 3.3  # Type sizes.
_MOST_LINES = 24


def last_rows(page: TablePage, before: CellGrid) -> CellGrid | None:
    """The rows at the top of a page that end the table of the page before."""
    if before.area.lattice or before.area.page.number + 1 != page.number:
        return None
    if not reaches_foot(before):
        return None
    lines = sorted(page.free, key=lambda index: page.boxes[index].top)[:_MOST_LINES]
    if not (lines and _may_fit(page, lines[0], before)):
        return None
    levels, shift = _fitting(with_prose_rejoined(page.levels(lines)), before)
    grid = _grid(page, levels, before, shift, 0)
    return grid if grid and opens_page(grid) else None


def first_rows(page: TablePage, after: CellGrid) -> CellGrid | None:
    """The rows at the foot of a page that begin the table of the next page."""
    if after.area.lattice or after.area.page.number != page.number + 1:
        return None
    if after.naming is Naming.SURE or not opens_page(after):
        return None
    lines = sorted(page.free, key=lambda index: -page.boxes[index].top)[:_MOST_LINES]
    levels, shift = _fitting(with_prose_rejoined(page.levels(lines))[::-1], after)
    while levels and len(levels[-1]) == 1:
        levels.pop()
    grid = _grid(page, levels[::-1], after, shift, None)
    if not (grid and reaches_foot(grid)):
        return None
    is_named = grid.naming is Naming.SURE or are_usual_names(levels[-1])
    return grid if is_named else _grid(page, levels[::-1], after, shift, 0)


def _may_fit(page: TablePage, index: int, rest: CellGrid) -> bool:
    """Whether a line can be a row or a cell, without measuring its words."""
    box = page.boxes[index]
    return page.may_have_cells(index) or not box.left < rest.columns[1].edge < box.right


def _fitting(levels: Sequence[Level], rest: CellGrid) -> tuple[list[Level], float]:
    """The first levels that keep to a table's columns, and how far their page shifts these."""
    row = next((level for level in levels if len(level) == len(rest.columns)), None)
    shift = row[0].left - rest.columns[0].left if row else 0.0
    fitting: list[Level] = []
    for level in levels:
        step = abs(level[0].middle - (fitting or [level])[-1][0].middle) / level[0].size
        is_alike = abs(level[-1].size - rest.area.size) < _FLUSH
        if step > _NEXT_ROW or not (is_alike and _fits(level, rest.columns, shift)):
            break
        fitting.append(level)
    return fitting, shift


def _fits(level: Level, columns: Sequence[Column], shift: float) -> bool:
    """Whether each phrase begins flush with a column and ends in it, and one is in a later one."""
    ends = [*(column.left for column in columns[1:]), float("inf")]
    rooms = [(column.left + shift, end + shift) for column, end in zip(columns, ends, strict=True)]
    return level[-1].left > rooms[0][1] - _FLUSH and all(
        any(abs(phrase.left - start) < _FLUSH and phrase.right < end for start, end in rooms)
        for phrase in level
    )


def _grid(
    page: TablePage, levels: list[Level], rest: CellGrid, shift: float, rows_of_names: int | None
) -> CellGrid | None:
    if not levels:
        return None
    edges = [column.left + shift - _FLUSH for column in rest.columns[1:]]
    return decided_grid(Area(page, levels), edges, rows_of_names)
