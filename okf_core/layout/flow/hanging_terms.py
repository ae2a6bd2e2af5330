"""Terms that hang in the margin of their meaning, and share its first line.

    Root    You get false results if you run the tests as
            root.

Only the gap tells the term from the sentence, and joining the lines would lose it.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from okf_core.layout.geometry import FLUSH, Geometry
from okf_core.layout.spacing import is_jump
from okf_core.model.block import Block, BlockKind
from okf_core.model.extraction import Line
from okf_core.model.table import Measure

# Type sizes.
_LEAST_HANG = 1.4
_LEAST_GAP = 0.45  # Beside a term that fills its column.

_WIDER = 1.4  # Times the gap after the meaning's first word.
_LONGEST_TERM = 60  # Characters.
_SEPARATORS = ":：-–—=."  # A term with one of these after it needs nothing more.


def with_hanging_terms(
    geometry: Geometry, blocks: Iterable[Block], measure: Measure
) -> list[Block]:
    """The blocks of a section, with the length of the term that opens each such paragraph."""
    found = list(blocks)
    boxes = geometry.boxes
    if not any(
        len(b.lines) > 1 and boxes[b.lines[1]].left > boxes[b.lines[0]].left + 1 and not b.marker
        for b in found
    ):
        return found  # As in most sections.
    entries = [
        (place, block.lines[0], _hang(geometry, block))
        for place, block in enumerate(found)
        if block.kind is BlockKind.PARAGRAPH and not (block.marker or block.pieces)
    ]
    # A meaning of one line shows no margin, so it borrows those of the others.
    margins = {(round(geometry.boxes[first].left), hang) for _, first, hang in entries if hang}
    for place, first, hang in entries if margins else ():
        left, block = round(geometry.boxes[first].left), found[place]
        if len(block.lines) == 1:
            hangs = sorted(own for start, own in margins if start == left)
        else:
            hangs = [hang] if hang else []
        if term := next(_terms(geometry, first, hangs, measure), 0) if hangs else 0:
            found[place] = block._replace(term=term)
    return found


def _hang(geometry: Geometry, block: Block) -> float:
    """Where a paragraph's further lines start, if they are set in. Else 0."""
    if len(block.lines) == 1:
        return 0
    first, second = block.lines[:2]
    line, left = geometry.lines[first], geometry.boxes[second].left
    is_set_in = left - geometry.boxes[first].left > _LEAST_HANG * line.style.size
    return left if is_set_in and not is_jump(line, geometry.lines[second]) else 0


def _terms(geometry: Geometry, index: int, hangs: list[float], measure: Measure) -> Iterator[int]:
    """The offset of each word that starts at a meaning's margin after a gap, as a tab leaves."""
    size, words = geometry.lines[index].style.size, measure(index)
    gaps = [word.left - before.right for before, word in pairwise(words)]
    for place, (before, word) in enumerate(pairwise(words)):
        if (
            any(abs(word.left - hang) < FLUSH for hang in hangs)
            and gaps[place] > max([_LEAST_GAP * size, *(_WIDER * g for g in gaps[place + 1 :][:1])])
            and before.piece.end < _LONGEST_TERM
            and before.text[-1] not in _SEPARATORS
            and word.text not in _SEPARATORS
            and _is_term(geometry.lines[index], before.piece.end)
        ):
            yield before.piece.end


def _is_term(line: Line, end: int) -> bool:
    """Whether a line's opening is no number, no label, and no icon that passes for a letter."""
    is_icon = end == 1 and line.lead > 0 and not line.style.bold
    return any(map(str.isalpha, line.text[:end])) and not (is_icon or line.text[0] == "(")
