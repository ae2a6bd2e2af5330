"""Where a section that is too long is cut: between blocks, or between the rows of a table."""

from collections.abc import Sequence
from itertools import accumulate

from okf_core.layout.breaks import breaks, markdown_header, whole_stretches
from okf_core.model.block import Block, BlockKind
from okf_core.model.extraction import Extraction, Flow, Kind, Line
from okf_core.model.plan import Draft, Section
from okf_core.plan.blocks import body_blocks
from okf_core.plan.kinds import DecidedRun

# Bytes that a printed line gains as Markdown: blank lines, escapes, bars; fences and indents.
_PROSE_MARKS = 3
_CODE_MARKS = 10
_HEADER_SHARE = 0.75  # Of the limit. Under a longer header, hardly a row would fit a piece.


def size_cuts(
    draft: Draft, kept: Sequence[int], body: int, limit: int, runs: Sequence[DecidedRun]
) -> list[int]:
    """The first line of each later piece. A paragraph above the limit stays whole.

    `kept` are the section's lines that aren't set aside, and `body` is the first past its heading.
    """
    extraction = draft.extraction
    is_typeset = extraction.flow is Flow.TYPESET
    sizes = {index: _size(extraction.lines[index], is_typeset) for index in kept}
    if sum(sizes.values()) <= limit:
        return []
    blocks = body_blocks(draft, [index for index in kept if index >= body], runs)
    # A heading alone is no piece, so the first block stays with it.
    places = set(sorted(breaks(extraction, blocks))[1:])
    repeated: dict[int, int] = {}  # For a row, the bytes of the header that a new piece repeats.
    for block in blocks if extraction.flow is Flow.MARKDOWN else ():
        if block.kind is BlockKind.TABLE:
            header = sum(sizes[index] for index in markdown_header(extraction, block))
            repeated |= dict.fromkeys(block.lines[1:], header)
    cuts: list[int] = []
    total = 0  # Bytes of the piece so far.
    place, before = None, 0  # The latest place to cut, and the bytes that a cut there takes off.
    for index, size in sizes.items():
        if index in places:
            place, before = index, total - repeated.get(index, 0)
        total += size
        if total > limit and place is not None and extraction.lines[index].kind is not Kind.BLANK:
            cuts.append(place)
            total, place = total - before, None
    return cuts


def middle_cut(
    extraction: Extraction, section: Section, blocks: Sequence[Block], limit: int
) -> int | None:
    """The place nearest the middle of a section at which a cut parts no block or row."""
    body = range(section.body, section.end)
    stretches = whole_stretches(extraction, blocks, _HEADER_SHARE * limit)
    own = sorted(stretch for stretch in stretches if stretch.first in body)
    reached = accumulate((stretch.last for stretch in own), max)
    places = [
        after.first for after, last in zip(own[1:], reached, strict=False) if after.first > last
    ]
    before = [0, *accumulate(len(extraction.lines[index].text) for index in body)]
    return min(places, key=lambda at: abs(2 * before[at - body.start] - before[-1]), default=None)


def _size(line: Line, is_typeset: bool) -> int:
    marks = 0 if not is_typeset else _CODE_MARKS if line.style.mono else _PROSE_MARKS
    return len(line.text.encode(errors="replace")) + 1 + marks
