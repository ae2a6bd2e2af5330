"""The heading tags of a tagged PDF. Authors tag whole paragraphs too, so they are checked."""

from okf_core.layout.geometry import Geometry
from okf_core.layout.titles.matching import Match
from okf_core.model.extraction import Heading
from okf_core.segment.candidates.printed_heading import printed_mark
from okf_core.segment.evidence import Evidence, Testimony, confidence
from okf_core.text.labels.numbers import label_of
from okf_core.text.vocabulary import CAPTION

_POINTS = 5
_SOUND_SHARE = 0.6  # Of the tags, which must be on titles for any to be trusted.
_LONGEST_TITLE, _LONGEST_IN_BODY_TYPE = 300, 99  # Characters.


def testify(evidence: Evidence) -> Testimony:
    geometry = evidence.geometry
    tags = [tag for tag in geometry.extraction.tags if not geometry.aside[tag.start]]
    sound = [tag for tag in tags if _is_title(tag, geometry)]
    if len(sound) < _SOUND_SHARE * len(tags):
        return Testimony(distrust="most of them are ordinary paragraphs")
    marks = []
    for tag in sound:
        match, reason = Match(tag.start, tag.end, True), f"tagged as a heading of level {tag.level}"
        mark = printed_mark(geometry, match, tag.title, tag.level, "tag", reason)
        marks.append(mark._replace(confidence=confidence(_POINTS)))
    return Testimony(marks)


def _is_title(tag: Heading, geometry: Geometry) -> bool:
    title = tag.title
    if len(title) > _LONGEST_TITLE or CAPTION.match(title) or not any(map(str.isalnum, title)):
        return False
    if geometry.lines[tag.start].style not in geometry.text_styles:
        return True
    return len(title) <= _LONGEST_IN_BODY_TYPE and (title[-1] not in ".,;" or bool(label_of(title)))
