"""Read the tables of a document from its words, step by step."""

from collections.abc import Container, Iterator, Sequence
from itertools import chain, groupby

from okf_core.layout.book_index import is_index_page
from okf_core.layout.formulas.no_tables import formula_lines
from okf_core.layout.formulas.page import FormulaPage
from okf_core.layout.furniture.restated import HEAD_SHARE
from okf_core.layout.tables.aligned import aligned_areas
from okf_core.layout.tables.area import Area
from okf_core.layout.tables.continuing import as_later_part, goes_on
from okf_core.layout.tables.grid import CellGrid, decided_grid, grid_of
from okf_core.layout.tables.grids import grid_areas, is_boxed_header
from okf_core.layout.tables.page import Printed, TablePage
from okf_core.layout.tables.page_ends import first_rows, last_rows
from okf_core.layout.tables.records import as_tables
from okf_core.layout.tables.turned import side_pages
from okf_core.layout.tables.verdict import objection
from okf_core.layout.tables.wording import says_continued
from okf_core.model.close_reading import CloseReading
from okf_core.model.extraction import Extraction, Line, Page
from okf_core.model.table import Table

_FEW_WALLS = 0.25  # Of the columns.


def read_tables(
    extraction: Extraction, reading: CloseReading, aside: Container[int], body_size: float
) -> list[Table]:
    """All tables, in reading order. One that goes on over pages is one."""
    chains = _Chains()
    turned: list[Table] = []
    for number, page in enumerate(extraction.pages, 1):
        lines = {i: extraction.lines[i] for i in range(page.start, page.end) if i not in aside}
        left_out = (extraction.lines[i] for i in range(page.start, page.end) if i not in lines)
        is_said = any(_is_restated_title(line, page) for line in left_out)
        printed = Printed(number, page, lines, reading[number - 1].places, body_size, is_said)
        for table in list(_turned_tables(printed)):
            turned.append(table)
            for index in table.lines:
                del lines[index]
        if not is_index_page(lines.values()):
            formulas = FormulaPage(extraction.lines, page, printed.places, body_size)
            chains.read(TablePage(printed, formulas))
    return sorted([*as_tables(chains.all), *turned], key=lambda table: table.lines[0])


class _Chains:
    """Each table as a chain of parts, one on each of its pages."""

    def __init__(self) -> None:
        self.all: list[list[CellGrid]] = []
        self._open: list[CellGrid] = []  # The one that the next page may go on with.
        self._page: TablePage | None = None

    def read(self, page: TablePage) -> None:
        """Add the tables of the next page."""
        earlier = self._open
        grids = _grids_after(earlier, page)
        if earlier and (end := last_rows(page, earlier[-1])):
            page.claim(end.area.phrases)
            earlier.append(end)
        first, last = _first_and_last(grids) if grids else (None, None)
        for grid in grids:
            if earlier and grid is first and goes_on(earlier, grid):
                parts = earlier
                parts.append(as_later_part(earlier, grid))
            else:
                self.all.append(parts := self._start_of(grid) if grid is first else [])
                parts.append(grid)
            if grid is last:
                self._open = parts
        self._page = page

    def _start_of(self, grid: CellGrid) -> list[CellGrid]:
        if not (self._page and (start := first_rows(self._page, grid))):
            return []
        self._page.claim(start.area.phrases)
        return [start]


def _first_and_last(grids: Sequence[CellGrid]) -> tuple[CellGrid, CellGrid]:
    """The tables that a page opens and ends with. Of those side by side, the left is earlier."""
    top = min(grids, key=lambda grid: grid.area.top).area
    bottom = max(grids, key=lambda grid: grid.area.bottom).area
    highest = (grid for grid in grids if grid.area.top <= top.bottom)
    lowest = (grid for grid in grids if grid.area.bottom >= bottom.top)
    return min(highest, key=lambda g: g.area.left), max(lowest, key=lambda g: g.area.left)


def _is_restated_title(line: Line, page: Page) -> bool:
    box = line.origin.box
    return box is not None and box.top < HEAD_SHARE * page.height and says_continued(line.text)


def _turned_tables(printed: Printed) -> Iterator[Table]:
    for side in side_pages(printed):
        tables = as_tables([[grid] for grid in _grids_after((), TablePage(side.printed))])
        yield from filter(None, map(side.on_upright_page, tables))


def _grids_after(earlier: Sequence[CellGrid], page: TablePage) -> list[CellGrid]:
    """The tables of a page. `earlier` are the parts of the last one before it."""
    last = earlier[-1].area if earlier else None
    if not (last and last.lattice and last.page.number + 1 == page.number):
        return _grids(page, grid_areas(page))
    areas = list(grid_areas(page))
    rest = _rest_of_cell(page, areas, earlier)
    # A table's claim changes the areas after it, so only a lone one needn't be found again.
    return rest + _grids(page, grid_areas(page) if rest or areas[1:] else iter(areas))


def _rest_of_cell(
    page: TablePage, areas: list[Area], earlier: Sequence[CellGrid]
) -> list[CellGrid]:
    """The end of a grid's last row, where a page has text in just one of its cells."""
    area = min(areas, key=lambda area: area.top, default=None)
    if not area or any(len(level) > 1 for level in area.levels) or grid_of(area):
        return []
    grid = decided_grid(area, (), 0)
    if not goes_on(earlier, grid):
        return []
    page.claim(area.phrases)
    return [grid]


def _grids(page: TablePage, ruled: Iterator[Area]) -> list[CellGrid]:
    """The tables of a page. Ruled ones come first, and claim their text."""
    short: list[Area] = []
    grids = []
    for area in chain(_without_short(ruled, short), _aligned(page), short):
        if not page.is_free(area.phrases) or not (grid := grid_of(area)) or objection(grid):
            continue
        if _has_stray_wall(grid) and area not in short:
            short.append(area)
        else:
            page.claim(area.phrases)
            grids.append(grid)
    return sorted(grids, key=lambda grid: (min(grid.area.lines), grid.area.left))


def _has_stray_wall(grid: CellGrid) -> bool:
    """Whether a grid with no header has so few walls that it may be part of an open table."""
    walls = len(grid.area.wall_places)
    return bool(grid.area.lattice) and not grid.header and walls < _FEW_WALLS * len(grid.columns)


def _aligned(page: TablePage) -> Iterator[Area]:
    """The areas without rules, once the grids have claimed their lines. A listing parts one."""
    for index in list(formula_lines(page.formulas, page.free)) if page.formulas else ():
        del page.free[index]
    for area in aligned_areas(page, [i for i in page.free if not page.is_listed(i)]):
        if not any(map(page.is_listed, area.lines)):
            yield area
            continue
        for _, lines in groupby(sorted(area.lines), page.is_listed):
            parts = aligned_areas(page, [index for index in lines if index in page.free])
            yield from (part for part in parts if not any(map(page.is_listed, part.lines)))


def _without_short(areas: Iterator[Area], short: list[Area]) -> Iterator[Area]:
    """A grid of one row waits in `short`, since it may be part of a table with fewer rules."""
    for area in areas:
        if is_boxed_header(area):
            short.append(area)
        else:
            yield area
