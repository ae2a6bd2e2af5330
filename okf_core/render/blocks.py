"""Group printed lines into paragraphs, list items, footnotes and code."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from okf_core.model.extraction import Line
from okf_core.render.markers import BULLETS, Marker, ends_sentence, marker_of
from okf_core.render.measures import Measures, box_of, is_jump, is_level
from okf_core.render.wrapping import CAPTION, WORD_BULLET, Wrapping, line_marker

NOTE_NUMBER = re.compile(r"(\d{1,3})(?: +|(?=[A-Za-z“\"(]))(?=\S)")
_MOST_FLOATS = 60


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
        self._wrapping = Wrapping(measures)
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
                block is self.blocks[-1] and self._wrapping.is_next(block.lines[-1], line)
                if block
                else False
            )
            block = self._opened(Block(Shape.PROSE, [], line_marker(line), at_foot, tight))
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
            near = self._wrapping.is_next(before, line)
            fixed = self._measures.is_fixed(line) or (line.style.mono and near)
            return fixed and _same_size(before, line)
        if len(block.lines) == 1 and before.text in BULLETS:
            return not is_jump(before, line) and line.text[0] not in BULLETS
        if not _same_size(before, line) and not (before.style.mono or line.style.mono):
            # A line's style is that of its first letter, which may be a symbol or a small capital.
            mixed = before.lead or line.lead
            small, large = sorted((before.style.size, line.style.size))
            likely = line.text[0].islower() or (small > 0.75 * large and not before.style.bold)
            if not (mixed and likely and self._wrapping.is_next(before, line)):
                return False
        if at_foot and _opens_note(block, line):
            return False
        if is_jump(before, line):
            return block.shape is Shape.PROSE and self._wrapping.runs_over(block, line)
        return self._wrapping.is_next(before, line, block) and self._wrapping.is_wrapped(
            block, line
        )

    def _interrupted(self, line: Line) -> Block | None:
        """The paragraph that footnotes, a table or a figure's caption have cut short."""
        for floats, block in enumerate(reversed(self.blocks[-_MOST_FLOATS:])):
            first, before = block.lines[0], block.lines[-1]
            small = first.style.size < 0.95 * line.style.size and block.shape is not Shape.CODE
            if small or block.shape in (Shape.TABLE, Shape.NOTE) or CAPTION.match(first.text):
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
            return block if likely and self._wrapping.runs_over(block, line) else None
        return None

    def _unfinished_note(self, line: Line) -> Block | None:
        """The footnote of the page before that goes on at the foot of this one."""
        for block in reversed(self.blocks[-_MOST_FLOATS:]):
            before = block.lines[-1]
            if block.shape is Shape.NOTE or block.at_foot:
                turned = (before.origin.page or 0) + 1 == line.origin.page
                open_ = block.shape is Shape.NOTE and not ends_sentence(before.text)
                fits = turned and open_ and _same_size(before, line)
                return block if fits and self._wrapping.fills(block, line) else None
        return None

    def _is_code(self, line: Line, following: Line | None) -> bool:
        if not line.style.mono or self._measures.typewritten or line_marker(line) == WORD_BULLET:
            return False
        if line.text[0] in BULLETS:
            return False
        below = following if following and self._wrapping.is_next(line, following) else None
        fixed = self._measures.is_fixed(line)
        if below and self._measures.is_fixed(below):
            return fixed or not self._wrapping.is_full(line, below)
        # Prose can begin and end a line with a word of code.
        return fixed and not (below and self._wrapping.is_full(line, below))


def _same_size(before: Line, line: Line) -> bool:
    return abs(before.style.size - line.style.size) < 0.06 * line.style.size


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
