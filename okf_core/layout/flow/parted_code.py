"""Join the parts of a listing that a table or a figure has floated into, at the top of a page."""

from collections.abc import Iterable, Sequence

from okf_core.layout.geometry import Geometry
from okf_core.model.block import Block, BlockKind
from okf_core.text.vocabulary import FIGURE_WORD, TABLE_WORD

_FLOATING = (BlockKind.TABLE, BlockKind.FIGURE, BlockKind.CAPTION, BlockKind.NOTE)
_FOOT = 0.8  # Of a page's height. A listing that ends higher up was not cut short.
_OTHER_MARGIN = 4  # Type sizes.


def with_code_whole(geometry: Geometry, blocks: Iterable[Block]) -> list[Block]:
    """The blocks, with each such listing whole, and the float after it."""
    whole: list[Block] = []
    last = -1  # The place of the last block that doesn't float.
    for block in blocks:
        if last >= 0 and _goes_on(geometry, whole[last], whole[last + 1 :], block):
            whole[last] = whole[last]._replace(lines=whole[last].lines + block.lines)
            continue
        last = last if block.kind in _FLOATING else len(whole)
        whole.append(block)
    return whole


def _goes_on(geometry: Geometry, code: Block, floats: Sequence[Block], block: Block) -> bool:
    if not (floats and code.kind is block.kind is BlockKind.CODE):
        return False
    lines, boxes, last, first = geometry.lines, geometry.boxes, code.lines[-1], block.lines[0]
    page, size = geometry.page(last), lines[last].style.size
    captions = [one.lines[0] for one in floats if one.kind is BlockKind.CAPTION]
    margins = [min(boxes[index].left for index in one.lines) for one in (code, block)]
    return (
        any(one.kind in (BlockKind.TABLE, BlockKind.FIGURE) for one in floats)
        and any(
            TABLE_WORD.match(lines[i].text) or FIGURE_WORD.match(lines[i].text) for i in captions
        )
        and all(geometry.page(index) > page for index in captions)
        and boxes[last].bottom > _FOOT * geometry.extraction.pages[page - 1].height
        and lines[first].style.size == size
        and abs(margins[0] - margins[1]) < _OTHER_MARGIN * size
    )
