"""The inside of blocks, which no outline waits for: nesting, line breaks, code, notes' calls."""

from collections.abc import Iterable

from okf_core.layout.flow.code import code_rows
from okf_core.layout.flow.line_breaks import with_tightness
from okf_core.layout.flow.lists import nested
from okf_core.layout.flow.notes import with_calls
from okf_core.layout.geometry import Geometry
from okf_core.model.block import Block, BlockKind


def with_insides(geometry: Geometry, blocks: Iterable[Block]) -> list[Block]:
    """The blocks of one section, filled in. Markdown has all of this in its own text."""
    if not geometry.typeset:
        return list(nested(geometry, blocks) if geometry.plain else blocks)
    return [
        block._replace(code=code_rows(geometry, block)) if block.kind is BlockKind.CODE else block
        for block in with_calls(geometry, nested(geometry, with_tightness(geometry, blocks)))
    ]
