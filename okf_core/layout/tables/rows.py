"""The rows of a table's body: those that rules part, and those that only the text shows."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, pairwise

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.columns import Column
from okf_core.layout.tables.header import GridRow
from okf_core.layout.tables.inner_tables import inner_rows
from okf_core.layout.tables.phrases import Level, Phrase, levels_of
from okf_core.layout.tables.row_starts import RowStarts, has_value
from okf_core.layout.tables.rules import RuledLine
from okf_core.layout.tables.wording import is_amount, is_ellipsis, is_figure, is_sentence_long
from okf_core.layout.tables.wraps import (
    NEW,
    SURELY_NEW,
    SURELY_WRAPPED,
    UNCLEAR,
    WRAPPED,
    Wraps,
)
from okf_core.model.extraction import THIN

_SHARE_OF_A_COLUMN = 0.7  # That a rule must cover to part two of its cells.
_FEWEST_RULED_ROWS = 3
_CENTRED = 0.4  # Type sizes by which a merged cell may miss the middle of its rows.
_MOST_MERGED_LINES = 3  # Of a cell that only its place shows to be merged.
_MOST, _MANY_BANDS = 0.7, 8
_MANY_ROWS = 3  # Between two rules. Fewer may be the paragraphs of one row.


def body_rows(
    levels: Sequence[Level], columns: Sequence[Column], area: Area, wraps: Wraps
) -> list[GridRow]:
    """The rows. A cell that is merged over several stands in each."""
    rules = area.level if area.lattice else _without_underlines(area.level, levels)
    cuts = [_cuts(column, rules, area) for column in columns]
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
    whole = {band for band, own in bands.items() if area.lattice and _is_out_of_step(own)}
    starts = RowStarts(wraps, len(levels))
    groups = {band: [own] if band in whole else starts.rows(own) for band, own in bands.items()}
    is_ruled = _has_ruled_rows(list(groups.values()), area)
    rows: list[GridRow] = []
    for band, parts in groups.items():
        if is_ruled and band not in whole:
            parts = _stacked_values(bands[band], wraps)
        if follows_gap := _skips_rows(bands[band]):
            dots, *rest = parts[0]
            parts = [part for part in ([dots], rest, *parts[1:]) if part]
            # A figure above the gap, such as an address, is that of the first row alone.
            merged = [one for one in merged if not _is_figure_above(one[0], dots[0])]
        own = [_cells(part, len(columns)) for part in parts or [[]]]
        is_closed = is_ruled or 0 < band < len(heights) or area.lattice
        if len(own) > 1 and is_closed and not follows_gap:
            _spread_lone_cells(own, bands[band], is_ruled, wraps)
        for cell, spanned in merged:
            for row in own if band in spanned else ():
                row[cell[0].first] = cell + row[cell[0].first]
        if rows and _carries_on(rows[-1], own[0], area, wraps):
            rows[-1] = [start + rest for start, rest in zip(rows[-1], own.pop(0), strict=True)]
        rows += own
    return rows


def _carries_on(above: GridRow, row: GridRow, area: Area, wraps: Wraps) -> bool:
    """Whether a row is the rest of one sentence above it, from which only an underline parts it."""
    filled = [place for place, cell in enumerate(row) if cell]
    if area.lattice or len(filled) != 1 or row[0] or not above[filled[0]]:
        return False
    start, rest = above[filled[0]][-1], row[filled[0]][0]
    if rest.middle <= start.middle or area.is_crossed(start.middle, rest.middle):
        return False
    return wraps.vote(start, rest) >= WRAPPED and is_sentence_long(start.text)


def _without_underlines(rules: Sequence[RuledLine], levels: Sequence[Level]) -> list[RuledLine]:
    """The rules, but for those that are just as long as the words above them, as under a link."""
    texts = [phrase for level in levels for phrase in level if not is_figure(phrase.text)]
    return [
        rule
        for rule in rules
        if not any(
            0 < rule.at - text.middle < text.size
            and abs(rule.start - text.left) < THIN > abs(rule.end - text.right)
            for text in texts
        )
    ]


def _cuts(column: Column, rules: Sequence[RuledLine], area: Area) -> list[float]:
    """The heights of the rules that cross a column."""
    least = _SHARE_OF_A_COLUMN * (column.right - column.left)
    left, right = column.left, column.right
    near = [rule for rule in rules if rule.start < right and left < rule.end]
    heights = {
        at
        for at, start, end in near
        if (end if end < right else right) - (start if start > left else left) > least
    }
    if not (area.lattice and heights):
        return sorted({*area.across, *heights})
    # A rule that crosses nearly all of a grid may still leave out a narrow merged cell.
    others = [y for y in area.across if y not in heights]
    return sorted({*heights, *(y for y in others if any(abs(r.at - y) <= THIN for r in near))})


def _skips_rows(levels: Sequence[Level]) -> bool:
    """Whether the first level is only ellipses, which stand for rows that are left out."""
    return bool(levels) and all(is_ellipsis(phrase.text) for phrase in levels[0])


def _is_figure_above(cell: Sequence[Phrase], other: Phrase) -> bool:
    return is_figure(cell[0].text) and cell[-1].middle < other.middle


def _is_out_of_step(levels: Sequence[Level]) -> bool:
    """Whether two stacks of figures have one middle and stand half a line apart, as 3 beside 2 do.

    No rows could run through both, so each is the text of one cell that is centred in its row.
    """
    if len(levels) <= _MANY_ROWS:
        return False
    cells = _cells(levels, 1 + max(phrase.first for level in levels for phrase in level))
    stacks = [cell for cell in cells if len(cell) > 1 and all(is_figure(p.text) for p in cell)]
    return any(
        abs(len(one) - len(other)) == 1
        and len(one) < _MANY_BANDS
        and abs(_middle(one) - _middle(other)) < 1
        and abs(_step(one) - _step(other)) < 1
        for one, other in combinations(stacks, 2)
    )


def _middle(cell: Sequence[Phrase]) -> float:
    return (cell[0].middle + cell[-1].middle) / 2


def _step(cell: Sequence[Phrase]) -> float:
    return (cell[-1].middle - cell[0].middle) / (len(cell) - 1)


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
        if len(inked.intersection(spanned)) <= 1 or _has_own_rows(cell, phrases, heights):
            continue
        is_centred = abs(cell[0].middle + cell[-1].middle - top - bottom) < 4 * _CENTRED * area.size
        # A statement rules only its sums, and there a figure between two rules spans nothing.
        is_statement = is_figure(cell[0].text) and len(heights) < _MOST * len(area.levels) / 2
        is_short_text = len(cell) <= _MOST_MERGED_LINES and not is_statement
        if (area.lattice or (is_centred and is_short_text)) and _is_one_text(cell, heights, wraps):
            found.append((cell, spanned))
    return found


def _has_own_rows(cell: list[Phrase], phrases: Sequence[Phrase], heights: list[float]) -> bool:
    """Whether many lines of a cell, between two rules, each have a figure beside them."""
    if len(cell) <= _MOST_MERGED_LINES:
        return False
    figures = [p for p in phrases if p.first == cell[0].first + 1 and is_amount(p.text)]
    beside = (own for own in cell if any(own.is_beside(figure) for figure in figures))
    counts = Counter(bisect(heights, own.middle) for own in beside)
    return max(counts.values(), default=0) > _MOST * len(cell)


def _is_one_text(cell: list[Phrase], heights: list[float], wraps: Wraps) -> bool:
    """Whether phrases run on past the rules of other columns, and don't each belong to a row."""
    bands = {phrase: bisect(heights, phrase.middle) for phrase in cell}
    starts = [level[0] for level in levels_of(cell)]
    has_gap = any(lower.middle - upper.middle > 2 * lower.size for upper, lower in pairwise(cell))
    is_by_rows = len(cell) >= _MANY_ROWS and all(phrase.follows_a_cell for phrase in cell)
    open_alike = len({phrase.words[0].text for phrase in starts}) == 1 < len(starts)
    if (has_gap or is_by_rows or open_alike) and len({*bands.values()}) == len(starts):
        return False
    return all(
        wraps.is_drawn_as_one(upper, lower) or wraps.vote(upper, lower) >= UNCLEAR
        for upper, lower in pairwise(cell)
        if bands[upper] != bands[lower]
    )


