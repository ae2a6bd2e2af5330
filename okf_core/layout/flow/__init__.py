"""The running text as blocks: paragraphs, list items, code, captions and notes."""

from collections.abc import Mapping, Sequence

from okf_core.layout.flow.declared import declared_blocks
from okf_core.layout.flow.printed import printed_blocks
from okf_core.layout.geometry import Geometry
from okf_core.model.block import Block


def flow_blocks(
    geometry: Geometry, indexes: Sequence[int], tables: Mapping[int, Block]
) -> list[Block]:
    """Group these lines, in order. `tables` has the block of each line in a table or a figure."""
    if geometry.typeset:
        return printed_blocks(geometry, indexes, tables)
    if geometry.plain:
        from okf_core.layout.flow.plain_text import plain_blocks  # A PDF needn't load it.

        return plain_blocks(geometry, indexes)
    return declared_blocks(geometry.extraction, indexes)
