"""A section starts on weak evidence."""

from collections.abc import Iterator

from okf_core.lint.review import Review
from okf_core.model.finding import Finding, Related, Severity
from okf_core.model.fix import Action, Decision, Offer
from okf_core.text.titles import quoted

CODE = "doubtful-boundary"
EXPLANATION = """\
A section starts here on weak evidence: the line looks a little like a heading, and no list of
headings confirms it. Only the most doubtful cuts of a document are shown. The fix merges the
section with the one before; if the cut is right, dismiss the finding."""

_SURE = 0.75


def check(review: Review) -> Iterator[Finding]:
    confirmed = {mark.start for mark in review.draft.named}
    weak = [c for c in review.draft.cuts if c.confidence < _SURE and c.start not in confirmed]
    sections = review.plan.sections
    for cut in sorted(weak, key=lambda cut: cut.confidence)[: review.hints(20)]:
        place = review.section_of(cut)
        if place is None or cut.start in review.decided:
            continue
        fix = Offer("Merge with the section before", (Decision(Action.MERGE, cut.start),))
        before = sections[max(place - 1, 0) : place]
        related = tuple(Related(s.start, f"It would join {quoted(s.title)}.") for s in before)
        message = f"{quoted(cut.title)} may be no heading. The only evidence is: {cut.reason}."
        finding = Finding(CODE, Severity.HINT, cut.start, message, cut.title, (fix,), related)
        yield finding._replace(likelihood=1 - cut.confidence)