def _has_ruled_rows(bands: Sequence[list[list[Level]]], area: Area) -> bool:
    """Whether the rules part rows, and not groups of rows."""
    full = [sum(_is_whole_row(row, band[0]) for row in band) for band in bands]
    groups = sum(count >= _MANY_ROWS for count in full)
    if len(bands) < _FEWEST_RULED_ROWS:
        widths = [len(row[0]) for band in bands for row in band]
        is_one_row = sum(full) <= 1 or all(2 * width < widths[0] for width in widths[1:])
        return bool(area.lattice) and (is_one_row or (not groups and len(bands) > 1))
    if area.lattice:
        alike = sum(len(row[0]) >= len(band[0][0]) for band in bands for row in band)
        return 3 * groups < len(bands) and min(sum(full), alike) < 2 * len(bands)
    inked = [[level[0].middle for row in band for level in row] for band in bands if band]
    parted = sum(area.is_crossed(upper[-1], lower[0]) for upper, lower in pairwise(inked))
    doubled = sum(count > 1 for count in full)
    # Rules under the later columns only may part the cases of a row.
    single = sum(len(band) == 1 for band in bands)
    is_mostly_ruled = 2 * parted >= len(bands) or single > max(_MOST * len(bands), _MANY_BANDS)
    return not groups and is_mostly_ruled and len(bands) >= 4 * doubled


