"""Reading order.

Drawing order is right for most tables and columns, so it is kept unless the layout contradicts it.
"""

import re
from itertools import pairwise
from operator import attrgetter

from okf_core.extract.pdf.passes import untangled
from okf_core.extract.pdf.rows import PageText, PrintedLine
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.vocabulary import TABLE_WORD

# Past this a page is a diagram, and comparing all its runs isn't worth the time.
_LEFT, _RIGHT = attrgetter("left"), attrgetter("right")
_MOST_RUNS = 120
_LEAST_COLUMN_LINES = 4
_GAP = re.compile(r"\S +(?=\S)")
_LONGEST_LABEL = 25  # Characters, in a diagram.
_MARGIN = 54  # Points from the edge of the page, where no diagram has a label.
_WORDS = lazy_pattern(r"[^\W\d_](?:[\W_]*[^\W\d_]){9}")  # Ten letters with no figure among them.


def split_columns(
    page: PageText, spans: list[tuple[int, int]], rows: list[PrintedLine]
) -> list[PrintedLine]:
    """Part two columns that were drawn row by row, which PDFium reads as one."""
    wide = [i for i, row in enumerate(rows) if len(row.text) > 50]
    if len(wide) < _LEAST_COLUMN_LINES:
        return rows
    if not any(_gutter(page, spans[i], rows[i]) for i in (wide[len(wide) // 3], wide[-2])):
        return rows
    cuts = {i: cut for i in wide if (cut := _gutter(page, spans[i], rows[i]))}
    halves = [(page.row(spans[i][0], cut), page.row(cut, spans[i][1])) for i, cut in cuts.items()]
    edge = sorted(right.left for _, right in halves)[len(halves) // 2]
    margin = sorted(left.left for left, _ in halves)[len(halves) // 2]
    # Unlike a table's cells, columns of prose are filled, equally wide, and made of words.
    filled = sum(
        abs(right.left - edge) < 2
        and min(left.right - margin, right.right - edge) > 0.6 * (edge - margin)
        and right.right - edge < 1.15 * (edge - margin)
        and min(len(left.text), len(right.text)) > 24
        and all(map(_WORDS.search, (left.text, right.text)))
        for left, right in halves
    )
    if filled < max(_LEAST_COLUMN_LINES, 0.5 * len(wide)):
        return rows
    ordered: list[PrintedLine] = []
    waiting: list[PrintedLine] = []
    for span, row in zip(spans, rows, strict=True):
        if row.left > edge - 2:
            waiting.append(row)
        elif row.right < edge:
            ordered.append(row)
        elif cut := _gutter(page, span, row, edge):
            ordered.append(page.row(span[0], cut))
            waiting.append(page.row(cut, span[1]))
        else:
            ordered += [*waiting, row]
            waiting = []
    return ordered + waiting


def _gutter(
    page: PageText, span: tuple[int, int], row: PrintedLine, edge: float | None = None
) -> int:
    """The offset of the word after a wide gap: mid-line, or at a known edge. 0 for none."""
    start, end = span
    if edge is None:
        start, end = start + (end - start) * 2 // 5, end - (end - start) * 2 // 5
    for match in _GAP.finditer(page.text, start, end):
        left = page.glyphs.origin(page.char_index(match.end()))[0]
        gap = left - page.glyphs.lower_right(page.char_index(match.start()))[0]
        if gap > row.style.size and (edge is None or left > edge - 2):
            return match.end()
    return 0


def reading_order(rows: list[PrintedLine]) -> list[PrintedLine]:
    if all(before.top < row.bottom - 1 for before, row in pairwise(rows)):
        return rows
    runs = _runs(rows)
    if len(runs) > _MOST_RUNS:
        return rows
    runs = untangled(runs)
    boxes = [
        (min(map(_LEFT, run)), run[0].top, max(map(_RIGHT, run)), run[-1].bottom) for run in runs
    ]
    waits_for = [
        {
            other
            for other, (x0, y0, x1, y1) in enumerate(boxes)
            if other != place
            and (
                (y1 <= top + 2 and x0 < right and left < x1)
                or (x1 <= left and y0 < bottom - 2 and top < y1 - 2 and not _is_stamp(runs[other]))
            )
        }
        for place, (left, top, right, bottom) in enumerate(boxes)
    ]
    remaining = list(range(len(runs)))
    done: set[int] = set()
    ordered: list[PrintedLine] = []
    while remaining:
        place = next((p for p in remaining if waits_for[p] <= done), remaining[0])
        if place != remaining[0]:
            # A head that is drawn last would hold up only the runs that are right under it.
            head = min(waits_for[remaining[0]] - done, key=lambda p: boxes[p][1], default=place)
            is_above = all(boxes[head][3] <= boxes[p][1] for p in remaining if p != head)
            place = head if is_above and _is_head(runs[head], opens_page=not done) else place
        remaining.remove(place)
        done.add(place)
        ordered += runs[place]
    return ordered


def _is_head(run: list[PrintedLine], opens_page: bool) -> bool:
    """Whether lines are a running head or a table's caption, and no label of a diagram."""
    text = run[0].text
    is_running = (
        opens_page and len(run) == 1 and (len(text) > _LONGEST_LABEL or run[0].bottom < _MARGIN)
    )
    return is_running or TABLE_WORD.match(text) is not None


def _is_stamp(run: list[PrintedLine]) -> bool:
    """Whether a line runs up the page's left margin, as an archive's stamp does."""
    return run[0].right < _MARGIN and run[0].bottom - run[0].top > _MARGIN


def _runs(rows: list[PrintedLine]) -> list[list[PrintedLine]]:
    """Lines drawn one below the other."""
    runs = [[rows[0]]]
    for before, row in pairwise(rows):
        gap, size = row.top - before.bottom, row.style.size
        close = -size * 0.6 < gap < size * 1.2 and (
            row.left < before.right + 2 * size and before.left < row.right + 2 * size
        )
        if close or (0 < gap < 4 * size and abs(row.left - runs[-1][-1].left) < 3 * size):
            runs[-1].append(row)
        else:
            runs.append([row])
    return runs
