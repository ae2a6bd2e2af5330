"""Put back into their line the words that were drawn later.

Some writers draw a paragraph's links and keywords after it, or a list's bullets before it.
"""

from itertools import pairwise
from operator import attrgetter

from okf_core.extract.pdf.rejoining import joined
from okf_core.extract.pdf.rows import PageText, PrintedLine

_MOST_PARTS = 12
_HOLES = 0.6, 0.4  # Type sizes that a line leaves for a word, or for a comma and its space.
_LEFT = attrgetter("left")


def splice(page: PageText, rows: list[PrintedLine]) -> list[PrintedLine]:
    level: list[list[int]] = []
    for place in sorted(range(len(rows)), key=lambda place: rows[place].bottom):
        row = rows[place]
        if level and row.bottom - rows[level[-1][0]].bottom < 0.2 * row.style.size:
            level[-1].append(place)
        else:
            level.append([place])
    spliced: list[PrintedLine | None] = list(rows)
    for places in level:
        if 1 < len(places) <= _MOST_PARTS:
            for group in _touching(sorted(places, key=lambda place: rows[place].left), rows):
                if whole := _merged(page, [rows[place] for place in group]):
                    for place in group:
                        spliced[place] = None
                    spliced[max(group, key=lambda p: (_is_flowing(p, rows), len(rows[p].text)))] = (
                        whole
                    )
    kept = [row for row in spliced if row]
    if len(kept) == len(rows):
        return rows
    # What is drawn right after its line is read as that line's end.
    untouched = set(rows)
    return [
        _in_order(page, row) if (row.lead or row.text[0] == ",") and row in untouched else row
        for row in kept
    ]


def _in_order(page: PageText, row: PrintedLine) -> PrintedLine:
    runs = page.runs(row)
    backwards = any(second.left < first.left for first, second in pairwise(runs))
    return (backwards and _merged(page, sorted(runs, key=lambda run: run.left))) or row


def _is_flowing(place: int, rows: list[PrintedLine]) -> bool:
    """Whether the row was drawn in its turn, and not in a second pass over the paragraph."""
    row = rows[place]
    earlier = rows[max(place - 30, 0) : place]
    return len(row.text) > 1 and not any(
        other.bottom > row.top + 1 and other.left < row.right + 4 and row.left < other.right + 4
        for other in earlier
        if len(other.text) > 1
    )


def _touching(places: list[int], rows: list[PrintedLine]) -> list[list[int]]:
    groups: list[list[int]] = []
    right = 0.0
    for place in places:
        row = rows[place]
        first = rows[groups[-1][0]] if groups else row
        bullet = bool(groups) and len(groups[-1]) == 1 and first.text in "•▪◦●■–-"
        alike = (
            0.7 < row.style.size / first.style.size < 1.4
            and row.bottom - row.top < 1.1 * row.style.size
        )
        if groups and alike and row.left - right < (3 if bullet else 0.55) * row.style.size:
            groups[-1].append(place)
            right = max(right, row.right)
        else:
            groups.append([place])
            right = row.right
    return [group for group in groups if len(group) > 1]


def _merged(page: PageText, parts: list[PrintedLine]) -> PrintedLine | None:
    if any(second.left < first.right - 1 for first, second in pairwise(parts)):
        for gap in _HOLES:
            runs = sorted((run for part in parts for run in page.runs(part, gap)), key=_LEFT)
            if not any(second.left < first.right - 2 for first, second in pairwise(runs)):
                break
        else:
            return None  # Printed over each other, and not into gaps.
        parts = runs
    whole = parts[0]
    for part in parts[1:]:
        whole = joined(whole, part, part.left - whole.right > 0.2 * part.style.size)
    return whole
