"""A table's header: how far down it reaches, and its rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.columns import Column
from okf_core.layout.tables.phrases import Level, Phrase
from okf_core.layout.tables.wording import is_amount

GridRow = list[list[Phrase]]  # The phrases of each cell.

_MOST_LEVELS = 9
_MOST_CORNER_LINES = 3  # Of the first column's name.
_OFF_CENTRE = 1.3  # Type sizes by which a name may miss the middle of the columns that it spans.
_WRAPPED = 1.4  # Type sizes from one line of a name to the next.


def header_levels(area: Area) -> int:
    """How many levels the header takes, if the first row is one."""
    levels = area.levels
    tops = [level[0].middle for level in levels]
    reach = range(1, min(len(levels), _MOST_LEVELS + 1))
    data = next((place for place in reach if _is_data(levels[place], area)), None)
    for count in reach:
        if area.is_crossed(tops[count - 1], tops[count]) and not _has_names_below(area, count):
            is_late = (
                data is not None and sum(_is_data(level, area) for level in levels[1:count]) > 1
            )
            if not is_late and (
                area.lattice or data is not None or _is_one_row(levels[:count], area)
            ):
                return count
            break
    if data is not None:
        while data > 1 and _is_label(levels[data - 1], area):
            data -= 1
        if _is_one_row(levels[:data], area):
            return data
    bold = next((place for place, level in enumerate(levels) if not level[-1].style.bold), 0)
    while bold > 1 and _is_label(levels[bold - 1], area):
        bold -= 1
    return bold if 0 < bold <= _MOST_LEVELS else 1


def _is_label(level: Level, area: Area) -> bool:
    return len(level) == 1 and level[0].left < area.left + 3 * area.size


def _is_data(level: Level, area: Area) -> bool:
    """Whether a level has a row's label and amounts."""
    amounts = sum(is_amount(phrase.text) for phrase in level[1:])
    return (
        amounts > 0
        and 3 * amounts >= len(level) - 1
        and level[0].left < area.left + (area.right - area.left) / 4
    )


def _is_one_row(levels: Sequence[Level], area: Area) -> bool:
    """Whether levels are too few rows to be a table of their own."""
    full = [level for level in levels if len(level) > 1 and level[0].left < area.left + area.size]
    return len(full) <= _MOST_CORNER_LINES or all(level[0].style.bold for level in levels)


def _has_names_below(area: Area, count: int) -> bool:
    """Whether the names above a rule are those of groups, whose columns are named below it."""
    above, below = area.levels[:count], area.levels[count]
    if _is_data(below, area) or count + 1 >= len(area.levels):
        return False
    if area.lattice:
        upper, lower = area.walls(above[-1][0].middle), area.walls(below[0].middle)
        inner = [x for x in lower if all(abs(x - other) > area.size for other in upper)]
        is_set_alike = above[-1][-1].style.bold == below[-1].style.bold and area.is_shaded(
            above[-1][-1]
        ) == area.is_shaded(below[-1])
        is_plain = not (below[-1].style.bold or area.is_shaded(below[-1]))
        has_data = any(_is_data(level, area) for level in area.levels[count:])
        return (
            bool(inner)
            and len(below) > 1
            and ((is_set_alike and not is_plain) or has_data)
            and len(below) > max(map(len, above)) - 1
        )
    return max(map(len, above)) == 1 < len(below) or (
        2 * max(map(len, above)) <= len(below) and above[-1][0].left > below[0].right
    )


@dataclass(slots=True, eq=False)
class _Name:
    """A cell of the header."""

    phrases: list[Phrase]
    first: int
    last: int
    row: int
    is_lowest: bool = True


def header_rows(levels: Sequence[Level], columns: Sequence[Column], area: Area) -> list[GridRow]:
    """The header's rows. The name of a group stands over each of its columns."""
    for place, level in enumerate(levels):
        beside = [p for own in levels if own is not level for p in own if p.is_beside(level[0])]
        taken = {column for phrase in beside for column in phrase.columns}
        _widen(level, levels[place + 1 :], taken, columns, area)
    names: list[_Name] = []
    for phrase in (phrase for level in levels for phrase in level):
        over = [n for n in names if n.first <= phrase.last and phrase.first <= n.last]
        nearest = max(over, key=lambda name: name.row, default=None)
        if nearest and _goes_on(nearest, phrase, area):
            nearest.phrases.append(phrase)
            continue
        for name in over:
            name.is_lowest = False
        names.append(_Name([phrase], phrase.first, phrase.last, nearest.row + 1 if nearest else 0))
    count = 1 + max(name.row for name in names)
    rows: list[GridRow] = [[[] for _ in columns] for _ in range(count)]
    for name in names:
        for row in _rows_of(name, names, count, area):
            rows[row][name.first : name.last + 1] = [name.phrases] * (name.last + 1 - name.first)
    return rows


