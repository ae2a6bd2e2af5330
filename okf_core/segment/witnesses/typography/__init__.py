"""How a title is set: against this document's body text, and beside those that look like it.

A title has points of its own, for its `wording` and its `placing`. It shares others with all titles
of its look: for their `contrast` to the text, for how they usually fare, and for being confirmed.
"""

from collections import defaultdict
from typing import NamedTuple

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import APART
from okf_core.layout.titles.title import Look, Title
from okf_core.model.extraction import Style
from okf_core.model.plan import Mark
from okf_core.segment.evidence import Evidence, Testimony, confidence
from okf_core.segment.witnesses.typography.contrast import contrast
from okf_core.segment.witnesses.typography.placing import placing
from okf_core.segment.witnesses.typography.wording import NO_TITLE, is_release, is_worded, wording

# How a look's titles usually fare: the mean of their own points, within bounds.
_WORST, _BEST = -3, 2
_DOUBT = 0.6  # Titles that are taken off a group's count, so that a lone one proves less.
_USUAL_WEIGHT, _LEAST_USUAL = 0.7, -1

# A look that other witnesses confirm.
_CONFIRMED = 0.9  # A confidence.
_LEAST_CONTRAST_TO_LEARN = -2.4
_LESSON, _MOST_LESSON = 4.5, 3.0  # Points if all were confirmed, and the most that count.

# An author ends headings with a colon if enough different ones have it.
_DISTINCT_SHARE, _COLON_SHARE, _FEW_COLONS = 0.6, 0.3, 2
_USUAL_COLON = 1.3

_ONLY_NUMBERS = 0.9  # Points, in text that has no type to show.
_RARE_LOOK = -0.5
_FEWEST_OF_A_LOOK, _FEWEST_OF_A_SLIGHT_RUN_IN = 3, 8


class _Group(NamedTuple):
    """What titles share that are judged together."""

    look: Look
    body: Style
    # At the size of the text, a look also marks terms and cells: no number, no room above.
    numbered: bool
    spaced: bool


class _Judged(NamedTuple):
    title: Title
    points: float


def testify(evidence: Evidence) -> Testimony:
    geometry = evidence.geometry
    starts = {title.start for title in evidence.candidates}
    groups: dict[tuple[Look, Style, bool, bool], list[_Judged]] = defaultdict(list)
    marks = []
    for title in evidence.candidates:
        release = is_release(title, geometry)
        if not (title.whole and (release or is_worded(title, geometry))):
            marks.append(_mark(title, NO_TITLE, ""))
            continue
        slight = title.look.style.size < sizes.LARGE * geometry.size
        numbered, spaced = title.label is not None, geometry.space[title.start] > APART
        own = (0 if release else wording(title)) + placing(title, geometry, starts)
        key = title.look, geometry.body_at(title.start), slight and numbered, slight and spaced
        groups[key].append(_Judged(title, own))
    heard = (mark for testimony in evidence.heard.values() for mark in testimony.marks)
    known = {mark.start for mark in heard if mark.confidence > _CONFIRMED}
    for key, members in groups.items():
        group, members = _Group(*key), _with_usual_colons(members)
        shared, reason = _shared_points(group, members, known, geometry), str(group.look)
        marks += (_mark(member.title, shared + member.points, reason) for member in members)
    return Testimony(sorted(marks))


def _with_usual_colons(members: list[_Judged]) -> list[_Judged]:
    """Give back the points for a colon, if this author ends headings with one."""
    colons = [member.title.text for member in members if member.title.text[-1] == ":"]
    if len(set(colons)) <= max(
        _DISTINCT_SHARE * len(colons), _COLON_SHARE * len(members), _FEW_COLONS
    ):
        return members
    return [m._replace(points=m.points + _USUAL_COLON * (m.title.text[-1] == ":")) for m in members]


def _shared_points(
    group: _Group, members: list[_Judged], known: set[int], geometry: Geometry
) -> float:
    look, count = group.look, len(members)
    points = contrast(look, group.body, geometry)
    confirmed = sum(member.title.start in known for member in members)
    can_learn = (
        confirmed > 1 and not look.run_in and (points > _LEAST_CONTRAST_TO_LEARN or geometry.plain)
    )
    fewest = (
        _FEWEST_OF_A_SLIGHT_RUN_IN if look.run_in and not look.style.bold else _FEWEST_OF_A_LOOK
    )
    if group.numbered and not geometry.typeset and look.style in geometry.text_styles:
        points += _ONLY_NUMBERS
    elif count < fewest and look.style.size < sizes.DISPLAY * geometry.size:
        points += _RARE_LOOK
    mean = sum(min(max(member.points, _WORST), _BEST) for member in members) / count
    points += _USUAL_WEIGHT * max(mean * (1 - _DOUBT / count), _LEAST_USUAL)
    return points + (min(_MOST_LESSON, _LESSON * confirmed / count) if can_learn else 0)


def _mark(title: Title, points: float, reason: str) -> Mark:
    return Mark(title.start, title.body, title.text, 0, ("typography",), reason, confidence(points))
