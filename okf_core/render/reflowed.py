"""Markdown from the blocks of a PDF or of plain text."""

import re
from collections.abc import Sequence

from okf_core.model.block import Block, BlockKind, CodeText
from okf_core.model.close_reading import InlineKind, InlineMark
from okf_core.model.concept import BodyLine
from okf_core.model.extraction import Extraction, Flow, Line
from okf_core.model.table import Piece
from okf_core.render.body_lines import (
    BLANK,
    body_line,
    concatenated,
    fenced,
    heading,
    item,
    marked,
    printed,
    with_line_break,
)
from okf_core.render.figures import figure_row, picture_row
from okf_core.render.footnotes import note_row
from okf_core.render.formulas import formula_rows, with_formulas_joined
from okf_core.render.inline import BlockMarks, MarkedRange
from okf_core.render.joining import joined
from okf_core.render.piped_tables import piped_rows
from okf_core.render.tables import table_rows
from okf_core.text.hyphens import LineJoiner
from okf_core.text.signs import is_underline

_HEADING_MARKS = re.compile(r"^[=#]+ (?=\S)| [=#]{2,}$")
_AS_TYPED = str.maketrans("−∗", "-*")  # Typesetters print these for the signs of a keyboard.
_MAY_INTERRUPT = ("- ", "1. ")  # Markdown lets only these open a list right under a paragraph.
_SPELLED_OUT = {
    InlineKind.STRUCK: ("~~", "~~"),
    InlineKind.CALL: ("<sup>", "</sup>"),
    InlineKind.RAISED: ("<sup>", "</sup>"),
    InlineKind.LOWERED: ("<sub>", "</sub>"),
}
_HELD_TOGETHER = (
    {BlockKind.CAPTION, BlockKind.TABLE},
    {BlockKind.CAPTION, BlockKind.FIGURE},
    {BlockKind.FIGURE},
)


class ReflowedWriter:
    def __init__(self, extraction: Extraction) -> None:
        self.extraction = extraction
        self._typeset = extraction.flow is Flow.TYPESET
        self.joiner = LineJoiner([line.text for line in extraction.lines], self._typeset)

    def heading(self, block: Block) -> BodyLine:
        parts = [part for part in map(self.words, block.lines) if part.text]
        if not self._typeset:
            parts = [part for part in parts if not is_underline(part.text)] or parts
            parts = [part._replace(text=_HEADING_MARKS.sub("", part.text)) for part in parts]
        if not parts:
            return BLANK
        text = joined(self.joiner, parts)
        return heading(text, self.marks(block).within(text))

    def body(self, blocks: list[Block]) -> list[BodyLine]:
        body = _Body(self)
        for block in blocks:
            body.add(block)
        body.write_notes()
        return body.rows

    def marks(self, block: Block) -> BlockMarks:
        return BlockMarks(block.marks, self.extraction.lines)

    def paragraph(self, block: Block) -> tuple[BodyLine, list[MarkedRange]] | None:
        """The text of a paragraph as one line, and its marks. None if it has no text."""
        marks = self.marks(block)
        if block.pieces:
            return with_formulas_joined(block.pieces, self.extraction.lines, self.joiner, marks)
        if not (parts := [part for part in map(self.words, block.lines) if part.text]):
            return None
        text = joined(self.joiner, parts)
        return text, marks.within(text)

    def words(self, index: int) -> BodyLine:
        """A line's text without its indent."""
        line = self.extraction.lines[index]
        return (
            printed(line) if self._typeset else body_line(" ".join(line.bare.split()), line.origin)
        )

    def code_row(self, texts: tuple[CodeText, ...], marks: Sequence[InlineMark] = ()) -> BodyLine:
        row = BLANK
        for text in texts:
            line = self.extraction.lines[text.line]
            own = (
                _code_part(line, text, marks)
                if self._typeset
                else body_line(line.bare.expandtabs().strip(), line.origin)
            )
            gap = " " * (
                max(text.column - len(row.text), 1) if text.spaces is None else text.spaces
            )
            row = concatenated([row, own], gap) if row.text else marked(" " * text.column, own)
        if not self._typeset or row.text.isascii():
            return row
        return row._replace(text=row.text.translate(_AS_TYPED))


