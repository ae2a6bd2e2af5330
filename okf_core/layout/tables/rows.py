"""The rows of a table's body: those that rules part, and those that only the text shows."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.columns import Column
from okf_core.layout.tables.header import GridRow
from okf_core.layout.tables.phrases import Level, Phrase, levels_of
from okf_core.layout.tables.wording import is_figure
from okf_core.layout.tables.wraps import NEW, SURELY_NEW, SURELY_WRAPPED, UNCLEAR, Wraps

_SHARE_OF_A_COLUMN = 0.7  # That a rule must cover to part two of its cells.
_FEWEST_RULED_ROWS = 3
_CENTRED = 0.4  # Type sizes by which a merged cell may miss the middle of its rows.
_MOST_MERGED_LINES = 3  # Of a cell that only its place shows to be merged.
_MANY_ROWS = 3  # Between two rules. Fewer may be the paragraphs of one row.


def body_rows(
    levels: Sequence[Level], columns: Sequence[Column], area: Area, wraps: Wraps
) -> list[GridRow]:
    """The rows. A cell that is merged over several stands in each."""
    cuts = [_cuts(column, area) for column in columns]
    heights = _distinct(sorted(at for own in cuts for at in own), levels)
    phrases = [phrase for level in levels for phrase in level]
    merged = _merged_cells(phrases, cuts, heights, area, wraps)
    apart = {phrase for cell, _ in merged for phrase in cell}
    by_band: defaultdict[int, list[Phrase]] = defaultdict(list)
    for phrase in phrases:
        if phrase not in apart:
            by_band[bisect(heights, phrase.middle)].append(phrase)
    for _, spanned in merged:
        if not any(band in by_band for band in spanned):
            by_band[spanned[0]] = []
    bands = {band: levels_of(by_band[band]) for band in sorted(by_band)}
    groups = {band: wraps.rows(own) for band, own in bands.items()}
    is_ruled = _has_ruled_rows(list(groups.values()), area, wraps)
    rows: list[GridRow] = []
    for band, parts in groups.items():
        if is_ruled:
            parts = _stacked_values(bands[band], wraps)
        own = [_cells(part, len(columns)) for part in parts or [[]]]
        if len(own) > 1 and (is_ruled or 0 < band < len(heights) or area.lattice):
            _spread_lone_cells(own, bands[band], is_ruled, wraps)
        for cell, spanned in merged:
            for row in own if band in spanned else ():
                row[cell[0].first] = cell + row[cell[0].first]
        rows += own
    return rows


def _cuts(column: Column, area: Area) -> list[float]:
    """The heights of the rules that cross a column."""
    least = _SHARE_OF_A_COLUMN * (column.right - column.left)
    rules = (r for r in area.level if min(r.end, column.right) - max(r.start, column.left) > least)
    return sorted({*area.across, *(rule.at for rule in rules)})


def _distinct(heights: list[float], levels: Sequence[Level]) -> list[float]:
    return [at for place, at in enumerate(heights) if not place or at - heights[place - 1] > 1]


def _merged_cells(
    phrases: Sequence[Phrase],
    cuts: Sequence[list[float]],
    heights: list[float],
    area: Area,
    wraps: Wraps,
) -> list[tuple[list[Phrase], range]]:
    """The cells beside which other columns have rules, each with the bands that it spans."""
    cells: defaultdict[tuple[int, int], list[Phrase]] = defaultdict(list)
    for phrase in phrases:
        cells[phrase.first, bisect(cuts[phrase.first], phrase.middle)].append(phrase)
    inked = {bisect(heights, phrase.middle) for phrase in phrases}
    found = []
    for (column, place), cell in cells.items():
        own = cuts[column]
        top = own[place - 1] if place else float("-inf")
        bottom = own[place] if place < len(own) else float("inf")
        spanned = range(bisect(heights, top + 1.5), bisect(heights, bottom - 1.5) + 1)
        if sum(band in inked for band in spanned) <= 1:
            continue
        votes = [
            wraps.vote(a, b)
            for a, b in pairwise(cell)
            if bisect(heights, a.middle) != bisect(heights, b.middle)
            and not wraps.is_drawn_as_one(a, b)
        ]
        is_parted = any(b.middle - a.middle > 2 * b.size for a, b in pairwise(cell)) and len(
            {bisect(heights, p.middle) for p in cell}
        ) == len(cell)
        is_centred = abs(cell[0].middle + cell[-1].middle - top - bottom) < 4 * _CENTRED * area.size
        if (
            min(votes, default=UNCLEAR) >= UNCLEAR
            and not is_parted
            and (
                area.lattice
                or (is_centred and len(cell) <= _MOST_MERGED_LINES and not is_figure(cell[0].text))
            )
        ):
            found.append((cell, spanned))
    return found


def _has_ruled_rows(bands: Sequence[list[list[Level]]], area: Area, wraps: Wraps) -> bool:
    """Whether the rules part rows, and not groups of rows."""
    full = [sum(_is_whole_row(row) for row in band) for band in bands]
    several = sum(count >= _MANY_ROWS for count in full)
    if len(bands) < _FEWEST_RULED_ROWS:
        return bool(area.lattice) and not several and (len(bands) > 1 or sum(full) <= 1)
    if not area.lattice:
        parted = sum(
            area.is_crossed(a[-1][-1][0].middle, b[0][0][0].middle)
            for a, b in pairwise([band for band in bands if band])
        )
        return (
            2 * parted >= len(bands)
            and 4 * sum(count > 1 for count in full) <= len(bands)
            and not several
        )
    return 3 * several < len(bands) and sum(full) < 2 * len(bands)


def _is_whole_row(row: list[Level]) -> bool:
    columns = {phrase.first for level in row for phrase in level}
    return len(columns) > 1 and 0 in columns


def _stacked_values(levels: list[Level], wraps: Wraps) -> list[list[Level]]:
    """A ruled row, parted where values are stacked in it, each beside its own condition."""
    parts: list[list[Level]] = []
    lowest: dict[int, Phrase] = {}
    for level in levels:
        votes = [wraps.vote(lowest[p.first], p) for p in level if p.first in lowest]
        has_figure = any(is_figure(p.text) and p.first for p in level) and any(
            is_figure(p.text) and p.first for p in lowest.values()
        )
        is_new = (
            len(level) > 1
            and has_figure
            and max(votes, default=0) < SURELY_WRAPPED + (SURELY_NEW in votes)
            and sum(vote <= UNCLEAR for vote in votes)
            >= 1 + (SURELY_NEW in votes and len(votes) == len(level))
        )
        if not parts or is_new:
            parts.append([])
        parts[-1].append(level)
        lowest.update((phrase.first, phrase) for phrase in level)
    return parts


def _cells(levels: Sequence[Level], count: int) -> GridRow:
    cells: GridRow = [[] for _ in range(count)]
    for level in levels:
        for phrase in level:
            cells[phrase.first].append(phrase)
    return cells


def _spread_lone_cells(
    rows: list[GridRow], levels: list[Level], is_one_row: bool, wraps: Wraps
) -> None:
    """Repeat a column's only text between two rules in each row, if it stands for them all."""
    middle = (levels[0][0].middle + levels[-1][0].middle) / 2
    for column in range(len(rows[0])):
        cell = [phrase for row in rows for phrase in row[column]]
        if not cell or any(wraps.vote(a, b) <= NEW for a, b in pairwise(cell)):
            continue
        is_centred = abs((cell[0].middle + cell[-1].middle) / 2 - middle) < _CENTRED * cell[0].size
        is_alone = all(len(level) == 1 for level in levels if cell[0] in level)
        is_everywhere = all(row[column] for row in rows)
        is_text = not is_figure(cell[0].text)
        if is_everywhere and (
            len(cell) == len(rows)
            and not all(wraps.vote(a, b) > UNCLEAR for a, b in pairwise(cell))
        ):
            continue
        if (is_one_row and is_text and (not column or is_centred)) or (
            is_centred
            and len(cell) <= _MOST_MERGED_LINES
            and (is_alone or not column)
            and len(cell) < len(rows)
        ):
            for row in rows:
                row[column] = cell
