"""Cells of a grid's body that are merged over several columns."""

from collections.abc import Sequence

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.columns import Column
from okf_core.layout.tables.header import GridRow
from okf_core.layout.tables.phrases import levels_of
from okf_core.layout.tables.wording import is_figure
from okf_core.model.extraction import THIN


def spread_over_columns(
    body: list[GridRow], header: Sequence[GridRow], columns: Sequence[Column], area: Area
) -> None:
    """Repeat a merged cell under each name that it stands under; a whole row's only once.

    A rule that most rows lack, as between MIN and MAX, merges nothing where it is missing.
    """
    if not area.lattice:
        return
    usual = {
        place
        for place, column in enumerate(columns)
        if place and column.is_walled and _is_usual(column, place, body, area)
    }
    for row in body:
        for place in sorted(usual, reverse=True):
            cells = row[place - 1 : place + 1]
            if (
                all(cells)
                and cells[0] is not cells[1]
                and all(
                    _is_open(columns[place], area.walls(p.middle)) for cell in cells for p in cell
                )
                and not all(is_figure(cell[0].text) for cell in cells)
            ):
                row[place - 1 : place + 1] = (
                    [p for level in levels_of(cells[0] + cells[1]) for p in level],
                    [],
                )
        for place, cell in [(place, cell) for place, cell in enumerate(row) if cell]:
            own = area.walls(cell[0].middle)
            first = last = place
            while (
                first
                and _is_open(columns[first], own)
                and not row[first - 1]
                and (first in usual or (not columns[first].is_walled and not own))
            ):
                first -= 1
            while (
                last + 1 < len(row)
                and _is_open(columns[last + 1], own)
                and not row[last + 1]
                and last + 1 in usual
            ):
                last += 1
            if first == last:
                continue
            row[place], row[first] = [], cell
            is_whole = all(not other or other is cell for other in row)
            for other in range(first + 1, last + 1) if first and not is_whole else ():
                if not header or header[-1][other] != header[-1][other - 1]:
                    row[other] = cell


def _is_open(column: Column, walls: list[float]) -> bool:
    return all(abs(column.edge - x) > 2 * THIN + 1 for x in walls)


def _is_usual(column: Column, place: int, body: list[GridRow], area: Area) -> bool:
    """Whether a rule stands at a column's edge wherever a row has text on both sides of it."""
    walled = unwalled = 0
    for row in body:
        cell = row[place] or row[place - 1]
        if cell and not _is_open(column, area.walls(cell[0].middle)):
            walled += 1
        elif row[place] and row[place - 1]:
            unwalled += 1
    return walled > unwalled
