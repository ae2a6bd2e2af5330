"""Lines of Markdown, written again as the kind of block that a fix says they are.

They lose the marks that made them a heading, an item or a row, and keep their links and emphasis.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from okf_core.model.block import Block, BlockKind, SectionBlocks
from okf_core.model.concept import BodyLine, Unit
from okf_core.model.extraction import Extraction, Kind, Line, Origin
from okf_core.render.body_lines import (
    BLANK,
    body_line,
    concatenated,
    escaped,
    fenced,
    marked,
    with_backslashes,
)
from okf_core.render.figures import BETWEEN_LABELS, OPENING
from okf_core.render.inline import BlockMarks
from okf_core.render.markdown import MarkdownWriter
from okf_core.render.piped_tables import piped_rows
from okf_core.render.tables import table_rows
from okf_core.text.hyphens import LineJoiner
from okf_core.text.pipe_tables import BAR
from okf_core.text.signs import closes_fence, is_underline, opening_fence

_BLOCK_MARKS = re.compile(r"\s*(?:>\s*)*(?:#{1,6}\s+|[-+*]\s+)?")
_OPENS_BLOCK = re.compile(r"\d{1,9}(?=[.)](?:\s|$))|(?=(?:#{1,6}|[-+*])(?:\s|$)|>|```|~~~)")
_NUMBERED = re.compile(r"\d{1,9}[.)]\s")


def markdown_body(writer: MarkdownWriter, blocks: SectionBlocks) -> list[BodyLine]:
    """The lines of a section as they are, but for those of the blocks that a fix has decided."""
    decided = {
        index: block
        for block in blocks.body
        if block.decided
        for index in _with_fences(writer.extraction.lines, block.lines[0], block.lines[-1])
    }
    if not decided:
        return writer.body(blocks.lines)
    lines = writer.extraction.lines
    rows: list[BodyLine] = []
    for block, group in groupby(blocks.lines, decided.get):
        run = list(group)
        if block:
            own = _rows(writer.extraction, block, [lines[index] for index in run])
        else:
            own = writer.body(run) if any(lines[index].text.strip() for index in run) else []
        is_apart = rows and own and rows[-1].text and own[0].text and not (block and block.tight)
        rows += [BLANK, *own] if is_apart else own
    return rows


def _with_fences(lines: Sequence[Line], first: int, last: int) -> range:
    """Some lines, and the fences beside them that would be left with nothing between."""

    def is_fence_of(index: int, other: int) -> bool:
        is_inside = lines[index].kind is Kind.CODE and not _is_fence(lines[index])
        return is_inside and 0 <= other < len(lines) and _is_fence(lines[other])

    return range(first - is_fence_of(first, first - 1), last + 1 + is_fence_of(last, last + 1))


def _rows(extraction: Extraction, block: Block, lines: Sequence[Line]) -> list[BodyLine]:
    if block.table:
        return _table_rows(extraction, block)
    if block.kind is BlockKind.CODE and _is_one_listing(lines):
        return [body_line(line.text, line.origin) for line in lines]
    if block.kind is BlockKind.CODE:
        return _code_rows(lines, is_typed=extraction.format == "markdown")
    parts = [part for line in lines if (part := _words(line)).text]
    if not parts:
        return []
    if block.kind is BlockKind.FIGURE:
        return [marked(OPENING, concatenated(parts, BETWEEN_LABELS))]
    text = concatenated(parts, " ")
    if block.kind is BlockKind.LIST and _NUMBERED.match(text.text):
        return [text]
    if opening := _OPENS_BLOCK.match(text.text):
        text = with_backslashes(text, [opening.end()])
    return [marked("- ", text) if block.kind is BlockKind.LIST else text]


def _words(line: Line) -> BodyLine:
    """A line as inline Markdown."""
    if _is_fence(line) or (is_underline(line.text) and line.kind is not Kind.CODE):
        return BLANK
    if line.kind is Kind.CODE:
        return escaped(body_line(" ".join(line.text.split()), line.origin), opens_block=False)
    if line.kind is Kind.TABLE:
        is_rule = not line.text.strip("|-: ")
        cells = [] if is_rule else [cell.strip() for cell in BAR.split(line.text)]
        return body_line(" ".join(filter(None, cells)), line.origin)
    marks = _BLOCK_MARKS.match(line.text)
    return body_line(line.text[marks.end() if marks else 0 :].rstrip(), line.origin)


def _code_rows(lines: Sequence[Line], is_typed: bool) -> list[BodyLine]:
    """A Markdown source keeps what was typed. Other formats lose the marks that a reader put in."""
    rows = [
        body_line((line.text if is_typed or "](" in line.text else line.bare).rstrip(), line.origin)
        for line in lines
        if not _is_fence(line) and (is_typed or line.kind is not Kind.BLANK)
    ]
    shown = [place for place, row in enumerate(rows) if row.text]
    return fenced(rows[shown[0] : shown[-1] + 1]) if shown else []


def _table_rows(extraction: Extraction, block: Block) -> list[BodyLine]:
    assert block.table
    if not block.table.edges:
        return piped_rows(block.table, extraction.lines)
    # A place in a line of Markdown is none in the source, so each cell gets its whole line's.
    numbered = {index: _numbered(extraction.lines[index], index) for index in block.shown_lines}
    lines = [numbered.get(index, line) for index, line in enumerate(extraction.lines)]
    rows = table_rows(block.table, lines, LineJoiner((), False), BlockMarks((), lines))
    return [row._replace(units=tuple(_own_units(row, extraction))) for row in rows]


def _numbered(line: Line, index: int) -> Line:
    return line._replace(origin=Origin(index, 1, index, len(line.text)))


def _own_units(row: BodyLine, extraction: Extraction) -> Iterator[Unit]:
    for index, units in groupby(row.units, lambda unit: unit.origin.line):
        yield Unit(next(units).offset, extraction.lines[index].origin)


def _is_one_listing(lines: Sequence[Line]) -> bool:
    fence = opening_fence(lines[0].text) if _is_fence(lines[0]) else ""
    closing = [line for line in lines[1:] if fence and closes_fence(line.text, fence)]
    return len(closing) == 1 and closing[0] is lines[-1]


def _is_fence(line: Line) -> bool:
    return line.kind is Kind.CODE and bool(opening_fence(line.text))
