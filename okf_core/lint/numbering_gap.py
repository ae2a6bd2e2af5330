"""Section numbers skip."""

from collections.abc import Iterator

from okf_core.lint.guesses.unplaced import likeliest_places
from okf_core.lint.review import Review, is_declared
from okf_core.model.finding import Finding, Related, Severity
from okf_core.model.fix import Action, Decision, Offer
from okf_core.model.plan import Section
from okf_core.text.labels.numbers import DECIMAL, Number, label_of
from okf_core.text.titles import quoted

CODE = "numbering-gap"
EXPLANATION = """\
The numbers of two neighbouring sections skip, as from 4.2 to 4.4, so a heading between them may
have been missed. If a line there begins with the missing number, the fix starts a section at it.
It is a hint if the file declares both headings, or if they are paragraphs, articles or the like,
since authors and lawmakers do leave numbers out."""

_CHANCE, _CHANCE_WITH_LINES = 0.2, 0.5  # That a heading was missed, without a fix and with one.


def check(review: Review) -> Iterator[Finding]:
    sections = review.plan.sections
    # These are reported as missed boundaries.
    named = {mark.start for mark in review.draft.named}
    named.update(place.line for place in likeliest_places(review.draft).values())
    for section, step in zip(sections, review.steps, strict=True):
        if step is None or step.before is None or not step.skipped:
            continue
        before = sections[step.before]
        if before.parent != section.parent or not (
            step.number.named or step.number.scheme == DECIMAL
        ):
            continue
        scheme, (*above, last) = step.number.scheme, step.number.parts
        wanted = [Number(scheme, (*above, n)) for n in range(last - step.skipped, last)]
        found = _lines_with(wanted, before, section, review)
        # "§§ 3 to 6 (repealed)" accounts for its numbers.
        if before.title.startswith("§§") or any(
            index in review.decided or index in named for index in found
        ):
            continue
        sure = scheme in (DECIMAL, "chapter") and not (is_declared(before) and is_declared(section))
        related = [Related(before.start, f"{quoted(before.title)} is the one before.")]
        related += [Related(index, "This line begins with a missing number.") for index in found]
        splits = tuple(Decision(Action.SPLIT, index) for index in found)
        whole = len(found) == len(wanted)
        yield Finding(
            CODE,
            Severity.WARNING if sure else Severity.HINT,
            section.start,
            f"The numbers skip from {quoted(before.title)} to {quoted(section.title)}.",
            section.title,
            (Offer("Start a section at each missing number", splits),) if whole else (),
            tuple(related),
            likelihood=_CHANCE_WITH_LINES if whole else _CHANCE,
        )


def _lines_with(wanted: list[Number], before: Section, after: Section, review: Review) -> list[int]:
    """The line that begins with each number, where only one does."""
    found: dict[Number, list[int]] = {number: [] for number in wanted}
    for index in range(before.body, after.start):
        if label := label_of(review.lines[index].bare.strip()[:60]):
            found.get(label.numbers[0], []).append(index)
    lines = [indexes[0] for indexes in found.values() if len(indexes) == 1]
    return lines if lines == sorted(lines) else []