class _Body:
    """The Markdown of one section, block by block."""

    def __init__(self, writer: ReflowedWriter) -> None:
        self._writer, self._lines = writer, writer.extraction.lines
        self.rows: list[BodyLine] = []
        self._notes: list[Block] = []  # They wait for the end of a list or a table.
        self._markers: list[str] = []  # Of the items that are open.
        self._last: Block | None = None  # The block that the last row is from, unless it is a note.
        self._text_indent = ""  # Of the last paragraph.

    def add(self, block: Block) -> None:
        if block.note:
            self._notes.append(block)
            return
        if block.term:
            for part in _term_and_meaning(block, self._lines):
                self.add(part)
            return
        del self._markers[block.depth :]
        indent = " " * sum(map(len, self._markers))
        marker = _markdown_marker(block)
        if not (indent or marker or self._is_attached(block)):
            self.write_notes()
        if block.table and not block.table.edges:
            self.rows += [BLANK, *piped_rows(block.table, self._lines)]
        elif block.table:
            marks = self._writer.marks(block)
            self.rows += [BLANK, *table_rows(block.table, self._lines, self._writer.joiner, marks)]
        elif block.picture:
            self.rows += [BLANK, picture_row(block.picture, self._lines, indent)]
        elif block.kind is BlockKind.FIGURE:
            labels = [self._lines[index] for index in block.lines]
            self.rows += [BLANK, figure_row(labels, self._writer.marks(block))]
        elif block.formula:
            for row in formula_rows(block.formula, self._lines):
                self.rows += [BLANK, marked(indent, row)]
        elif block.code:
            rows = [self._writer.code_row(texts, block.marks) for texts in block.code]
            self.rows += [BLANK, *fenced(rows, indent)]
        elif block.kind is BlockKind.TABLE:  # Plain text has it as Markdown already.
            lines = (self._lines[index] for index in block.lines)
            self.rows += [BLANK, *(body_line(line.bare.strip(), line.origin) for line in lines)]
        elif paragraph := self._writer.paragraph(block):
            self._part(block, indent)
            (text, ranges), code_spans = paragraph, self._writer.extraction.marks_code
            self.rows.append(item(indent, block.marker, text, code_spans, ranges))
            self._text_indent = indent + " " * len(marker)
            self._markers += [marker] if marker else []
        self._last = block

    def write_notes(self) -> None:
        for block in self._notes:
            assert block.note
            marks = self._writer.marks(block)
            self.rows += [BLANK, note_row(block.note, self._lines, self._writer.joiner, marks)]
            self._last = None
        self._notes = []

    def _is_attached(self, block: Block) -> bool:
        """Whether footnotes must not part a block from the one before, such as its caption."""
        if not all(note.at_foot for note in self._notes):
            return False
        if self._last is None:
            return not self.rows  # The notes of a heading.
        kinds = {self._last.kind, block.kind}
        is_introduced = self.rows[-1].text.endswith(":") and block.kind is not BlockKind.CAPTION
        return block.tight or is_introduced or kinds in _HELD_TOGETHER

    def _part(self, block: Block, indent: str) -> None:
        """Write what stands before a paragraph: a blank line, a line break, or nothing."""
        last, marker = self._last, _markdown_marker(block)
        if (
            not (block.tight and last)
            or last.code
            or last.kind in (BlockKind.TABLE, BlockKind.FIGURE)
        ):
            self.rows.append(BLANK)
        elif marker:
            may_follow = indent != self._text_indent or marker in _MAY_INTERRUPT
            self.rows += [] if _markdown_marker(last) and may_follow else [BLANK]
        elif indent == self._text_indent:
            self.rows[-1:] = with_line_break(self.rows[-1])
        else:
            self.rows.append(BLANK)


def _term_and_meaning(block: Block, lines: Sequence[Line]) -> tuple[Block, Block]:
    """A paragraph as two, which a line break parts."""
    first, *rest = (Piece(index, 0, len(lines[index].text)) for index in block.lines)
    start = first.end - len(lines[first.line].text[block.term :].lstrip())
    return (
        block._replace(term=0, pieces=(first._replace(end=block.term),)),
        block._replace(term=0, pieces=(first._replace(start=start), *rest), tight=True),
    )


def _code_part(line: Line, text: CodeText, marks: Sequence[InlineMark]) -> BodyLine:
    """Printed code. A fence shows no markup, but spelled out it still tells what the page has."""
    part = printed(line, text.start, text.end)
    edits: list[tuple[int, bool, str]] = []
    for mark in marks:
        if mark.piece.line != text.line or mark.kind not in _SPELLED_OUT:
            continue
        start, end = (max(at - text.start, 0) for at in (mark.piece.start, mark.piece.end))
        own = part.text[start:end]
        # Listings raise and lower signs such as * and ~ only for their looks.
        is_script = any(map(str.isalnum, own)) and bool(line.text[: mark.piece.start].strip())
        if own.strip() and (is_script or mark.kind is InlineKind.STRUCK):
            opening, closing = _SPELLED_OUT[mark.kind]
            edits.append((start + len(own) - len(own.lstrip()), True, opening))
            edits.append((start + len(own.rstrip()), False, closing))
    for at, _, markup in sorted(edits, reverse=True):
        part = part._replace(text=part.text[:at] + markup + part.text[at:])
    return part


def _markdown_marker(block: Block) -> str:
    return block.marker.markdown if block.marker else ""
