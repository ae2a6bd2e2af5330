"""Signatures with a tag at the right margin of their first line, as Texinfo sets them.

    int light (lamp_t lamp, int watts,          [Function]
            int hours)

Read line after line, the tag would stand among the parameters.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import is_jump
from okf_core.model.block import Block, BlockKind
from okf_core.model.table import Piece

_REASON = "a signature with a tag in the margin"
_TAG = re.compile(r" (\[[A-Z][\w. -]+\])$")
_TEXT = (BlockKind.PARAGRAPH, BlockKind.CODE)
# Type sizes.
_AT_MARGIN = 1
_HANG = 3  # Of its further lines. What it does is told less far in.
_WIDEST_GAP = 0.6


def with_signatures(geometry: Geometry, blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks, with a paragraph for each signature, which ends in its tag."""
    signature: list[int] = []
    for block in blocks:
        is_text = block.kind in _TEXT and not block.marker
        if not (is_text and (signature or any(_tag(geometry, i) for i in block.lines))):
            yield from (*_blocks_of(geometry, signature), block)
            signature = []
            continue
        rest: list[int] = []
        for index in block.lines:
            if _tag(geometry, index):
                yield from _blocks_of(geometry, signature)
                yield from _rest_of(geometry, block, rest)
                signature, rest = [index], []
            elif signature and _goes_on(geometry, signature, index):
                signature.append(index)
            else:
                yield from _blocks_of(geometry, signature)
                signature = []
                rest.append(index)
        yield from _rest_of(geometry, block, rest)
    yield from _blocks_of(geometry, signature)


def is_tag(text: str) -> bool:
    """Whether text is the kind of a declaration, as it stands at the right of its line."""
    return _TAG.fullmatch(f" {text}") is not None


def _tag(geometry: Geometry, index: int) -> Piece | None:
    line = geometry.lines[index]
    if not (line.text[-1] == "]" and line.style.mono and line.lead):
        return None
    if (found := _TAG.search(line.text)) and geometry.room(index) < _AT_MARGIN * line.style.size:
        return Piece(index, *found.span(1))
    return None


def _goes_on(geometry: Geometry, signature: Sequence[int], index: int) -> bool:
    first, last, boxes = signature[0], signature[-1], geometry.boxes
    size = geometry.lines[first].style.size
    return (
        not is_jump(geometry.lines[last], geometry.lines[index])
        and boxes[index].top - boxes[last].bottom < _WIDEST_GAP * size
        and boxes[index].left - boxes[first].left > _HANG * size
    )


def _blocks_of(geometry: Geometry, signature: Sequence[int]) -> list[Block]:
    """Its block; none if it has no lines."""
    if not (signature and (tag := _tag(geometry, signature[0]))):
        return []
    further = (Piece(index, 0, len(geometry.lines[index].text)) for index in signature[1:])
    pieces = (Piece(tag.line, 0, tag.start - 1), *further, tag)
    return [Block(BlockKind.PARAGRAPH, tuple(signature), _REASON, pieces=pieces)]


def _rest_of(geometry: Geometry, block: Block, lines: Sequence[int]) -> list[Block]:
    """A block for these of its lines, if there are any. Only a signature may have made it code."""
    is_text = len(lines) < len(block.lines) and not any(geometry.lines[i].style.mono for i in lines)
    kind = BlockKind.PARAGRAPH if is_text else block.kind
    return [block._replace(kind=kind, lines=tuple(lines))] if lines else []
