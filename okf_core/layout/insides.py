"""The inside of blocks, which no outline waits for: nesting, line breaks, code, marks."""

from collections.abc import Iterable, Sequence

from okf_core.layout.flow.code import code_rows
from okf_core.layout.flow.line_breaks import with_tightness
from okf_core.layout.flow.lists import nested
from okf_core.layout.flow.notes import with_calls
from okf_core.layout.geometry import Geometry
from okf_core.model.block import Block, BlockKind
from okf_core.model.close_reading import InlineKind, InlineMark, LineMarks


def with_insides(geometry: Geometry, blocks: Iterable[Block], marks: LineMarks) -> list[Block]:
    """The blocks of one section, filled in. Markdown has all of this in its own text."""
    if not geometry.typeset:
        return list(nested(geometry, blocks) if geometry.plain else blocks)
    blocks = list(with_calls(geometry, nested(geometry, with_tightness(geometry, blocks))))
    calls = [
        InlineMark(block.call, InlineKind.CALL, block.marker.label)
        for block in blocks
        if block.call and block.marker
    ]
    return [
        block._replace(code=code_rows(geometry, block))
        if block.kind is BlockKind.CODE
        else with_marks(block, marks, calls)
        for block in blocks
    ]


def with_marks(block: Block, marks: LineMarks, calls: Sequence[InlineMark] = ()) -> Block:
    """The block with the marks of its lines. A call takes the place of a script that it is in."""
    header = block.table.header if block.table else ()
    lines = {*block.lines, *(piece.line for cell in header for piece in cell)}
    own = [call for call in calls if call.piece.line in lines]
    own += [
        mark
        for index in lines & marks.keys()
        for mark in marks[index]
        if mark.kind is InlineKind.STRUCK or not any(_overlap(mark, call) for call in calls)
    ]
    return block._replace(marks=tuple(sorted(own))) if own else block


def _overlap(one: InlineMark, other: InlineMark) -> bool:
    first, second = one.piece, other.piece
    return first.line == second.line and first.start < second.end and second.start < first.end
