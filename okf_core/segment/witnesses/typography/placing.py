"""Cues for whether a title stands like a heading: apart from the text above, and over its own."""

import re

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import APART, BESIDE, TOP
from okf_core.layout.titles.placement import is_far_inset, letter_room
from okf_core.layout.titles.run_in import is_closed, is_declaration, is_in_margin
from okf_core.layout.titles.title import Title
from okf_core.model.extraction import Line
from okf_core.segment.weights import Cues
from okf_core.text.labels.numbers import label_of

_PROTOTYPE = re.compile(r"(?:\w+ ){1,3}\**\w+\(.*\);")

_VISIBLY_MORE = 0.1  # Body sizes of space.
_SPACE_OF_A_FIGURE = 3  # Body sizes. A line under so much may be a caption.
_SPREAD_LETTERS, _SPREAD_CAPITALS = 0.7, 0.85  # Type sizes for each letter.
_PROSE_CHARACTERS, _PROSE_SPACES = 40, 4
_FLUSH, _FAR_LEFT = 0.2, 1  # Body sizes by which the text starts to the left of its title.


def placing(title: Title, geometry: Geometry, starts: set[int]) -> Cues:
    """`starts` are the first lines of all titles."""
    following = geometry.after[title.end - 1]
    above, below = geometry.space[title.start], geometry.space[following] if following >= 0 else TOP
    if not geometry.typeset:
        return _among_blank_lines(title, geometry, above, below)
    if BESIDE in (above, below) or (above == below == TOP and _is_stray(title, geometry)):
        return {"in a row": 1}
    if title.look.run_in:
        last = geometry.lines[title.end - 1]
        opens = above > APART or geometry.is_indented(title.start)
        closed = opens and (is_closed(last) or not last.lead or is_in_margin(last, title.label))
        closed = closed or is_declaration(last, title.label)
        cues: Cues = {"opens a paragraph": opens, "closed run-in" if closed else "open run-in": 1}
        return cues | _above(title, geometry, below, False) if APART < above < TOP else cues
    large = title.look.style.size > sizes.DISPLAY * geometry.size
    cues = _above(title, geometry, below, large) | _own_row(title, geometry, large)
    return cues | (
        _below(title, geometry, starts, large) if following >= 0 else {"nothing below": 1}
    )


def _is_stray(title: Title, geometry: Geometry) -> bool:
    """Whether a title is read last on its page, and is level with a table that was read before.

    It labels something there, such as an arrow, and the next page's text is not its own.
    """
    before, following = geometry.before[title.start], geometry.after[title.end - 1]
    if title.label or before < 0 or not geometry.in_table[before]:
        return False
    is_last = geometry.page(before) == geometry.page(title.start) != geometry.page(following)
    return is_last and geometry.boxes[title.start].top < geometry.boxes[before].bottom


def _among_blank_lines(title: Title, geometry: Geometry, above: float, below: float) -> Cues:
    if not geometry.metrics.spaced:
        return {"blank above": 1}
    return {
        "blank above" if above else "no blank above": 1,
        "blank below" if below or title.look.run_in else "no blank below": 1,
        "more blanks above": above > below,
    }


def _above(title: Title, geometry: Geometry, below: float, large: bool) -> Cues:
    before, above = geometry.before[title.start], geometry.space[title.start]
    previous, usual = geometry.lines[before], geometry.metrics.paragraph_space
    cues: Cues = {}
    if above == TOP:
        cues["top of column"] = 1
    elif above > APART:
        cues["wide space" if above > usual + APART else "some space"] = 1
        if above > below + _VISIBLY_MORE:
            cues["more space above"] = 1
    elif usual and not (previous.style.size > sizes.LARGE * geometry.size or previous.style.bold):
        cues["no space"] = 1
    if before >= 0 and (above < APART or above == TOP) and not large:
        open_ended = previous.text[-1].isalpha() or previous.text[-1] in ",-"
        is_text = previous.style.size > sizes.SMALL * title.look.style.size
        if open_ended and is_text and geometry.is_full(before):
            cues["in a sentence of the page before" if above == TOP else "in a sentence"] = 1
    return cues


def _own_row(title: Title, geometry: Geometry, large: bool) -> Cues:
    line, look = geometry.lines[title.start], title.look
    cues: Cues = {}
    if geometry.in_table[title.start]:
        cues["in a table"] = 1
    if not large and is_far_inset(geometry, title.start):
        cues["inset, numbered" if title.label else "inset"] = 1
    is_spread = letter_room(geometry, title.start) > (
        _SPREAD_CAPITALS if look.caps else _SPREAD_LETTERS
    )
    if line.tab and not title.label:
        cues["cells, large" if large else "cells"] = 1
    elif (
        is_spread
        and not look.style.bold
        and " " in (title.label.rest if title.label else line.text)
    ):
        cues["spread, large" if large else "spread"] = 1
    if look.style in geometry.text_styles and geometry.is_full(title.end - 1):
        cues["fills its line"] = 1
    return cues


def _below(title: Title, geometry: Geometry, starts: set[int], large: bool) -> Cues:
    following, style = geometry.after[title.end - 1], title.look.style
    under, below = geometry.lines[following], geometry.space[following]
    cues: Cues = {}
    if under.style.size < sizes.TINY * geometry.body_at(following).size:
        cues["tiny type below"] = 1
    elif (
        below != TOP and under.style in geometry.text_styles and len(under.text) > _PROSE_CHARACTERS
    ):
        cues = _over_prose(title, geometry, following)
    elif following in starts and not title.label:
        if _opens_a_division(under.text, below):
            cues["division below"] = 1
        elif under.style == style:
            is_lesser = title.look.caps and not under.text.isupper()
            cues["lookalike below, not in capitals" if is_lesser else "lookalike below"] = 1
    if large:
        return cues
    if below == TOP:
        cues["foot of column"] = 1
    elif below < APART and under.text[0].islower() and not _is_code(under):
        cues["sentence goes on"] = 1
    return cues


def _is_code(line: Line) -> bool:
    """Whether a line is code. A manual page sets its prototypes in the type of its text."""
    return line.style.mono or _PROTOTYPE.fullmatch(line.text) is not None


def _opens_a_division(text: str, space: float) -> bool:
    """Whether the line under a title is such as "Article 5", so that the title may name a group."""
    label = label_of(text) if APART < space < TOP else None
    return label is not None and label.numbers[0].named


def _over_prose(title: Title, geometry: Geometry, following: int) -> Cues:
    """How a title stands to the long line of text under it."""
    cues: Cues = {"prose below": 1}
    text, above = geometry.lines[following].text, geometry.space[title.start]
    shift = (geometry.indent(title.start) - geometry.indent(following)) / geometry.size
    is_slight = title.look.style.size < sizes.LARGE * geometry.size
    opens = text.count(" ") > _PROSE_SPACES and text[0].isupper() and title.text[0].isupper()
    if shift < _FLUSH:
        # A line of text is seldom parted from all around it, short, and without a stop.
        is_alone = above > geometry.metrics.paragraph_space + _VISIBLY_MORE and above > APART
        if is_slight and opens and is_alone and title.text[-1].isalpha():
            cues["alone over prose"] = 1
    elif geometry.is_centred(title.end - 1):
        is_spaced = is_slight and APART < above < _SPACE_OF_A_FIGURE
        if is_spaced and opens and not geometry.is_centred(following):
            cues["centred over prose"] = 1
    elif shift > _FAR_LEFT:
        cues["text starts further left"] = 1
    return cues
