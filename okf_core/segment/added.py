"""The heading of a section that a fix or a rule starts."""

import re
from functools import reduce

from okf_core.fixes.memo import per_draft
from okf_core.fixes.rules import subject
from okf_core.model.extraction import Flow, Kind
from okf_core.model.plan import Draft, Mark
from okf_core.segment.blocks import block_at, join_lines
from okf_core.segment.selecting import layout_of

_LONGEST_TITLE = 120
_SHORT_LINE = 45

_UNDERLINE = re.compile(r"\s*([-=~^*#+_])\1{2,}\s*")
_MARKS = re.compile(r"^(?:[>#*+-]+ )+|\*\*|`|(?<=\])\([^()\s]*\)")


@per_draft
def marks_by_line(draft: Draft) -> dict[int, Mark]:
    """The best that any witness said of each line."""
    return {mark.start: mark for mark in (*draft.named, *draft.turned_down, *draft.cuts)}


def heading_at(draft: Draft, start: int, end: int | None = None) -> tuple[int, str]:
    """The first line after a heading that starts at a line, and its title."""
    mark = marks_by_line(draft).get(start)
    if mark and mark.title and end in (None, mark.body):
        return mark.body, mark.title
    lines = draft.extraction.lines
    if end is None:
        end, title = _guess(draft, start)
    else:
        end = min(end, len(lines))
        texts = (line.bare for line in lines[start:end] if not _UNDERLINE.fullmatch(line.bare))
        title = reduce(join_lines, texts, "")
    title = title.strip() or subject(lines[start])
    if draft.extraction.flow is Flow.MARKDOWN:
        title = _MARKS.sub("", title).strip("|_ ") or title
    return max(start, end), title if end > start + 1 else shorten(title)


def shorten(text: str, most: int = _LONGEST_TITLE) -> str:
    if len(text) <= most:
        return text
    head = text[: most * 5 // 6]
    return f"{(head.rpartition(' ')[0] or head).rstrip('.,;:')}…"


def quoted(text: str) -> str:
    """A document's words in a label or a message."""
    return f"“{shorten(text, 72)}”"


def _guess(draft: Draft, start: int) -> tuple[int, str]:
    """Prose lends its first words to the title, but stays in the body."""
    layout, lines = layout_of(draft), draft.extraction.lines
    line, text = lines[start], subject(lines[start])
    if line.kind is not Kind.TEXT or not text:
        return start, text
    if start + 1 < len(lines) and _UNDERLINE.fullmatch(lines[start + 1].text):
        return (start + 2, text) if lines[start + 1].kind is Kind.TEXT else (start + 1, text)
    block = block_at(layout, start)
    if block.look.run_in:
        return start, block.title.rstrip(":")
    lead, rest = line.bare[: line.lead].strip(), line.bare[line.lead :].lstrip()
    if any(map(str.isalpha, lead)) and ":" in (lead[-1:], rest[:1]):
        return start, lead.rstrip(":")
    is_title = len(block.title) <= _LONGEST_TITLE and not block.title.endswith(tuple(".,;!。"))
    is_wrapped = block.end > start + 1
    if is_wrapped and not layout.typeset and len(text) < _SHORT_LINE and line.style == layout.body:
        return start + (not text.endswith(tuple(".,;!。"))), text  # A term above its definition.
    if block.whole and (is_title or (line.style not in layout.text_styles and not line.lead)):
        return block.end, block.title
    return start, text
