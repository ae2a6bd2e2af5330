"""Text of one column that is drawn in several passes.

A browser may draw all headings, all terms of a list or all links before or after the rest. The
lines of one pass then stand in the gaps that another has left.
"""

from itertools import pairwise
from operator import attrgetter

from okf_core.extract.pdf.rows import PrintedLine

Run = list[PrintedLine]  # Lines drawn one below the other.

_SHORTEST_LINE = 12  # Characters. Less may be a part of a formula.
_LONG_LINE = 25  # Characters. Two such lines side by side are in two columns.
_FEWEST_GAPS = 2


def _filled_gaps(run: Run, runs: list[Run]) -> list[int]:
    """The places in a run before which it has left room for a line of another."""
    top, bottom = run[0].bottom, run[-1].top
    if bottom - top <= run[0].style.size:
        return []
    others = [
        other
        for other in runs
        if other[0].top < bottom and top < other[-1].bottom and other is not run
    ]
    if not others:
        return []
    gaps = [
        (place, above, below)
        for place, (above, below) in enumerate(pairwise(run), 1)
        if below.top - above.bottom > above.style.size
    ]
    if not gaps:
        return []
    rows = [row for other in others if _is_text(other[0]) for row in other]
    return [place for place, above, below in gaps if any(_fills(row, above, below) for row in rows)]


def _is_text(row: PrintedLine) -> bool:
    return len(row.text) > _SHORTEST_LINE or row.style.bold


def _fills(row: PrintedLine, above: PrintedLine, below: PrintedLine) -> bool:
    return (
        above.bottom <= row.top
        and row.bottom <= below.top
        and row.left < max(above.right, below.right)
        and min(above.left, below.left) < row.right
    )


def untangled(runs: list[Run]) -> list[Run]:
    """The runs, cut at such gaps. Where there are several, their lines are sorted by height."""
    gaps = [_filled_gaps(run, runs) if len(run) > 1 else [] for run in runs]
    if not any(gaps):
        return runs
    parts = [
        run[start:end]
        for run, own in zip(runs, gaps, strict=True)
        for start, end in pairwise([0, *own, len(run)])
    ]
    if sum(map(len, gaps)) < _FEWEST_GAPS:
        return parts
    tangled = [run for run, own in zip(runs, gaps, strict=True) if own]
    top, bottom = min(run[0].top for run in tangled), max(run[-1].bottom for run in tangled)
    inside = [run for run in parts if run[0].top < bottom and top < run[-1].bottom]
    if not (whole := _as_one_column([row for run in inside for row in run])):
        return parts
    return [
        whole if run is inside[0] else run for run in parts if run is inside[0] or run not in inside
    ]


def _as_one_column(rows: list[PrintedLine]) -> Run | None:
    """The lines from the top down; None if they are the cells of a table, or two columns."""
    levels: list[Run] = []
    for row in sorted(rows, key=attrgetter("bottom")):
        if levels and row.bottom - levels[-1][0].bottom < row.style.size / 2:
            levels[-1].append(row)
        else:
            levels.append([row])
    for level in levels:
        level.sort(key=attrgetter("left"))
        is_term = len(level) == 2 and (len(level[0].text) < _LONG_LINE or level[0].text[-1] == ":")
        if len(level) > 1 and not is_term:
            return None
    for above, below in pairwise(levels):
        term, following = above[0], below[0]
        is_wrapped = (
            following.top - term.bottom < term.style.size / 2 and following.text[0].islower()
        )
        if len(above) == len(below) == 2 and is_wrapped:
            return None
    return [row for level in levels for row in level]
