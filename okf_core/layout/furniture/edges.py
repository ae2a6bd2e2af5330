"""The lines near the top and the bottom of each page."""

from itertools import groupby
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


_Inset = tuple[float, float, int]  # How far from an edge a line starts and ends, and its index.


def typeset_edges(extraction: Extraction) -> list[Edge]:
    edges = []
    # A page's lines end with the numbers in its margin, which are no part of a head.
    ends = {aside.end: aside.start for aside in extraction.asides}
    for number, page in enumerate(extraction.pages, 1):
        start, end = page.start, ends.get(page.end, page.end)
        height = page.height
        head = _MARGIN * height + _NEXT_ROW
        foot = height - head
        spans = [
            (box.top, box.bottom, index)
            for index, line in enumerate(extraction.lines[start:end], start)
            if (box := line.origin.box)
            and not head < box.top < foot
            and box.bottom - box.top < _UPRIGHT_HEIGHT * line.style.size + 1
        ]
        spans.sort()
        upwards = [(height - low, height - top, at) for top, low, at in spans[-_NEAREST_LINES:]]
        edges += _outer_rows(spans[:_NEAREST_LINES], number, True, _MARGIN * height)
        edges += _outer_rows(sorted(upwards), number, False, _MARGIN * height)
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
    rooms: list[float] = []  # The white outside each row.
    middle = end = -inf  # Of the line that opened the last row.
    for inset in inwards:
        near, far, _ = inset
        if near < middle:
            rows[-1].append(inset)
        else:
            rooms.append(near - end if rows else 0.0)
            rows.append([inset])
            middle, end = (near + far) / 2, far
    rooms += inf, inf
    edges: list[Edge] = []
    outer: tuple[int, ...] = ()
    for place, row in enumerate(rows[:_ROWS]):
        near, far, _ = row[0]
        if near > margin:
            break
        around = rooms[place], rooms[place + 1], rooms[place + 2]
        apart = rooms[place + 1] > _APART * (far - near)
        for distance, _, line in row:
            band = new_record(Band, (is_top, round(distance)))
            edges.append(new_record(Edge, (line, page, band, outer, apart, around)))
        outer += tuple([line for _, _, line in row])
    return edges