def _goes_on(name: _Name, phrase: Phrase, area: Area) -> bool:
    last = name.phrases[-1]
    if area.is_ruled(phrase.centre, last.middle, phrase.middle):
        return False
    return (name.first, name.last) == (phrase.first, phrase.last) or abs(
        last.middle - phrase.middle
    ) < phrase.size / 2


def _rows_of(name: _Name, names: Sequence[_Name], count: int, area: Area) -> list[int]:
    """A name with none below it reaches down to the last row, and in a grid fills its cell."""
    if not name.is_lowest or name.row == count - 1:
        return [name.row]
    own = name.phrases[0]
    rows = []
    for row in range(name.row, count):
        typical = next(n for n in names if n.row == row and (row == count - 1 or not n.is_lowest))
        top, bottom = sorted((own.middle, typical.phrases[0].middle))
        rows += [row] * (not area.is_ruled(own.centre, top, bottom))
    return rows or [count - 1]


def _widen(
    level: Level, lower: Sequence[Level], taken: set[int], columns: Sequence[Column], area: Area
) -> None:
    """Give each name all the columns that it stands over, but for those `taken` by another."""
    for place, phrase in enumerate(level):
        start = level[place - 1].last + 1 if place else 0
        end = level[place + 1].first if place + 1 < len(level) else len(columns)
        span = _between_walls(phrase, level, columns, area)
        if span is None and lower:
            span = _over_rule(phrase, level, lower[0][0].middle, columns, area)
            if span is None and _names_a_group(phrase, level, lower, columns, area):
                span = _centred(
                    phrase, range(max(start, min(1, phrase.first)), end), level, columns
                )
        if span := [column for column in span or () if column not in taken]:
            phrase.first, phrase.last = min(span[0], phrase.first), max(span[-1], phrase.last)
            if span[0] <= phrase.last and not (columns[phrase.first].left < phrase.right):
                phrase.first = span[0]


def _between_walls(
    phrase: Phrase, level: Level, columns: Sequence[Column], area: Area
) -> list[int] | None:
    walls = area.walls(phrase.middle)
    if not walls:
        return None
    left = max((x for x in walls if x < phrase.centre), default=float("-inf"))
    right = min((x for x in walls if x > phrase.centre), default=float("inf"))
    if sum(left < other.centre < right for other in level) > 1:
        return None
    span = [place for place, column in enumerate(columns) if left < column.centre < right]
    return span if area.lattice or left > 0 else None


def _over_rule(
    phrase: Phrase, level: Level, below: float, columns: Sequence[Column], area: Area
) -> list[int] | None:
    """The columns over a short rule that stands under this name alone."""
    for rule in area.level:
        is_under = (
            phrase.middle < rule.at < max(below, phrase.middle + _WRAPPED * phrase.size)
            and rule.start < phrase.centre < rule.end
        )
        if (
            is_under
            and sum(
                rule.start < other.centre < rule.end
                for other in level
                if other.first or other is phrase
            )
            == 1
        ):
            span = [p for p, column in enumerate(columns) if rule.start < column.centre < rule.end]
            if span and (span[0] or not phrase.first):
                return span
            return span[1:] or None
    return None


def _names_a_group(
    phrase: Phrase, level: Level, lower: Sequence[Level], columns: Sequence[Column], area: Area
) -> bool:
    own = columns[phrase.first]
    if phrase.first < phrase.last or phrase.right < own.left or own.right < phrase.left:
        return True
    if phrase.first and area.is_ruled(phrase.centre, phrase.middle, lower[0][0].middle):
        return True
    repeats = Counter(other.text for other in lower[-1])
    is_sparse = 2 * sum(bool(other.first) for other in level) <= len(lower[0]) - (
        not lower[0][0].first
    )
    under = [other for other in lower[-1] if other.first == phrase.first]
    is_own_line = len(lower) > 1 or not phrase.first
    return is_sparse and not is_own_line and all(repeats[other.text] > 1 for other in under)


def _centred(
    phrase: Phrase, free: range, level: Level, columns: Sequence[Column]
) -> list[int] | None:
    """The most columns that a name stands in the middle of, of those that are nearest to it."""
    others = [
        other
        for other in level
        if other is not phrase and (other.first < other.last or other.first)
    ]
    own = [
        place
        for place in free
        if place in phrase.columns
        or all(
            abs(columns[place].centre - phrase.centre)
            < abs(columns[place].centre - o.centre) + phrase.size
            or (
                o.first == o.last
                and columns[o.first].left <= o.centre <= columns[o.first].right
                and o.width < phrase.width / 2
            )
            for o in others
        )
    ]
    spans = [
        list(range(first, last + 1))
        for first in own
        for last in own
        if first <= phrase.first
        and phrase.last <= last
        and abs((columns[first].left + columns[last].right) / 2 - phrase.centre)
        < _OFF_CENTRE * phrase.size * (1 + (last - first) / 4)
    ]
    return max(spans, key=len, default=None)
