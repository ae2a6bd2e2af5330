"""A section starts on weak evidence."""

from collections.abc import Iterator

from okf_core.lint.guesses.chances import guesses_of
from okf_core.lint.review import Review
from okf_core.model.finding import Finding, Related, Severity
from okf_core.model.fix import Action, Decision, Offer
from okf_core.text.titles import quoted

CODE = "doubtful-boundary"
EXPLANATION = """\
A section starts here on weak evidence: the line looks a little like a heading, and no list of
headings confirms it. Only the most doubtful cuts of a document are shown. The fix merges the
section with the one before; if the cut is right, dismiss the finding."""

_LEAST_DOUBT = 0.25  # The chance that a cut is false.
_SECTIONS_A_HINT = 20


def check(review: Review) -> Iterator[Finding]:
    sections = review.plan.sections
    for chance, cut in guesses_of(review.draft).false[: review.hints(_SECTIONS_A_HINT)]:
        place = review.section_of(cut)
        if chance <= _LEAST_DOUBT or place is None or cut.start in review.decided:
            continue
        fix = Offer("Merge with the section before", (Decision(Action.MERGE, cut.start),))
        before = sections[max(place - 1, 0) : place]
        related = tuple(Related(s.start, f"It would join {quoted(s.title)}.") for s in before)
        message = f"{quoted(cut.title)} may be no heading. The only evidence is: {cut.reason}."
        finding = Finding(CODE, Severity.HINT, cut.start, message, cut.title, (fix,), related)
        yield finding._replace(likelihood=chance)
