"""Put a raised mark that was drawn out of turn back at the word that it belongs to.

A browser draws whatever a style sheet has shifted after all other text of the page.
"""

import re
from dataclasses import replace

from okf_core.extract.pdf.rejoining import joined
from okf_core.extract.pdf.rows import PageText, PrintedLine

_MARK = re.compile(r"(?:\(\w\w?\),? ?){1,4}|\d\d?|\*{1,3}|[®™]|′{1,3}")
_LONGEST_MARK = 16  # Characters.
_MOST_MARKS = 40  # On a page. More are the labels of a chart.

# Type sizes of the line.
_SMALL = 0.8
_LEAST_RISE = 0.2  # Of the mark's bottom over the line's.
_REACH_AFTER = 0.7  # From a word to the mark that calls a note.
_REACH_BEFORE = 1.6  # From the mark that opens a note to its text.
_OVERLAP = 0.2


def with_late_marks(page: PageText, rows: list[PrintedLine]) -> list[PrintedLine]:
    places = [
        place
        for place, row in enumerate(rows)
        if len(row.text) <= _LONGEST_MARK and _MARK.fullmatch(row.text)
    ]
    if not places or len(places) > _MOST_MARKS:
        return rows
    marks_of: dict[int, list[int]] = {}
    for place in places:
        host = _host(rows[place], rows)
        if host is None or host in places:
            continue
        if host < place - 1 or _is_inside(rows[place], rows[host]):
            marks_of.setdefault(host, []).append(place)
    mended: list[PrintedLine | None] = list(rows)
    for host, own in marks_of.items():
        if whole := _merged(page, rows[host], [rows[place] for place in own]):
            mended[host] = whole
            for place in own:
                mended[place] = None
    return [row for row in mended if row]


def _host(mark: PrintedLine, rows: list[PrintedLine]) -> int | None:
    """The place of the line that a mark is raised in, or right beside. The leftmost has it."""
    beside = [
        (row.left, place)
        for place, row in enumerate(rows)
        if row.top < mark.bottom < row.bottom - _LEAST_RISE * row.style.size
        and mark.style.size < _SMALL * row.style.size
        and mark.left < row.right + _REACH_AFTER * row.style.size
        and mark.right > row.left - _REACH_BEFORE * row.style.size
    ]
    return min(beside)[1] if beside else None


def _is_inside(mark: PrintedLine, row: PrintedLine) -> bool:
    slack = _OVERLAP * row.style.size
    return row.left + slack < mark.right and mark.left < row.right - slack


def _merged(page: PageText, row: PrintedLine, marks: list[PrintedLine]) -> PrintedLine | None:
    """The row with its marks; None unless each stands in a gap or at an end."""
    slack = _OVERLAP * row.style.size
    runs = [row]
    if any(_is_inside(mark, row) for mark in marks):
        runs = [run for span in row.spans for run in page.runs(page.row(*span), _OVERLAP)]
    whole, *rest = sorted([*runs, *marks], key=lambda part: part.left)
    for part in rest:
        if part.left < whole.right - slack:
            return None
        whole = joined(whole, part, part.left - whole.right > slack)
    return replace(whole, top=row.top, bottom=row.bottom, style=row.style)
