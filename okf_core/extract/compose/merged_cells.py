"""A table with merged cells as one without, in which each row can be read alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from okf_core.extract.compose.components import Cell, Grid, GridRow, Place, words
from okf_core.extract.compose.tables import check_cells, is_filled, trimmed
from okf_core.model import limits

_DEEPEST_HEADER = 5  # Rows. Writers also mark all rows as a header, to keep them together.
_LONGEST_NAMES = 80  # Characters in all columns. More, across the whole table, are its title.
_BEFORE_FIGURE = frozenset(("$", "€", "£", "¥"))
_AFTER_FIGURE = frozenset((")", "%", ")%", "%)"))
_FIGURE = re.compile(r"\W{0,3}\d[\d\s.,:/%)-]*\W?").fullmatch
_YEAR = re.compile(r"(?:19|20)\d\d(?:[-–/]\d{2,4})?").fullmatch


@dataclass(eq=False, slots=True)
class TableCell:
    """A cell as the file has it. A merged one is the same object in each place that it covers."""

    content: Cell = ""
    bold: bool = False  # Whether it is, where its content doesn't tell.
    text: str = field(init=False)
    filled: bool = field(init=False)

    def __post_init__(self) -> None:
        self.filled = is_filled(self.content)
        self.text = words(self.content).strip() if self.filled else ""


class TableRow(NamedTuple):
    cells: Sequence[TableCell]
    place: Place
    heads: bool = False  # Whether the file calls it a row of the header.


_Column = list[TableCell]
_EMPTY = TableCell()


def grid_of(rows: Sequence[TableRow]) -> Grid:
    """Repeat each merged cell in the rows that it spans, and in the columns if their names differ.

    Rows and columns that have no cell of their own are left out.
    """
    own = _own_cells(rows)
    rows = [row for row, cells in zip(rows, own, strict=True) if cells]
    own = list(filter(None, own))
    if len(rows) < 2:
        return Grid([GridRow([c.content for c in own[0]], row.place) for row in rows])
    width = max(len(row.cells) for row in rows)
    check_cells(width * len(rows))
    matrix = [[*row.cells, *[_EMPTY] * (width - len(row.cells))] for row in rows]
    depth = _header_depth(matrix, sum(1 for _ in takewhile(lambda row: row.heads, rows)))
    columns = _with_signs_joined(_needed_columns(matrix, depth), depth)
    names = [[cell.text for cell in column[:depth]] for column in columns]
    written = [
        _contents(cells, names, is_header=index < depth)
        for index, cells in enumerate(zip(*columns, strict=True))
    ]
    size = sum(len(cell.text) for column in columns for cell in column)
    limits.check(size, limits.MAX_UNPACKED_BYTES, "characters in its cells")
    return Grid(
        [
            GridRow(contents, row.place, " ".join(cell.text for cell in cells))
            for contents, row, cells in zip(written, rows, own, strict=True)
        ],
        depth,
    )


def _own_cells(rows: Sequence[TableRow]) -> list[list[TableCell]]:
    """For each row, the filled cells that start in it."""
    seen: set[TableCell] = set()
    found = []
    for row in rows:
        found.append(
            [cell for cell in dict.fromkeys(row.cells) if cell.filled and cell not in seen]
        )
        seen.update(found[-1])
    return found


def _header_depth(matrix: list[list[TableCell]], declared: int) -> int:
    """The rows that the file calls the header, and those that divide its cells further."""
    most = min(_DEEPEST_HEADER, len(matrix) - 1)
    depth = declared if 0 < declared <= most else 1
    while depth < most and _goes_on(matrix[depth - 1], matrix[depth]):
        depth += 1
    return depth


def _goes_on(above: list[TableCell], row: list[TableCell]) -> bool:
    """Whether a row is more of the header that stands above it."""
    pairs = list(dict.fromkeys(zip(above, row, strict=True)))
    below = {
        upper: [cell for _, cell in group if cell.filled and cell is not upper]
        for upper, group in groupby(pairs, lambda pair: pair[0])
        if upper.filled
    }
    is_divided = any(len(cells) > 1 for cells in below.values())
    if is_divided and any(upper is cell and cell.filled for upper, cell in pairs):
        return True  # A name that is as high as both rows stands beside the divided one.
    new = [cell for upper, cell in pairs if cell.filled and cell is not upper]
    if all(cell is row[0] for cell in new) or any(map(_is_figure, new)):
        return False
    if all(map(_is_bold, new)):
        return is_divided or (not above[0].filled and all(map(_is_bold, below)))
    # A title across the table divides too, and so does a wide name over a row of data.
    spans_all = above[0] is above[-1]
    stands_out = all(map(_is_bold, below))
    return is_divided and not (spans_all or stands_out or 1 in map(len, below.values()))


def _is_figure(cell: TableCell) -> bool:
    return bool(_FIGURE(cell.text)) and not _YEAR(cell.text)


def _is_bold(cell: TableCell) -> bool:
    if cell.bold or isinstance(cell.content, str):
        return cell.bold
    return all(run.style.bold for run in cell.content if run.text.strip())


def _needed_columns(matrix: list[list[TableCell]], depth: int) -> list[_Column]:
    """The columns in which a cell of the body starts, and one for each name that has none."""
    needed = {
        at
        for row in matrix[depth:]
        for at, cell in enumerate(row)
        if cell.filled and (at == 0 or cell is not row[at - 1])
    }
    for row in reversed(matrix[:depth]):
        for cell, group in groupby(range(len(row)), row.__getitem__):
            covered = list(group)
            if cell.filled and needed.isdisjoint(covered):
                needed.add(covered[0])
    return [[row[at] for row in matrix] for at in sorted(needed)]


def _with_signs_joined(columns: list[_Column], depth: int) -> list[_Column]:
    """Accounts align figures by giving "$" and ")" columns of their own."""
    joined: list[_Column] = []
    for column in columns:
        if joined and _are_one_column(joined[-1], column, depth):
            joined[-1] = list(map(_joined, joined[-1], column))
        else:
            joined.append(column)
    return joined


def _are_one_column(left: _Column, right: _Column, depth: int) -> bool:
    both = [
        (a, b) for a, b in zip(left, right, strict=True) if a.filled and b.filled and a is not b
    ]
    if both:
        return all(a.text in _BEFORE_FIGURE or b.text in _AFTER_FIGURE for a, b in both)
    # Under one name, figures may start in either column, as those with and without a sign do.
    shared = [a is b and a.filled for a, b in zip(left, right, strict=True)]
    return shared[depth - 1] and any(shared[depth:])


def _joined(left: TableCell, right: TableCell) -> TableCell:
    if left is right or not (left.filled and right.filled):
        return left if left.filled else right
    return TableCell([*trimmed(left.content), *trimmed(right.content)])


def _contents(cells: Sequence[TableCell], names: list[list[str]], is_header: bool) -> list[Cell]:
    """What is written in each column of a row."""
    spans_row = len(set(filter(lambda cell: cell.filled, cells))) == 1 and cells[0].filled
    is_name = is_header and 0 < len(cells[0].text) * len(cells) <= _LONGEST_NAMES
    is_said_once = spans_row and not is_name
    contents = [cells[0].content]
    for (left, cell), (left_name, name) in zip(pairwise(cells), pairwise(names), strict=True):
        is_repeated = not is_said_once and (is_header or (name != left_name and any(name)))
        contents.append(cell.content if cell is not left or is_repeated else "")
    return contents
