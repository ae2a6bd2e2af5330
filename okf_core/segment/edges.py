"""The lines near the top and the bottom of each page."""

from itertools import groupby
from typing import NamedTuple

from okf_core.model.extraction import Extraction, Kind, Line

_MARGIN = 0.19  # The share of a page's height in which furniture stands.
_ROWS = 3


class Edge(NamedTuple):
    line: int
    page: int
    band: tuple[bool, int]  # Whether it is at the top, and how far from the edge.
    outer: tuple[int, ...]  # The lines between it and the edge.
    apart: bool  # Whether room parts it from the next row inwards.


def typeset_edges(extraction: Extraction) -> list[Edge]:
    edges = []
    for number, page in enumerate(extraction.pages, 1):
        spans = [
            (box[1], box[3], index)
            for index, line in enumerate(extraction.lines[page.start : page.end], page.start)
            if (box := line[1][5]) and box[3] - box[1] < 1.5 * line[3][1] + 1
        ]
        spans.sort()
        height = page.height
        upwards = sorted([(height - low, height - top, i) for top, low, i in spans[-8:]])
        for top, inwards in ((True, spans[:8]), (False, upwards)):
            rows: list[list[tuple[float, float, int]]] = []
            for span in inwards:
                if rows and span[0] < (rows[-1][0][0] + rows[-1][0][1]) / 2:
                    rows[-1].append(span)
                else:
                    rows.append([span])
            outer: tuple[int, ...] = ()
            for place, row in enumerate(rows[:_ROWS]):
                near, far, _ = row[0]
                if near > _MARGIN * page.height:
                    break
                apart = place + 1 == len(rows) or rows[place + 1][0][0] - far > 0.7 * (far - near)
                before = outer
                for y, _, index in row:
                    edges.append(Edge(index, number, (top, round(y)), before, apart))
                    outer += (index,)
    return edges


def plain_edges(lines: tuple[Line, ...]) -> list[Edge]:
    edges = []
    written = (i for i, line in enumerate(lines) if line.kind != Kind.BLANK)
    for number, group in groupby(written, lambda index: lines[index].origin.page or 0):
        page = list(group)
        for top, rows in ((True, page[:3]), (False, page[:-4:-1])):
            for place, index in enumerate(rows[:-1]):
                apart = abs(rows[place + 1] - index) > 1
                edges.append(Edge(index, number, (top, place * 10), tuple(rows[:place]), apart))
    return edges
