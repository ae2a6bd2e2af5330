"""No heading was found."""

from collections.abc import Iterator

from okf_core.lint.review import Review
from okf_core.model.extraction import Kind
from okf_core.model.finding import Finding, Severity

CODE = "no-boundary"
EXPLANATION = """\
No heading was found, so the whole document is one concept. Start a section at one heading and
choose "all lines like this", or name a `reference` that lists the headings. For a text of under
4,000 characters, which is fine as one concept, this is only information."""

_SHORT = 4000


def check(review: Review) -> Iterator[Finding]:
    sections = review.plan.sections
    tabular = all(line.kind in (Kind.TABLE, Kind.BLANK) for line in review.lines)
    if (
        not tabular
        and sections
        and not any(section.depth for section in sections)
        and not review.draft.cuts
    ):
        long = len(sections) == 1 and sum(len(line.text) for line in review.lines) >= _SHORT
        message = "No heading was found, so the document " + (
            "is one concept." if len(sections) == 1 else "is cut by size alone."
        )
        yield Finding(CODE, Severity.WARNING if long else Severity.INFO, sections[0].start, message)
