"""Titles that are a row of a table with no rules.

Such a table is found only when its cells are read, and an outline doesn't wait for that. So these
tests look at no more than the lines next to a title.
"""

import re

from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import APART, TOP
from okf_core.layout.titles.placement import letter_room
from okf_core.layout.titles.title import Title
from okf_core.text.lazy_patterns import lazy_pattern

_AMOUNT = r"(?:[$€£] ?)?(?:\(?-?[\d.,]*\d ?\)? ?%?|[—–-])"
_ENDS_IN_AMOUNTS = re.compile(rf"(?<![^ ]){_AMOUNT} {_AMOUNT}$")
_ENDS_IN_YEARS = lazy_pattern(r"\b(?:19|20)\d\d (?:19|20)\d\d$")
_CELLS_OF_FIGURES = re.compile(r"(?: \d[\d./-]*\d){3}$")  # Dates and the numbers of files.
_LONGEST_ENDING = 40  # Characters that these patterns need to see.
_SPREAD = 0.63  # Type sizes for each letter of a line whose words stand in columns.
_LONGEST_CELL = 25  # Characters. A longer line beside a title may be its text.
_MOST_LINES_LEFT = 3  # Of a cell, after those that were read as its title.
_LOOSEST_ROWS = 1.6  # Body sizes of space between two rows.


def is_row(geometry: Geometry, title: Title) -> bool:
    following = geometry.after[title.end - 1]
    if following < 0 or title.look.run_in:
        return False
    if not title.label:
        return _is_among_amounts(geometry, title.start, following)
    if title.look.style.bold:
        return False
    has_cells = _CELLS_OF_FIGURES.search(geometry.lines[title.start].text[-_LONGEST_ENDING:])
    return has_cells is not None or _has_cell_beside(geometry, title.start, following)


def _has_cell_beside(geometry: Geometry, start: int, following: int) -> bool:
    """Whether what is read after some wrapped lines is a cell, level with the first of them."""
    for _ in range(_MOST_LINES_LEFT):
        if geometry.space[following] < APART and geometry.after[following] >= 0:
            following = geometry.after[following]
    if geometry.space[following] != TOP:
        return False
    own, other = geometry.boxes[start], geometry.boxes[following]
    if other.left < own.right or abs(other.top - own.top) > own.height:
        return False
    is_short = len(geometry.lines[following].text) <= _LONGEST_CELL
    is_cell = is_short or letter_room(geometry, following) > _SPREAD
    return is_cell and geometry.page(following) == geometry.page(start)


def _is_among_amounts(geometry: Geometry, start: int, following: int) -> bool:
    """Whether a title names a group of rows: it has amounts under it, and figures above it."""
    text, before = geometry.lines[following].text, geometry.before[start]
    if before < 0 or text[-1].isalpha() or not text[0].isalpha():
        return False
    ending, above = text[-_LONGEST_ENDING:], geometry.lines[before].text[-1]
    return (
        (above.isdecimal() or above in ")%—")
        and max(geometry.space[start], geometry.space[following]) < _LOOSEST_ROWS
        and _ENDS_IN_AMOUNTS.search(ending) is not None
        and not _ENDS_IN_YEARS.search(ending)
        and letter_room(geometry, following) > _SPREAD
    )
