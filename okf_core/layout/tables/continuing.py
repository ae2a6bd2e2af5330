"""Tables that go on over pages."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from okf_core.layout import sizes
from okf_core.layout.flow.captions import is_caption
from okf_core.layout.tables.area import Area
from okf_core.layout.tables.columns import Column
from okf_core.layout.tables.grid import CellGrid, without_header
from okf_core.layout.tables.header import GridRow
from okf_core.layout.tables.naming import Naming
from okf_core.layout.tables.wording import has_currency, is_figure, says_continued
from okf_core.model.extraction import Line

_ALIGNED = 6.0  # Points by which a rule may shift, against the first, from page to page.
_SYLLABLE = 3  # Letters. No more are the end of a word that had no room.
_LOW = 0.5  # Of a page's height. A table that ends higher up had room to go on.
_MOST_LINES_ABOVE = 4  # Of a caption that says "continued".
_FEWEST_CUT_CELLS = 4  # With fewer, lines may add up by chance.
_MOST = 0.75


def goes_on(parts: Sequence[CellGrid], grid: CellGrid) -> bool:
    """Whether a page's first table is the rest of the one that the page before ends with."""
    head, last = parts[0], parts[-1]
    before, page = last.area.page, grid.area.page
    if page.number != before.number + 1 or _columns_in(head, grid) is None:
        return False
    above = _lines_above(grid)
    is_said = any(says_continued(line.text) for line in above)
    if above and not (is_said and len(above) <= _MOST_LINES_ABOVE):
        return False
    if not (is_said or (page.goes_on and _repeats_header(head, grid))) and (
        not (_is_low(last) or _is_ruled_alike(head, grid)) or not _has_only_notes_below(last)
    ):
        return False
    if _repeats_header(head, grid) or not grid.header or _ends_a_row(last, grid):
        return True
    if _count_names(grid) == 1 != _count_names(head):  # A subhead, or the rest of a cell.
        return True
    named, own = head.header[-1] if head.header else [], grid.header[-1]
    is_set_alike = bool(named) and _look(named) == _look(own) != _look(last.rows[-1])
    is_set_alike = is_set_alike or len(head.header) == len(grid.header) > 1
    return grid.naming is not Naming.SURE and not is_set_alike


def as_later_part(parts: Sequence[CellGrid], grid: CellGrid) -> CellGrid:
    """A part whose first lines are read as rows, unless they repeat the table's header."""
    is_right = not grid.header or _repeats_header(parts[0], grid) or _ends_a_row(parts[-1], grid)
    return grid if is_right else without_header(grid)


def opens_page(grid: CellGrid) -> bool:
    return not _lines_above(grid)


def reaches_foot(grid: CellGrid) -> bool:
    """Whether a table had no room to go on in its page."""
    return _is_low(grid) and _has_only_notes_below(grid)


def _lines_above(grid: CellGrid) -> list[Line]:
    page = grid.area.page
    return [line for i, line in page.lines.items() if page.boxes[i].bottom < grid.area.top - 1]


def _is_low(grid: CellGrid) -> bool:
    return grid.area.bottom >= _LOW * grid.area.page.page.height


def _has_only_notes_below(grid: CellGrid) -> bool:
    page = grid.area.page
    below = (line for i, line in page.lines.items() if page.boxes[i].top > grid.area.bottom + 1)
    return all(_is_note(line, grid, page.body_size) for line in below)


def joined_rows(parts: Sequence[CellGrid]) -> list[GridRow]:
    """The rows of all parts under the first one's header. A row that a page's end cut is mended."""
    head = parts[0]
    rows = list(head.body)
    for part in parts[1:]:
        places = _columns_in(head, part) or range(len(head.columns))
        own = []
        for row in part.body if _repeats_header(head, part) else part.rows:
            cells: GridRow = [[] for _ in head.columns]
            for place, cell in zip(places, row, strict=True):
                cells[place] = cell
            own.append(cells)
        if rows and own and _is_rest_of_row(own[0], rows, own[1:]):
            rows[-1] = [start + rest for start, rest in zip(rows[-1], own.pop(0), strict=True)]
        if rows:
            _carry_label(rows, own, part.area)
        rows += own
    return rows


def _carry_label(above: Sequence[GridRow], rows: Sequence[GridRow], area: Area) -> None:
    """Give a page's first rows the label that spans them, and is printed on the page before."""
    blank = list(takewhile(lambda row: not row[0], rows))
    label = above[-1][0]
    if not (area.lattice and blank and label and any(above[-1][1:])):
        return
    heights = [cell[0].middle for row in blank for cell in row if cell]
    x = area.lattice.box.left + _ALIGNED
    is_one_cell = len(blank) > 1 and not area.is_ruled(x, min(heights), max(heights))
    has_merged = any(a[0] and b[0] and a[0][0] is b[0][0] for a, b in pairwise(above))
    # Where figures are labels, a blank may mean "none", as for a pin that a package lacks.
    if is_one_cell or (has_merged and not is_figure(label[0].text)):
        for row in blank:
            row[0] = label


