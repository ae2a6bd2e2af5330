"""The headings of another copy of the document. They feed findings, and cut nothing."""

from collections import Counter
from collections.abc import Iterator

from okf_core.layout.titles.aligning import Wanted, align, index_titles
from okf_core.layout.titles.reading import title_at
from okf_core.layout.titles.title import Title
from okf_core.model.plan import Missing
from okf_core.segment.candidates.printed_heading import printed_mark
from okf_core.segment.evidence import Evidence, Testimony
from okf_core.text.titles import squash


def testify(evidence: Evidence) -> Testimony:
    if not evidence.reference:
        return Testimony()
    geometry, layout = evidence.geometry, evidence.layout
    index = index_titles([*layout.titles, *_copies(evidence)], geometry)
    found = align([Wanted(heading.title) for heading in evidence.reference], index, layout.finder)
    marks, missing = [], []
    near = 0
    for place, heading in enumerate(evidence.reference):
        title, depth = heading.title, heading.depth
        if place in found:
            marks.append(
                printed_mark(geometry, found[place], title, depth, "reference", "in the reference")
            )
            near = marks[-1].start
        else:
            missing.append(Missing("reference", title, depth, near, ""))
    return Testimony(marks, missing)


def _copies(evidence: Evidence) -> Iterator[Title]:
    """The plain lines that read as a repeated title does. To miss one would shift the rest."""
    geometry, taken = evidence.geometry, {title.start for title in evidence.layout.titles}
    counts = Counter(squash(heading.title) for heading in evidence.reference)
    repeated = {title for title, count in counts.items() if title and count > 1}
    for index in geometry.order if repeated else ():
        if index not in taken and squash(geometry.lines[index].bare) in repeated:
            yield title_at(geometry, index)
