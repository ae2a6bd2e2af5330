"""Lists without bullets, such as a datasheet's features, where some lines are full by chance."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from okf_core.layout.geometry import FLUSH, Geometry
from okf_core.model.block import Block, BlockKind
from okf_core.text.sentences import ends_in_small_word

_TERM = re.compile(r"[\w./-]+(?: [-–—=]|:) ")
_SERIAL = re.compile(r"([A-Z]+-)[\d-]*\d:? [A-Z]")

_REACH = 3  # Blocks before and after a paragraph.
_FEWEST_ITEMS = 2  # Of one line each, among those.
_OPEN_ENDS = ".,;:-–&/。，"


def with_items_apart(geometry: Geometry, blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks, with a paragraph parted whose lines are items like those near it."""
    for place, block in enumerate(blocks):
        if len(block.lines) > 1 and _open_alike(geometry, block):
            yield from (block._replace(lines=(index,)) for index in block.lines)
            continue
        if len(block.lines) > 1 and _are_items(geometry, block):
            first = block.lines[0]
            near = blocks[max(place - _REACH, 0) : place + _REACH + 1]
            items = [b.lines[0] for b in near if len(b.lines) == 1 and _are_items(geometry, b)]
            alike = [index for index in items if _is_in_list(geometry, first, index)]
            is_flat = all(_is_in_list(geometry, a, b) for a, b in pairwise(block.lines))
            if is_flat and len(alike) >= _FEWEST_ITEMS and _has_neighbour(geometry, block, alike):
                yield from (block._replace(lines=(index,)) for index in block.lines)
                continue
        yield block


def _open_alike(geometry: Geometry, block: Block) -> bool:
    """Whether each line of a paragraph opens with a term and a dash, or with a serial number."""
    if block.kind is not BlockKind.PARAGRAPH or block.marker:
        return False
    lines = geometry.lines
    if len(block.lines) > _FEWEST_ITEMS and all(_TERM.match(lines[i].text) for i in block.lines):
        return True
    if not _SERIAL.match(lines[block.lines[0]].text):
        return False
    serials = {found and found[1] for i in block.lines for found in [_SERIAL.match(lines[i].text)]}
    return len(serials) == 1


def _are_items(geometry: Geometry, block: Block) -> bool:
    """Whether each line opens as a sentence does, and none ends one or leaves one open."""
    if block.kind is not BlockKind.PARAGRAPH or block.marker:
        return False
    texts = (geometry.lines[index].text for index in block.lines)
    return all(
        not (text[0].islower() or text[0] == "(" or text[-1] in _OPEN_ENDS or ". " in text)
        and not ends_in_small_word(text)
        and text.count("(") == text.count(")")
        for text in texts
    )


def _is_in_list(geometry: Geometry, first: int, index: int) -> bool:
    is_aligned = abs(geometry.boxes[first].left - geometry.boxes[index].left) < FLUSH
    return is_aligned and geometry.lines[first].style == geometry.lines[index].style


def _has_neighbour(geometry: Geometry, block: Block, items: Sequence[int]) -> bool:
    """Whether an item stands as close to a paragraph as its lines do to each other."""
    boxes, (first, second, *_), last = geometry.boxes, block.lines, block.lines[-1]
    pitch = boxes[second].top - boxes[first].top
    steps = (max(boxes[first].top - boxes[i].top, boxes[i].top - boxes[last].top) for i in items)
    return any(abs(step - pitch) < FLUSH for step in steps)
