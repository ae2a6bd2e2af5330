"""Where a section that is too long is cut: between paragraphs, items or rows."""

from collections.abc import Sequence

from okf_core.fixes.layout import opens_paragraph
from okf_core.model.extraction import Flow, Kind
from okf_core.model.plan import Draft


def size_cuts(draft: Draft, kept: Sequence[int], body: int, limit: int) -> list[int]:
    """The first line of each later piece. A paragraph above the limit stays whole.

    `kept` are the section's lines that aren't set aside, and `body` is the first past its heading.
    """
    lines = draft.extraction.lines
    sizes = [_size(lines[index].text) for index in kept]
    if sum(sizes) <= limit:
        return []
    cuts: list[int] = []
    total = 0  # Bytes of the piece so far.
    chance: tuple[int, int] | None = None  # The latest place to cut, and the bytes before it.
    header = 0  # Bytes of the current table's header, which a later piece repeats.
    has_text = False  # A heading alone is no piece.
    for place, index in enumerate(kept):
        line = lines[index]
        if line.kind is not Kind.TABLE:
            header = 0
        if has_text and opens_paragraph(draft, index, kept[place - 1]):
            chance = index, total - header
        if line.kind is Kind.TABLE and not header and draft.extraction.flow is Flow.MARKDOWN:
            header = sum(sizes[place : place + 2])
        total += sizes[place]
        if line.kind is not Kind.BLANK:
            has_text = has_text or index >= body
            if total > limit and chance:
                cuts.append(chance[0])
                total, chance = total - chance[1], None
    return cuts


def _size(text: str) -> int:
    return len(text.encode(errors="replace")) + 1
