"""Groups of columns that show themselves by the same names coming again: Amount, Rate, Amount."""

from collections.abc import Sequence

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.phrases import Level, Phrase

_SHORTEST_ROUND = 2  # Columns.
_RULE_REACH = 1.0  # Type sizes from the middle of a name to its rule.


def widen_over_rounds(levels: Sequence[Level], count: int, area: Area) -> None:
    """Where each round of names has one name of its own above it, let that stand over all of it."""
    rounds = _rounds(levels[-1], count)
    for level in reversed(levels[:-1]) if rounds and not area.lattice else ():
        names = [[p for p in level if p.first in own or p.last in own] for own in rounds]
        if any(len(own) != 1 for own in names) or len({own[0].text for own in names}) < len(names):
            continue
        for (name,), own in zip(names, rounds, strict=True):
            if not _is_underlined(name, area):
                name.first, name.last = own[0], own[-1]
        return


def _is_underlined(name: Phrase, area: Area) -> bool:
    """Whether a short rule under a name says how far it reaches."""
    below = name.middle + _RULE_REACH * name.size
    is_ruled = area.is_ruled(name.centre, name.middle, below)
    return is_ruled and name.first < name.last and not area.is_crossed(name.middle, below)


def _rounds(lowest: Level, count: int) -> list[range]:
    """The stretches of columns that have the same names, one after the other."""
    names = [""] * count
    for phrase in lowest:
        names[phrase.first] = phrase.text
    for start in range(1, count):
        for length in range(_SHORTEST_ROUND, (count - start) // 2 + 1):
            first, end = names[start : start + length], start + length
            while names[end : end + length] == first:
                end += length
            if end > start + length and all(first) and len({*first}) > 1:
                return [range(place, place + length) for place in range(start, end, length)]
    return []
