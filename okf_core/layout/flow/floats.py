"""What floats, so that printed text goes on past it, and where it goes then."""

from collections.abc import Iterable, Iterator, Sequence

from okf_core.layout.flow.open_block import OpenBlock
from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import is_jump
from okf_core.model.block import Block, BlockKind

FOUND_FIRST = (BlockKind.TABLE, BlockKind.FIGURE, BlockKind.NOTE)  # Before any text is grouped.
FLOATING = (*FOUND_FIRST, BlockKind.CAPTION)
_ANNOUNCED = (BlockKind.CODE, BlockKind.LIST, BlockKind.FORMULA)


def is_floating_table(
    geometry: Geometry, above: Block | OpenBlock, table: Sequence[Block | OpenBlock]
) -> bool:
    """Whether a table has a caption or opens a column. Any other stands where the text needs it.

    `table` has its block, and those that may belong to it.
    """
    opens_column = is_jump(geometry.lines[above.lines[-1]], geometry.lines[table[0].lines[0]])
    return opens_column or any(one.kind is BlockKind.CAPTION for one in (above, *table))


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
