"""The heading of a section that a fix or a rule starts."""

import re

from okf_core.fixes.layout import body_of, gap_above, is_spaced, on_one_row, per_draft
from okf_core.fixes.rules import subject
from okf_core.model.extraction import Flow, Kind, Line
from okf_core.model.plan import Draft, Mark

LONGEST_TITLE = 120
_MOST_LINES = 3
_WRAP_GAP = 0.6  # Of the type size: the most white between two lines of one heading.

_LABEL_ALONE = re.compile(r"(?:\w+\.? |§ ?)?(?:\d[\d.]*|[A-Z](?:\.\d+)*\.?|[IVXLC]+\.?)")
_OPENS_WITH_NUMBER = re.compile(r"(?:§ ?)?(?:[A-Z]\.)?\d+(?:\.\d+)*[.)]?\s")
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
        end = _end_of_heading(draft, start)
    if end <= start:
        words = _lead(lines[start]) or _words(draft, lines[start])
    else:
        words = " ".join(_words(draft, line) for line in lines[start:end])
    return max(start, min(end, len(lines))), shorten(words.strip() or subject(lines[start]))


def shorten(text: str, most: int = LONGEST_TITLE) -> str:
    if len(text) <= most:
        return text
    head = text[: most // 2 + most // 6]
    return f"{head.rpartition(' ')[0] or head}…"


def quoted(text: str) -> str:
    """A document's words in a label or a message."""
    return f"“{shorten(text, 60)}”"


def _words(draft: Draft, line: Line) -> str:
    if _UNDERLINE.fullmatch(line.text):
        return ""
    if draft.extraction.flow is Flow.MARKDOWN:
        return _MARKS.sub("", subject(line)).strip("| ")
    return subject(line)


def _lead(line: Line) -> str:
    """The words of a heading that runs into its paragraph, if the line has one."""
    lead, rest = line.bare[: line.lead].strip(), line.bare[line.lead :].strip()
    if not any(map(str.isalpha, lead)) or _LABEL_ALONE.fullmatch(lead):
        return ""
    parted = (
        lead.endswith(tuple(".:—：")) or rest.startswith(tuple(".:—–：")) or rest.count(" ") > 4
    )
    return " ".join(lead.rstrip(".:—： ").split()) if parted else ""


def _end_of_heading(draft: Draft, start: int) -> int:
    lines = draft.extraction.lines
    line, end = lines[start], start + 1
    text = subject(line)
    if line.kind is not Kind.TEXT or len(text) > LONGEST_TITLE or _lead(line):
        return start
    if end < len(lines) and _UNDERLINE.fullmatch(lines[end].text):
        return end + 1
    if line.style == body_of(draft).style:
        alone = end == len(lines) or lines[end].kind is not Kind.TEXT or is_spaced(draft, end)
        is_prose = text.endswith(tuple(".,;!。")) or not (alone or len(text) < LONGEST_TITLE // 3)
        return start if is_prose else end
    if draft.extraction.flow is Flow.TYPESET:
        while end < min(len(lines), start + _MOST_LINES) and _continues(draft, end):
            end += 1
    return end


def _continues(draft: Draft, index: int) -> bool:
    """Whether a printed line is more of the heading above it."""
    above, line = draft.extraction.lines[index - 1 : index + 1]
    if line.style == body_of(draft).style or _OPENS_WITH_NUMBER.match(line.text):
        return False
    if _LABEL_ALONE.fullmatch(subject(above)):
        return on_one_row(above, line) or line.style.size >= above.style.size
    gap = gap_above(above, line)
    if gap is None or gap > _WRAP_GAP * line.style.size or line.style != above.style:
        return False
    return len(above.text) >= len(line.text) * 0.7  # A line wraps only when it is full.
