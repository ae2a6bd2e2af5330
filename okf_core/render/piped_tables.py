"""A table that is Markdown already, with the header that a fix gave it."""

from collections.abc import Sequence

from okf_core.model.concept import BodyLine
from okf_core.model.extraction import Kind, Line
from okf_core.model.table import Row, Table
from okf_core.render.body_lines import body_line


def piped_rows(table: Table, lines: Sequence[Line]) -> list[BodyLine]:
    """As for any table: further header rows are bold, and no header is an empty one."""
    start = table.lines[0]
    while start and lines[start - 1].kind is Kind.TABLE:  # A cut may have left the rule behind.
        start -= 1
    rows = [
        _row(row, lines, is_bold=0 < place < len(table.header))
        for place, row in enumerate((*table.header, *table.rows))
        if any(row)
    ]
    rule = lines[start + 1].text.strip()
    origin = rows[0].units[0].origin if rows else lines[table.lines[0]].origin
    if not any(map(any, table.header)):
        rows.insert(0, body_line("|" + "  |" * len(rule.strip("|").split("|")), origin))
    return [rows[0], body_line(rule, origin), *rows[1:]]


def _row(row: Row, lines: Sequence[Line], is_bold: bool) -> BodyLine:
    cells = ["".join(lines[line].text[start:end] for line, start, end in cell) for cell in row]
    if is_bold:
        cells = [f"**{cell.replace('**', '')}**" if cell else "" for cell in cells]
    own = next(piece.line for cell in row for piece in cell)
    return body_line(f"| {' | '.join(cells)} |", lines[own].origin)
