"""Whether a printed line that begins like a list item is one, or a sentence just wraps there."""

import re

from okf_core.layout.flow.open_block import OpenBlock
from okf_core.layout.flow.paragraphs import ALIGNED
from okf_core.layout.geometry import Geometry
from okf_core.model.block import Marker
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.sentences import (
    ends_clause,
    ends_in_abbreviation,
    ends_in_brackets,
    ends_sentence,
)

_ITEM_IN_LINE = lazy_pattern(r"(?:[;,:]| and| or) \(?(?:\d\d?|[a-z]|[ivx]+)\) ")
_BRACKETED = re.compile(r"\(?\w{1,4}\) ")
_COUNTED_WITH_COMMA = re.compile(r"\d{1,2}、")
_INITIAL = re.compile(r"[A-Z]\. [A-Z]")
_AMOUNT = re.compile(r"\d+[.,]\d+ [a-z%]")

_LINES_OF_SENTENCE = 6


def opens_item(
    geometry: Geometry, paragraph: OpenBlock, index: int, marker: Marker, shift: float
) -> bool:
    """Whether a line that begins like an item is one, though the line before it is full."""
    first, before = paragraph.lines[0], geometry.lines[paragraph.lines[-1]]
    opening = geometry.lines[index].text[0]
    offset = abs(geometry.boxes[index].left - geometry.boxes[first].left) / before.style.size
    is_listed = marker.markdown or opening == geometry.lines[first].text[0] == "["
    is_listed = is_listed or bool(_COUNTED_WITH_COMMA.match(geometry.lines[index].text))
    if paragraph.is_item and offset < ALIGNED and is_listed:
        return True
    if (abs(shift) < ALIGNED or (len(paragraph.lines) == 1 and shift > 0)) and (
        ends_in_abbreviation(before.text) or _AMOUNT.match(geometry.lines[index].text)
    ):
        return False
    # A bracket that opens a line after a full stop may just be the next sentence.
    is_citation = before.text[-1] == "." and opening == "["
    return ends_clause(before.text) and (shift > ALIGNED or not is_citation)


def is_in_sentence(geometry: Geometry, paragraph: OpenBlock, index: int, shift: float) -> bool:
    """Whether what looks like a label is part of a sentence.

    It may be an initial, close a bracket, or be one of several that count inside the sentence.
    """
    above, text = geometry.lines[paragraph.lines[-1]].text, geometry.lines[index].text
    if _INITIAL.match(text):
        is_name = above[-1] == "," or _INITIAL.match(text, len("A. ")) is not None
        return is_name and not ends_sentence(above) and shift > -ALIGNED
    if not _BRACKETED.match(text):
        return False
    if text[0] != "(" and ends_in_brackets(above):
        return True
    near = (*paragraph.lines[-_LINES_OF_SENTENCE:], index)
    return (
        abs(shift) < ALIGNED
        and not paragraph.is_item
        and any(_ITEM_IN_LINE.search(geometry.lines[one].text) for one in near)
    )
