"""The headings that the file's own markup declares."""

from okf_core.model.plan import Mark
from okf_core.segment.evidence import Evidence, Testimony


def testify(evidence: Evidence) -> Testimony:
    return Testimony(
        [
            Mark(
                one.start,
                one.end,
                one.title,
                one.level,
                ("markup",),
                f"a heading of level {one.level}",
            )
            for one in evidence.geometry.extraction.headings
        ]
    )
