"""The columns that the name of a group stands over."""

from collections import Counter
from collections.abc import Sequence

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.columns import Column
from okf_core.layout.tables.phrases import Level, Phrase

_OFF_CENTRE = 1.3  # Type sizes by which a name may miss the middle of the columns that it spans.
_WRAPPED = 1.4  # Type sizes from one line of a name to the next.


def widen_names(levels: Sequence[Level], columns: Sequence[Column], area: Area) -> None:
    """Give each phrase of a header all the columns that it stands over."""
    for place, level in enumerate(levels):
        beside = [p for own in levels if own is not level for p in own if p.is_beside(level[0])]
        taken = {column for phrase in beside for column in phrase.columns}
        for phrase in level:
            span = _span(phrase, level, levels[place + 1 :], columns, area)
            if span := [column for column in span if column not in taken]:
                phrase.first, phrase.last = min(span[0], phrase.first), max(span[-1], phrase.last)
                if phrase.right <= columns[phrase.first].left:
                    phrase.first = span[0]


def _span(
    phrase: Phrase, level: Level, lower: Sequence[Level], columns: Sequence[Column], area: Area
) -> list[int]:
    span = _between_walls(phrase, level, columns, area)
    if span is not None or not lower:
        return span or []
    if span := _over_rule(phrase, level, lower[0][0].middle, columns, area):
        return span
    is_group = _names_a_group(phrase, level, lower, columns, area)
    return _centred(phrase, level, columns) if is_group else []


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
) -> list[int]:
    """The columns over a short rule that stands under this name alone."""
    floor = max(below, phrase.middle + _WRAPPED * phrase.size)
    others = [other.centre for other in level if other.first and other is not phrase]
    for rule in area.level:
        is_under = phrase.middle < rule.at < floor and rule.start < phrase.centre < rule.end
        if is_under and not any(rule.start < x < rule.end for x in others):
            span = [p for p, column in enumerate(columns) if rule.start < column.centre < rule.end]
            return [place for place in span if place or not phrase.first]
    return []


def _names_a_group(
    phrase: Phrase, level: Level, lower: Sequence[Level], columns: Sequence[Column], area: Area
) -> bool:
    own = columns[phrase.first]
    if phrase.first < phrase.last or phrase.right < own.left or own.right < phrase.left:
        return True
    if not phrase.first:
        return False
    if area.is_ruled(phrase.centre, phrase.middle, lower[0][0].middle):
        return True
    names = lower[0]
    is_sparse = 2 * sum(bool(other.first) for other in level) <= len(names) - (not names[0].first)
    repeats = Counter(name.text for name in names)
    is_repeated = all(repeats[name.text] > 1 for name in names if name.first == phrase.first)
    return len(lower) == 1 and is_sparse and is_repeated


def _centred(phrase: Phrase, level: Level, columns: Sequence[Column]) -> list[int]:
    """The most columns that a name stands in the middle of, of those that are nearest to it."""
    place = level.index(phrase)
    start = level[place - 1].last + 1 if place else min(1, phrase.first)
    end = level[place + 1].first if place + 1 < len(level) else len(columns)
    rivals = [o for o in level if o is not phrase and o.last and not _is_plain(o, phrase, columns)]

    def is_nearest(column: Column) -> bool:
        distance = abs(column.centre - phrase.centre) - phrase.size
        return all(distance < abs(column.centre - rival.centre) for rival in rivals)

    def is_centred(first: int, last: int) -> bool:
        middle = (columns[first].left + columns[last].right) / 2
        return abs(middle - phrase.centre) < _OFF_CENTRE * phrase.size * (1 + (last - first) / 4)

    own = [p for p in range(start, end) if p in phrase.columns or is_nearest(columns[p])]
    spans = (
        list(range(first, last + 1))
        for first in own
        for last in own
        if first <= phrase.first and phrase.last <= last and is_centred(first, last)
    )
    return max(spans, key=len, default=[])


def _is_plain(name: Phrase, group: Phrase, columns: Sequence[Column]) -> bool:
    """Whether a name is that of one column, being in it and much shorter than a group's."""
    own = columns[name.first]
    is_inside = name.first == name.last and own.left <= name.centre <= own.right
    return is_inside and name.width < group.width / 2
