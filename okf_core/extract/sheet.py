"""A sheet of cells as people fill it in: titles, then a header, rows, and perhaps more tables."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from okf_core.extract.compose.components import Cell, Component, Grid, GridRow, Place, Run
from okf_core.extract.compose.merged_cells import TableCell, TableRow, grid_of
from okf_core.extract.compose.tables import as_paragraph, check_cells

_FIGURE = re.compile(r"\W{0,2}\d[\d\s.,:/%)-]*\W?").fullmatch
_NO_FIGURE = re.compile(r"(?i)\W+|#?n[/.]?a\.?|nan|null|none|nil|tb[acd]|unknown").fullmatch
_LONGEST_PREAMBLE = 30


class Gap(IntEnum):
    """What parts a row from the one above."""

    NONE = 0
    EMPTY_RECORD = 1  # One line of delimiters alone, which may be a row that has no values.
    CLEAR = 2


class SheetRow(NamedTuple):
    cells: dict[int, str]  # By column; never empty, and none of them blank.
    place: Place
    after_gap: Gap = Gap.NONE
    bold: bool = False
    spans: tuple[tuple[int, int], ...] = ()  # The first and last column of cells merged sideways.
    continued: frozenset[int] = frozenset()  # The columns whose cell is merged with the one above.
    marked: Mapping[int, Sequence[Run]] = {}  # The cells that have raised, lowered or struck text.

    def content(self, column: int) -> Cell:
        return self.marked.get(column) or self.cells.get(column, "")


def sheet_blocks(rows: Sequence[SheetRow]) -> Iterator[Component]:
    # Empty rows mean nothing where they stand between all the others.
    if len(rows) > 3 and all(row.after_gap for row in rows[1:]):
        rows = [row._replace(after_gap=Gap.NONE) for row in rows]
    for region in _regions(rows):
        first = _header_index(region)
        while first and _groups_columns(region[first - 1], region[first]):
            first -= 1
        last = len(region)
        # Lone cells below the table, after an empty row, are notes.
        for index in range(len(region) - 1, first, -1):
            if len(region[index].cells) > 1 or len(region[first].cells) == 1:
                break
            last = index if region[index].after_gap else last
        yield from map(_as_text, region[:first])
        yield _table(region[first:last])
        yield from map(_as_text, region[last:])


def _regions(rows: Sequence[SheetRow]) -> Iterator[Sequence[SheetRow]]:
    """An empty row ends a table only if another header follows it, under titles or not."""
    start = 0
    gap = None  # The first empty row since the last row with several cells.
    last_wide = None
    for index, row in enumerate(rows):
        gap = index if gap is None and row.after_gap else gap
        if len(row.cells) < 2:
            continue
        if gap and last_wide and index + 1 < len(rows):
            is_faint = gap == index and row.after_gap is Gap.EMPTY_RECORD
            if _heads(row, last_wide, rows[index + 1], is_faint):
                yield rows[start:gap]
                start = gap
        gap, last_wide = None, row
    if rows:
        yield rows[start:]


def _heads(row: SheetRow, above: SheetRow, below: SheetRow, is_gap_faint: bool) -> bool:
    """Whether a row after a gap is a new header: bold, or names where the others have figures."""
    if row.bold:
        return not below.bold
    if _has_figures(row) or not (_has_figures(above) and _has_figures(below)):
        return False
    over_figures = (row.cells.get(column) for column, cell in below.cells.items() if _FIGURE(cell))
    names = {cell for cell in over_figures if cell and not _NO_FIGURE(cell)}
    # One word among the figures of the same columns is more likely a value, such as "free".
    is_same_table = is_gap_faint and below.cells.keys() == above.cells.keys()
    return len(names) > is_same_table


def _has_figures(row: SheetRow) -> bool:
    return any(map(_FIGURE, row.cells.values()))


def _header_index(rows: Sequence[SheetRow]) -> int:
    """The first row that is about as wide as most. Narrower ones above it are titles."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    usual = max(widths, key=lambda width: widths[width] * width, default=1)
    for index, row in enumerate(rows[:_LONGEST_PREAMBLE]):
        covered = len(row.cells) + sum(last - first for first, last in row.spans)
        if usual == 1:
            if not (index + 1 < len(rows) and rows[index + 1].after_gap):
                return index
        elif _lacks_only_the_corner(rows[index : index + 3], usual) or (
            len(row.cells) > 1 and 2 * covered > usual and not _precedes_header(rows, index)
        ):
            return index
    return 0


def _lacks_only_the_corner(rows: Sequence[SheetRow], usual: int) -> bool:
    """Whether the first row names all columns but those that label the rows, as in `,value`."""
    if len(rows) < 2 or rows[1].after_gap or rows[1].bold or len(rows[1].cells) != usual:
        return False
    named, columns = sorted(rows[0].cells), sorted(rows[1].cells)
    if len(named) == len(columns) or named != columns[-len(named) :]:
        return False
    if _has_figures(rows[1]):
        return True
    return len(columns) == len(named) + 1 and not any(map(_has_figures, rows[2:]))


def _precedes_header(rows: Sequence[SheetRow], index: int) -> bool:
    """Whether a row holds a fact about the sheet, such as `Report:,Fees`, above the real header."""
    row, later = rows[index], rows[index + 1 : _LONGEST_PREAMBLE + 1]
    if _is_labelled(row):
        return any(len(other.cells) > 1 and not _is_labelled(other) for other in later)
    at = next((at for at, other in enumerate(later) if len(other.cells) > len(row.cells)), None)
    if len(row.cells) != 2 or at is None or _has_figures(later[at]):
        return False
    return bool(later[at].after_gap) or (
        not row.spans and any(map(_has_figures, later[at + 1 : at + 2]))
    )


def _is_labelled(row: SheetRow) -> bool:
    """Whether the cells are labels that end in a colon, each followed by its value."""
    ends = [cell.endswith((":", "：")) for cell in row.cells.values()]
    return all(ends[::2]) and not any(ends[1::2])


def _groups_columns(row: SheetRow, header: SheetRow) -> bool:
    """Whether a row has names for groups of the header's columns. A title starts at the first."""
    return bool(row.spans) and not header.after_gap and min(row.cells) > min(header.cells)


def _as_text(row: SheetRow) -> Component:
    return Component(as_paragraph(GridRow(list(map(row.content, row.cells)), row.place)))


def _table(rows: Sequence[SheetRow]) -> Component:
    columns = sorted({column for row in rows for column in row.cells})
    check_cells(len(rows) * len(columns))
    if not any(row.spans for row in rows):
        return Component(Grid([GridRow(list(map(r.content, columns)), r.place) for r in rows]))
    merged: list[TableRow] = []
    above: dict[int, TableCell] = {}
    for row in rows:
        cells = {column: TableCell(row.content(column), row.bold) for column in columns}
        for first, last in row.spans:
            cells |= {column: cells[first] for column in columns if first < column <= last}
        continued = {above[column] for column in row.continued if column in above}
        above = cells | {column: cell for column, cell in above.items() if cell in continued}
        merged.append(TableRow(list(above.values()), row.place))
    grid = grid_of(merged)
    # Fixes on the rows of a sheet are anchored to all their cells, those merged downwards too.
    own = {id(row.place): " ".join(map(row.cells.__getitem__, sorted(row.cells))) for row in rows}
    return Component(
        grid._replace(rows=[r._replace(own_words=own[id(r.place)]) for r in grid.rows])
    )
