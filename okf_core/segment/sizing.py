"""Where a section that is too long is cut: between paragraphs, items or rows."""

import re
from collections.abc import Sequence

from okf_core.model.extraction import Extraction, Flow, Kind, Line
from okf_core.model.plan import Draft
from okf_core.segment.layout import APART, BESIDE, TOP
from okf_core.segment.selecting import layout_of

# Bytes that a printed line gains as Markdown: blank lines, escapes, bars; fences and indents.
_PROSE_MARKS = 3
_CODE_MARKS = 10

_SENTENCE_END = re.compile(r"""[.!?:;。！？：；]["'”’»)\]]*\s*$""")
_ITEM = re.compile(r"(?:[-*+•◦▪–]|\(?\w{1,3}[.)])\s")


def size_cuts(draft: Draft, kept: Sequence[int], body: int, limit: int) -> list[int]:
    """The first line of each later piece. A paragraph above the limit stays whole.

    `kept` are the section's lines that aren't set aside, and `body` is the first past its heading.
    """
    lines = draft.extraction.lines
    is_typeset = draft.extraction.flow is Flow.TYPESET
    sizes = [_size(lines[index], is_typeset) for index in kept]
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
        if has_text and _opens_paragraph(draft, index, kept[place - 1]):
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


def _opens_paragraph(draft: Draft, index: int, previous: int) -> bool:
    """Whether a paragraph, an item or a row starts at a line. `previous` is the kept one above."""
    lines = draft.extraction.lines
    above, line = lines[previous], lines[index]
    if line.kind is Kind.BLANK or above.kind is line.kind is Kind.CODE:
        return False
    if above.kind is line.kind is Kind.TABLE:
        return _opens_row(draft.extraction, index)
    if draft.extraction.flow is not Flow.TYPESET:
        if above.kind is line.kind:
            return bool(_ITEM.match(line.text.lstrip()))
        return line.kind is not Kind.CODE or above.kind is not Kind.ITEM
    layout = layout_of(draft)
    if APART <= layout.space[index] < TOP:
        return True
    if layout.space[index] == BESIDE or not _SENTENCE_END.search(above.text):
        return False
    return bool(_ITEM.match(line.text)) or not layout.is_full(previous)


def _opens_row(extraction: Extraction, index: int) -> bool:
    """A header stays with its first row, and a row of a grid table ends at a border."""
    lines = extraction.lines
    if index < 3 or any(line.kind is not Kind.TABLE for line in lines[index - 3 : index]):
        return False
    if extraction.flow is Flow.MARKDOWN:
        return True
    ruled = [not any(map(str.isalnum, line.text)) for line in lines[index - 3 : index + 4]]
    return not ruled[3] and (ruled[2] or not any(ruled))


def _size(line: Line, is_typeset: bool) -> int:
    marks = 0 if not is_typeset else _CODE_MARKS if line.style.mono else _PROSE_MARKS
    return len(line.text.encode(errors="replace")) + 1 + marks
