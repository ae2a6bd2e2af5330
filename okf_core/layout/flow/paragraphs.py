"""Where a printed paragraph ends: whether a line carries on the one before it."""

import re

from okf_core.layout.flow.captions import is_caption
from okf_core.layout.flow.lists import line_marker
from okf_core.layout.flow.narrow_prose import wraps_in_narrow_prose
from okf_core.layout.flow.open_block import OpenBlock
from okf_core.layout.geometry import FLUSH, Geometry
from okf_core.layout.metrics import is_spread, letter_width
from okf_core.layout.sizes import is_same_size
from okf_core.layout.spacing import APART, TOP, is_jump, is_level
from okf_core.model.block import BlockKind, Marker
from okf_core.model.extraction import Line
from okf_core.text.scripts import FIRST_IDEOGRAPH, IDEOGRAPH
from okf_core.text.sentences import (
    dangles,
    ends_clause,
    ends_in_abbreviation,
    ends_in_brackets,
    ends_in_small_word,
    ends_sentence,
)

_OPENS_WITH_WORD = re.compile(r"(?!o )[^\W\d_]++(?![.)])")
_ITEM_IN_LINE = re.compile(r"(?:[;,:]| and| or) \(?(?:\d\d?|[a-z]|[ivx]+)\) ")
_BRACKETED = re.compile(r"\(?\w{1,4}\) ")
_COUNTED_WITH_COMMA = re.compile(r"\d{1,2}、")
_INITIAL = re.compile(r"[A-Z]\. [A-Z]")
_FIELD = re.compile(r"[A-Z]\w+(?: \w+){0,2}: ")
_DEFINITION = re.compile(r"\w*\d\w*: |\w+ ?= ")  # It opens with a name, not with a word.
_AMOUNT = re.compile(r"\d+[.,]\d+ [a-z%]")

# Distances, in type sizes.
_REACH_RIGHT, _REACH_LEFT = 2, 4  # How far beside a line the next may stand.
_LOOSE_PITCH = 1.35  # After a full line that ends in the middle of a clause.
_FORMULA_PITCH = 2.15  # If the sentence plainly goes on, past a tall formula or at double spacing.
_PLAIN_BREAK, _PLAIN_BREAK_IN_SENTENCE = 0.45, 1.25  # The white that is more than those two allow.
_ALIGNED = 0.5
_STEADY_INDENT = 0.7
_DEEPEST_FIRST_INDENT = 4
_HANGING_CODE = 3  # By which code may be set in under an item's first line.
_RAGGED = 10  # By which a line of a paragraph may fall short.
_SLACK = 3  # Room that may be left although the next word fits, as before a non-breaking space.
_PROSE_WIDTH, _JUSTIFIED_WIDTH = 8, 12

_TITLE_SIZE = 1.3  # Times that of the body. Larger centred lines are one wrapped title.
_RECENT_LINES = 3  # Those that show a paragraph's own margin.
_LINES_OF_SENTENCE = 6
_FEW_SPACES, _MANY_SPACES = 3, 5  # A line with more reads as prose.
_FIXED_PITCH, _MIXED_PITCH = 0.97, 0.9  # Of the usual width of a letter of code.

# Shares of the width of prose, or of the next line's.
_WIDE, _NEARLY_FULL = 0.7, 0.8
_LIKE_NEXT = 0.65


