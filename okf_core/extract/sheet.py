"""A sheet of cells as people fill it in: titles, then a header, rows, and perhaps more tables."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from okf_core.extract.compose.blocks import Block, Grid, Place, Row, plain
from okf_core.extract.compose.tables import check_cells

_FIGURE = re.compile(r"\W{0,2}\d[\d\s.,:/%)-]*\W?").fullmatch
_LONGEST_PREAMBLE = 30


class SheetRow(NamedTuple):
    cells: dict[int, str]  # By column; never empty, and none of them blank.
    place: Place
    after_gap: bool = False
    bold: bool = False
    spans: tuple[tuple[int, int], ...] = ()  # The first and last column of cells merged sideways.


def sheet_blocks(rows: Sequence[SheetRow]) -> Iterator[Block]:
    # Empty rows mean nothing where they stand between all the others.
    if len(rows) > 3 and all(row.after_gap for row in rows[1:]):
        rows = [row._replace(after_gap=False) for row in rows]
    for region in _regions(rows):
        first = _header_index(region)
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
        if gap and last_wide and index + 1 < len(rows) and _heads(row, last_wide, rows[index + 1]):
            yield rows[start:gap]
            start = gap
        gap, last_wide = None, row
    if rows:
        yield rows[start:]


def _heads(row: SheetRow, above: SheetRow, below: SheetRow) -> bool:
    if row.bold:
        return not below.bold
    return not _has_figures(row) and _has_figures(above) and _has_figures(below)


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
        elif len(row.cells) > 1 and 2 * covered > usual and not _precedes_header(rows, index):
            return index
    return 0


def _precedes_header(rows: Sequence[SheetRow], index: int) -> bool:
    """Whether the first wider row is set off by an empty one and has only names."""
    width = len(rows[index].cells)
    wider = next((row for row in rows[index:_LONGEST_PREAMBLE] if len(row.cells) > width), None)
    return width == 2 and wider is not None and wider.after_gap and not _has_figures(wider)


def _as_text(row: SheetRow) -> Block:
    return plain(" ".join(row.cells.values()), row.place)


def _table(rows: Sequence[SheetRow]) -> Block:
    if len(rows) > 2 and _is_two_storeyed(rows[0], rows[1]):
        rows = [_joined(rows[0], rows[1]), *rows[2:]]
    columns = sorted({column for row in rows for column in row.cells})
    check_cells(len(rows) * len(columns))
    return Block(Grid([Row([row.cells.get(c, "") for c in columns], row.place) for row in rows]))


def _is_two_storeyed(upper: SheetRow, lower: SheetRow) -> bool:
    """Whether each merged cell of a header stands over the names of its columns."""
    return bool(upper.spans) and all(
        first in lower.cells and last in lower.cells for first, last in upper.spans
    )


def _joined(upper: SheetRow, lower: SheetRow) -> SheetRow:
    names = dict(upper.cells)
    for first, last in upper.spans:
        names.update((c, upper.cells[first]) for c in lower.cells if first < c <= last)
    for column, name in lower.cells.items():
        names[column] = name if names.get(column, name) == name else f"{names[column]}: {name}"
    return upper._replace(cells=names)
