"""The heading of a section that a fix or a rule starts."""

from functools import reduce

from okf_core.fixes.memo import per_draft
from okf_core.fixes.rules import subject
from okf_core.layout.titles.reading import title_at
from okf_core.model.extraction import Flow, Kind
from okf_core.model.plan import Draft, Mark
from okf_core.plan.geometry import geometry_of
from okf_core.text.hyphens import join_title
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.titles import LONGEST_TITLE, shorten

_SHORT_LINE = 45  # Characters. A shorter line of plain text wasn't wrapped.

_UNDERLINE = lazy_pattern(r"\s*([-=~^*#+_])\1{2,}\s*")
_MARKS = lazy_pattern(r"^(?:[>#*+-]+ )+|\*\*|`|(?<=\])\([^()\s]*\)")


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
        title = reduce(join_title, texts, "")
    title = title.strip() or subject(lines[start])
    if draft.extraction.flow is Flow.MARKDOWN:
        title = _MARKS.sub("", title).strip("|_ ") or title
    return max(start, end), title if end > start + 1 else shorten(title)


def _guess(draft: Draft, start: int) -> tuple[int, str]:
    """Where a heading ends that no witness saw, and its title. Prose only lends its first words."""
    geometry, lines = geometry_of(draft), draft.extraction.lines
    line, text = lines[start], subject(lines[start])
    if line.kind is not Kind.TEXT or not text:
        return start, text
    if start + 1 < len(lines) and _UNDERLINE.fullmatch(lines[start + 1].text):
        return (start + 2, text) if lines[start + 1].kind is Kind.TEXT else (start + 1, text)
    title = title_at(geometry, start)
    if title.look.run_in:
        return start, title.text.rstrip(":")
    lead, rest = line.bare[: line.lead].strip(), line.bare[line.lead :].lstrip()
    if any(map(str.isalpha, lead)) and ":" in (lead[-1:], rest[:1]):
        return start, lead.rstrip(":")
    is_title = len(title.text) <= LONGEST_TITLE and not title.text.endswith(tuple(".,;!。"))
    is_wrapped = title.end > start + 1
    if (
        is_wrapped
        and not geometry.typeset
        and len(text) < _SHORT_LINE
        and line.style == geometry.body
    ):
        return start + (not text.endswith(tuple(".,;!。"))), text  # A term above its definition.
    if title.whole and (is_title or (line.style not in geometry.text_styles and not line.lead)):
        return title.end, title.text
    return start, text
