"""The numbers in the margin of a manuscript, a bill or a patent, which count its lines.

PDFium makes them part of the lines beside them, so they are parted before those are read. What
tells them from the numbers of a listing, a table or paragraphs is that sentences run on past them.
"""

import re
from collections import Counter, defaultdict
from itertools import accumulate, pairwise
from typing import NamedTuple

from okf_core.extract.pdf.rows import PageText, PrintedLine
from okf_core.text.lazy_patterns import lazy_pattern

_OPENING = re.compile(r"\d{1,5}(?:\s+|$)")
_WORD = lazy_pattern(r"[(“\"‘]?[^\W\d_]+(?:[-’'][^\W\d_]*)*[.,;:)”\"’]*")

_FEWEST = 3  # Numbers on a page.
_STEPS = (1, 5, 10)  # Every line has a number, or every fifth or tenth.
_REGULAR_SHARE = 0.8  # Of the numbers, that follow the one before by the step.
_LEAST_GAP = 0.5  # Type sizes between a number and the text; more than a space.
_COLUMN_WIDTH = 1.5  # Type sizes within which the numbers of one column start.
_EDGE_SHARE = 0.08  # Of the page's height. A running head may reach farther out than the numbers.
_RULER = 20  # So many numbers that stand alone needn't be level with the lines.

# A sentence runs on from a line that is full, and made of words.
_RUN_ON_SHARE = 0.15  # Of the numbered lines.
_FULL_SHARE = 0.75  # Of the width of the longest lines.
_FEWEST_WORDS = 5
_WORD_SHARE = 0.75
_GUTTER = 2.0  # Type sizes. A line with so wide a gap is a table's row.


class _Numbered(NamedTuple):
    place: int  # Among the page's rows.
    number: PrintedLine
    rest: PrintedLine | None  # None if the number is a row of its own.


def part_line_numbers(
    page: PageText, rows: list[PrintedLine]
) -> tuple[list[PrintedLine], list[PrintedLine]]:
    """A page's line numbers, and its rows without them."""
    opened = [
        (place, int(match[0]))
        for place, row in enumerate(rows)
        if row.text[0] <= "9" and (match := _OPENING.match(row.text))
    ]
    numbers: list[PrintedLine] = []
    texts: list[PrintedLine | None] = list(rows)
    for places in _counting_columns(opened, rows) if len(opened) >= _FEWEST else ():
        column = [one for place in places if (one := _parted(page, place, rows[place]))]
        if len(column) >= max(_FEWEST, _REGULAR_SHARE * len(places)):
            rests = {one.place: one.rest for one in column}
            without = [rests.get(place, row) for place, row in enumerate(texts)]
            if _counts_lines(page, column, [row for row in without if row]):
                numbers += (one.number for one in column)
                texts = without
    return (numbers, [row for row in texts if row]) if numbers else ([], rows)


def _counting_columns(opened: list[tuple[int, int]], rows: list[PrintedLine]) -> list[list[int]]:
    """The places of the rows whose numbers stand one above the other, and count up evenly."""
    columns: dict[float, list[tuple[float, int, int]]] = defaultdict(list)
    start = -float("inf")
    for place, number in sorted(opened, key=lambda one: rows[one[0]].left):
        row = rows[place]
        start = start if row.left - start < _COLUMN_WIDTH * row.style.size else row.left
        columns[start].append((row.top, number, place))
    found = []
    for column in (sorted(column) for column in columns.values() if len(column) >= _FEWEST):
        steps = [below[1] - above[1] for above, below in pairwise(column)]
        ((step, count),) = Counter(steps).most_common(1)
        if step in _STEPS and count >= _REGULAR_SHARE * len(steps):
            # A page number or a year may stand in the column too.
            near = zip(column, [0, *steps], [*steps, 0], strict=True)
            found.append([one[2] for one, before, after in near if step in (before, after)])
    return found


def _parted(page: PageText, place: int, row: PrintedLine) -> _Numbered | None:
    """A row as its number and the rest; None if the number is only its first word."""
    if row.text.isdecimal():
        return _Numbered(place, row, None)
    start, end = row.spans[0]
    match = _OPENING.match(page.text, start, end)
    if len(row.spans) > 1 or not match or match.end() == end:
        return None
    number, rest = page.row(start, match.end()), page.row(match.end(), end)
    is_apart = rest.left - number.right > _LEAST_GAP * rest.style.size
    return _Numbered(place, number, rest) if is_apart else None


def _counts_lines(page: PageText, column: list[_Numbered], texts: list[PrintedLine]) -> bool:
    """Whether the numbers stand outside all text, and sentences run on past them."""
    height = page.glyphs.frame.size[1]
    left = min(one.number.left for one in column)
    right = max(one.number.right for one in column)
    worded = [
        row
        for row in texts
        if _EDGE_SHARE * height < row.top < (1 - _EDGE_SHARE) * height and not row.text.isdecimal()
    ]
    if not worded or not (
        all(row.left > right for row in worded) or all(row.right < left for row in worded)
    ):
        return False
    widths = sorted(row.right - row.left for row in worded)
    full = _FULL_SHARE * widths[len(widths) * 3 // 4]
    pairs = [(above, below) for above, below in pairwise(worded) if _runs_on(above, below, full)]
    if len(column) >= _RULER and not any(one.rest for one in column):
        least = _RUN_ON_SHARE * len(worded)
    else:
        least = max(_RUN_ON_SHARE * len(column), 1)
        middles = [(one.number.top + one.number.bottom) / 2 for one in column]
        pairs = [(a, row) for a, row in pairs if any(row.top < y < row.bottom for y in middles)]
    # To look for gutters is slow, so that stops as soon as enough lines have none.
    counts = accumulate(len(page.runs(above, _GUTTER)) == 1 for above, _ in pairs)
    return any(count >= least for count in counts)


def _runs_on(above: PrintedLine, below: PrintedLine, full: float) -> bool:
    words = above.text.split()
    return (
        below.text[0].islower()
        and (above.text[-1].isalpha() or above.text[-1] in ",-")
        and above.right - above.left > full
        and len(words) >= _FEWEST_WORDS
        and sum(_WORD.fullmatch(word) is not None for word in words) >= _WORD_SHARE * len(words)
    )
