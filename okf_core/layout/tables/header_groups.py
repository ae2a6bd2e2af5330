"""The columns that the name of a group stands over."""

from collections.abc import Sequence
from itertools import pairwise, product

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.columns import Column
from okf_core.layout.tables.header_repeats import widen_over_rounds
from okf_core.layout.tables.phrases import Level, Phrase
from okf_core.layout.tables.wording import dangles

_OFF_CENTRE = 1.3  # Type sizes by which a name may miss the middle of the columns that it spans.
_ALIGNED = 0.4  # Type sizes between the middles or the ends of the lines of a name.
_WRAPPED, _LOOSELY_WRAPPED = 1.4, 1.6  # Type sizes from one line of a name to the next.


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
    widen_over_rounds(levels, len(columns), area)
    for upper, lower in reversed(list(pairwise(levels))):
        for above, name in product(upper, lower):
            if _is_wrapped(above, name, columns, area) and not _has_rival(above, upper, name):
                above.first, above.last = name.first, name.last


def _is_wrapped(above: Phrase, name: Phrase, columns: Sequence[Column], area: Area) -> bool:
    """Whether two phrases are lines of one name, and so stand over the same columns."""
    offset = min(abs(above.centre - name.centre), abs(above.right - name.right))
    if offset > _ALIGNED * name.size or name.middle - above.middle > _LOOSELY_WRAPPED * name.size:
        return False
    if area.is_ruled(name.centre, above.middle, name.middle):
        return False
    reads_on = name.text[0].islower() or dangles(above.text) or name.first < name.last
    return reads_on or not _is_centred(above, above.first, above.last, columns)


def _is_centred(phrase: Phrase, first: int, last: int, columns: Sequence[Column]) -> bool:
    middle = (columns[first].left + columns[last].right) / 2
    return abs(middle - phrase.centre) < _OFF_CENTRE * phrase.size * (1 + (last - first) / 4)


def _has_rival(above: Phrase, level: Level, name: Phrase) -> bool:
    return any(other is not above and other.first in name.columns for other in level)


def _span(
    phrase: Phrase, level: Level, lower: Sequence[Level], columns: Sequence[Column], area: Area
) -> list[int]:
    span = _between_walls(phrase, level, columns, area)
    if span is not None:
        return span
    if not lower:
        return _under_last_name(phrase, level, columns, area)
    if span := _over_rule(phrase, level, lower[0][0].middle, columns, area):
        return span
    is_group = _names_a_group(phrase, lower, columns, area)
    return _centred(phrase, level, columns) if is_group else []


def _under_last_name(
    phrase: Phrase, level: Level, columns: Sequence[Column], area: Area
) -> list[int]:
    """The columns of a name in the header's last line, which may be a unit or span a rule."""
    if len(level) == 1 and phrase.first and phrase.text[0] == "(" and level is not area.levels[0]:
        is_named = any(
            p.first == p.last == phrase.first for p in area.levels[0] if _is_over(p, phrase)
        )
        return [] if is_named else _centred(phrase, level, columns)
    span = _over_rule(phrase, level, phrase.middle, columns, area) if phrase.first else []
    above = (p for own in area.levels for p in own if p.middle < phrase.middle)
    named = {p.first for p in above if p.first == p.last and not _is_over(p, phrase)}
    return span if len(level) > 1 and named.isdisjoint(span) else []


def _is_over(above: Phrase, name: Phrase) -> bool:
    return above.left < name.centre < above.right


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
    place = area.levels.index(level) if level in area.levels else 0
    above = [p for p in area.levels[place - 1] if place and left < p.centre < right]
    if len(above) > 1 and not area.is_ruled(phrase.centre, above[0].middle, phrase.middle):
        return None  # It is the rest of one of several names between these walls.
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
    phrase: Phrase, lower: Sequence[Level], columns: Sequence[Column], area: Area
) -> bool:
    own = columns[phrase.first]
    if phrase.first < phrase.last or phrase.right < own.left or own.right < phrase.left:
        return True
    return bool(phrase.first) and area.is_ruled(phrase.centre, phrase.middle, lower[0][0].middle)


def _centred(phrase: Phrase, level: Level, columns: Sequence[Column]) -> list[int]:
    """The most columns that a name stands in the middle of, of those that are nearest to it."""
    place = level.index(phrase)
    start = level[place - 1].last + 1 if place else min(1, phrase.first)
    end = level[place + 1].first if place + 1 < len(level) else len(columns)
    rivals = [o for o in level if o is not phrase and o.last and not _is_plain(o, phrase, columns)]

    def is_nearest(column: Column) -> bool:
        distance = abs(column.centre - phrase.centre) - phrase.size
        return all(distance < abs(column.centre - rival.centre) for rival in rivals)

    own = [p for p in range(start, end) if p in phrase.columns or is_nearest(columns[p])]
    spans = (
        list(range(first, last + 1))
        for first in own
        for last in own
        if first <= phrase.first
        and phrase.last <= last
        and _is_centred(phrase, first, last, columns)
    )
    return max(spans, key=len, default=[])


def _is_plain(name: Phrase, group: Phrase, columns: Sequence[Column]) -> bool:
    """Whether a name is that of one column, being in it and much shorter than a group's."""
    own = columns[name.first]
    is_inside = name.first == name.last and own.left <= name.centre <= own.right
    return is_inside and name.width < group.width / 2
