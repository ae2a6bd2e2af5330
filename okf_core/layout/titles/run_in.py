"""Titles that open a line, with their paragraph right behind them."""

import re

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import APART
from okf_core.model.extraction import Line
from okf_core.text.hyphens import join_title
from okf_core.text.labels.numbers import Label
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.titles import clean_title

_CLOSED = re.compile(r".{0,5}?(?:[.:?][’”\"]* +|—)[A-Z“‘\"(]")
_BEFORE_CHANGE, _AFTER_CHANGE = 4, 6  # Characters around a change of style, where the stop may be.
_QUOTED_TERM = re.compile(r"((?:‘‘|“)(\w{1,5})[\w -]{0,50})\.(’’|”) (?=[A-Z])")
_FIRST_SENTENCE = lazy_pattern(r"(.{3,80}?[^\W\d_]\)?)(?:\.\s+|\s*\.?—)(?=[A-Z(])")
_OPEN_ENDS = (" the", " a", " an", " of", " to", " with", " for", " in", " and", "The")
_IDENTIFIER = re.compile(r"\w+")
_NAME = re.compile(r" *(\w+)(?:\(\))? *")
_MOST_PLAIN_WORDS = 7  # Of a title that only its number and its stop set off.
_TEXT_BESIDE = 40  # Characters. Fewer are a cell, or a page's number.
_PARAGRAPH_CHARACTERS = 80  # More text behind a title is a paragraph, where lines don't wrap.


def run_in_title(geometry: Geometry, index: int, text: str, label: Label | None) -> str | None:
    """The title that opens this line, if a paragraph carries on behind it."""
    line, following = geometry.lines[index], geometry.after[index]
    if line.style.size > sizes.LARGE * geometry.size and not _leads_into_text(geometry, index):
        return clean_title(line.bare[: line.lead]) if is_in_margin(line, label) else None
    if (term := _QUOTED_TERM.match(text)) and following >= 0:
        # A definition goes on to use its term, and a line of dialogue doesn't.
        rest = join_title(text[term.end() :], geometry.lines[following].bare).lower()
        return term[1] + term[3] if term[2].lower() in rest else None
    if line.style in geometry.text_styles:
        match = _FIRST_SENTENCE.match(label.rest) if label and label.numbers[0].level > 1 else None
        is_short = match and match[1].count(" ") < _MOST_PLAIN_WORDS
        return f"{label.text} {match[1]}" if label and match and is_short else None
    if not line.lead:
        return None
    lead, rest = clean_title(line.bare[: line.lead]), line.bare[line.lead :].strip()
    if not rest or (label and len(lead) <= len(label.text) + 1):
        return None
    if lead.rstrip("’”")[-1:] in ".:—" or rest[0] in ".:—–":
        return lead.rstrip(".—– ") + (":" if rest[0] == ":" else "")
    if is_declaration(line, label):
        return lead
    if lead.endswith(_OPEN_ENDS) and rest[-1] != "." and not geometry.is_full(index):
        return None  # The title goes on in other type, as with a name in code.
    if rest[-1] == "." or (not label and len(rest) > len(lead)):
        return lead
    if not geometry.typeset:
        return lead if len(rest) > _PARAGRAPH_CHARACTERS else None
    is_wrapped = (
        following >= 0
        and not (rest[0] == "(" and rest[-1] == ")")  # As in "Open redirect (Low)".
        and geometry.space[following] < APART
        and not (geometry.lines[following].style.bold or _goes_on(line, geometry.lines[following]))
        and geometry.is_full(index)
    )
    return lead if is_wrapped else None


def is_declaration(line: Line, label: Label | None) -> bool:
    """Whether a numbered title is one name, and the prototype of that name stands behind it."""
    name = label and _NAME.fullmatch(line.bare, len(label.text), line.lead)
    return name is not None and name[1] in _IDENTIFIER.findall(line.bare, line.lead)


def _goes_on(line: Line, below: Line) -> bool:
    """Whether the next line is all in a title's type, so that only a sign or a word left it."""
    return below.style == line.style and not below.lead


def is_in_margin(line: Line, label: Label | None) -> bool:
    """Whether a title has a column of its own, level with the first line of its text."""
    is_parted = 0 < line.lead <= line.tab <= line.lead + 1
    is_title = not label or line.lead > len(label.text) + 1
    return is_parted and is_title and len(line.text) - line.tab > _TEXT_BESIDE


def _leads_into_text(geometry: Geometry, index: int) -> bool:
    """Whether a line that opens in large type ends in a sentence which the next one carries on."""
    following = geometry.after[index]
    return (
        geometry.typeset
        and following >= 0
        and is_closed(geometry.lines[index])
        and geometry.lines[following].style in geometry.text_styles
        and geometry.space[following] < APART
        and geometry.is_full(index)
    )


def is_closed(line: Line) -> bool:
    """Whether a stop ends the line's first style, and a sentence begins behind it."""
    start, end = max(line.lead - _BEFORE_CHANGE, 0), line.lead + _AFTER_CHANGE
    return line.lead > 0 and _CLOSED.match(line.bare, start, end) is not None
