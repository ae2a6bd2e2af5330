"""The blocks of Markdown lines, whose kinds the format declares."""

import re
from collections.abc import Iterable

from okf_core.model.block import Block, BlockKind
from okf_core.model.extraction import Extraction, Kind
from okf_core.text.signs import closes_fence, opening_fence

REASON = "the markup says so"

_ITEM = re.compile(r"\s*(?:[-+*]|\d{1,9}[.)])\s")
_KINDS = {
    Kind.TEXT: BlockKind.PARAGRAPH,
    Kind.ITEM: BlockKind.LIST,
    Kind.CODE: BlockKind.CODE,
    Kind.TABLE: BlockKind.TABLE,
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
        is_item = part is Kind.ITEM and _ITEM.match(line.text)
        if index == follows and part is last and not is_item:
            groups[-1][1].append(index)
            follows = -1 if fence and closes_fence(line.text, fence) else index + 1
            continue
        is_quoted = part is Kind.ITEM and line.text.lstrip().startswith(">")
        kind = BlockKind.PARAGRAPH if is_quoted else _KINDS[line.kind]
        groups.append((BlockKind.HEADING if index in headings else kind, [index]))
        follows, last = index + 1, part
        fence = opening_fence(line.text) if part is Kind.CODE else ""
    return [Block(kind, tuple(lines), REASON) for kind, lines in groups]
