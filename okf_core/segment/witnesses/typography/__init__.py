"""How a title is set: against this document's body text, and beside those that look like it.

A title has cues of its own, for its `wording` and its `placing`. It shares others with all titles
of its look: for their `contrast` to the text, for how they usually fare, and for being confirmed.
"""

from collections import defaultdict
from math import log
from typing import NamedTuple

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import APART
from okf_core.layout.titles.title import Look, Title
from okf_core.model.extraction import Style
from okf_core.model.plan import Mark
from okf_core.segment.evidence import Evidence, Testimony, confidence
from okf_core.segment.weights import Cues, points_for
from okf_core.segment.weights.guessed import GUESSED
from okf_core.segment.witnesses.typography.contrast import contrast
from okf_core.segment.witnesses.typography.placing import placing
from okf_core.segment.witnesses.typography.wording import is_release, is_worded, wording

_NO_TITLE = confidence(-8)

# How a look's titles usually fare: the mean of their own points, within bounds.
_BEST, _GOOD, _BAD = 2, 1, -1
_HOPELESS = -2.5  # With fewer points, a title is a cell or the like, and says little of the others.
_DOUBT = 0.6  # Titles that are taken off a group's count, so that a lone one proves less.

# A look that other witnesses confirm.
_CONFIRMED = 0.9  # A confidence.
_LEAST_CONTRAST_TO_LEARN = -2.4  # Points, by the guessed weights.
_FULLY_CONFIRMED = 2 / 3

# An author ends headings with a colon if enough different ones have it.
_DISTINCT_SHARE, _COLON_SHARE, _FEW_COLONS = 0.6, 0.3, 2

_EXCUSED = ("long", "no space", "sentence goes on")  # These say less against a striking look.

_FEWEST_OF_A_LOOK, _FEWEST_OF_A_SLIGHT_RUN_IN = 3, 8
_MANY = 12  # Pages or titles. More prove no more.


class _Group(NamedTuple):
    """What titles share that are judged together."""

    look: Look
    body: Style
    # At the size of the text, a look also marks terms and cells: no number, no room above.
    numbered: bool
    spaced: bool


class _Judged(NamedTuple):
    title: Title
    cues: Cues


def testify(evidence: Evidence) -> Testimony:
    marks, groups = _judged(evidence)
    heard = (mark for testimony in evidence.heard.values() for mark in testimony.marks)
    known = {mark.start for mark in heard if mark.confidence > _CONFIRMED}
    cues: dict[int, tuple[Cues, ...]] = {}
    for key, members in groups.items():
        _note_usual_colons(members)
        own = [points_for(member.cues, evidence.weights) for member in members]
        shared = _shared_cues(_Group(*key), members, known, evidence.geometry) | _faring(own)
        base, reason = points_for(shared, evidence.weights), str(key[0])
        for member, points in zip(members, own, strict=True):
            marks.append(_mark(member.title, confidence(base + points), reason))
            cues[member.title.start] = shared, member.cues
    return Testimony(sorted(marks), cues=cues)


def _judged(
    evidence: Evidence,
) -> tuple[list[Mark], dict[tuple[Look, Style, bool, bool], list[_Judged]]]:
    """A mark against each title that can't be a heading, and the others in their groups."""
    geometry = evidence.geometry
    starts = {title.start for title in evidence.candidates}
    groups: dict[tuple[Look, Style, bool, bool], list[_Judged]] = defaultdict(list)
    marks = []
    for title in evidence.candidates:
        release = is_release(title, geometry)
        if not (title.whole and (release or is_worded(title, geometry))):
            marks.append(_mark(title, _NO_TITLE, ""))
            continue
        slight = title.look.style.size < sizes.LARGE * geometry.size
        numbered, spaced = title.label is not None, geometry.space[title.start] > APART
        cues = placing(title, geometry, starts)
        if not release:
            cues |= wording(title)
        is_doubted = geometry.typeset and not cues.keys().isdisjoint(_EXCUSED)
        if is_doubted and _is_striking(title.look, geometry):
            cues |= {f"{name}, striking": cues[name] for name in _EXCUSED if name in cues}
        key = title.look, geometry.body_at(title.start), slight and numbered, slight and spaced
        groups[key].append(_Judged(title, cues))
    return marks, groups


def _is_striking(look: Look, geometry: Geometry) -> bool:
    """Whether a look is bold, and larger or coloured too, which mere emphasis seldom is."""
    style = look.style
    if not style.bold or look.run_in or style.mono:
        return False
    return style.size > sizes.LARGE * geometry.size or style.color != geometry.body.color


def _note_usual_colons(members: list[_Judged]) -> None:
    """Add a cue to the titles with a colon, if this author ends headings with one."""
    colons = [member for member in members if member.title.text[-1] == ":"]
    least = max(_DISTINCT_SHARE * len(colons), _COLON_SHARE * len(members), _FEW_COLONS)
    if len({member.title.text for member in colons}) > least:
        for member in colons:
            member.cues["usual colon"] = 1


def _faring(own: list[float]) -> Cues:
    """How the titles of a look fare, by the points that each has of its own."""
    possible = [min(points, _BEST) for points in own if points > _HOPELESS]
    good = sum(points > _GOOD for points in possible)
    cues: Cues = {"look is often hopeless": 1 - len(possible) / len(own)}
    if good > 1:
        cues["look has good titles"] = min(log(good, _MANY), 1)
    usual = sum(possible) / len(possible) * (1 - _DOUBT / len(possible)) if possible else _BAD
    cues["look fares well" if usual > 0 else "look fares badly"] = abs(max(usual, _BAD))
    return cues


def _shared_cues(
    group: _Group, members: list[_Judged], known: set[int], geometry: Geometry
) -> Cues:
    look, count = group.look, len(members)
    cues = contrast(look, group.body, geometry)
    confirmed = sum(member.title.start in known for member in members)
    can_learn = confirmed > 1 and not look.run_in
    if can_learn and (geometry.plain or points_for(cues, GUESSED) > _LEAST_CONTRAST_TO_LEARN):
        cues["look is confirmed"] = min(confirmed / count / _FULLY_CONFIRMED, 1)
    fewest = (
        _FEWEST_OF_A_SLIGHT_RUN_IN if look.run_in and not look.style.bold else _FEWEST_OF_A_LOOK
    )
    if group.numbered and not geometry.typeset and look.style in geometry.text_styles:
        cues["only numbers show"] = 1
    elif count < fewest and look.style.size < sizes.DISPLAY * geometry.size:
        cues["look is rare"] = 1
    if geometry.typeset and count >= _FEWEST_OF_A_LOOK:
        pages = len({geometry.page(member.title.start) for member in members})
        if pages == 1 < len(geometry.extraction.pages) - 1:
            cues["look is on one page"] = 1
        cues["look is on many pages"] = min(log(pages, _MANY), 1)
        cues["look is over prose"] = sum("prose below" in m.cues for m in members) / count
        cues["look is repetitive"] = 1 - len({m.title.text for m in members}) / count
    return cues


def _mark(title: Title, sure: float, reason: str) -> Mark:
    return Mark(title.start, title.body, title.text, 0, ("typography",), reason, sure)
