"""How lines stand to each other, and what is worked out once for a draft."""

import re
import weakref
from collections import Counter
from collections.abc import Callable
from functools import wraps
from typing import NamedTuple, TypeVar

from okf_core.model.extraction import Extraction, Flow, Kind, Line, Style
from okf_core.model.plan import Draft

T = TypeVar("T")

_SAMPLE = 4000  # Lines; enough to tell what ordinary text looks like.
_EXTRA_GAP = 0.25  # Of the type size: more white than this between lines parts paragraphs.
_SENTENCE_END = re.compile(r"""[.!?:;。！？：；]["'”’»)\]]*\s*$""")
_ITEM = re.compile(r"(?:[-*+•◦▪–]|\(?\w{1,3}[.)])\s")


def per_draft(make: Callable[[Draft], T]) -> Callable[[Draft], T]:
    """Keep a function's result as long as its draft lives. The result must not hold the draft."""
    results: dict[int, T] = {}  # By identity, since to hash a draft is to read all its lines.

    @wraps(make)
    def kept(draft: Draft) -> T:
        if id(draft) not in results:
            results[id(draft)] = make(draft)
            weakref.finalize(draft, results.pop, id(draft), None)
        return results[id(draft)]

    return kept


class Body(NamedTuple):
    """This document's ordinary text."""

    style: Style
    gap: float  # Points of white between two lines of a paragraph.


@per_draft
def body_of(draft: Draft) -> Body:
    lines = draft.extraction.lines
    sample = range(0, len(lines), len(lines) // _SAMPLE + 1)
    weights: Counter[Style] = Counter()
    for index in sample:
        weights[lines[index].style] += len(lines[index].text)
    style = max(weights, key=weights.__getitem__, default=Style())
    gaps = [
        gap
        for index in sample
        if index and lines[index].style == lines[index - 1].style == style
        if (gap := gap_above(lines[index - 1], lines[index])) is not None
    ]
    # The lower quartile, since many of the gaps are those between paragraphs.
    return Body(style, sorted(gaps)[len(gaps) // 4] if gaps else 0.0)


def gap_above(above: Line, line: Line) -> float | None:
    """The white between two printed lines, or None unless the second stands below the first."""
    upper, lower = above.origin.box, line.origin.box
    if upper and lower and above.origin.page == line.origin.page and lower[1] > upper[1] + 1:
        return lower[1] - upper[3]
    return None


def is_spaced(draft: Draft, index: int) -> bool:
    """Whether a blank line, extra white or the top of a column is above the line."""
    lines = draft.extraction.lines
    if index == 0 or lines[index - 1].kind is Kind.BLANK:
        return True
    if draft.extraction.flow is not Flow.TYPESET:
        return False
    above, line = lines[index - 1], lines[index]
    if on_one_row(above, line):
        return False
    gap = gap_above(above, line)
    return gap is None or gap > body_of(draft).gap + _EXTRA_GAP * line.style.size


def on_one_row(left: Line, right: Line) -> bool:
    first, second = left.origin.box, right.origin.box
    if not first or not second or left.origin.page != right.origin.page:
        return False
    return second[0] >= first[2] - 1 and second[1] < (first[1] + first[3]) / 2 < second[3]


def opens_paragraph(draft: Draft, index: int, previous: int) -> bool:
    """Whether a paragraph, an item or a row starts at a line. `previous` is the kept one above."""
    lines = draft.extraction.lines
    above, line = lines[previous], lines[index]
    if line.kind is Kind.BLANK or above.kind is line.kind is Kind.CODE:
        return False
    if above.kind is line.kind is Kind.TABLE:
        return _opens_row(draft.extraction, index)
    if draft.extraction.flow is not Flow.TYPESET:
        if line.kind is above.kind is not Kind.TEXT or above.kind is Kind.TEXT is line.kind:
            return bool(_ITEM.match(line.text))
        return line.kind is not Kind.ITEM or not line.text.startswith((" ", "\t"))
    if on_one_row(above, line):
        return False
    if previous == index - 1 and gap_above(above, line) is not None and is_spaced(draft, index):
        return True
    if not _SENTENCE_END.search(above.text):
        return False
    return bool(_ITEM.match(line.text)) or _width(above) < _width(line) - 2 * line.style.size


def _opens_row(extraction: Extraction, index: int) -> bool:
    """A header stays with its first row, and a row of a grid table ends at a border."""
    lines = extraction.lines
    if index < 3 or any(line.kind is not Kind.TABLE for line in lines[index - 3 : index]):
        return False
    if extraction.flow is Flow.MARKDOWN:
        return True
    ruled = [not any(map(str.isalnum, line.text)) for line in lines[index - 3 : index + 4]]
    return not ruled[3] and (ruled[2] or not any(ruled))


def _width(line: Line) -> float:
    box = line.origin.box
    return box[2] - box[0] if box else 0.0