def _is_whole_row(row: list[Level], first: list[Level]) -> bool:
    """Whether a row has a label, and about as many cells as the first of its band.

    Where the label has a line to itself, cells that were drawn as one line make a row.
    """
    is_under_label = len(first[0]) == 1 and not first[0][0].first
    if is_under_label and row[-1][0].line == row[-1][-1].line:
        return len(row[-1]) > 1
    columns = {phrase.first for level in row for phrase in level}
    return len(columns) > 1 and 0 in columns and 2 * len(columns) > len(first[0])


def _stacked_values(levels: list[Level], wraps: Wraps) -> list[list[Level]]:
    """A ruled row, parted where values are stacked in it, each beside its own condition."""
    if _has_inner_table(levels):
        return [levels]
    parts: list[list[Level]] = []
    lowest: dict[int, Phrase] = {}
    for level in levels:
        stacks = [(lowest[p.first], p) for p in level if p.first in lowest]
        votes = [WRAPPED if _is_remark(*stack) else wraps.vote(*stack) for stack in stacks]
        is_new = len(level) > 1 and has_value(level) and has_value(lowest.values())
        if SURELY_NEW in votes:
            # A figure under a figure. If each has one above it, two must agree.
            is_new &= sum(vote <= UNCLEAR for vote in votes) > (len(votes) == len(level))
        else:
            is_new &= SURELY_WRAPPED not in votes and min(votes, default=WRAPPED) <= UNCLEAR
            is_new &= has_value(p for p in level if p.first not in lowest)
        if not parts or is_new or _is_next_numbered(level, votes, len(lowest)):
            parts.append([])
        parts[-1].append(level)
        lowest.update((phrase.first, phrase) for phrase in level)
    # Where figures stay stacked all the same, they only happen to be level with other text.
    return [levels] if len(parts) > 1 and any(map(_has_stack, parts)) else parts


def _is_remark(above: Phrase, phrase: Phrase) -> bool:
    """Whether text in brackets says more of that above it, as "(0 dB)" does of a setting."""
    return (
        phrase.text[0] in "(["
        and above.text[0] not in "(["
        and any(sign.isalpha() or sign == ":" for sign in phrase.text)
    )


def _is_next_numbered(level: Level, votes: Sequence[int], filled: int) -> bool:
    """Whether a level has a figure under its row's label, and a new text under each other cell."""
    is_whole = len(level) == len(votes) == filled > _MANY_ROWS and not level[0].first
    return is_whole and votes[0] == SURELY_NEW and max(votes) < SURELY_WRAPPED


def _has_stack(levels: Sequence[Level]) -> bool:
    figures = [p.first for level in levels for p in level if p.first and is_amount(p.text)]
    return len(levels) > 1 and len(set(figures)) < len(figures)


def _has_inner_table(levels: Sequence[Level]) -> bool:
    if len(levels) <= 1:
        return False
    count = 1 + max(phrase.first for level in levels for phrase in level)
    return any(map(inner_rows, _cells(levels, count)))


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
        least = min((wraps.vote(upper, lower) for upper, lower in pairwise(cell)), default=WRAPPED)
        has_one_in_each = all(len(row[column]) == 1 for row in rows)
        if not cell or least <= (UNCLEAR if has_one_in_each else NEW):
            continue
        is_centred = abs(_middle(cell) - middle) < _CENTRED * cell[0].size
        is_alone = all(len(level) == 1 for level in levels if cell[0] in level)
        is_short = len(cell) <= _MOST_MERGED_LINES and len(cell) < len(rows)
        names_the_row = is_one_row and not is_figure(cell[0].text) and (is_centred or not column)
        if names_the_row or (is_centred and is_short and (is_alone or not column)):
            for row in rows:
                row[column] = cell
