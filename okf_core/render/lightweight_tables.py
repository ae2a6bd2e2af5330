"""A table of reStructuredText or AsciiDoc as a Markdown table."""

import re
from collections.abc import Callable
from itertools import pairwise

from okf_core.extract.lightweight.cells import TypedCell, TypedTable
from okf_core.model.concept import BodyLine
from okf_core.model.extraction import Origin
from okf_core.render.body_lines import body_line, concatenated, marked, with_backslashes

_BAR = re.compile(r"\|")


def table_rows(
    table: TypedTable, written: Callable[[TypedCell], BodyLine], origin: Origin
) -> list[BodyLine]:
    """Each row that has text. A cell across the whole table is said once, and others repeated."""
    cells = dict.fromkeys(cell for row in table.rows for cell in row)
    texts = {cell: _with_safe_bars(written(cell)) for cell in cells}
    rows = []
    for place, row in enumerate(table.rows):
        parts = [texts[cell] for cell in row]
        if all(left is right for left, right in pairwise(row)):
            parts[1:] = [BodyLine("")] * (len(row) - 1)
        if 0 < place < table.header_rows:
            parts = [marked("**", part, "**") if part.text else part for part in parts]
        if any(part.text for part in parts):
            rows.append(marked("| ", concatenated(parts, " | "), " |"))
    rule = body_line("|" + " --- |" * len(table.rows[0]), origin)
    return [rows[0], rule, *rows[1:]] if rows else []


def _with_safe_bars(cell: BodyLine) -> BodyLine:
    return with_backslashes(cell, [bar.start() for bar in _BAR.finditer(cell.text)])
