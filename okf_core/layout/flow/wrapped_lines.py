"""Whether the line right below a printed paragraph carries it on."""

import re

from okf_core.layout.flow.captions import is_caption
from okf_core.layout.flow.entries import ends_in_tag, is_outdented_term
from okf_core.layout.flow.item_openings import is_in_sentence, opens_item
from okf_core.layout.flow.lists import line_marker
from okf_core.layout.flow.narrow_prose import wraps_in_narrow_prose
from okf_core.layout.flow.open_block import OpenBlock
from okf_core.layout.flow.paragraphs import (
    ALIGNED,
    DEEPEST_FIRST_INDENT,
    FEW_SPACES,
    RAGGED,
    STEADY_INDENT,
    Paragraphs,
    may_be_in_sentence,
)
from okf_core.layout.geometry import FLUSH, Geometry
from okf_core.layout.metrics import is_spread, letter_width
from okf_core.layout.spacing import APART, is_level
from okf_core.model.extraction import Line
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.scripts import FIRST_IDEOGRAPH, IDEOGRAPH
from okf_core.text.sentences import (
    ends_clause,
    ends_in_abbreviation,
    ends_in_small_word,
    ends_sentence,
)

_OPENS_WITH_WORD = re.compile(r"(?!o )[^\W\d_]++(?![.)])")
_FIELD = re.compile(r"[A-Z]\w+(?: \w+){0,2}: ")
_DEFINITION = lazy_pattern(r"\w*\d\w*: |\w+ ?= ")  # It opens with a name, not with a word.

# Distances, in type sizes.
_HANGING_CODE = 3  # By which code may be set in under an item's first line.
_SLACK = 3  # Room that may be left although the next word fits, as before a non-breaking space.
_PROSE_WIDTH = 8

_TITLE_SIZE = 1.3  # Times that of the body. Larger centred lines are one wrapped title.
_MIXED_PITCH = 0.9  # Of the usual width of a letter of code.
_NEARLY_FULL = 0.8  # Of the width of prose.
_LIKE_NEXT = 0.65  # Of the next line's width.


def is_plainly_wrapped(geometry: Geometry, last: int, index: int) -> bool:
    """A common case, made quick: a word opens the line right below, in the same type."""
    before, line = geometry.lines[last], geometry.lines[index]
    upper, lower, style = geometry.boxes[last], geometry.boxes[index], line.style
    if upper.left != lower.left or style != before.style or style.mono:
        return False
    if not 0 < lower.bottom - upper.bottom < geometry.pitch(style.size) + APART * style.size:
        return False
    if not _OPENS_WITH_WORD.match(line.text):
        return False
    width, text = upper.right - upper.left, before.text
    is_prose = width > _PROSE_WIDTH * style.size and width > _LIKE_NEXT * (lower.right - lower.left)
    if is_prose and line.text[0].islower() and text[-1].isalpha() and text.count(" ") > FEW_SPACES:
        return True
    return text[-1] not in ".。" and geometry.is_full(last, index) and not _are_rows(before, line)


