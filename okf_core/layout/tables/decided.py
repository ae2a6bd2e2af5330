"""Read some lines as the table that a person says they are."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.given_columns import on_later_page
from okf_core.layout.tables.grid import CellGrid, decided_grid
from okf_core.layout.tables.grids import lattice_of
from okf_core.layout.tables.page import Printed, TablePage
from okf_core.layout.tables.records import as_table
from okf_core.layout.tables.rules import grid_boxes
from okf_core.layout.tables.turned import side_pages
from okf_core.model.close_reading import CloseReading, Places
from okf_core.model.extraction import Box, Extraction, Line, Page, Style
from okf_core.model.table import DoubtKind, Table

# Plain text is read as if it were typed on one page, with these measures in points.
_TYPED = Style(size=10.0, mono=True)
_CHARACTER, _LINE = 6.0, 12.0
_TAB_STOP = 8  # Characters.

# The doubts that given columns settle. A cell that still has several values stays doubtful.
_ABOUT_COLUMNS = (
    DoubtKind.CROSSING,
    DoubtKind.UNNAMED_COLUMN,
    DoubtKind.PARTED_COLUMN,
)


def decided_table(
    extraction: Extraction,
    reading: CloseReading,
    indexes: Sequence[int],
    columns: Sequence[float] | None = None,
    header_rows: int | None = None,
) -> Table | None:
    """One table of exactly these lines, however little speaks for it; None if they have no word.

    `columns` are the places at which it divides: points from the left edge of its first page, or
    in plain text how many characters stand before each. What isn't given is worked out as usual.
    """
    lines = {index: extraction.lines[index] for index in indexes}
    if not extraction.pages:
        return _typed_table(lines, columns, header_rows)
    pages = list(_printed_pages(extraction, reading, lines))
    for side in side_pages(pages[0]) if len(pages) == 1 else ():
        turned = _table([side.printed], columns, header_rows)
        if (table := turned and side.on_upright_page(turned)) and {*table.lines} == lines.keys():
            return table
    return _table(pages, columns, header_rows)


def _printed_pages(
    extraction: Extraction, reading: CloseReading, lines: Mapping[int, Line]
) -> Iterator[Printed]:
    for number, indexes in groupby(sorted(lines), lambda index: lines[index].origin.page or 1):
        own = {index: lines[index] for index in indexes}
        size = max(line.style.size for line in own.values())
        yield Printed(number, extraction.pages[number - 1], own, reading[number - 1].places, size)


def _table(
    pages: Sequence[Printed], columns: Sequence[float] | None, header_rows: int | None
) -> Table | None:
    areas = [area for printed in pages if (area := _area(TablePage(printed)))]
    if not areas:
        return None
    # Each grid writes its columns into the area's phrases, so the one that is kept comes last.
    needs_found = columns is not None and len(areas) > 1
    found = decided_grid(areas[0], None, header_rows) if needs_found else None
    first = decided_grid(areas[0], columns, header_rows)
    later = (_later_part(area, first, found or first, header_rows) for area in areas[1:])
    table = as_table([first, *later])
    settled = {DoubtKind.NO_HEADER} if header_rows is not None else set()
    if columns is not None:
        settled.update(_ABOUT_COLUMNS)
    return table._replace(doubts=tuple(own for own in table.doubts if own.kind not in settled))


def _area(page: TablePage) -> Area | None:
    if not (levels := page.levels(page.lines)):
        return None
    grid = max(grid_boxes(page.drawn), key=lambda box: len(page.lines_in(box)), default=None)
    is_in_grid = grid and 2 * len(page.lines_in(grid)) > len(page.lines)
    return Area(page, levels, lattice_of(grid, page) if grid and is_in_grid else None)


def _later_part(area: Area, first: CellGrid, found: CellGrid, header_rows: int | None) -> CellGrid:
    """The part on a later page, with as many columns as the first. Facing pages shift a grid.

    `found` is the first part without the edges that a person gave it.
    """
    own = decided_grid(area, None, header_rows)
    if first is found and len(own.columns) == len(first.columns):
        return own
    frames = first.area.lattice, area.lattice
    shift = frames[1].box.left - frames[0].box.left if frames[0] and frames[1] else 0.0
    edges = [on_later_page(c.edge, found.columns, own.columns, shift) for c in first.columns[1:]]
    return decided_grid(area, edges, header_rows)


def _typed_table(
    lines: Mapping[int, Line], columns: Sequence[float] | None, header_rows: int | None
) -> Table | None:
    edges = None if columns is None else [_CHARACTER * place for place in columns]
    if not (table := _table([_typed_page(lines)], edges, header_rows)):
        return None
    places = tuple(float(round(x / _CHARACTER)) for x in table.edges[0])
    return table._replace(edges={0: places}, lines=tuple(sorted(lines)))


def _typed_page(lines: Mapping[int, Line]) -> Printed:
    """The lines on page 0, where characters have one width and a line of dashes is a rule."""
    start, end = min(lines), max(lines) + 1
    starts, lefts = [0] * (end - start), list[float]()
    typed, rules = {}, []
    for row, (index, line) in enumerate(sorted(lines.items())):
        starts[index - start], place = len(lefts), 0
        for character in line.text:
            lefts.append(place * _CHARACTER)
            place += _TAB_STOP - place % _TAB_STOP if character == "\t" else 1
        box = Box(0.0, row * _LINE, place * _CHARACTER, (row + 1) * _LINE)
        if line.text.strip(" \t-=+|_"):
            typed[index] = line._replace(origin=line.origin._replace(box=box), style=_TYPED)
        elif line.text.strip():
            rules.append(box._replace(top=box.top + _LINE / 2, bottom=box.top + _LINE / 2))
    page = Page(max(lefts, default=0.0), len(lines) * _LINE, start, end)
    page = page._replace(drawings=page.drawings._replace(rules=tuple(rules)))
    places = Places(starts, lefts, [left + _CHARACTER for left in lefts])
    return Printed(0, page, typed, places, _TYPED.size)
