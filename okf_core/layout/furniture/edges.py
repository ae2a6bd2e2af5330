"""The lines near the top and the bottom of each page."""

from itertools import groupby, pairwise
from math import inf
from typing import NamedTuple

from okf_core.model.extraction import Extraction, Kind, Line, new_record

_MARGIN = 0.19  # The share of a page's height in which furniture stands.
_ROWS, _PLAIN_ROWS = 4, 3  # Of a head or a foot, in print and in plain text.
_NEAREST_LINES = 10  # Enough for those rows and the one after them.
_NEXT_ROW = 40  # Points beyond the margin. A row that is farther in is surely apart.
_UPRIGHT_HEIGHT = 1.5  # Type sizes. A taller line is turned on its side.
_APART = 0.7  # Of a row's height.
_PLAIN_ROW = 10  # The distance that stands for a row of plain text.


class Band(NamedTuple):
    """A distance from the top or the bottom of the page."""

    is_top: bool
    distance: int


class Edge(NamedTuple):
    """A line near the edge of its page."""

    line: int
    page: int
    band: Band
    outer: tuple[int, ...]  # The lines between it and the edge.
    apart: bool  # Whether room parts it from the next row inwards.
    # The white outside its row, inside it, and inside the next row. Points, and only in print.
    rooms: tuple[float, float, float] = (0.0, inf, inf)


class _Inset(NamedTuple):
    """How far from an edge a line starts and ends."""

    near: float
    far: float
    line: int


def typeset_edges(extraction: Extraction) -> list[Edge]:
    edges = []
    # A page's lines end with the numbers in its margin, which are no part of a head.
    ends = {aside.end: aside.start for aside in extraction.asides}
    for number, page in enumerate(extraction.pages, 1):
        start, end = page.start, ends.get(page.end, page.end)
        reach = _MARGIN * page.height + _NEXT_ROW
        spans = [
            (box.top, box.bottom, index)
            for index, line in enumerate(extraction.lines[start:end], start)
            if (box := line.origin.box)
            and not reach < box.top < page.height - reach
            and box.bottom - box.top < _UPRIGHT_HEIGHT * line.style.size + 1
        ]
        spans.sort()
        downwards = [new_record(_Inset, span) for span in spans[:_NEAREST_LINES]]
        upwards = sorted(
            new_record(_Inset, (page.height - bottom, page.height - top, index))
            for top, bottom, index in spans[-_NEAREST_LINES:]
        )
        edges += _outer_rows(downwards, number, True, _MARGIN * page.height)
        edges += _outer_rows(upwards, number, False, _MARGIN * page.height)
    return edges


def plain_edges(lines: tuple[Line, ...]) -> list[Edge]:
    edges = []
    written = (i for i, line in enumerate(lines) if line.kind != Kind.BLANK)
    for number, group in groupby(written, lambda index: lines[index].origin.page or 0):
        page = list(group)
        for is_top, rows in ((True, page[:_PLAIN_ROWS]), (False, page[::-1][:_PLAIN_ROWS])):
            for place, index in enumerate(rows[:-1]):
                band, apart = Band(is_top, place * _PLAIN_ROW), abs(rows[place + 1] - index) > 1
                edges.append(Edge(index, number, band, tuple(rows[:place]), apart))
    return edges


def _outer_rows(inwards: list[_Inset], page: int, is_top: bool, margin: float) -> list[Edge]:
    """The lines of the first rows from one edge, as far as they are within the margin."""
    rows: list[list[_Inset]] = []
    for reach in inwards:
        if rows and reach.near < (rows[-1][0].near + rows[-1][0].far) / 2:
            rows[-1].append(reach)
        else:
            rows.append([reach])
    edges: list[Edge] = []
    rooms = [0.0, *(inner[0].near - row[0].far for row, inner in pairwise(rows)), inf, inf]
    outer: tuple[int, ...] = ()
    for place, row in enumerate(rows[:_ROWS]):
        near, far = row[0].near, row[0].far
        if near > margin:
            break
        around = rooms[place], rooms[place + 1], rooms[place + 2]
        apart = rooms[place + 1] > _APART * (far - near)
        for one in row:
            band = new_record(Band, (is_top, round(one.near)))
            edges.append(new_record(Edge, (one.line, page, band, outer, apart, around)))
        outer += tuple([one.line for one in row])
    return edges