def is_wrapped(paragraphs: Paragraphs, paragraph: OpenBlock, index: int) -> bool:
    """Whether the line right below a paragraph belongs to it."""
    geometry = paragraphs.geometry
    last = paragraph.lines[-1]
    before, line = geometry.lines[last], geometry.lines[index]
    shift = (geometry.boxes[index].left - geometry.boxes[last].left) / before.style.size
    first = len(paragraph.lines) == 1 or is_level(geometry.lines[paragraph.lines[-2]], before)
    full, is_item = paragraphs.fills(paragraph, index), paragraph.is_item
    if (marker := line_marker(line)) and not is_in_sentence(geometry, paragraph, index, shift):
        outdented = shift < -ALIGNED and (is_item or not first)
        if (
            marker.certain
            or outdented
            or not full
            or opens_item(geometry, paragraph, index, marker, shift)
        ):
            return False
    if abs(shift) < ALIGNED and _are_rows(before, line):
        return False
    if shift < -1 and is_outdented_term(geometry, paragraph, index):
        return False
    if _opens_caption(geometry, last, index) or _are_centred_rows(geometry, last, index):
        return False
    if paragraphs.is_fixed(index) and not (full and _has_words_between(geometry, index)):
        is_introduced = before.text[-1] == ":" and not before.lead
        if is_introduced or not full or shift >= (_HANGING_CODE if is_item and first else 1):
            return False
    # The words decide where they can, since a margin is only estimated.
    # "ASN.1" ends as a sentence does that calls a note.
    if ends_sentence(before.text) and not (before.text[-1].isdecimal() and line.text[0].islower()):
        if _opens_after_stop(paragraphs, paragraph, index):
            return False
    elif _reads_on(geometry, last, index, shift, first, full):
        return True
    if not full and wraps_in_narrow_prose(geometry, last, index):
        return True
    if not full or (first and before.style.bold and not before.lead and not line.style.bold):
        return False
    # A change of indentation starts a paragraph, unless it follows the first line of one.
    if first:
        is_labelled = paragraph.marker is not None or before.lead > 0
        if shift < -RAGGED and before.style != line.style:
            return False  # A title that is flush right.
        return (
            shift < 1
            or is_labelled
            or not ends_sentence(before.text)
            or _hangs(paragraphs, last, index)
            or _keeps_indent(paragraphs, index)
        )
    return abs(shift) < STEADY_INDENT or (shift > 0 and not ends_clause(before.text))


def _hangs(paragraphs: Paragraphs, first: int, index: int) -> bool:
    """Whether a second line is set in as the end of the entry above is, among references."""
    geometry = paragraphs.geometry
    above = geometry.before[first]
    return (
        above >= 0
        and geometry.lines[first].text[-1] == "."
        and abs(geometry.boxes[above].left - geometry.boxes[index].left) < FLUSH
        and geometry.lines[above].style.size == geometry.lines[index].style.size
        and paragraphs.is_next(above, first)
        and not geometry.is_full(above, first)
    )


def _keeps_indent(paragraphs: Paragraphs, index: int) -> bool:
    """Whether a sentence wraps from a line to one that is flush with it: no first line's indent."""
    geometry, following = paragraphs.geometry, paragraphs.geometry.after[index]
    return (
        following >= 0
        and abs(geometry.boxes[following].left - geometry.boxes[index].left) < FLUSH
        and not geometry.lines[index].text[0].isupper()
        and _runs_on(geometry.lines[index], geometry.lines[following])
        and paragraphs.is_next(index, following)
        and geometry.is_full(index, following)
    )


def _has_words_between(geometry: Geometry, index: int) -> bool:
    """Whether a long line is too narrow for its letters to have the fixed pitch of its ends."""
    line = geometry.lines[index]
    return (
        geometry.boxes[index].width > _NEARLY_FULL * geometry.metrics.width
        and line.style.size >= geometry.metrics.size
        and letter_width(line) < _MIXED_PITCH * geometry.metrics.code_letter
    )


def _are_centred_rows(geometry: Geometry, last: int, index: int) -> bool:
    """Whether two short lines stand in the middle of the page, as names under a title do."""
    upper, lower, before = geometry.boxes[last], geometry.boxes[index], geometry.lines[last]
    width = geometry.extraction.pages[geometry.page(last) - 1].width
    return (
        all(abs(box.left + box.right - width) < before.style.size for box in (upper, lower))
        and abs(upper.left - lower.left) > before.style.size / 2
        and upper.width < width / 2
        and before.style.size <= _TITLE_SIZE * geometry.metrics.size
        and not (before.text[-1] in ",-" or ends_in_small_word(before.text))
        and ("@" in geometry.lines[index].text or not geometry.lines[index].text[0].islower())
    )


def _opens_caption(geometry: Geometry, last: int, index: int) -> bool:
    """Whether a line is a caption, and no sentence that happens to wrap before "Table 3"."""
    before, line = geometry.lines[last], geometry.lines[index]
    return (
        not before.text[-1].islower()
        and before.text[-1] not in ",("
        and (line.style != before.style or ":" in line.text)
        and is_caption(line.text)
    )


