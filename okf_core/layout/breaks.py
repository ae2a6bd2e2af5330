"""Where text may be cut: between blocks, and between the rows of a table."""

from collections.abc import Iterator, Sequence

from okf_core.layout.spacing import NOWHERE
from okf_core.model.block import Block, BlockKind
from okf_core.model.extraction import Extraction, Flow

MARKDOWN_HEADER_LINES = 2  # The names, and the rule under them.
_BORDER_REACH = 3  # Lines around a place, in which a border shows that the rows have borders.
_FIRST_COLUMN = 0.1  # Of a printed table's width.


def breaks(extraction: Extraction, blocks: Sequence[Block]) -> Iterator[int]:
    """The lines before which a cut parts no paragraph, item, row or block of code."""
    reached = -1
    for block in blocks:
        if (first := min(block.lines)) > reached:
            yield first
            if block.kind is BlockKind.TABLE:
                yield from row_starts(extraction, block)
        reached = max(reached, *block.lines)


def row_starts(extraction: Extraction, table: Block) -> list[int]:
    """The lines that open a table's rows, but for the first, which stays with the header."""
    if extraction.flow is Flow.TYPESET:
        return _printed_rows(extraction, table)[2:]
    later = table.lines[MARKDOWN_HEADER_LINES + 1 :]
    if extraction.flow is Flow.MARKDOWN:
        return list(later)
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