def _count_names(grid: CellGrid) -> int:
    return len({cell[0] for row in grid.header for cell in row if cell})


def _is_note(line: Line, table: CellGrid, body_size: float) -> bool:
    is_small = line.style.size < sizes.SMALLER * max(body_size, table.area.size)
    return says_continued(line.text) or (is_small and not is_caption(line.text))


def _texts(row: GridRow) -> list[str]:
    return ["".join(word.text for phrase in cell for word in phrase.words) for cell in row]


def _look(row: GridRow) -> object:
    styles = [cell[0].style for cell in row if cell]
    return styles[:1], styles[-1:]


def _repeats_header(head: CellGrid, grid: CellGrid) -> bool:
    return bool(head.header) and list(map(_texts, head.header)) == list(map(_texts, grid.header))


def _is_ruled_alike(head: CellGrid, grid: CellGrid) -> bool:
    return bool(head.area.lattice and grid.area.lattice) and not _repeats_header(head, grid)


def _columns_in(head: CellGrid, grid: CellGrid) -> list[int] | None:
    """The first part's column for each of a later part's. An empty column is missing there."""
    if _repeats_header(head, grid):
        return list(range(len(head.columns)))
    if bool(head.area.lattice) != bool(grid.area.lattice):
        return None
    frames = head.area.lattice, grid.area.lattice
    shift = frames[1].box.left - frames[0].box.left if frames[0] and frames[1] else 0.0
    places = []
    for column in grid.columns:
        if len(met := _same_columns(column, head, shift)) != 1:
            return None
        places += met
    is_whole = len(places) == len(head.columns) or bool(grid.area.lattice)
    is_whole = is_whole or _filled_columns(head) == set(places)
    return places if is_whole and len(set(places)) == len(places) else None


def _filled_columns(grid: CellGrid) -> set[int]:
    return {place for row in grid.body for place, cell in enumerate(row) if cell}


def _same_columns(column: Column, head: CellGrid, shift: float) -> list[int]:
    """The first part's columns with the wall of a later one, or else with text at its place."""
    walled, over = [], []
    for place, other in enumerate(head.columns):
        are_walled = column.is_walled and other.is_walled
        if are_walled and abs(column.edge - shift - other.edge) < _ALIGNED:
            walled.append(place)
        if column.left - shift < other.right and other.left < column.right - shift:
            over.append(place)
    return walled or over


def _is_rest_of_row(row: GridRow, above: list[GridRow], below: list[GridRow]) -> bool:
    """Whether a page's first row lacks a cell that each row has, and brings no new figure."""
    last = above[-1]
    if len(above) > 1 and _make_up_a_row(last, row, above[-2]):
        return True
    pairs = [(start, rest) for start, rest in zip(last, row, strict=True) if rest]
    if any(not start or is_figure(rest[0].text) for start, rest in pairs):
        return False
    if any(has_currency(start[-1].text) for start, _ in pairs):
        return False
    others = [other for other in (*above[-6:], *below[:3]) if sum(map(bool, other)) > 1]
    keys = [
        place
        for place in range(len(row))
        if all(other[place] for other in others)
        and len({other[place][0] for other in others}) == len(others)
    ]
    if len(pairs) == 1 and row[0]:
        is_prose = len(last[0]) > 1 or len(last[0][0].words) > 1 or len(row[0][0].words) > 1
        is_prose = is_prose or len(row[0][0].text) <= _SYLLABLE
        return is_prose and row[0][0].text[0].islower()
    return any(not row[place] for place in keys) or all(
        rest[0].text[0].islower() and not start[0].text[0].islower() for start, rest in pairs
    )


def _ends_a_row(last: CellGrid, grid: CellGrid) -> bool:
    """Whether what looks like a part's header is the lower half of a row."""
    is_alike = len(last.body) > 1 and len(last.columns) == len(grid.columns)
    return is_alike and _make_up_a_row(last.body[-1], grid.rows[0], last.body[-2])


def _make_up_a_row(start: GridRow, rest: GridRow, whole: GridRow) -> bool:
    """Whether two halves have, in most cells, just as many lines together as a whole row has."""
    counts = [tuple(map(len, cells)) for cells in zip(start, rest, whole, strict=True)]
    cut = [one + other == both for one, other, both in counts if one and other]
    return len(cut) >= _FEWEST_CUT_CELLS and sum(cut) > _MOST * len(cut)
