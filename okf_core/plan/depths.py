"""The depth of each cut, from the witnesses' levels and the depths that a person chose."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from okf_core.fixes.memo import heading_levels, per_draft
from okf_core.model.extraction import Style
from okf_core.model.plan import Draft, Mark
from okf_core.text.labels.numbers import DECIMAL, label_of

_LABEL_REACH = 60  # Characters at the start of a line that may hold its number.


class Cut(NamedTuple):
    mark: Mark  # Its depth is the witnesses' level, or 0.
    depth: int | None = None  # The depth that a person chose.
    pinned: bool = False  # No option removes it.


class _Appearance(NamedTuple):
    """What tells headings of one level from those of another."""

    style: Style
    scheme: str  # Of its number, if it has one.
    parts: int
    declared: bool


class _Open(NamedTuple):
    """A cut that can still get children."""

    level: float
    depth: int
    start: int


class _Listed(NamedTuple):
    """The lines of a heading's kin in the bookmarks, the contents or the reference."""

    parent: int | None
    sibling: int | None  # The one before.
    child: int | None  # The first.


def nest(draft: Draft, cuts: Sequence[Cut]) -> list[int]:
    """A depth for each cut, from 1 and with none skipped. Children follow a moved parent."""
    wanted: list[int] = []
    path: list[_Open] = []
    following = _following_marks(cuts)
    for cut, after in zip(cuts, following, strict=True):
        mark, chosen = cut.mark, cut.depth
        level: float | None = mark.depth
        if not chosen and mark.start in _listed(draft):
            level = _listed_level(_listed(draft)[mark.start], path, after) or level
        level = level or _level(draft, mark, chosen, path, after)
        while path and path[-1].level >= level:
            path.pop()
        depth = chosen or (path[-1].depth + 1 if path else 1)
        path.append(_Open(level, depth, mark.start))
        wanted.append(depth)
    return close_gaps(wanted, [cut.depth is not None for cut in cuts])


def close_gaps(wanted: Sequence[int], chosen: Sequence[bool]) -> list[int]:
    """Depths that skip none. Equal ones stay siblings, and a chosen one holds where it can."""
    path: list[int] = []
    depths = []
    for depth, is_chosen in zip(wanted, chosen, strict=True):
        if is_chosen:
            del path[depth - 1 :]
        while path and path[-1] >= depth and not is_chosen:
            path.pop()
        path.append(depth)
        depths.append(len(path))
    return depths


def _following_marks(cuts: Sequence[Cut]) -> list[Mark | None]:
    """For each cut, the next one whose level is known."""
    following: list[Mark | None] = []
    after = None
    for cut in reversed(cuts):
        following.append(after)
        after = cut.mark if cut.mark.depth else after
    return following[::-1]


def _listed_level(place: _Listed, path: list[_Open], after: Mark | None) -> float | None:
    """The level that puts a cut where a list of headings has it, if its kin there are open."""
    levels = {cut.start: cut.level for cut in path}
    if place.sibling in levels:
        return levels[place.sibling]
    if place.parent is not None and place.parent not in levels:
        return None
    floor = 0 if place.parent is None else levels[place.parent]
    ceiling = next((cut.level for cut in path if cut.level > floor), floor + 1)
    if after and after.depth > floor:
        is_child = after.start == place.child
        return min(ceiling, (floor + after.depth) / 2) if is_child else after.depth
    return ceiling


def _level(
    draft: Draft, mark: Mark, chosen: int | None, path: list[_Open], after: Mark | None
) -> float:
    """A level, on the witnesses' scale, for a cut to which they gave none."""
    face = _face(draft, mark.start)
    is_plain = face.style == draft.metrics.body and not face.parts
    if chosen:
        if peer := next((cut for cut in path if cut.depth >= chosen), None):
            return peer.level
    elif peer := next((cut for cut in path[::-1] if _face(draft, cut.start) == face), None):
        return peer.level
    elif not is_plain and face in _usual_levels(draft):
        return _usual_levels(draft)[face]
    elif is_plain and path and "fix" in mark.witnesses:
        # The second half of a section stands beside the first, but doesn't take its children.
        return max(path[-1].level, after.depth if after else 0)
    above = [cut for cut in path if chosen or not _outranks(face, _face(draft, cut.start))]
    floor = above[-1].level if above else 0
    if after is None or after.depth <= floor:
        return path[len(above)].level if len(above) < len(path) else floor + 1
    return (floor + after.depth) / 2 if _outranks(face, _face(draft, after.start)) else after.depth


def _face(draft: Draft, index: int) -> _Appearance:
    line = draft.extraction.lines[index]
    label = label_of(line.bare.strip()[:_LABEL_REACH])
    scheme, level = (label.numbers[0].scheme, label.numbers[0].level) if label else ("", 0)
    return _Appearance(line.style, scheme, level, index in heading_levels(draft))


def _outranks(one: _Appearance, other: _Appearance) -> bool:
    if one.scheme == other.scheme == DECIMAL and one.parts != other.parts:
        return one.parts < other.parts
    if other.declared:
        return False
    return (round(one.style.size), one.style.bold) > (round(other.style.size), other.style.bold)


@per_draft
def _listed(draft: Draft) -> dict[int, _Listed]:
    """The headings that a nested list names and that the witnesses didn't cut at."""
    missed = {mark.start for mark in draft.named} - {mark.start for mark in draft.cuts}
    places: dict[int, _Listed] = {}
    for witness in ("contents", "bookmark", "reference") if missed else ():  # The surest last.
        marks = [mark for mark in draft.named if mark.witnesses[0] == witness]
        if len({mark.depth for mark in marks}) <= 1:
            continue
        path: list[Mark] = []
        for mark, after in zip(marks, [*marks[1:], None], strict=False):
            sibling = None
            while path and path[-1].depth >= mark.depth:
                sibling = path.pop().start
            if mark.start in missed:
                child = after.start if after and after.depth > mark.depth else None
                places[mark.start] = _Listed(path[-1].start if path else None, sibling, child)
            path.append(mark)
    return places


@per_draft
def _usual_levels(draft: Draft) -> dict[_Appearance, int]:
    levels: defaultdict[_Appearance, Counter[int]] = defaultdict(Counter)
    for mark in draft.cuts:
        if mark.depth and mark.start not in heading_levels(draft):
            levels[_face(draft, mark.start)][mark.depth] += 1
    return {face: counts.most_common(1)[0][0] for face, counts in levels.items()}
