"""Paragraphs that a stacked fraction has cut, since PDFium starts a line at its denominator.

Add 1 | 4 cups        the denominator opens the rest of the line
4 | Add 1 cups        or is a line of its own, which is read before or after
"""

from collections.abc import Iterable, Iterator, Sequence

from okf_core.layout.flow.open_block import PROSE
from okf_core.layout.geometry import Geometry
from okf_core.model.block import Block
from okf_core.model.close_reading import InlineKind, LineMarks
from okf_core.model.table import Piece
from okf_core.text.sentences import ends_sentence


def rejoined_at_fractions(
    geometry: Geometry, blocks: Iterable[Block], marks: LineMarks
) -> list[Block]:
    """The blocks, joined where a fraction parted them, with each denominator after its top."""
    whole: list[Block] = []
    for block in blocks:
        last = whole[-1] if whole and whole[-1].kind in PROSE else None
        if last and block.kind in PROSE and _is_cut(geometry, last, block, marks):
            kept = block if _numerator_of(geometry, last.lines[0], marks) else last
            block = kept._replace(lines=whole.pop().lines + block.lines)
        whole.append(block)
    return [_in_order(geometry, block, marks) if block.kind in PROSE else block for block in whole]


def _is_cut(geometry: Geometry, before: Block, block: Block, marks: LineMarks) -> bool:
    last, first = before.lines[-1], block.lines[0]
    if last not in marks and first not in marks:
        return False
    top_of_last, top_of_first = (_numerator_of(geometry, i, marks) for i in (last, first))
    if any(top and top.line in (last, first) for top in (top_of_last, top_of_first)):
        return True
    if top_of_last or top_of_first:  # The lines on both sides of it may be one paragraph.
        above, below = (last - 1, first) if top_of_last else (last, first + 1)
        is_open = not ends_sentence(geometry.lines[above].text) and not block.marker
        return is_open and geometry.is_full(above, below)
    kinds = [mark.kind for mark in (*marks.get(last, ())[-1:], *marks.get(first, ())[:1])]
    return kinds == [InlineKind.NUMERATOR, InlineKind.DENOMINATOR]


def _numerator_of(geometry: Geometry, index: int, marks: LineMarks) -> Piece | None:
    """If a line is a denominator alone, the one numerator next to it that has none after it."""
    own = marks.get(index, ())
    if len(own) != 1 or own[0].kind is not InlineKind.DENOMINATOR:
        return None
    if own[0].piece != Piece(index, 0, len(geometry.lines[index].text)):
        return None
    near = [top for other in (index - 1, index + 1) for top in _lone_tops(other, marks)]
    return near[0] if len(near) == 1 else None


def _lone_tops(index: int, marks: LineMarks) -> Iterator[Piece]:
    own = marks.get(index, ())
    for place, mark in enumerate(own):
        has_bottom = any(m.kind is InlineKind.DENOMINATOR for m in own[place + 1 : place + 2])
        if mark.kind is InlineKind.NUMERATOR and not has_bottom:
            yield mark.piece


def _in_order(geometry: Geometry, block: Block, marks: LineMarks) -> Block:
    """A block with the pieces that it is to be written in, if those are not simply its lines."""
    tops = ((_numerator_of(geometry, i, marks), i) for i in block.lines if i in marks)
    moved = {top.line: (top, index) for top, index in tops if top and top.line in block.lines}
    if not moved:
        return block
    bottoms = {index for _, index in moved.values()}
    pieces: list[Piece] = []
    for index in block.lines:
        if index in moved:
            pieces += _around(geometry, *moved[index])
        elif index not in bottoms:
            pieces.append(Piece(index, 0, len(geometry.lines[index].text)))
    return block._replace(pieces=tuple(pieces))


def _around(geometry: Geometry, top: Piece, bottom: int) -> Sequence[Piece]:
    """The line of a numerator in two pieces, with the line of the denominator between them."""
    text = geometry.lines[top.line].text
    rest = Piece(top.line, len(text) - len(text[top.end :].lstrip()), len(text))
    pieces = top._replace(start=0), Piece(bottom, 0, len(geometry.lines[bottom].text)), rest
    return pieces if rest.start < rest.end else pieces[:2]
