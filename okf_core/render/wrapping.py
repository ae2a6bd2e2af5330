"""Whether a printed line carries on the paragraph before it."""

import re
from typing import Protocol

from okf_core.model.extraction import Line
from okf_core.render.markers import Marker, ends_clause, ends_sentence, marker_of
from okf_core.render.measures import Measures, box_of, is_jump, is_level

WORD_BULLET = Marker(1, "- ", True)
CAPTION = re.compile(r"(?:Fig|Tab|Abb|Exhibit|Chart|Box|[图表図])\w*\.?\s*[\d:]", re.I)
_SMALL_WORD = re.compile(r" [a-z]{1,4}$")
_RAGGED = 10  # Type sizes by which a line of a paragraph may fall short.


class Paragraph(Protocol):
    lines: list[Line]
    marker: Marker | None


class Wrapping:
    def __init__(self, measures: Measures) -> None:
        self._measures = measures

    def is_next(self, before: Line, line: Line, paragraph: Paragraph | None = None) -> bool:
        """Whether a line stands right below another, at the spacing of a paragraph."""
        if is_jump(before, line):
            return False
        (left, _, right, bottom), (x0, _, x1, y1) = box_of(before), box_of(line)
        size = max(before.style.size, line.style.size)
        if x0 > right + 2 * size or x1 < left - 4 * size:
            return False
        pitch = self._measures.pitch(size)
        if paragraph and len(paragraph.lines) > 1 and not is_jump(paragraph.lines[-2], before):
            pitch = max(bottom - box_of(paragraph.lines[-2])[3], size)
        elif paragraph and not ends_clause(before.text) and self.is_full(before, line):
            pitch = max(pitch, 1.35 * size)
        # A tall formula, or looser type than the document's own, spreads the lines of a sentence.
        unfinished = paragraph and line.text[0].islower() and not ends_clause(before.text)
        if unfinished and self.is_full(before, line):
            pitch = max(pitch, 1.9 * size)
        return y1 - bottom < pitch + 0.22 * size

    def is_full(self, before: Line, line: Line) -> bool:
        """Whether the first word of `line` would not have fitted on the line before."""
        return self._measures.room(before) < _first_word(line)

    def fills(self, paragraph: Paragraph, line: Line) -> bool:
        """Whether a paragraph's last line is full, by its column's margin or by its own."""
        before = paragraph.lines[-1]
        if self.is_full(before, line):
            return True
        (left, _, right, _), size = box_of(before), before.style.size
        ends = [box_of(other)[2] for other in paragraph.lines[-4:-1] if not is_jump(other, before)]
        ends += [] if is_jump(before, line) else [box_of(line)[2]]
        if right - left > 12 * size and any(abs(end - right) < 0.8 for end in ends):
            return True
        wide = right - left > 0.7 * self._measures.width and before.text.count(" ") > 5
        known = len(paragraph.lines) > 1 or max(ends, default=0) > right - _first_word(line)
        if not wide or (ends_clause(before.text) and not known):
            return False
        return max(ends, default=right) - right < _first_word(line)

    def is_wrapped(self, paragraph: Paragraph, line: Line) -> bool:
        """Whether the line right below a paragraph belongs to it."""
        before = paragraph.lines[-1]
        (left, _, right, _), size = box_of(before), before.style.size
        shift = box_of(line)[0] - left
        first = len(paragraph.lines) == 1 or is_level(paragraph.lines[-2], before)
        full = self.fills(paragraph, line)
        if marker := line_marker(line):
            outdented = shift < -size / 2 and (paragraph.marker or not first)
            sibling = (
                paragraph.marker and abs(box_of(line)[0] - box_of(paragraph.lines[0])[0]) < size / 2
            )
            listed = marker.markdown or line.text[0] == paragraph.lines[0].text[0] == "["
            if marker.certain or outdented or not full or (sibling and listed):
                return False
            if ends_clause(before.text) and (shift > size / 2 or not _is_citation(before, line)):
                return False
        code = self._measures.is_fixed(line)
        if code and not (full and shift < size * (3 if paragraph.marker and first else 1)):
            return False
        if code and before.text[-1] == ":" and not before.lead:
            return False
        # The words decide where they can, since a margin is only estimated.
        dangling = before.text[-1] in "-," or (
            (not first or right - left > 0.8 * self._measures.width) and _dangles(before)
        )
        if not ends_sentence(before.text) and (line.text[0].islower() or dangling):
            aligned = abs(shift) < size / 2 or (first and shift > -4 * size) or full
            wide = right - left > 8 * size and " " in before.text
            if before.text[-1] == "-" or (wide and aligned and _reads_on(before, line, full)):
                return True
        if not full or (before.style.bold and not before.lead and not line.style.bold and first):
            return False
        # A change of indentation starts a paragraph, unless it follows the first line of one.
        if first:
            return shift < size or bool(paragraph.marker) or not ends_sentence(before.text)
        return abs(shift) < 0.7 * size or (shift > 0 and not ends_clause(before.text))

    def runs_over(self, paragraph: Paragraph, line: Line) -> bool:
        """Whether a paragraph goes on in the next column, or on the next page."""
        before = paragraph.lines[-1]
        marker = line_marker(line)
        if marker and (marker.markdown or ends_clause(before.text)):
            return False
        if ends_sentence(before.text) and not (line.text[0].islower() and before.text[-1] == "."):
            return False
        if line.style.bold and not line.lead and not before.style.bold:
            return False
        if not self.fills(paragraph, line):
            prose = (
                len(paragraph.lines) > 1 and not line.style.mono and not ends_clause(before.text)
            )
            return (
                prose
                and (line.text[0].islower() or _dangles(before))
                and self._measures.room(before) < _RAGGED * line.style.size
            )
        alike = line.style.bold == before.style.bold and not self._measures.is_fixed(line)
        return line.text[0].islower() or (alike and not CAPTION.match(line.text))


def line_marker(line: Line) -> Marker | None:
    # Word's hollow bullet is a letter in another font.
    if line.text.startswith("o ") and 0 < line.lead <= 2:
        return WORD_BULLET
    return marker_of(line.text)


def _dangles(line: Line) -> bool:
    """Whether a line ends in a word such as "the" or "of"."""
    return bool(_SMALL_WORD.search(line.text[-5:]))


def _first_word(line: Line) -> float:
    """The room that a line's first word would take at the end of another, generously."""
    left, _, right, _ = box_of(line)
    letters = line.text.find(" ") if " " in line.text else len(line.text)
    letters = 2 if line.text[0] >= "\u2e80" else letters
    return 1.15 * (right - left) * (letters + 1) / len(line.text) + 0.6 * line.style.size


def _reads_on(before: Line, line: Line, full: bool) -> bool:
    """A line that isn't full is still wrapped if it is prose, in a box or beside a picture."""
    width, other = (box_of(one)[2] - box_of(one)[0] for one in (before, line))
    return full or (before.text.count(" ") > 3 and width > 0.65 * other)


def _is_citation(before: Line, line: Line) -> bool:
    """A bracket or a number that opens a line after a full stop may just be the next sentence."""
    return before.text[-1] == "." and line.text[0] == "["
