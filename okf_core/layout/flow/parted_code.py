"""Join the parts of a listing: around signs in another font, and around a float or a page's end."""

import re
from collections.abc import Iterable, Sequence

from okf_core.layout.flow.floats import FLOATING
from okf_core.layout.geometry import Geometry
from okf_core.layout.sizes import is_same_size
from okf_core.layout.spacing import is_jump
from okf_core.model.block import Block, BlockKind
from okf_core.text.vocabulary import FIGURE_WORD, TABLE_WORD

# TeX takes braces and dots from its fonts for formulas.
_SCRAP = re.compile(r"[{}()\[\];,.…⋮⋯<>!/*∗\\ −-]{1,8}|˓→.*")
_FOOT = 0.8  # Of a page's height. A listing that ends higher up was not cut short.
# Type sizes.
_OTHER_MARGIN = 4
_WIDEST_GAP = 1.8  # As a blank line leaves.


def with_code_whole(geometry: Geometry, blocks: Iterable[Block]) -> list[Block]:
    """The blocks, with each such listing whole, and any float after it."""
    whole: list[Block] = []
    last = -1  # The place of the last block that doesn't float.
    for block in blocks:
        if last >= 0 and BlockKind.CODE in (whole[last].kind, block.kind):
            before = whole[last]
            if _is_one_listing(geometry, before, whole[last + 1 :], block):
                code = before if before.kind is BlockKind.CODE else block
                whole[last] = code._replace(lines=before.lines + block.lines)
                continue
        last = last if block.kind in FLOATING else len(whole)
        whole.append(block)
    return whole


def _is_one_listing(
    geometry: Geometry, before: Block, between: Sequence[Block], block: Block
) -> bool:
    """Whether two blocks, of which one or both are code, belong together."""
    last, first = before.lines[-1], block.lines[0]
    above, line = geometry.lines[last], geometry.lines[first]
    are_code = before.kind is block.kind
    if any(other.kind is not BlockKind.NOTE for other in between):
        return are_code and _is_cut_by_float(geometry, before, between, block)
    if not (are_code or _is_scrap(geometry, before) or _is_scrap(geometry, block)):
        return False
    meets_scrap = any(_SCRAP.fullmatch(one.text) for one in (above, line))
    if is_jump(above, line):
        return meets_scrap or (not line.style.mono and above.style == line.style)
    gap = geometry.boxes[first].top - geometry.boxes[last].bottom
    is_alike = is_same_size(above.style.size, line.style.size) and not line.style.mono
    return (meets_scrap or is_alike) and gap < _WIDEST_GAP * max(above.style.size, line.style.size)


def _is_scrap(geometry: Geometry, block: Block) -> bool:
    """Whether a paragraph has only signs, or code that has run on from those."""
    lines = [geometry.lines[index] for index in block.lines]
    return (
        block.kind is BlockKind.PARAGRAPH
        and any(_SCRAP.fullmatch(line.text) for line in lines)
        and all(line.style.mono or _SCRAP.fullmatch(line.text) for line in lines)
    )


def _is_cut_by_float(
    geometry: Geometry, code: Block, floats: Sequence[Block], block: Block
) -> bool:
    """Whether a table or a figure with a caption opens the page on which a listing goes on."""
    lines, boxes, last, first = geometry.lines, geometry.boxes, code.lines[-1], block.lines[0]
    page, size = geometry.page(last), lines[last].style.size
    captions = [one.lines[0] for one in floats if one.kind is BlockKind.CAPTION]
    texts = [lines[index].text for index in captions]
    margins = [min(boxes[index].left for index in one.lines) for one in (code, block)]
    return (
        any(one.kind in (BlockKind.TABLE, BlockKind.FIGURE) for one in floats)
        and any(TABLE_WORD.match(text) or FIGURE_WORD.match(text) for text in texts)
        and all(geometry.page(index) > page for index in captions)
        and boxes[last].bottom > _FOOT * geometry.extraction.pages[page - 1].height
        and lines[first].style.size == size
        and abs(margins[0] - margins[1]) < _OTHER_MARGIN * size
    )
