"""The cells of tables that have rules in both directions."""

from itertools import pairwise
from typing import Any

from okf_core.layout.tables.rules import RuledLine, Ruling, crossed_by, merged, stacks
from okf_core.layout.tables.words import PageWords, columns_of
from okf_core.model.extraction import THIN, Box, bounds


def closed_grids(ruling: Ruling) -> list[list[Box]]:
    """The boxes of each grid's cells, the largest grid first."""
    if not ruling.may_form_grid:
        return []
    from pdfplumber import table  # Slow to import.

    upright = merged([*ruling.upright, *_open_sides(ruling)])
    edges = [_edge("h", Box(rule.start, rule.at, rule.end, rule.at)) for rule in ruling.level]
    edges += (_edge("v", Box(rule.at, rule.start, rule.at, rule.end)) for rule in upright)
    cells = table.intersections_to_cells(table.edges_to_intersections(edges, THIN, THIN))
    grids = [[Box(*cell) for cell in grid] for grid in table.cells_to_tables(cells)]
    return sorted(grids, key=lambda grid: -sum(cell.area for cell in grid))


def stripes(grids: list[list[Box]], words: PageWords) -> list[list[Box]]:
    """The grids that are only the shaded rows of a table, with plain rows between them."""
    found = []
    for upper, lower in pairwise(sorted(grids, key=lambda grid: bounds(grid).top)):
        above, below = bounds(upper), bounds(lower)
        one_row = any(len({cell.top for cell in grid}) == 1 for grid in (upper, lower))
        if one_row and abs(above.left - below.left) <= THIN >= abs(above.right - below.right):
            between = words.within(above._replace(top=above.bottom, bottom=below.top))
            if between and len(columns_of(between)) > 1:
                found += [upper, lower]
    return found


def _open_sides(ruling: Ruling) -> list[RuledLine]:
    """The outer rules that a table with inner ones often goes without."""
    return [
        RuledLine(side, heights[0], heights[-1])
        for upright in ruling.upright
        for span, heights in stacks(crossed_by(upright, ruling.level)).items()
        if len(heights) > 1
        for side in (span.start, span.end)
    ]


def _edge(orientation: str, box: Box) -> dict[str, Any]:
    """A rule as pdfplumber takes it."""
    sides = {"x0": box.left, "top": box.top, "x1": box.right, "bottom": box.bottom}
    return {"object_type": "line", "orientation": orientation, **sides}
