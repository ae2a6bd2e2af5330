"""Where text may be cut: between blocks, and between the rows of a table."""

from collections.abc import Iterator, Sequence

from okf_core.layout.spacing import NOWHERE
from okf_core.model.block import Block, BlockKind
from okf_core.model.extraction import Extraction, Flow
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
