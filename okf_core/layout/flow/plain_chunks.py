"""Hard-wrapped text in chunks: the runs of lines between blank ones."""

import re
from collections.abc import Sequence
from itertools import pairwise

from okf_core.layout.geometry import WIDEST_WRAP, Geometry
from okf_core.model.extraction import Kind, Line
from okf_core.text.sentences import ends_clause, ends_sentence
from okf_core.text.signs import is_underline

DELIMITER = re.compile(r"-{4,}|\.{4,}|`{3,}|~{3,}")

_VERBATIM = (Kind.CODE, Kind.FORMULA)
_LONGEST_LISTING = 200  # Lines between two delimiters.
_WRAPPED_SHARE = 0.6  # Of the usual width, for a line whose sentence plainly goes on.


def shown(line: Line) -> str:
    return line.bare.expandtabs().rstrip()


def indent_of(line: Line) -> int:
    text = shown(line)
    return len(text) - len(text.lstrip())


def is_wrapped(geometry: Geometry, last: int, index: int) -> bool:
    """Whether a line of plain text carries on the paragraph of the line `last`."""
    before, line, width = geometry.lines[last], geometry.lines[index], geometry.metrics.width
    if width > WIDEST_WRAP or is_underline(before.bare) or is_underline(line.bare):
        return False
    text = shown(before)
    if (
        line.bare.lstrip()[0].islower()
        and not ends_sentence(text)
        and len(text) > _WRAPPED_SHARE * width
    ):
        return True
    return geometry.is_full(last, index) and len(text.split()) > 1


def chunks(geometry: Geometry, indexes: Sequence[int]) -> list[list[int]]:
    """Group lines into chunks.

    A chunk goes on across a page break, and a listing between delimiters is one.
    """
    lines = geometry.lines
    found: list[list[int]] = []
    blank = page_break = False
    listing_ends = 0
    for place, (previous, index) in enumerate(pairwise([-1, *indexes])):
        line = lines[index]
        if place < listing_ends:
            found[-1].append(index)
            blank = True
            continue
        page_break = page_break or index != previous + 1 or "\f" in line.text
        if not line.bare.strip():
            blank = True
            continue
        before = lines[found[-1][-1]] if found else None
        if before is None:
            goes_on = False
        elif before.kind in _VERBATIM or line.kind in _VERBATIM:
            goes_on = before.kind is line.kind and index == previous + 1 and not blank
        elif page_break:
            goes_on = not ends_clause(shown(before)) and is_wrapped(geometry, found[-1][-1], index)
        else:
            goes_on = not blank and before.kind is line.kind
        is_introduced = not goes_on or (before is not None and shown(before).endswith(":"))
        if is_introduced and line.kind is not Kind.CODE and DELIMITER.match(line.bare):
            ahead = indexes[place : place + _LONGEST_LISTING]
            listing_ends = place + _listing_length([lines[i].bare.rstrip() for i in ahead])
        if goes_on and place >= listing_ends:
            found[-1].append(index)
        else:
            found.append([index])
        blank = page_break = False
    return found


def _listing_length(texts: list[str]) -> int:
    """The length of a listing that stands between two equal delimiters, or 0."""
    mark = DELIMITER.match(texts[0])
    if not mark or mark[0] not in texts[2:] or (mark[0][0] in "-." and mark[0] != texts[0]):
        return 0
    end = texts.index(mark[0], 2)
    return end + 1 if texts[1] and texts[end - 1] else 0
