"""Labels that no drawing has claimed: scraps of text over a caption, or among curves.

The search by drawings misses those of a figure that looks like a table, or stands far from them.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby

from okf_core.layout import sizes
from okf_core.layout.figures.finding import REASON
from okf_core.layout.figures.shapes import around, holds, widened
from okf_core.layout.geometry import Geometry
from okf_core.layout.metrics import is_spread
from okf_core.model.block import Block, BlockKind
from okf_core.text.vocabulary import FIGURE_WORD

_ENDS_CLAUSE = re.compile(r":$| .*[^.][.;!?。]$")
_COUNTED = re.compile(r"\d+: ")
_LONGEST_LABEL = 40  # Characters.
_FEWEST_LABELS = 3  # Where no drawing says that this is a figure.
_TEXT = (BlockKind.PARAGRAPH, BlockKind.LIST)
_FEWEST_PLACES = 4  # Across the page, at which labels start. The items of a list share a few.
_FEWEST_CURVES, _MOST_CURVES = 2, 2000  # Or arrowheads. More would take long to search.
_AT_SHAPE = 2  # Body sizes.
_OFF_MARGIN = 3  # Body sizes. A list or a quotation is set in less far.


def with_stray_labels(geometry: Geometry, blocks: Iterable[Block]) -> list[Block]:
    """The blocks of a section, with one for all the labels that stand over a figure's caption."""
    found: list[Block] = []
    for block in blocks:
        if block.kind is BlockKind.CAPTION and FIGURE_WORD.match(
            geometry.lines[block.lines[0]].text
        ):
            start = len(found)
            while start and _may_be_labels(geometry, found[start - 1], block.lines[0]):
                start -= 1
            if labels := _as_labels(geometry, found[start:]):
                found[start:] = [labels]
        found.append(block)
    if len(found) < _FEWEST_LABELS or not _has_curves(geometry, found):
        return found
    return list(_with_scattered_labels(geometry, found))


def _has_curves(geometry: Geometry, blocks: Sequence[Block]) -> bool:
    first, last = geometry.page(blocks[0].lines[0]), geometry.page(blocks[-1].lines[-1])
    pages = geometry.extraction.pages[first - 1 : last]
    return any(len(page.drawings.pictures) >= _FEWEST_CURVES for page in pages)


def _with_scattered_labels(geometry: Geometry, blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks, with one for scraps that stand here and there in a diagram without a caption."""
    for page, group in groupby(blocks, lambda block: _page_of_scraps(geometry, block)):
        run = list(group)
        lines = tuple(index for block in run for index in block.lines) if page else ()
        figures = sum(block.kind is BlockKind.FIGURE for block in run) if page else 0
        if page and figures <= 1 and len(run) >= _FEWEST_LABELS and _is_diagram(geometry, lines):
            yield Block(BlockKind.FIGURE, lines, REASON)
        else:
            yield from run


def _page_of_scraps(geometry: Geometry, block: Block) -> int:
    """The page of a block whose lines may all be labels, as each is short and at a shape. Or 0."""
    first = geometry.lines[block.lines[0]]
    if block.kind is BlockKind.FIGURE:
        return first.origin.page or 0
    if len(first.text) > _LONGEST_LABEL or block.kind not in _TEXT or block.marker:
        return 0
    if first.style.bold or _COUNTED.match(first.text):  # A chart's title, or a listing's line.
        return 0
    page = first.origin.page or 0
    drawings = geometry.extraction.pages[page - 1].drawings
    if not _FEWEST_CURVES <= len(drawings.pictures) <= _MOST_CURVES:
        return 0
    for index in block.lines:
        text = geometry.lines[index].text
        if len(text) > _LONGEST_LABEL or _ENDS_CLAUSE.search(text) or geometry.page(index) != page:
            return 0
    left, top, right, bottom = widened(geometry.boxes[block.lines[0]], _AT_SHAPE * geometry.size)
    for x0, y0, x1, y1 in chain(drawings.pictures, drawings.rules):  # There may be thousands.
        if y0 < bottom and top < y1 and x0 < right and left < x1:
            return page
    return 0


def _is_diagram(geometry: Geometry, lines: Sequence[int]) -> bool:
    boxes = [geometry.boxes[index] for index in lines]
    if len({round(box.left / geometry.size) for box in boxes}) < _FEWEST_PLACES:
        return False
    area = widened(around(boxes), _AT_SHAPE * geometry.size)
    pictures = geometry.extraction.pages[geometry.page(lines[0]) - 1].drawings.pictures
    return sum(holds(area, picture) for picture in pictures) >= _FEWEST_CURVES


def _may_be_labels(geometry: Geometry, block: Block, caption: int) -> bool:
    is_text = block.kind in _TEXT
    if not (is_text or block.kind is BlockKind.FIGURE) or (block.marker and block.marker.markdown):
        return False
    page, top = geometry.page(caption), geometry.boxes[caption].top
    return all(
        geometry.page(index) == page
        and geometry.boxes[index].top < top
        and (not is_text or _is_scrap(geometry, index))
        for index in block.lines
    )


def _is_scrap(geometry: Geometry, index: int) -> bool:
    line = geometry.lines[index]
    if len(line.text) > _LONGEST_LABEL or _ENDS_CLAUSE.search(line.text):
        return False
    is_inside = (
        geometry.boxes[index].left - geometry.margins(index)[0] > _OFF_MARGIN * geometry.size
    )
    return is_inside or is_spread(line) or line.style.size < sizes.SMALL * geometry.size


def _as_labels(geometry: Geometry, run: Sequence[Block]) -> Block | None:
    lines = tuple(index for block in run for index in block.lines)
    strays = sum(len(block.lines) for block in run if block.kind is not BlockKind.FIGURE)
    is_figure = strays >= _FEWEST_LABELS or 0 < strays < len(lines)
    return Block(BlockKind.FIGURE, lines, REASON) if is_figure else None
