"""Where a float goes that stood inside a paragraph."""

from collections.abc import Iterable, Iterator

from okf_core.layout.geometry import Geometry
from okf_core.model.block import Block, BlockKind

FLOATING = (BlockKind.TABLE, BlockKind.FIGURE, BlockKind.CAPTION, BlockKind.NOTE)
_ANNOUNCED = (BlockKind.CODE, BlockKind.LIST, BlockKind.FORMULA)


def with_floats_deferred(geometry: Geometry, blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks, with such a float after the listing or the list that the paragraph announces."""
    waiting: list[Block] = []
    lead_in = -1  # The line that ends in a colon.
    for block in blocks:
        if block.kind in FLOATING and block.lines[0] < lead_in:
            waiting.append(block)
            continue
        if not (waiting and block.kind in _ANNOUNCED):
            yield from waiting
            waiting = []
            is_lead_in = (
                block.kind not in FLOATING and geometry.lines[block.lines[-1]].text[-1] == ":"
            )
            lead_in = block.lines[-1] if is_lead_in else -1
        yield block
    yield from waiting
