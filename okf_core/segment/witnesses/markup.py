"""The headings that the file's own markup declares."""

from okf_core.model.plan import Mark
from okf_core.segment.evidence import Evidence, Testimony


def testify(evidence: Evidence) -> Testimony:
    return Testimony(
        [
            Mark(start, end, title, level, ("markup",), f"a heading of level {level}")
            for start, end, title, level in evidence.layout.extraction.headings
        ]
    )
