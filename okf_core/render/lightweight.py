"""Markdown from reStructuredText and AsciiDoc, with their marks, formulas and notes.

Their prose is reflowed and escaped as plain text is. So each mark first gives way to a stand-in
that comes through unchanged, and Markdown then takes the stand-in's place.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby, takewhile

from okf_core.extract.compose.notes import NoteLabels
from okf_core.extract.formulas import latex
from okf_core.extract.formulas.asciimath import latex_of_asciimath
from okf_core.extract.lightweight.asciidoc_tables import asciidoc_tables
from okf_core.extract.lightweight.cells import TypedCell, TypedTable
from okf_core.extract.lightweight.inline_marks import SCRIPTS, TypedMark, typed_marks
from okf_core.extract.lightweight.rst import MATH_DIRECTIVE, NOTE_OPENING
from okf_core.extract.lightweight.rst_tables import rst_tables
from okf_core.model.block import Block, BlockKind
from okf_core.model.concept import BodyLine, Unit
from okf_core.model.extraction import Extraction, Kind
from okf_core.render.body_lines import BLANK, body_line, concatenated, escaped
from okf_core.render.lightweight_tables import table_rows
from okf_core.render.reflowed import ReflowedWriter
from okf_core.text.note_calls import NOTE_CALL

_STAND_IN = re.compile("\0(\\d+)\0")  # No source holds a NUL.
_NOTATION = re.compile(r"\[(stem|asciimath|latexmath)\b")
_LATEX_IS_USUAL = re.compile(r":stem: +(?:latex|tex)")
_ITEM = re.compile(r"\s*(?:[-*•]|\d+\.) ")
_STYLE_REACH = 4  # Lines above a formula, in which its style stands.
_NOTE_INDENT = "    "
_CLOSING = frozenset(".,;:!?)")


@dataclass(eq=False)
class _WrittenTable:
    lines: frozenset[int]  # Those that have text.
    rows: list[BodyLine]


class LightweightWriter(ReflowedWriter):
    def __init__(self, extraction: Extraction) -> None:
        self._markup = _Markup(extraction)
        self._as_typed = ReflowedWriter(extraction)
        super().__init__(replace(extraction, lines=tuple(self._markup.lines)))

    def heading(self, block: Block) -> BodyLine:
        return self._markup.written(super().heading(block))

    def body(self, blocks: list[Block]) -> list[BodyLine]:
        rows: list[BodyLine] = []
        lines = {index for block in blocks for index in block.lines}
        for is_table, group in groupby(blocks, lambda block: self._is_table(block, lines)):
            if is_table:
                tables = (self._markup.tables[index] for block in group for index in block.lines)
                rows += (row for table in dict.fromkeys(tables) for row in (BLANK, *table.rows))
            else:
                rows += self._other_rows(group)
        # A note that is typed inside a sentence waits for the end of the section.
        for label in dict.fromkeys(label for row in rows for label in NOTE_CALL.findall(row.text)):
            index, note = self._markup.inline_notes.get(label, (-1, BLANK))
            rows += [BLANK, note] if index in lines else []
        return rows

    def _other_rows(self, blocks: Iterable[Block]) -> Iterator[BodyLine]:
        """What a fix calls code or a table stays as it is typed, with no mark read in it."""
        for is_literal, group in groupby(blocks, _is_literal):
            if is_literal:
                yield from self._as_typed.body(list(group))
            else:
                yield from map(self._markup.written, super().body(list(map(_as_prose, group))))

    def _is_table(self, block: Block, lines: set[int]) -> bool:
        """Whether it is of tables that are whole within these lines. Others are fenced as typed."""
        tables = {self._markup.tables.get(index) for index in block.lines}
        return not block.decided and all(table and table.lines <= lines for table in tables)

    def called_notes(self, body: str, start: int, end: int) -> list[BodyLine]:
        """The notes that a body calls from outside the lines `start` to `end`."""
        rows: list[BodyLine] = []
        for label in dict.fromkeys(NOTE_CALL.findall(body)):
            _, inline = self._markup.inline_notes.get(label, (-1, BLANK))
            parts = self._markup.notes.get(label, [])
            if inline.text and inline.text not in body:
                rows += BLANK, inline
            elif parts and not start <= parts[0][0] < end:
                rows += self.body([Block(BlockKind.NOTE, part, "") for part in parts])
        return rows


def _is_literal(block: Block) -> bool:
    return block.decided and bool(block.code or block.table or block.kind is BlockKind.FIGURE)


def _as_prose(block: Block) -> Block:
    is_marked = block.kind in (BlockKind.NOTE, BlockKind.FORMULA)
    return Block(BlockKind.PARAGRAPH, block.lines, block.reason) if is_marked else block


class _Markup:
    """A document's lines with stand-ins for their marks, and what those stand for."""

    def __init__(self, extraction: Extraction) -> None:
        self.lines = list(extraction.lines)
        self.notes: dict[str, list[tuple[int, ...]]] = {}  # The lines of each paragraph, by label.
        self.inline_notes: dict[str, tuple[int, BodyLine]] = {}  # Each with the line that holds it.
        self.tables: dict[int, _WrittenTable] = {}  # By each of their lines.
        self._source, self._dialect = extraction.lines, extraction.format
        self._markdown: list[str] = []
        self._labels = NoteLabels()
        # By what a call says: the labels that it may mean.
        self._called: dict[str, deque[str]] = {}
        self._is_latex = any(_LATEX_IS_USUAL.match(line.text) for line in self.lines)
        self._open_notes()
        aside = {index for one in extraction.asides for index in range(one.start, one.end)}
        kinds = [Kind.BLANK if at in aside else line.kind for at, line in enumerate(self.lines)]
        find_tables = rst_tables if self._dialect == "rst" else asciidoc_tables
        tables = {index: table for table in find_tables(self._source) for index in table.lines}
        for kind, group in groupby(range(len(kinds)), kinds.__getitem__):
            indexes = list(group)
            if kind is Kind.TABLE and indexes[0] in tables and indexes[0] not in self.tables:
                self._add_table(tables[indexes[0]])
            elif kind is Kind.FORMULA:
                self._put(indexes, self._displayed(indexes))
            elif kind in (Kind.TEXT, Kind.NOTE):
                text = "\n".join(self.lines[index].text for index in indexes)
                self._put(indexes, self._converted(text, indexes[0]))

    def written(self, row: BodyLine) -> BodyLine:
        """A row with Markdown in place of its stand-ins."""
        if "\0" not in row.text:
            return row
        units = (Unit(len(self._filled(row.text[:at])), origin) for at, origin in row.units)
        return BodyLine(self._filled(row.text), tuple(units))

    def _filled(self, text: str) -> str:
        return _STAND_IN.sub(lambda found: self._markdown[int(found[1])], text)

    def _stand_in(self, markdown: str) -> str:
        self._markdown.append(markdown)
        return f"\0{len(self._markdown) - 1}\0"

    def _put(self, indexes: Sequence[int], text: str) -> None:
        for index, row in zip(indexes, text.split("\n"), strict=True):
            if row != self.lines[index].text:
                self.lines[index] = self.lines[index]._replace(text=row, plain=None)

    def _open_notes(self) -> None:
        """Give each of reST's notes its label, and set its later paragraphs in."""
        parts: list[tuple[int, ...]] = []
        openings = (NOTE_OPENING.match(line.text) for line in self._source)
        typed = {opening[1] for opening in openings if opening}
        free = (number for number in map(str, count(1)) if number not in typed)
        for index, line in enumerate(self._source):
            if line.kind is not Kind.NOTE:
                continue
            if opening := NOTE_OPENING.match(line.text):
                label = self._labels.new(next(free) if opening[1][0] == "#" else opening[1])
                self._called.setdefault(opening[1], deque()).append(label)
                self.notes[label] = parts = [(index,)]
                rest = line.text[opening.end() :]
                self._put([index], self._stand_in(f"[^{label}]:") + f" {rest}")
            elif parts and parts[-1][-1] == index - 1:
                parts[-1] += (index,)
            else:
                parts.append((index,))
                self._put([index], self._stand_in(_NOTE_INDENT) + line.text.lstrip())

    def _add_table(self, table: TypedTable) -> None:
        lines = frozenset(index for index in table.lines if self._source[index].text.strip())
        rows = table_rows(table, self._cell, self._source[min(lines)].origin)
        self.tables |= dict.fromkeys(lines, _WrittenTable(lines, rows))

    def _cell(self, cell: TypedCell) -> BodyLine:
        """Its paragraphs and list items, between line breaks."""
        if not cell.lines:
            return BLANK
        texts = self._converted("\n".join(part.text for part in cell.lines), cell.lines[0].line)
        paragraphs: list[list[BodyLine]] = [[]]
        for part, text in zip(cell.lines, texts.split("\n"), strict=True):
            if not part.text.strip() or _ITEM.match(text):
                paragraphs.append([])
            if words := " ".join(text.split()):
                paragraphs[-1].append(body_line(words, self._source[part.line].origin))
        joined = (concatenated(parts, " ") for parts in paragraphs if parts)
        safe = (escaped(text, opens_block=False, code_spans=True) for text in joined)
        return self.written(concatenated(safe, "<br>"))

    def _displayed(self, indexes: Sequence[int]) -> str:
        source = MATH_DIRECTIVE.sub("", "\n".join(self._source[index].text for index in indexes))
        above = self._source[max(indexes[0] - _STYLE_REACH, 0) : indexes[0]]
        styles = (found[1] for line in above[::-1] if (found := _NOTATION.match(line.text)))
        tex = self._latex(next(styles, "latex"), source)
        if "\\\\" in tex and "\\begin" not in tex:  # Sphinx aligns such rows by itself.
            tex = latex.matrix([[tex]], "aligned")
        return self._stand_in(f"$${tex}$$") + "\n" * (len(indexes) - 1)

    def _latex(self, notation: str, source: str) -> str:
        is_asciimath = notation == "asciimath" or (notation == "stem" and not self._is_latex)
        return latex_of_asciimath(source) if is_asciimath else latex.typed(source)

    def _converted(self, text: str, first: int) -> str:
        """Text that starts at the line `first`, with stand-ins, and on as many lines as before."""
        parts: list[str] = []
        done = 0
        for mark in typed_marks(text, self._dialect):
            start, end = mark.span
            first += text.count("\n", done, start)
            feeds = text.count("\n", start, end)
            written = "".join(self._pieces(mark, text, first))
            lost = feeds - written.count("\n")
            # The line feeds of what was taken out follow the punctuation that follows it.
            after = "".join(takewhile(_CLOSING.__contains__, text[end:])) if lost else ""
            parts += text[done:start], written, after, "\n" * lost
            first, done = first + feeds, end + len(after)
        return "".join(parts) + text[done:]

    def _pieces(self, mark: TypedMark, text: str, index: int) -> Iterator[str]:
        inner = text[slice(*mark.inner)]
        if mark.kind in SCRIPTS:
            yield from (self._stand_in(f"<{mark.kind}>"), inner, self._stand_in(f"</{mark.kind}>"))
        elif mark.kind == "struck":
            # Markdown doesn't read tildes that stand between a letter and punctuation.
            around = text[: mark.span[0]][-1:] + text[mark.span[1] :][:1]
            is_tight = any(map(str.isalnum, around)) and not (inner[0] + inner[-1]).isalnum()
            opening, closing = ("<del>", "</del>") if is_tight else ("~~", "~~")
            yield from (self._stand_in(opening), self._converted(inner.strip(), index))
            yield self._stand_in(closing)
        elif mark.kind == "note" and (inner.strip() or mark.name not in self._called):
            label = self._labels.new(str(len(self.inline_notes) + 1))
            self._called[mark.name] = deque([label])
            self._add_inline_note(label, inner.replace("\\]", "]"), index)
            yield self._stand_in(f"[^{label}]")
        elif mark.kind in ("note", "call"):
            labels = self._called.get(mark.name or inner)
            if not labels:
                yield text[slice(*mark.span)]
                return
            # Notes that have no name are called in their order.
            yield self._stand_in(f"[^{labels.popleft() if inner in ('#', '*') else labels[0]}]")
        else:
            source = inner.replace("\\]", "]") if self._dialect == "asciidoc" else inner
            tex = self._latex(mark.kind, source)
            is_in_cell = self._source[index].kind is Kind.TABLE
            yield self._stand_in(f"${latex.without_bars(tex) if is_in_cell else tex}$")

    def _add_inline_note(self, label: str, text: str, index: int) -> None:
        line = self._source[index]
        words = BodyLine(" ".join(self._converted(text, index).split()))
        note = self._filled(escaped(words, code_spans=True).text)
        self.inline_notes[label] = index, body_line(f"[^{label}]: {note}", line.origin)
