"""The cells of AsciiDoc's tables."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from okf_core.extract.lightweight.cells import CellLine, TypedCell, TypedTable
from okf_core.model.extraction import Kind, Line

_DELIMITER = re.compile(r"\|={3,}\s*")
# A bar, and before it how far its cell spans or how often it is repeated, its alignment and style.
_OPENING = re.compile(
    r"(?:(?<!\S)(?:(?P<columns>\d{1,2})?(?:\.(?P<rows>\d{1,3}))?\+|(?P<times>\d{1,2})\*)?"
    r"[<^>]?(?:\.[<^>])?[adehlmsv]?)?(?<!\\)\|"
)
_COLUMNS = re.compile(r"""\bcols *= *(?:"([^"]*)"|'([^']*)'|([^,\]]*))""")
_REPEATED = re.compile(r" *(\d{1,2})\*")
_OTHER_NOTATION = re.compile(r"\b(?:format|separator) *=")
# A cell of Markdown can't hold listings, tables and the like.
_BLOCK = re.compile(r"[-.=+/]{4,}|!={3,}|```|//|\w+::\S*\[")


class _Spanning(NamedTuple):
    cell: TypedCell
    columns: int
    rows: int


def asciidoc_tables(lines: Sequence[Line]) -> Iterator[TypedTable]:
    """Those that Markdown can hold."""
    edges = [
        index
        for index, line in enumerate(lines)
        if line.kind is Kind.TABLE and _DELIMITER.fullmatch(line.text)
    ]
    for start, end in zip(edges[::2], edges[1::2], strict=False):
        above = (lines[index].text for index in range(start - 1, -1, -1))
        settings = " ".join(takewhile(lambda text: text.startswith(("[", ".")), above))
        own = [CellLine(index, lines[index].text.strip()) for index in range(start + 1, end)]
        if _OTHER_NOTATION.search(settings) or any(_BLOCK.match(line.text) for line in own):
            continue
        if cells := _cells(own):
            first = cells[0].cell.lines[0].line
            in_first_line = sum(one.columns for one in cells if one.cell.lines[0].line == first)
            rows = _rows(cells, _width(settings) or in_first_line)
            yield TypedTable(range(start + 1, end), rows, _header_rows(rows))


def _header_rows(rows: list[list[TypedCell]]) -> int:
    """AsciiDoc declares one. Beside a name that is divided, a higher name shows how many it has."""
    is_divided = len(set(rows[0])) < len(rows[0])
    return sum(not set(rows[0]).isdisjoint(row) for row in rows) if is_divided else 1


def _width(settings: str) -> int:
    """The number of columns, if the table declares it."""
    found = _COLUMNS.search(settings)
    columns = found[found.lastindex or 0].strip() if found else ""
    if re.fullmatch(r"[0-9]{0,2}", columns):
        return int(columns or 0)
    counts = map(_REPEATED.match, re.split("[,;]", columns))
    return sum(int(count[1]) if count else 1 for count in counts)


def _cells(lines: list[CellLine]) -> list[_Spanning]:
    """None at all if there is text before the first."""
    cells: list[_Spanning] = []
    for line in lines:
        openings = list(_OPENING.finditer(line.text))
        ends = [*(opening.start() for opening in openings), None]
        if (rest := line.text[: ends[0]]) and not cells:
            return []
        if cells:
            cells[-1].cell.lines.append(line._replace(text=rest.replace("\\|", "|")))
        for opening, end in zip(openings, ends[1:], strict=True):
            text = line.text[opening.end() : end].replace("\\|", "|")
            columns, rows, times = (
                max(int(opening[name] or 1), 1) for name in ("columns", "rows", "times")
            )
            copied = [line._replace(text=text)]
            cells += (_Spanning(TypedCell(copied), columns, rows) for _ in range(times))
    return cells


def _rows(cells: list[_Spanning], width: int) -> list[list[TypedCell]]:
    places: dict[int, TypedCell] = {}  # Counted along the rows.
    place = 0
    for one in cells:
        while place in places:
            place += 1
        for row in range(one.rows):
            for column in range(min(one.columns, width - place % width)):
                places[place + row * width + column] = one.cell
    return [
        [places.get(first + column) or TypedCell() for column in range(width)]
        for first in range(0, place + 1, width)
    ]
