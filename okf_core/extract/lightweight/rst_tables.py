"""The cells of reStructuredText's grid tables and simple tables."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from okf_core.extract.lightweight.cells import CellLine, TypedCell, TypedTable
from okf_core.extract.lightweight.rst import TABLE_BORDER, end_of_table
from okf_core.model.extraction import Kind, Line

_GRID_BORDER = re.compile(r"(?:\+-+)+\+")
_SIDE = re.compile(r"\+(?:-+|=+)(?=\+)")
_STROKE = re.compile("=+|-+")
_SPAN_RULE = re.compile(r"[-= ]*[-=]{2}[-= ]*")
_FILLER = "\0"  # The second column of a wide character.


def rst_tables(lines: Sequence[Line]) -> Iterator[TypedTable]:
    """Those whose text all fits their borders."""
    rows = [line.text.expandtabs().rstrip() for line in lines]
    end = 0
    for start, line in enumerate(lines):
        if start < end or line.kind is not Kind.TABLE:
            continue
        if _GRID_BORDER.fullmatch(rows[start].lstrip()):
            later = (at for at in range(start, len(rows)) if lines[at].kind is not Kind.TABLE)
            read, end = _grid_table, next(later, len(rows))
        elif TABLE_BORDER.fullmatch(rows[start].lstrip()):
            read, end = _simple_table, end_of_table(rows, start) or start + 1
        else:
            continue
        table = read({index: _in_columns(rows[index]) for index in range(start, end)})
        cells = {cell for row in table.rows for cell in row}
        held = "".join(part.text for cell in cells for part in cell.lines)
        if cells and _letters(held) == _letters("".join(rows[start:end])):
            yield table


def _letters(text: str) -> Counter[str]:
    return Counter(filter(str.isalnum, text))


def _in_columns(row: str) -> str:
    if row.isascii():
        return row
    return "".join(c + _FILLER * (unicodedata.east_asian_width(c) in "WF") for c in row)


def _part(rows: dict[int, str], index: int, left: int, right: int | None) -> CellLine:
    return CellLine(index, rows[index][left:right].replace(_FILLER, ""))


def _grid_table(rows: dict[int, str]) -> TypedTable:
    lines = range(min(rows), max(rows) + 1)
    sides = {index: list(_SIDE.finditer(row)) for index, row in rows.items()}
    tops = [index for index in lines if sides[index]]
    lefts = sorted({edge for found in sides.values() for side in found for edge in side.span()})
    if len(set(map(len, rows.values()))) > 1:
        return TypedTable(lines, [])
    matrix: list[list[TypedCell]] = []
    boxes: dict[TypedCell, tuple[range, range]] = {}  # The lines and columns inside each cell.
    for top, bottom in pairwise(tops):
        cells: list[TypedCell] = []
        for left, right in pairwise(lefts):
            if cells and not all(rows[at][left] in "|+" for at in range(top + 1, bottom)):
                cell = cells[-1]
            elif matrix and not _STROKE.fullmatch(rows[top][left + 1 : right]):
                cell = matrix[-1][len(cells)]
            else:
                cell = TypedCell()
                boxes[cell] = range(top + 1, bottom), range(left + 1, right)
            down, across = boxes[cell]
            boxes[cell] = range(down.start, bottom), range(across.start, right)
            cells.append(cell)
        matrix.append(cells)
    for cell, (down, across) in boxes.items():
        cell.lines += (_part(rows, index, across.start, across.stop) for index in down)
    heads = (count for count, top in enumerate(tops) if "=" in sides[top][0][0])
    return TypedTable(lines, matrix, next(heads, 1))


def _simple_table(rows: dict[int, str]) -> TypedTable:
    first, last = min(rows), max(rows)
    lefts = [stroke.start() for stroke in _STROKE.finditer(rows[first])]
    matrix: list[list[TypedCell]] = []
    header_rows = 1
    own: list[int] = []  # The lines of the row that is being read.
    for index in range(first + 1, last + 1):
        is_rule = _SPAN_RULE.fullmatch(rows[index])
        if own and (is_rule or rows[index][: lefts[1]].strip()):
            # A rule under a row shows which columns its cells span.
            strokes = {stroke.start() for stroke in _STROKE.finditer(rows[index])}
            starts = [x for x in lefts if x in strokes or x == lefts[0] or not is_rule]
            if any(rows[at][x - 1 : x].strip() for at in own for x in starts[1:]):
                return TypedTable(range(first, last + 1), [])  # A word would be cut in two.
            cells = {
                left: TypedCell([_part(rows, at, left, right) for at in own])
                for left, right in zip(starts, [*starts[1:], None], strict=True)
            }
            matrix.append([cells[max(x for x in starts if x <= left)] for left in lefts])
            own = []
        if is_rule and "=" in rows[index] and index < last:
            header_rows = len(matrix)
        elif not is_rule and (own or rows[index]):
            own.append(index)
    return TypedTable(range(first, last + 1), matrix, header_rows)
