"""Listings with a number before each line, which would pass for tables of two columns.

The numbers are smaller than the code or paler, and stand on its baseline, as a note's doesn't.
"""

import re

from okf_core.extract.pdf.rows import PageText, PrintedLine
from okf_core.model.extraction import ASCENT

_NUMBER = re.compile(r"\d{1,5}(?= |$)")
_SMALLER = 0.92  # Than the code.
_MOST_UNNUMBERED = 4  # Rows between two numbers: a long line wraps, or every fifth is counted.
# Type sizes.
_RAISED = 0.2
_SAME_COLUMN = 1.5
_WIDEST_GAP = 2.5


def numbered_rows(page: PageText, rows: list[PrintedLine]) -> dict[int, PrintedLine]:
    """The rows of numbered listings by their places, all in the type of their code."""
    found: dict[int, PrintedLine] = {}
    seen: set[int] = set()
    for place in [at for at, row in enumerate(rows) if row.style.mono and row.text[0].isdecimal()]:
        row = rows[place]
        if place in seen or _number(row) is None or not _has_margin_number(page, row):
            continue
        first, last = _end(rows, place, -1), _end(rows, place, 1)
        seen.update(run := range(first, last + 1))
        if last > first:
            found |= {at: page.restyled(rows[at], row.style) for at in run}
    return found


def _number(row: PrintedLine) -> int | None:
    match = _NUMBER.match(row.text)
    return int(match[0]) if match else None


def _has_margin_number(page: PageText, row: PrintedLine) -> bool:
    """Whether a row is code to its end, after a number in other type."""
    glyphs, size = page.glyphs, row.style.size
    if max(row.first, row.last) >= glyphs.count:
        return False
    number = glyphs.style(row.first)
    is_small = number.size < _SMALLER * size
    is_pale = number.color > row.style.color and number.size <= size and _is_grey(number.color)
    return (
        (is_small or is_pale)
        and glyphs.style(row.last).mono
        and row.top + ASCENT * size - glyphs.origin(row.first)[1] < _RAISED * size
    )


def _is_grey(color: int) -> bool:
    return color == (color & 0xFF) * 0x010101


def _end(rows: list[PrintedLine], start: int, step: int) -> int:
    """The place of the farthest row, up or down, whose number counts on from that at `start`."""
    size, end = rows[start].style.size, start
    for place in range(start + step, len(rows) if step > 0 else -1, step):
        row, before, rows_on = rows[place], rows[place - step], abs(place - end)
        if abs(row.top - before.top) > (1 + _WIDEST_GAP) * size or rows_on > _MOST_UNNUMBERED + 1:
            break
        number = _number(row) if abs(row.left - rows[end].left) < _SAME_COLUMN * size else None
        if number is not None and step * (number - (_number(rows[end]) or 0)) in (1, rows_on):
            end = place
        elif not row.style.mono and any(map(str.isalpha, row.text)):
            break
    return end