class Paragraphs:
    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self._lines, self._boxes, self._metrics = geometry.lines, geometry.boxes, geometry.metrics
        self._space = geometry.space

    def is_parted(self, block: OpenBlock, index: int) -> bool:
        """A common case, made quick: plain white parts a line of text from the prose above."""
        line, last = self._lines[index], block.lines[-1]
        least = (
            _PLAIN_BREAK_IN_SENTENCE
            if _may_be_in_sentence(self._lines[last], line)
            else _PLAIN_BREAK
        )
        return (
            least < self._space[index] < TOP
            and last == index - 1
            and line.style.size <= self._metrics.size
            and block.kind is not BlockKind.CODE
            and len(self._lines[last].text) > 1
        )

    def is_plainly_wrapped(self, last: int, index: int) -> bool:
        """Another common case, made quick: a word opens the line right below, in the same type."""
        before, line = self._lines[last], self._lines[index]
        upper, lower, style = self._boxes[last], self._boxes[index], line.style
        if upper.left != lower.left or style != before.style or style.mono:
            return False
        if (
            not 0
            < lower.bottom - upper.bottom
            < self.geometry.pitch(style.size) + APART * style.size
        ):
            return False
        if not _OPENS_WITH_WORD.match(line.text):
            return False
        width, text = upper.right - upper.left, before.text
        is_prose = width > _PROSE_WIDTH * style.size and width > _LIKE_NEXT * (
            lower.right - lower.left
        )
        if (
            is_prose
            and line.text[0].islower()
            and text[-1].isalpha()
            and text.count(" ") > _FEW_SPACES
        ):
            return True
        return (
            text[-1] not in ".。"
            and self.geometry.is_full(last, index)
            and not _are_rows(before, line)
        )

    def is_next(self, last: int, index: int, paragraph: OpenBlock | None = None) -> bool:
        """Whether a line stands right below another, at the spacing of a paragraph."""
        before, line = self._lines[last], self._lines[index]
        upper, lower = self._boxes[last], self._boxes[index]
        size = before.style.size if before.style.size > line.style.size else line.style.size
        if lower.bottom < upper.top or before.origin.page != line.origin.page:
            return False
        if (
            lower.left > upper.right + _REACH_RIGHT * size
            or lower.right < upper.left - _REACH_LEFT * size
        ):
            return False
        if self.geometry.is_loosely_wrapped(index) and self.geometry.before[index] == last:
            return True
        step, pitch = lower.bottom - upper.bottom - APART * size, self.geometry.pitch(size)
        if paragraph is None:
            return step < pitch
        has_own_pitch = len(paragraph.lines) > 1 and not is_jump(
            self._lines[paragraph.lines[-2]], before
        )
        if has_own_pitch:
            pitch = max(upper.bottom - self._boxes[paragraph.lines[-2]].bottom, size)
        if step < pitch:
            return True
        loosest = 0 if has_own_pitch else _LOOSE_PITCH
        is_set_off = line.style.mono and abs(lower.left - upper.left) > size
        if _may_be_in_sentence(before, line) and not is_set_off:
            loosest = _FORMULA_PITCH
        return (
            step < loosest * size
            and not ends_clause(before.text)
            and self.geometry.is_full(last, index)
        )

    def is_in_next_column(self, paragraph: OpenBlock, index: int) -> bool:
        """Whether a line in other type only happens to be level with a paragraph's full line."""
        last = paragraph.lines[-1]
        size = self._lines[last].style.size
        return (
            len(paragraph.lines) >= _RECENT_LINES
            and self._boxes[index].left - self._boxes[last].right > _REACH_RIGHT * size
            and not is_same_size(self._lines[index].style.size, size)
            and self._lines[index].text.count(" ") > _FEW_SPACES
            and self.geometry.is_full(last, index)
        )

    def is_fixed(self, index: int) -> bool:
        """Whether a whole line has the fixed pitch of code, be it in several colours or weights."""
        line = self._lines[index]
        if not line.style.mono or self._metrics.typewritten:
            return False
        return not line.lead or letter_width(line) > _FIXED_PITCH * self._metrics.code_letter

    def fills(self, paragraph: OpenBlock, index: int) -> bool:
        """Whether a paragraph's last line is full, by its column's margin or by its own."""
        last = paragraph.lines[-1]
        if self.geometry.is_full(last, index):
            return True
        lines, boxes = self._lines, self._boxes
        before, right, width = lines[last], boxes[last].right, boxes[last].width
        if width <= min(_JUSTIFIED_WIDTH * before.style.size, _WIDE * self._metrics.width):
            return False
        if " = " in before.text or "//" in before.text:  # Rows of sums or code are often alike.
            return False
        recent = paragraph.lines[-1 - _RECENT_LINES : -1]
        ends = [boxes[other].right for other in recent if not is_jump(lines[other], before)]
        ends += () if is_jump(before, lines[index]) else [boxes[index].right]
        if width > _JUSTIFIED_WIDTH * before.style.size and any(
            abs(end - right) < FLUSH for end in ends
        ):
            return True
        if width <= _WIDE * self._metrics.width or before.text.count(" ") <= _MANY_SPACES:
            return False
        word = self.geometry.first_word(index)
        is_known = len(paragraph.lines) > 1 or max(ends, default=0) > right - word
        return (is_known or not ends_clause(before.text)) and max(
            ends, default=right
        ) - right < word

    def is_wrapped(self, paragraph: OpenBlock, index: int) -> bool:
        """Whether the line right below a paragraph belongs to it."""
        last = paragraph.lines[-1]
        before, line = self._lines[last], self._lines[index]
        shift = (self._boxes[index].left - self._boxes[last].left) / before.style.size
        first = len(paragraph.lines) == 1 or is_level(self._lines[paragraph.lines[-2]], before)
        full, is_item = self.fills(paragraph, index), _is_item(paragraph)
        if (marker := line_marker(line)) and not self._is_in_sentence(paragraph, index, shift):
            outdented = shift < -_ALIGNED and (is_item or not first)
            if (
                marker.certain
                or outdented
                or not full
                or self._opens_item(paragraph, index, marker, shift)
            ):
                return False
        if abs(shift) < _ALIGNED and _are_rows(before, line):
            return False
        if self._opens_caption(last, index) or self._are_centred_rows(last, index):
            return False
        if self.is_fixed(index) and not (full and self._has_words_between(index)):
            is_introduced = before.text[-1] == ":" and not before.lead
            if is_introduced or not full or shift >= (_HANGING_CODE if is_item and first else 1):
                return False
        # The words decide where they can, since a margin is only estimated.
        # "ASN.1" ends as a sentence does that calls a note.
        if ends_sentence(before.text) and not (
            before.text[-1].isdecimal() and line.text[0].islower()
        ):
            if self._opens_after_stop(paragraph, index):
                return False
        elif self._reads_on(last, index, shift, first, full):
            return True
        if not full and wraps_in_narrow_prose(self.geometry, last, index):
            return True
        if not full or (first and before.style.bold and not before.lead and not line.style.bold):
            return False
        # A change of indentation starts a paragraph, unless it follows the first line of one.
        if first:
            is_labelled = paragraph.marker is not None or before.lead > 0
            if shift < -_RAGGED and before.style != line.style:
                return False  # A title that is flush right.
            return (
                shift < 1
                or is_labelled
                or not ends_sentence(before.text)
                or self._hangs(last, index)
            )
        return abs(shift) < _STEADY_INDENT or (shift > 0 and not ends_clause(before.text))

    def runs_over(self, paragraph: OpenBlock, index: int) -> bool:
        """Whether a paragraph goes on in the next column, or on the next page."""
        last = paragraph.lines[-1]
        before, line = self._lines[last], self._lines[index]
        is_lower, marker = line.text[0].islower(), line_marker(line)
        if marker and (marker.markdown or ends_clause(before.text)):
            return False
        if line.style.bold and not line.lead and not before.style.bold:
            return False
        is_word = is_lower and not line.style.mono
        is_abbreviated = before.text[-1] == "." and (is_word or ends_in_brackets(before.text))
        if ends_sentence(before.text) and not is_abbreviated:
            return self._lacks_indent(paragraph, index)
        if not is_lower and len(paragraph.lines) == 1:
            is_open = ends_in_small_word(before.text) or before.text[-1] == "-"
            is_whole = _is_item(paragraph) and not is_open
            if is_whole or not self.geometry.is_full(last, index):
                return False
        if not self.fills(paragraph, index):
            is_prose = (
                len(paragraph.lines) > 1 and not line.style.mono and not ends_clause(before.text)
            )
            is_unfinished = is_lower or ends_in_small_word(before.text)
            # A browser breaks a line anew where it breaks the page.
            is_near = self.geometry.room(last) < _RAGGED * line.style.size or (
                is_lower and line.style == before.style and self.geometry.is_full(index)
            )
            is_cut = (
                line.style == before.style and dangles(before.text) and self.geometry.is_full(index)
            )
            return is_prose and is_unfinished and (is_near or is_cut)
        alike = line.style.bold == before.style.bold and not self.is_fixed(index)
        return is_lower or (alike and not is_caption(line.text))

    def _hangs(self, first: int, index: int) -> bool:
        """Whether a second line is set in as the end of the entry above is, among references."""
        above = self.geometry.before[first]
        return (
            above >= 0
            and self._lines[first].text[-1] == "."
            and abs(self._boxes[above].left - self._boxes[index].left) < FLUSH
            and self._lines[above].style.size == self._lines[index].style.size
            and self.is_next(above, first)
            and not self.geometry.is_full(above, first)
        )

    def _has_words_between(self, index: int) -> bool:
        """Whether a long line is too narrow for its letters to have the fixed pitch of its ends."""
        line = self._lines[index]
        return (
            self._boxes[index].width > _NEARLY_FULL * self._metrics.width
            and line.style.size >= self._metrics.size
            and letter_width(line) < _MIXED_PITCH * self._metrics.code_letter
        )

    def _are_centred_rows(self, last: int, index: int) -> bool:
        """Whether two short lines stand in the middle of the page, as names under a title do."""
        upper, lower, before = self._boxes[last], self._boxes[index], self._lines[last]
        width = self.geometry.extraction.pages[self.geometry.page(last) - 1].width
        return (
            all(abs(box.left + box.right - width) < before.style.size for box in (upper, lower))
            and abs(upper.left - lower.left) > before.style.size / 2
            and upper.width < width / 2
            and before.style.size <= _TITLE_SIZE * self._metrics.size
            and not (before.text[-1] in ",-" or ends_in_small_word(before.text))
            and ("@" in self._lines[index].text or not self._lines[index].text[0].islower())
        )

    def _opens_caption(self, last: int, index: int) -> bool:
        """Whether a line is a caption, and no sentence that happens to wrap before "Table 3"."""
        before, line = self._lines[last], self._lines[index]
        return (
            not before.text[-1].islower()
            and before.text[-1] not in ",("
            and (line.style != before.style or ":" in line.text)
            and is_caption(line.text)
        )

    def _lacks_indent(self, paragraph: OpenBlock, index: int) -> bool:
        """Whether a column opens with no indent, after a full line of a paragraph that had one."""
        if len(paragraph.lines) < _RECENT_LINES or paragraph.marker:
            return False
        first, second, *_, last = paragraph.lines
        lines, boxes, following = self._lines, self._boxes, self.geometry.after[index]
        indent = (boxes[first].left - boxes[second].left) / lines[first].style.size
        return (
            _STEADY_INDENT < indent < _DEEPEST_FIRST_INDENT
            and lines[index].style == lines[last].style
            and self.geometry.is_full(last, index)
            and following >= 0
            and abs(boxes[following].left - boxes[index].left) < FLUSH
            and self.is_next(index, following)
            and self.geometry.is_full(index, following)
        )

    def _opens_after_stop(self, paragraph: OpenBlock, index: int) -> bool:
        """Whether a line starts anew, though the sentence before it may have filled its line."""
        last = paragraph.lines[-1]
        before, line, boxes = self._lines[last], self._lines[index], self._boxes
        if line.text[0].islower() or ends_in_abbreviation(before.text):
            return False
        if _FIELD.match(line.text) and not self.geometry.is_full(index):
            return True
        if len(paragraph.lines) == 1 and self._is_indented_alike(last, index):
            return True
        turns_bold = line.style.bold and not (before.style.bold or before.lead)
        if turns_bold and (is_caption(line.text) or not (line.lead or ends_sentence(line.text))):
            return True
        # A quotation may be justified to a margin of its own.
        near = (index, *paragraph.lines[-2:-1])
        return self.geometry.falls_short(last) and not any(
            abs(boxes[other].right - boxes[last].right) < FLUSH for other in near
        )

    def _is_indented_alike(self, last: int, index: int) -> bool:
        """Whether two lines have a first line's indent, as the line that wraps after them shows."""
        boxes, following = self._boxes, self.geometry.after[index]
        if following < 0 or abs(boxes[index].left - boxes[last].left) > FLUSH:
            return False
        indent = (boxes[index].left - boxes[following].left) / self._lines[index].style.size
        return (
            _STEADY_INDENT < abs(indent) < _DEEPEST_FIRST_INDENT
            and _runs_on(self._lines[index], self._lines[following])
            and not line_marker(self._lines[following])
            and self.is_next(index, following)
            and self.geometry.is_full(index, following)
        )

    def _opens_item(self, paragraph: OpenBlock, index: int, marker: Marker, shift: float) -> bool:
        """Whether a line that begins like an item is one, though the line before it is full."""
        first, before = paragraph.lines[0], self._lines[paragraph.lines[-1]]
        opening = self._lines[index].text[0]
        offset = abs(self._boxes[index].left - self._boxes[first].left) / before.style.size
        is_listed = marker.markdown or opening == self._lines[first].text[0] == "["
        is_listed = is_listed or bool(_COUNTED_WITH_COMMA.match(self._lines[index].text))
        if _is_item(paragraph) and offset < _ALIGNED and is_listed:
            return True
        if (abs(shift) < _ALIGNED or (len(paragraph.lines) == 1 and shift > 0)) and (
            ends_in_abbreviation(before.text) or _AMOUNT.match(self._lines[index].text)
        ):
            return False
        # A bracket that opens a line after a full stop may just be the next sentence.
        is_citation = before.text[-1] == "." and opening == "["
        return ends_clause(before.text) and (shift > _ALIGNED or not is_citation)

    def _is_in_sentence(self, paragraph: OpenBlock, index: int, shift: float) -> bool:
        """Whether what looks like a label is part of a sentence.

        It may be an initial, close a bracket, or be one of several that count inside the sentence.
        """
        above, text = self._lines[paragraph.lines[-1]].text, self._lines[index].text
        if _INITIAL.match(text):
            is_name = above[-1] == "," or _INITIAL.match(text, len("A. ")) is not None
            return is_name and not ends_sentence(above) and shift > -_ALIGNED
        if not _BRACKETED.match(text):
            return False
        if text[0] != "(" and ends_in_brackets(above):
            return True
        near = (*paragraph.lines[-_LINES_OF_SENTENCE:], index)
        return (
            abs(shift) < _ALIGNED
            and not _is_item(paragraph)
            and any(_ITEM_IN_LINE.search(self._lines[one].text) for one in near)
        )

    def _reads_on(self, last: int, index: int, shift: float, first: bool, full: bool) -> bool:
        """Whether an unfinished sentence goes on, even in a box or beside a picture."""
        before, width = self._lines[last], self._boxes[last].width
        if before.text[-1] == "-" or (
            full and _breaks_between_ideographs(before, self._lines[index])
        ):
            return True
        is_long = not first or width > _NEARLY_FULL * self._metrics.width
        is_open = before.text[-1] == "," or (is_long and ends_in_small_word(before.text))
        text = self._lines[index].text
        if not full and IDEOGRAPH.match(before.text[-1]):
            return False  # The case of what follows says nothing.
        if not (is_open or (text[0].islower() and (full or not _DEFINITION.match(text)))):
            return is_long and not full and self._is_nearly_full(last, index, shift, first)
        if width <= _PROSE_WIDTH * before.style.size or " " not in before.text:
            return False
        aligned = abs(shift) < _ALIGNED or (first and shift > -_DEEPEST_FIRST_INDENT)
        is_prose = (
            before.text.count(" ") > _FEW_SPACES and width > _LIKE_NEXT * self._boxes[index].width
        )
        return full or (aligned and is_prose)

    def _is_nearly_full(self, last: int, index: int, shift: float, first: bool) -> bool:
        """Whether a line of prose breaks off just a little early, with no sign of an end."""
        before, line = self._lines[last], self._lines[index]
        spare = self.geometry.room(last) - self.geometry.first_word(index)
        return (
            spare < _SLACK * before.style.size
            and before.text[-1].isalnum()
            and not ends_clause(before.text)
            and (before.style == line.style or not first)
            and (abs(shift) < _ALIGNED or (first and -_DEEPEST_FIRST_INDENT < shift < 0))
        )


def _may_be_in_sentence(before: Line, line: Line) -> bool:
    """Whether a line opens with a small letter, or follows a script that has none."""
    return line.text[0].islower() or before.text[-1] >= FIRST_IDEOGRAPH


def _runs_on(before: Line, line: Line) -> bool:
    if IDEOGRAPH.search(before.text):
        return not ends_sentence(before.text)
    return not ends_clause(before.text) and _may_be_in_sentence(before, line)


def _are_rows(before: Line, line: Line) -> bool:
    """Whether two lines reach the margin by their gaps, and not because they are full."""
    return not line.text[0].islower() and is_spread(before) and is_spread(line)


def _breaks_between_ideographs(before: Line, line: Line) -> bool:
    return all(
        char >= FIRST_IDEOGRAPH and char.isalpha() for char in (before.text[-1], line.text[0])
    )


def _is_item(paragraph: OpenBlock) -> bool:
    return paragraph.marker is not None and paragraph.kind is not BlockKind.NOTE
