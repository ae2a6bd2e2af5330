"""Write the underscores that are drawn as short rules, as TeX's text fonts have none."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from math import inf
from operator import attrgetter

from okf_core.extract.pdf.rows import PageText, PrintedLine
from okf_core.model.extraction import ASCENT, Box

_LONGEST = 12.0  # Points, in a heading.
_MOST = 300  # More short rules on a page are dashed lines.
# In type sizes:
_NARROWEST, _WIDEST = 0.25, 0.65
_ABOVE, _BELOW = 0.06, 0.05  # From the baseline. An underline is lower.
_TOUCH = 0.2  # From the advance of a letter. A space is wider.
_OVERLAP = 0.15  # A slanted letter reaches over its advance.

_TOP = attrgetter("top")


def with_underscores(
    page: PageText, rows: list[PrintedLine], rules: Sequence[Box]
) -> list[PrintedLine]:
    short = [rule for rule in rules if 0 < rule.right - rule.left < _LONGEST]
    if not 0 < len(short) <= _MOST:
        return rows
    short.sort(key=_TOP)
    left_over: list[tuple[int, list[Box]]] = []
    widths: set[int] = set()
    for place, row in enumerate(rows):
        size = row.style.size
        baseline = row.top + ASCENT * size
        start = bisect_left(short, baseline - _ABOVE * size, key=_TOP)
        level = short[start : bisect_right(short, baseline + _BELOW * size, key=_TOP)]
        for run in _runs(level, size) if level else ():
            if row.left - _TOUCH * size < run[-1].right and run[0].left < row.right + _TOUCH * size:
                if whole := _with_run(page, rows[place], run, is_known=False):
                    rows[place] = whole
                    widths.add(_width(run))
                else:
                    left_over.append((place, run))
    for place, run in left_over:
        if _width(run) in widths:
            rows[place] = _with_run(page, rows[place], run, is_known=True) or rows[place]
    return rows


def _width(run: list[Box]) -> int:
    """In steps that tell an underscore from other rules."""
    return round(run[0].width * 10)


def _runs(rules: list[Box], size: float) -> list[list[Box]]:
    """The rules that are as wide as an underscore, with those together that follow closely."""
    runs: list[list[Box]] = []
    for rule in sorted(rule for rule in rules if _NARROWEST < rule.width / size < _WIDEST):
        if not runs or rule.left - runs[-1][-1].right > _TOUCH * size:
            runs.append([])
        runs[-1].append(rule)
    return runs


def _with_run(
    page: PageText, row: PrintedLine, run: list[Box], is_known: bool
) -> PrintedLine | None:
    """The row with underscores, if the rules fill a gap inside a word.

    One at a word's end, or between two figures, is more often part of a drawing or of a sign. It
    counts only if it `is_known` by its width from other words of the page.
    """
    indexes, size = page.char_indexes(row), row.style.size
    inked = [at for at, char in enumerate(row.text) if char != " "]
    count = bisect_left(inked, run[0].left, key=lambda at: page.middle(indexes[at]))
    end = inked[count - 1] + 1 if count else 0
    start = inked[count] if count < len(inked) else end
    before = (run[0].left - page.edges(indexes[end - 1])[1]) / size if count else inf
    after = (page.edges(indexes[start])[0] - run[-1].right) / size if count < len(inked) else inf
    if min(before, after) < -_OVERLAP or min(before, after) > _TOUCH:
        return None
    sides = row.text[:end][-1:] + row.text[start:][:1]
    is_in_word = sides.isalnum() and not sides.isdecimal() and max(before, after) < _TOUCH
    if not (is_in_word or is_known):
        return None
    if max(before, after) > _TOUCH:  # The space on that side stays.
        end, start = (start, start) if before > after else (end, end)
    head, tail = row.text[:end], row.text[start:]
    own = page.add_typed(len(run), run[0].left, run[-1].right)
    grown = len(run) - (start - end)
    whole = replace(
        row,
        text=head + "_" * len(run) + tail,
        lead=row.lead + grown * (row.lead > end),
        tab=row.tab + grown * (row.tab > end),
    )
    page.filled[whole] = [*indexes[:end], *own, *indexes[start:]]
    return whole
