"""Find where the tables are, from a page's rules and the boxes of its lines.

No word is measured for this, so it is quick enough for an outline. `cells` has the last word.
"""

from collections.abc import Iterator
from itertools import pairwise

from okf_core.layout.geometry import Geometry
from okf_core.layout.metrics import letter_width
from okf_core.layout.tables.rules import LEAST_RULES, Span, grid_boxes, ruling_of, stacks
from okf_core.model.block import Block, BlockKind
from okf_core.model.extraction import THIN, Box

GRID = "rules in both directions"
STACK = "columns between level rules"

_MOST_LINES_A_RULE = 25  # More stand in the frame of a page, or beside the rule between columns.
OVERHANG = 9.0  # Points by which a line may stick out to the right of a table's rules.
MOST_HEADER_LINES = 4

# A line has several cells if its letters take more room than this, as a share of their size.
_SPREAD, _SPREAD_MONO = 0.58, 0.7
_LATER_COLUMN = 0.15  # A line that starts so far into the table's width is in a later column.
_PARTED_SHARE = 0.25  # Of a band's lines.
_FEW_LINES = 2  # A band with no more may be a row that spans the columns.


def find_tables(geometry: Geometry) -> list[Block]:
    """A block for each region that is ruled like a table, in order."""
    found = []
    for page in geometry.extraction.pages:
        if len(page.drawings.rules) + 2 * len(page.drawings.fills) < LEAST_RULES:
            continue
        lines_of_page = range(page.start, page.end)
        free = [i for i in lines_of_page if not (geometry.aside[i] or geometry.in_table[i])]
        if not free:
            continue
        ruling = ruling_of(page.drawings)
        for box in grid_boxes(ruling):
            rules = sum(box.top - THIN < rule.at < box.bottom + THIN for rule in ruling.level)
            if 0 < len(lines := lines_in(box, free, geometry)) <= _MOST_LINES_A_RULE * (rules - 1):
                found.append(Block(BlockKind.TABLE, tuple(lines), GRID))
                free = sorted({*free} - {*lines})
        for span, heights in stacks(ruling.level).items():
            for lines in _stacked(span, heights, free, geometry):
                found.append(Block(BlockKind.TABLE, tuple(sorted(lines)), STACK))
                free = sorted({*free} - {*lines})
    return sorted(found, key=lambda block: block.lines[0])


def lines_in(box: Box, indexes: list[int], geometry: Geometry) -> list[int]:
    """The lines that reach into a box."""
    boxes, top, bottom = geometry.boxes, 2 * box.top, 2 * box.bottom
    return [
        index
        for index in indexes
        if top < (own := boxes[index]).top + own.bottom < bottom
        and own.left < box.right
        and box.left < own.right
    ]


def _stacked(
    span: Span, heights: list[float], free: list[int], geometry: Geometry
) -> Iterator[list[int]]:
    """The lines of each run of bands between rules that has a header and then rows."""
    if len(heights) < LEAST_RULES:
        return
    bands: list[list[int]] = []
    for top, bottom in [*pairwise(heights), (0.0, 0.0)]:
        lines = lines_in(Box(span.start, top, span.end, bottom), free, geometry)
        if lines and _is_band_of_table(lines, span, not bands, geometry):
            bands.append(lines)
        elif lines or not 0 < bottom - top < 2 * THIN:
            if len(bands) >= LEAST_RULES - 1:
                yield [index for band in bands for index in band]
            bands = []


def _is_band_of_table(lines: list[int], span: Span, is_header: bool, geometry: Geometry) -> bool:
    boxes = [geometry.boxes[index] for index in lines]
    if any(box.left < span.start - 2 * THIN or box.right > span.end + OVERHANG for box in boxes):
        return False
    if is_header:
        # The frames of listings stack up like a table's rules.
        is_listing = all(geometry.lines[index].style.mono for index in lines)
        height = max(box.bottom for box in boxes) - min(box.top for box in boxes)
        if is_listing or height > 2 * MOST_HEADER_LINES * geometry.lines[lines[0]].style.size:
            return False
    elif len(lines) <= _FEW_LINES:
        return True
    later = span.start + _LATER_COLUMN * (span.end - span.start)
    parted = sum(
        box.left > later or _is_spread(index, geometry)
        for index, box in zip(lines, boxes, strict=True)
    )
    return parted >= _PARTED_SHARE * len(lines)


def _is_spread(index: int, geometry: Geometry) -> bool:
    line = geometry.lines[index]
    return line.tab > 0 or letter_width(line) > (_SPREAD_MONO if line.style.mono else _SPREAD)
