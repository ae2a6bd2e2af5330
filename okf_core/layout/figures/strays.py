"""Labels that no drawing has claimed: scraps of text over a figure's caption.

The search by drawings misses those of a figure that looks like a table, or stands far from them.
"""

import re
from collections.abc import Iterable, Sequence

from okf_core.layout import sizes
from okf_core.layout.figures.finding import REASON
from okf_core.layout.geometry import Geometry
from okf_core.layout.metrics import is_spread
from okf_core.model.block import Block, BlockKind
from okf_core.text.vocabulary import FIGURE_WORD

_ENDS_CLAUSE = re.compile(r":$| .*[^.][.;!?。]$")
_LONGEST_LABEL = 40  # Characters.
_FEWEST_LABELS = 3  # Where no drawing says that this is a figure.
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
    return found


def _may_be_labels(geometry: Geometry, block: Block, caption: int) -> bool:
    is_text = block.kind in (BlockKind.PARAGRAPH, BlockKind.LIST)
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
