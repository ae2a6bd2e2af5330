"""The labels inside a figure: scraps of text among pictures, curves and slanted lines."""

from collections.abc import Sequence
from itertools import groupby

from okf_core.layout.flow.open_block import OpenBlock
from okf_core.layout.geometry import Geometry
from okf_core.model.block import BlockKind
from okf_core.model.extraction import Box, Page, bounds
from okf_core.text.sentences import ends_sentence

REASON = "short text inside a drawing"

_NEAR = 15  # Points. Parts of a drawing this near each other are one, with the labels between.
_BACKGROUND_SHARE = 0.6  # Of the page. A larger picture is behind the text.
_LEAST_SIDE = 40  # Points. A smaller drawing is an icon, a bullet or the box around a heading.
_MOST_PARTS = 2000  # That are looked at; the rest of a chart lies among them.
_FEWEST_LABELS = 3
_LONGEST_LABEL = 40  # Characters in a line.
_LABEL_SHARE = 0.8  # Of a drawing's blocks. With fewer, it is a box around text.


def mark_figures(geometry: Geometry, blocks: Sequence[OpenBlock]) -> None:
    """Change the kind of the paragraphs that are a figure's labels."""
    for number, group in groupby(blocks, lambda block: geometry.page(block.lines[0])):
        page = geometry.extraction.pages[number - 1]
        on_page = list(group) if page.drawings.pictures else []
        for drawing in _drawings(page) if len(on_page) >= _FEWEST_LABELS else ():
            inside = [
                block for block in on_page if _is_near(drawing, geometry.boxes[block.lines[0]], 0)
            ]
            labels = [block for block in inside if _is_label(block, geometry)]
            if len(labels) >= max(_FEWEST_LABELS, _LABEL_SHARE * len(inside)):
                for block in labels:
                    block.kind, block.reason = BlockKind.FIGURE, REASON


def _drawings(page: Page) -> list[Box]:
    """The areas that a page's pictures and curves fill together."""
    areas: list[Box] = []
    largest = _BACKGROUND_SHARE * page.width * page.height
    for box in page.drawings.pictures[:_MOST_PARTS]:
        if box.area < largest:
            near = [area for area in areas if _is_near(area, box, _NEAR)]
            areas = [*(area for area in areas if area not in near), bounds([box, *near])]
    return [area for area in areas if min(area.width, area.height) >= _LEAST_SIDE]


def _is_near(box: Box, other: Box, reach: float) -> bool:
    is_level = box.top - reach < other.bottom and other.top < box.bottom + reach
    return is_level and box.left - reach < other.right and other.left < box.right + reach


def _is_label(block: OpenBlock, geometry: Geometry) -> bool:
    texts = [geometry.lines[index].text for index in block.lines]
    is_short = max(map(len, texts)) <= _LONGEST_LABEL
    return block.kind is BlockKind.PARAGRAPH and is_short and not ends_sentence(texts[-1])
