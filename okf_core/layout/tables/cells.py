"""Read the cells of the tables that were found on a page."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from okf_core.layout.tables.closed_grids import closed_grids, stripes
from okf_core.layout.tables.filling import fill
from okf_core.layout.tables.open_grids import open_grids
from okf_core.layout.tables.rules import ruling_of
from okf_core.layout.tables.words import PageWords
from okf_core.model.block import Block, BlockKind
from okf_core.model.extraction import Extraction, Line, Page
from okf_core.model.table import Table, Word


class TablePage(NamedTuple):
    """A page with tables: all that a worker needs to read them, besides the file."""

    number: int
    page: Page
    lines: tuple[Line, ...]
    tabular: frozenset[int]  # The lines that were found to be in tables.


def table_pages(extraction: Extraction, blocks: Sequence[Block]) -> Iterator[TablePage]:
    tabular = {index for block in blocks if block.kind is BlockKind.TABLE for index in block.lines}
    for number, page in enumerate(extraction.pages, 1):
        if own := tabular.intersection(range(page.start, page.end)):
            yield TablePage(number, page, extraction.lines[page.start : page.end], frozenset(own))


def read_cells(found: TablePage, measure: Callable[[int], list[Word]]) -> list[Table]:
    """The page's tables, in order. A region whose words fit no grid gives none.

    `measure` gives the words of a line.
    """
    ruling = ruling_of(found.page.drawings)
    words = PageWords(dict(enumerate(found.lines, found.page.start)), measure)
    closed = closed_grids(ruling)
    later = stripes(closed, words)
    grids = chain((grid for grid in closed if grid not in later), open_grids(ruling, words), later)
    tables = [table for cells in grids if (table := fill(found.number, cells, words))]
    tables = [table for table in tables if not found.tabular.isdisjoint(table.lines)]
    return sorted(tables, key=lambda table: min(min(cell) for cell in table.rows[0] if cell))
