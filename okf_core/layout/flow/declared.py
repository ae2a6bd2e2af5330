"""The blocks of Markdown lines, whose kinds the format declares."""

import re
from collections.abc import Iterable

from okf_core.layout.flow.captions import CAPTION_REASON, is_caption
from okf_core.model.block import Block, BlockKind
from okf_core.model.extraction import Extraction, Kind
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.signs import closes_fence, opening_fence

REASON = "the markup says so"

# What opens the next of several blocks that no blank line parts.
_OPENINGS: dict[object, re.Pattern[str]] = {
    Kind.ITEM: re.compile(r"\s*(?:[-+*]|\d{1,9}[.)])\s"),
    Kind.NOTE: re.compile(r"\[\^"),
}
_MATH_FENCE = lazy_pattern(r"\s*(?:`{3,}|~{3,}) ?math\s*")
_KINDS = {
    Kind.TEXT: BlockKind.PARAGRAPH,
    Kind.ITEM: BlockKind.LIST,
    Kind.CODE: BlockKind.CODE,
    Kind.TABLE: BlockKind.TABLE,
    Kind.FORMULA: BlockKind.FORMULA,
    Kind.NOTE: BlockKind.NOTE,
}


def declared_blocks(extraction: Extraction, indexes: Iterable[int]) -> list[Block]:
    """Group lines of one kind. A blank line, a heading, an item or a closing fence parts them."""
    headings = {
        i: heading for heading in extraction.headings for i in range(heading.start, heading.end)
    }
    groups: list[tuple[BlockKind, list[int]]] = []
    follows, fence = -1, ""  # The line that may join the last group, and that group's open fence.
    last: object = None
    for index in indexes:
        line = extraction.lines[index]
        if line.kind is Kind.BLANK:
            continue
        part = headings.get(index) or line.kind
        opening = _OPENINGS.get(part)
        if index == follows and part is last and not (opening and opening.match(line.text)):
            groups[-1][1].append(index)
            follows = -1 if fence and closes_fence(line.text, fence) else index + 1
            continue
        is_quoted = part is Kind.ITEM and line.text.lstrip().startswith(">")
        kind = BlockKind.PARAGRAPH if is_quoted else _KINDS[line.kind]
        if kind is BlockKind.PARAGRAPH and is_caption(line.bare):
            kind = BlockKind.CAPTION
        elif part is Kind.CODE and _MATH_FENCE.fullmatch(line.text):
            kind = BlockKind.FORMULA
        groups.append((BlockKind.HEADING if index in headings else kind, [index]))
        follows, last = index + 1, part
        fence = opening_fence(line.text) if part is Kind.CODE else ""
    return [
        Block(kind, tuple(lines), CAPTION_REASON if kind is BlockKind.CAPTION else REASON)
        for kind, lines in groups
    ]
