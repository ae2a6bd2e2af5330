"""Group printed lines into paragraphs, list items, footnotes and code."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from okf_core.model.extraction import Line
from okf_core.render.markers import BULLETS, Marker, ends_clause, ends_sentence, marker_of
from okf_core.render.measures import Measures, box_of, is_jump, is_level

NOTE_NUMBER = re.compile(r"(\d{1,3})(?: +|(?=[A-Za-z“\"(]))(?=\S)")
_CAPTION = re.compile(r"(?:Fig|Tab|Abb|Exhibit|Chart|Box|Source|Note|[图表図])\w*\.?\s*[\d:]", re.I)
_MOST_FLOATS = 40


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
    tight: bool = False  # No space parts it from the block before.
    table: int = 0  # Its place among the document's tables.


class Grouper:
    def __init__(self, measures: Measures) -> None:
        self._measures = measures
        self.blocks: list[Block] = []

    def add(self, line: Line, following: Line | None, at_foot: bool) -> None:
        """`at_foot` says that only small type is left on the line's page."""
        last = self.blocks[-1] if self.blocks else None
        if last and last.shape is not Shape.TABLE and self._goes_on(last, line, at_foot):
            if len(last.lines) == 1 and last.shape is Shape.PROSE and not last.marker:
                opening = last.lines[0].text
                last.marker = marker_of(f"{opening} x") if len(opening) < 6 else None
            last.lines.append(line)
        elif self._is_code(line, following):
            self.blocks.append(Block(Shape.CODE, [line]))
        elif at_foot and NOTE_NUMBER.match(line.text):
            self.blocks.append(Block(Shape.NOTE, [line]))
        elif interrupted := self._interrupted(line):
            interrupted.lines.append(line)
        else:
            tight = last is not None and self._is_next(last.lines[-1], line)
            self.blocks.append(Block(Shape.PROSE, [line], _marker(line), tight))

    def _goes_on(self, block: Block, line: Line, at_foot: bool) -> bool:
        before = block.lines[-1]
        if is_level(before, line):
            return not (line.text[0] in BULLETS and block.marker)
        if block.shape is Shape.CODE:
            near = self._is_next(before, line)
            return line.style.mono and (near or not line.lead) and _same_size(before, line)
        if len(block.lines) == 1 and before.text in BULLETS:
            return not is_jump(before, line) and line.text[0] not in BULLETS
        if not _same_size(before, line) and not (before.style.mono or line.style.mono):
            # A line's style is that of its first letter, which may be a symbol or a small capital.
            mixed = before.lead or line.lead
            if not (mixed and line.text[0].islower() and self._is_next(before, line)):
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
        if block and line.text[0].islower() and not ends_clause(before.text):
            if self._is_full(before, line):
                pitch = max(pitch, 1.9 * size)
        return y1 - bottom < pitch + 0.22 * size

    def _is_full(self, before: Line, line: Line) -> bool:
        """Whether the first word of `line` would not have fitted on the line before."""
        left, _, right, _ = box_of(line)
        letters = line.text.find(" ") if " " in line.text else len(line.text)
        letters = 2 if line.text[0] >= "\u2e80" else letters
        word = (right - left) * (letters + 1) / len(line.text)
        return self._measures.room(before) < 1.15 * word + 0.6 * before.style.size

    def _is_wrapped(self, block: Block, line: Line) -> bool:
        before = block.lines[-1]
        (left, _, right, _), size = box_of(before), before.style.size
        shift = box_of(line)[0] - left
        first = len(block.lines) == 1 or is_level(block.lines[-2], before)
        full = self._is_full(before, line) or _is_justified(block, line)
        if marker := _marker(line):
            outdented = shift < -size / 2 and (block.marker or not first)
            sibling = block.marker and abs(box_of(line)[0] - box_of(block.lines[0])[0]) < size / 2
            if marker.certain or outdented or not full or (sibling and marker.markdown):
                return False
            if ends_clause(before.text) and (shift > size / 2 or not _is_citation(before, line)):
                return False
        if line.style.mono and not line.lead and not self._measures.typewritten:
            if not full or (shift > size and not block.marker) or before.text[-1] == ":":
                return False
        if not ends_sentence(before.text) and (line.text[0].islower() or before.text[-1] in "-,"):
            aligned = abs(shift) < size / 2 or (first and shift > 0) or full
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
        if not (self._is_full(before, line) or _is_justified(block, line)):
            return False
        alike = line.style.bold == before.style.bold and not line.style.mono
        return line.text[0].islower() or (alike and not _CAPTION.match(line.text))

    def _interrupted(self, line: Line) -> Block | None:
        """The paragraph that footnotes, a table or a figure's caption have cut short."""
        floats = 0
        for block in reversed(self.blocks[-_MOST_FLOATS:]):
            first, before = block.lines[0], block.lines[-1]
            small = first.style.size < 0.95 * line.style.size and block.shape is not Shape.CODE
            if small or block.shape in (Shape.TABLE, Shape.NOTE) or _CAPTION.match(first.text):
                floats += 1
                continue
            if not floats or block.shape is not Shape.PROSE or not _same_size(before, line):
                return None
            notes = all(b.shape is not Shape.TABLE for b in self.blocks[-floats:])
            likely = line.text[0].islower() or (notes and is_jump(before, line))
            return block if likely and self._runs_over(block, line) else None
        return None

    def _is_code(self, line: Line, following: Line | None) -> bool:
        if not line.style.mono or self._measures.typewritten or _marker(line) == _WORD_BULLET:
            return False
        if line.text[0] in BULLETS:
            return False
        below = following if following and self._is_next(line, following) else None
        if below and below.style.mono and not below.lead:
            return not line.lead or not self._is_full(line, below)
        # Prose can begin and end a line with a word of code.
        return not line.lead and not (below and self._is_full(line, below))


_WORD_BULLET = Marker(2, "- ", True)


def _marker(line: Line) -> Marker | None:
    # Word's hollow bullet is a letter in another font.
    if line.text.startswith("o ") and 0 < line.lead <= 2:
        return _WORD_BULLET
    return marker_of(line.text)


def _same_size(before: Line, line: Line) -> bool:
    return abs(before.style.size - line.style.size) < 0.06 * line.style.size


def _is_justified(block: Block, line: Line) -> bool:
    """Whether a block's last line ends with a neighbour, as in a quotation with its own margin."""
    left, _, right, _ = box_of(block.lines[-1])
    near = (line, *block.lines[-2:-1])
    wide = right - left > 12 * line.style.size
    return wide and any(abs(box_of(other)[2] - right) < 0.8 for other in near)


def _reads_on(before: Line, line: Line, full: bool) -> bool:
    """A line that isn't full is still wrapped if it is prose, in a box or beside a picture."""
    width, other = (box_of(one)[2] - box_of(one)[0] for one in (before, line))
    return full or (before.text.count(" ") > 3 and width > 0.8 * other and not before.style.mono)


def _is_citation(before: Line, line: Line) -> bool:
    """A bracket or a number that opens a line after a full stop may just be the next sentence."""
    return before.text[-1] == "." and line.text[0] == "["


def _opens_note(block: Block, line: Line) -> bool:
    number = NOTE_NUMBER.match(line.text)
    if not number or block.shape is not Shape.NOTE:
        return bool(number) and ends_sentence(block.lines[-1].text)
    previous = NOTE_NUMBER.match(block.lines[0].text)
    return previous is not None and 0 < int(number[1]) - int(previous[1]) <= 2
