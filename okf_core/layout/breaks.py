"""Where text may be cut: between blocks, and between the rows of a table."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from okf_core.layout.spacing import NOWHERE
from okf_core.model.block import Block, BlockKind
from okf_core.model.extraction import Extraction, Flow
from okf_core.model.table import Table
from okf_core.text.pipe_tables import NAMES_AND_RULE, header_length

_BORDER_REACH = 3  # Lines around a place, in which a border shows that the rows have borders.
_FIRST_COLUMN = 0.1  # Of a printed table's width.
_KEPT_TOGETHER = {
    (BlockKind.CAPTION, BlockKind.TABLE),
    (BlockKind.TABLE, BlockKind.NOTE),
    (BlockKind.FIGURE, BlockKind.CAPTION),
}


def breaks(extraction: Extraction, blocks: Sequence[Block]) -> Iterator[int]:
    """The lines before which a cut parts no paragraph, item, row or block of code.

    Nor does it part a table or a figure from its caption, or a table from its notes.
    """
    reached = -1
    for place, block in enumerate(blocks):
        if (first := min(block.lines)) > reached:
            if not (place and _belong_together(blocks[place - 1], block)):
                yield first
            if block.kind is BlockKind.TABLE:
                yield from row_starts(extraction, block)
        reached = max(reached, *block.lines)


class WholeStretch(NamedTuple):
    """Lines between which no cut may fall."""

    first: int
    last: int


def whole_stretches(
    extraction: Extraction, blocks: Sequence[Block], longest_header: float
) -> Iterator[WholeStretch]:
    """Each block, or each row of a table. What belongs together, as with a caption, overlaps.

    `blocks` have their insides. A note that is called goes where its call goes, so no cut need mind
    it. A printed table is one stretch if its header has more characters than `longest_header`.
    """
    before: Block | None = None
    for block in blocks:
        is_called = block.note.label if block.note else block.kind is BlockKind.NOTE
        if is_called or not block.lines:
            continue
        first, last = min(block.lines), max(block.lines)
        if block.table and block.table.edges:
            names = (piece for row in block.table.header for cell in row for piece in cell)
            may_be_cut = sum(piece.end - piece.start for piece in names) <= longest_header
            rows = sorted(_cell_rows(block.table, set(block.lines))) if may_be_cut else []
            opening = WholeStretch(first, rows[0].last if rows else last)
        else:
            starts = row_starts(extraction, block) if block.kind is BlockKind.TABLE else []
            opening, *rows = (
                WholeStretch(a, b - 1) for a, b in pairwise([first, *starts, last + 1])
            )
        if before and _belong_together(before, block):
            opening = opening._replace(first=min(opening.first, max(before.lines)))
        yield opening
        yield from rows
        before = block


def lines_inside_rows(table: Table) -> Iterator[int]:
    """The lines before which a cut would part a row, or the rows that share a merged cell."""
    for row in _cell_rows(table, set(table.lines)):
        yield from range(row.first + 1, row.last + 1)


def _cell_rows(table: Table, own: set[int]) -> Iterator[WholeStretch]:
    """Rows that share a merged cell overlap, so none of them loses it."""
    for row in table.rows:
        if lines := [piece.line for cell in row for piece in cell if piece.line in own]:
            yield WholeStretch(min(lines), max(lines))
    for other in table.beside:
        yield from _cell_rows(other, own)


def _belong_together(before: Block, block: Block) -> bool:
    return (before.kind, block.kind) in _KEPT_TOGETHER and not block.at_foot


def markdown_header(extraction: Extraction, table: Block) -> tuple[int, ...]:
    """The lines of a Markdown table's header, with the rule."""
    return table.lines[: header_length(extraction.lines[index].text for index in table.lines)]


def row_starts(extraction: Extraction, table: Block) -> list[int]:
    """The lines that open a table's rows, but for the first, which stays with the header."""
    if extraction.flow is Flow.TYPESET:
        return _printed_rows(extraction, table)[2:]
    if extraction.flow is Flow.MARKDOWN:
        return list(table.lines[len(markdown_header(extraction, table)) + 1 :])
    later = table.lines[NAMES_AND_RULE + 1 :]
    # A row of a grid of signs ends at a border.
    borders = {i for i in table.lines if not any(map(str.isalnum, extraction.lines[i].text))}
    return [
        index
        for index in later
        if index not in borders
        and (
            index - 1 in borders
            or borders.isdisjoint(range(index - _BORDER_REACH, index + _BORDER_REACH + 1))
        )
    ]


def _printed_rows(extraction: Extraction, table: Block) -> list[int]:
    """The lines that start in the first column, below all before them, and after a later column."""
    boxes = [extraction.lines[index].origin.box or NOWHERE for index in table.lines]
    left, right = min(box.left for box in boxes), max(box.right for box in boxes)
    first_column, middle = left + _FIRST_COLUMN * (right - left), (left + right) / 2
    starts = []
    lowest, is_row_done = 0.0, True
    for index, box in zip(table.lines, boxes, strict=True):
        if is_row_done and box.left < first_column and box.top >= lowest:
            starts.append(index)
        lowest, is_row_done = max(lowest, box.bottom), box.right > middle or box.left > first_column
    return starts
