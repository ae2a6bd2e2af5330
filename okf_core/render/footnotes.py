"""Write a footnote's call as `[^7]`."""

from collections.abc import Sequence

from okf_core.model.concept import BodyLine, Unit
from okf_core.model.extraction import Line
from okf_core.model.table import Piece


def write_call(rows: list[BodyLine], call: Piece, lines: Sequence[Line]) -> bool:
    """Mark the call in the row that holds its line, and say whether one does."""
    line = lines[call.line]
    number = line.text[call.start : call.end].lstrip()
    for place in reversed(range(len(rows))):
        row = rows[place]
        for unit in row.units:
            origin = unit.origin
            if origin.line == line.origin.line and origin.column <= call.end <= origin.end_column:
                # Escapes and joins move the number, but add no digits before it.
                end = unit.offset
                for _ in range(line.text.count(number, origin.column - 1, call.end)):
                    end = row.text.find(number, end) + len(number)
                start = end - (call.end - call.start)
                if row.text[start:end].lstrip() == number:
                    rows[place] = _replaced(row, start, end, f"[^{number}]")
                    return True
    return False


def _replaced(row: BodyLine, start: int, end: int, text: str) -> BodyLine:
    growth = len(text) - (end - start)
    units = (Unit(unit.offset + growth * (unit.offset >= end), unit.origin) for unit in row.units)
    return BodyLine(row.text[:start] + text + row.text[end:], tuple(units))
