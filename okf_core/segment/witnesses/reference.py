"""The headings of another copy of the document. They feed findings, and cut nothing."""

from okf_core.model.plan import Missing
from okf_core.segment.aligning import Wanted, align
from okf_core.segment.evidence import Evidence, Testimony
from okf_core.segment.matching import index_blocks


def testify(evidence: Evidence) -> Testimony:
    if not evidence.reference:
        return Testimony()
    headings, finder = evidence.reference, evidence.finder
    index = index_blocks(evidence.blocks, evidence.layout)
    placed = align([Wanted(heading.title) for heading in headings], index, finder)
    marks, missing = [], []
    near = 0
    for place, (_, _, title, level, *_) in enumerate(headings):
        if place in placed:
            marks.append(finder.mark(placed[place], title, level, "reference", "in the reference"))
            near = marks[-1].start
        else:
            missing.append(Missing("reference", title, level, near, ""))
    return Testimony(marks, missing)
