"""The headings of another copy of the document. They feed findings, and cut nothing."""

from collections import Counter
from collections.abc import Iterator

from okf_core.model.plan import Missing
from okf_core.segment.aligning import Wanted, align
from okf_core.segment.blocks import Block, block_at
from okf_core.segment.evidence import Evidence, Testimony
from okf_core.segment.labels import squash
from okf_core.segment.matching import index_blocks


def testify(evidence: Evidence) -> Testimony:
    if not evidence.reference:
        return Testimony()
    headings, finder = evidence.reference, evidence.finder
    index = index_blocks([*evidence.blocks, *_copies(evidence)], evidence.layout)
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


def _copies(evidence: Evidence) -> Iterator[Block]:
    """The lines that are a repeated title and no candidate. To miss one would shift the rest."""
    layout, taken = evidence.layout, {block.start for block in evidence.blocks}
    counts = Counter(squash(heading.title) for heading in evidence.reference)
    repeated = {title for title, count in counts.items() if title and count > 1}
    for index in layout.order if repeated else ():
        if index not in taken and squash(layout.lines[index].bare) in repeated:
            yield block_at(layout, index)
