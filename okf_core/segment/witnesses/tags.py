"""The heading tags of a tagged PDF. Authors tag whole paragraphs too, so they are checked."""

from okf_core.model.extraction import Heading
from okf_core.segment.evidence import Evidence, Testimony, confidence
from okf_core.segment.labels import label_of
from okf_core.segment.layout import Layout
from okf_core.segment.matching import Match
from okf_core.segment.words import CAPTION


def testify(evidence: Evidence) -> Testimony:
    layout = evidence.layout
    tags = [tag for tag in layout.extraction.tags if not layout.aside[tag.start]]
    sound = [tag for tag in tags if _is_title(tag, layout)]
    if len(sound) < 0.6 * len(tags):
        return Testimony(distrust="most of them are ordinary paragraphs")
    marks = []
    for start, end, title, level in sound:
        reason = f"tagged as a heading of level {level}"
        mark = evidence.finder.mark(Match(start, end, True), title, level, "tag", reason)
        marks.append(mark._replace(confidence=confidence(5)))
    return Testimony(marks)


def _is_title(tag: Heading, layout: Layout) -> bool:
    if len(tag.title) > 300 or CAPTION.match(tag.title) or not any(map(str.isalnum, tag.title)):
        return False
    if layout.lines[tag.start].style not in layout.text_styles:
        return True
    return len(tag.title) < 100 and (tag.title[-1] not in ".,;" or bool(label_of(tag.title)))