def _opens_after_stop(paragraphs: Paragraphs, paragraph: OpenBlock, index: int) -> bool:
    """Whether a line starts anew, though the sentence before it may have filled its line."""
    geometry = paragraphs.geometry
    last = paragraph.lines[-1]
    before, line, boxes = geometry.lines[last], geometry.lines[index], geometry.boxes
    if line.text[0].islower() or ends_in_abbreviation(before.text):
        return False
    if _FIELD.match(line.text) and not geometry.is_full(index):
        return True
    if len(paragraph.lines) == 1 and _is_indented_alike(paragraphs, last, index):
        return True
    turns_bold = line.style.bold and not (before.style.bold or before.lead)
    if turns_bold and (is_caption(line.text) or not (line.lead or ends_sentence(line.text))):
        return True
    # A quotation may be justified to a margin of its own.
    near = (index, *paragraph.lines[-2:-1])
    return geometry.falls_short(last) and not any(
        abs(boxes[other].right - boxes[last].right) < FLUSH for other in near
    )


def _is_indented_alike(paragraphs: Paragraphs, last: int, index: int) -> bool:
    """Whether two lines have a first line's indent, as the line that wraps after them shows."""
    geometry = paragraphs.geometry
    boxes, following = geometry.boxes, geometry.after[index]
    if following < 0 or abs(boxes[index].left - boxes[last].left) > FLUSH:
        return False
    indent = (boxes[index].left - boxes[following].left) / geometry.lines[index].style.size
    return (
        STEADY_INDENT < abs(indent) < DEEPEST_FIRST_INDENT
        and _runs_on(geometry.lines[index], geometry.lines[following])
        and not line_marker(geometry.lines[following])
        and paragraphs.is_next(index, following)
        and geometry.is_full(index, following)
    )


def _reads_on(
    geometry: Geometry, last: int, index: int, shift: float, first: bool, full: bool
) -> bool:
    """Whether an unfinished sentence goes on, even in a box or beside a picture."""
    before, width = geometry.lines[last], geometry.boxes[last].width
    if before.text[-1] == "-" or (
        full and _breaks_between_ideographs(before, geometry.lines[index])
    ):
        return True
    is_long = not first or width > _NEARLY_FULL * geometry.metrics.width
    is_open = before.text[-1] == "," or (is_long and ends_in_small_word(before.text))
    text = geometry.lines[index].text
    if not full and IDEOGRAPH.match(before.text[-1]):
        return False  # The case of what follows says nothing.
    if not (is_open or (text[0].islower() and (full or not _DEFINITION.match(text)))):
        return is_long and not full and _is_nearly_full(geometry, last, index, shift, first)
    if width <= _PROSE_WIDTH * before.style.size or " " not in before.text:
        return False
    aligned = abs(shift) < ALIGNED or (first and shift > -DEEPEST_FIRST_INDENT)
    is_prose = (
        before.text.count(" ") > FEW_SPACES and width > _LIKE_NEXT * geometry.boxes[index].width
    )
    return full or (aligned and is_prose)


def _is_nearly_full(geometry: Geometry, last: int, index: int, shift: float, first: bool) -> bool:
    """Whether a line of prose breaks off just a little early, with no sign of an end."""
    before, line = geometry.lines[last], geometry.lines[index]
    spare = geometry.room(last) - geometry.first_word(index)
    return (
        spare < _SLACK * before.style.size
        and before.text[-1].isalnum()
        and not ends_clause(before.text)
        and (before.style == line.style or not first)
        and (abs(shift) < ALIGNED or (first and -DEEPEST_FIRST_INDENT < shift < 0))
    )


def _runs_on(before: Line, line: Line) -> bool:
    if IDEOGRAPH.search(before.text):
        return not ends_sentence(before.text)
    return not ends_clause(before.text) and may_be_in_sentence(before, line)


def _are_rows(before: Line, line: Line) -> bool:
    """Whether two lines reach the margin by their gaps, and not because they are full."""
    if before.tab and ends_in_tag(before):
        return True
    return not line.text[0].islower() and is_spread(before) and is_spread(line)


def _breaks_between_ideographs(before: Line, line: Line) -> bool:
    return all(
        char >= FIRST_IDEOGRAPH and char.isalpha() for char in (before.text[-1], line.text[0])
    )
