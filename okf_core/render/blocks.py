"""Group printed lines into paragraphs, list items, footnotes and code."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from okf_core.model.extraction import Line
from okf_core.render.markers import BULLETS, Marker, ends_clause, ends_sentence, marker_of
from okf_core.render.measures import Measures, box_of, is_jump, is_level

NOTE_NUMBER = re.compile(r"(\d{1,3})(?: +|(?=[A-Za-z“\"(]))(?=\S)")
_CAPTION = re.compile(r"(?:Fig|Tab|Abb|Exhibit|Chart|Box|[图表図])\w*\.?\s*[\d:]", re.I)
_SMALL_WORD = re.compile(r" [a-z]{1,4}$")
_MOST_FLOATS = 60
_RAGGED = 10  # Type sizes by which a line of a paragraph may fall short.


class Shape(Enum):
    PROSE = auto()
    NOTE = auto()
    CODE = auto()
    TABLE = auto()


@dataclass
class Block:
    shape: Shape
    lines: list[Line]
    marker: Marker | None = None
    at_foot: bool = False
    tight: bool = False  # No space parts it from the block before.
    table: int = 0  # Its place among the document's tables.


class Grouper:
    def __init__(self, measures: Measures) -> None:
        self._measures = measures
        self.blocks: list[Block] = []
        self._current: Block | None = None  # Not the last, after a float has interrupted it.

    def add_table(self, line: Line, table: int) -> None:
        self._current = Block(Shape.TABLE, [line], table=table)
        self.blocks.append(self._current)

    def add(self, line: Line, following: Line | None, at_foot: bool) -> None:
        """`at_foot` says that only small type is left on the line's page."""
        block = self._current
        if block and block.shape is not Shape.TABLE and self._goes_on(block, line, at_foot):
            opening = block.lines[0].text
            if len(block.lines) == 1 and block.shape is Shape.PROSE and len(opening) < 6:
                block.marker = marker_of(f"{opening} x")
        elif at_foot and _note_number(line):
            block = self._opened(Block(Shape.NOTE, []))
        elif at_foot and (note := self._unfinished_note(line)):
            block = note
        elif self._is_code(line, following):
            block = self._opened(Block(Shape.CODE, []))
        elif interrupted := self._interrupted(line):
            block = interrupted
        else:
            tight = (
                block is self.blocks[-1] and self._is_next(block.lines[-1], line)
                if block
                else False
            )
            block = self._opened(Block(Shape.PROSE, [], _marker(line), at_foot, tight))
        block.lines.append(line)
        self._current = block

    def _opened(self, block: Block) -> Block:
        self.blocks.append(block)
        return block

    def _goes_on(self, block: Block, line: Line, at_foot: bool) -> bool:
        before = block.lines[-1]
        if is_level(before, line):
            return not (line.text[0] in BULLETS and block.marker)
        if block.shape is Shape.CODE:
            near = self._is_next(before, line)
            fixed = self._measures.is_fixed(line) or (line.style.mono and near)
            return fixed and _same_size(before, line)
        if len(block.lines) == 1 and before.text in BULLETS:
            return not is_jump(before, line) and line.text[0] not in BULLETS
        if not _same_size(before, line) and not (before.style.mono or line.style.mono):
            # A line's style is that of its first letter, which may be a symbol or a small capital.
            mixed = before.lead or line.lead
            small, large = sorted((before.style.size, line.style.size))
            likely = line.text[0].islower() or (small > 0.75 * large and not before.style.bold)
            if not (mixed and likely and self._is_next(before, line)):
                return False
        if at_foot and _opens_note(block, line):
            return False
        if is_jump(before, line):
            return block.shape is Shape.PROSE and self._runs_over(block, line)
        return self._is_next(before, line, block) and self._is_wrapped(block, line)

    def _is_next(self, before: Line, line: Line, block: Block | None = None) -> bool:
        """Whether a line stands right below another, at the spacing of a paragraph."""
        if is_jump(before, line):
            return False
        (left, _, right, bottom), (x0, _, x1, y1) = box_of(before), box_of(line)
        size = max(before.style.size, line.style.size)
        if x0 > right + 2 * size or x1 < left - 4 * size:
            return False
        pitch = self._measures.pitch(size)
        if block and len(block.lines) > 1 and not is_jump(block.lines[-2], before):
            pitch = max(bottom - box_of(block.lines[-2])[3], size)
        elif block and not ends_clause(before.text) and self._is_full(before, line):
            pitch = max(pitch, 1.35 * size)
        # A tall formula, or looser type than the document's own, spreads the lines of a sentence.
        unfinished = block and line.text[0].islower() and not ends_clause(before.text)
        if unfinished and self._is_full(before, line):
            pitch = max(pitch, 1.9 * size)
        return y1 - bottom < pitch + 0.22 * size

    def _is_full(self, before: Line, line: Line) -> bool:
        """Whether the first word of `line` would not have fitted on the line before."""
        return self._measures.room(before) < _first_word(line)

    def _fills(self, block: Block, line: Line) -> bool:
        """Whether a block's last line is full, by its column's margin or by the block's own."""
        before = block.lines[-1]
        if self._is_full(before, line):
            return True
        (left, _, right, _), size = box_of(before), before.style.size
        ends = [box_of(other)[2] for other in block.lines[-4:-1] if not is_jump(other, before)]
        ends += [] if is_jump(before, line) else [box_of(line)[2]]
        if right - left > 12 * size and any(abs(end - right) < 0.8 for end in ends):
            return True
        wide = right - left > 0.7 * self._measures.width and before.text.count(" ") > 5
        known = len(block.lines) > 1 or max(ends, default=0) > right - _first_word(line)
        if not wide or (ends_clause(before.text) and not known):
            return False
        return max(ends, default=right) - right < _first_word(line)

    def _is_wrapped(self, block: Block, line: Line) -> bool:
        before = block.lines[-1]
        (left, _, right, _), size = box_of(before), before.style.size
        shift = box_of(line)[0] - left
        first = len(block.lines) == 1 or is_level(block.lines[-2], before)
        full = self._fills(block, line)
        if marker := _marker(line):
            outdented = shift < -size / 2 and (block.marker or not first)
            sibling = block.marker and abs(box_of(line)[0] - box_of(block.lines[0])[0]) < size / 2
            listed = marker.markdown or line.text[0] == block.lines[0].text[0] == "["
            if marker.certain or outdented or not full or (sibling and listed):
                return False
            if ends_clause(before.text) and (shift > size / 2 or not _is_citation(before, line)):
                return False
        code = self._measures.is_fixed(line)
        if code and not (full and shift < size * (3 if block.marker and first else 1)):
            return False
        if code and before.text[-1] == ":" and not before.lead:
            return False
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
        if first:
            return shift < size or bool(block.marker) or not ends_sentence(before.text)
        return abs(shift) < 0.7 * size or (shift > 0 and not ends_clause(before.text))

    def _runs_over(self, block: Block, line: Line) -> bool:
        """Whether a paragraph goes on in the next column, or on the next page."""
        before = block.lines[-1]
        marker = _marker(line)
        if marker and (marker.markdown or ends_clause(before.text)):
            return False
        if ends_sentence(before.text) and not (line.text[0].islower() and before.text[-1] == "."):
            return False
        if line.style.bold and not line.lead and not before.style.bold:
            return False
        if not self._fills(block, line):
            prose = len(block.lines) > 1 and not line.style.mono and not ends_clause(before.text)
            return (
                prose
                and (line.text[0].islower() or _dangles(before))
                and self._measures.room(before) < _RAGGED * line.style.size
            )
        alike = line.style.bold == before.style.bold and not self._measures.is_fixed(line)
        return line.text[0].islower() or (alike and not _CAPTION.match(line.text))

    def _interrupted(self, line: Line) -> Block | None:
        """The paragraph that footnotes, a table or a figure's caption have cut short."""
        for floats, block in enumerate(reversed(self.blocks[-_MOST_FLOATS:])):
            first, before = block.lines[0], block.lines[-1]
            small = first.style.size < 0.95 * line.style.size and block.shape is not Shape.CODE
            if small or block.shape in (Shape.TABLE, Shape.NOTE) or _CAPTION.match(first.text):
                continue
            if (
                not floats
                or block is self._current
                or block.shape is not Shape.PROSE
                or not _same_size(before, line)
            ):
                return None
            moved = is_jump(before, line) or box_of(line)[0] > box_of(before)[2]
            likely = line.text[0].islower() or (len(block.lines) > 1 and moved)
            return block if likely and self._runs_over(block, line) else None
        return None

    def _unfinished_note(self, line: Line) -> Block | None:
        """The footnote of the page before that goes on at the foot of this one."""
        for block in reversed(self.blocks[-_MOST_FLOATS:]):
            before = block.lines[-1]
            if block.shape is Shape.NOTE or block.at_foot:
                turned = (before.origin.page or 0) + 1 == line.origin.page
                open_ = block.shape is Shape.NOTE and not ends_sentence(before.text)
                fits = turned and open_ and _same_size(before, line)
                return block if fits and self._fills(block, line) else None
        return None

    def _is_code(self, line: Line, following: Line | None) -> bool:
        if not line.style.mono or self._measures.typewritten or _marker(line) == _WORD_BULLET:
            return False
        if line.text[0] in BULLETS:
            return False
        below = following if following and self._is_next(line, following) else None
        fixed = self._measures.is_fixed(line)
        if below and self._measures.is_fixed(below):
            return fixed or not self._is_full(line, below)
        # Prose can begin and end a line with a word of code.
        return fixed and not (below and self._is_full(line, below))


_WORD_BULLET = Marker(1, "- ", True)


def _marker(line: Line) -> Marker | None:
    # Word's hollow bullet is a letter in another font.
    if line.text.startswith("o ") and 0 < line.lead <= 2:
        return _WORD_BULLET
    return marker_of(line.text)


def _same_size(before: Line, line: Line) -> bool:
    return abs(before.style.size - line.style.size) < 0.06 * line.style.size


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


def _opens_note(block: Block, line: Line) -> bool:
    number = _note_number(line)
    if not number or block.shape is not Shape.NOTE:
        return bool(number) and ends_sentence(block.lines[-1].text)
    return 0 < number - _note_number(block.lines[0]) <= 2


def _note_number(line: Line) -> int:
    """0 for none. In a listing it would be the number of the line."""
    opening = NOTE_NUMBER.match(line.text)
    if not opening or (line.style.mono and not line.text.startswith("http", opening.end())):
        return 0
    return int(opening[1])
