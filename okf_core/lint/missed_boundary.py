"""A heading is in the text, but no section starts there."""

from collections import Counter
from collections.abc import Iterator

from okf_core.lint.review import SOURCES, Review
from okf_core.model.finding import Finding, Related, Severity
from okf_core.model.fix import Action, Decision, Offer
from okf_core.model.plan import Mark
from okf_core.text.labels.numbers import Number, label_of
from okf_core.text.titles import quoted

CODE = "missed-boundary"
EXPLANATION = """\
A heading is in the text, but no section starts there, so its text is part of the section before.
It is a warning if the bookmarks, the contents or the reference name the heading, or if its
number continues those of the sections around it. It is a hint if the line only looks like a
heading. The fix starts a section there. It is safe, and `okf lint --fix` stores it, if one of
those three lists has the title and has proved itself: most of its entries were found as headings,
in order. A contents page needs a second witness for each of them, such as their type."""

# The confidence from which a guess that was turned down is worth a hint.
_BESIDE_DECLARED, _AMONG_FEW, _AMONG_MANY = 0.6, 0.3, 0.1


def check(review: Review) -> Iterator[Finding]:
    draft, deepest = review.draft, review.plan.options.max_depth
    settled = review.decided | {cut.start for cut in draft.cuts}
    weighed = {mark.start: mark for mark in draft.turned_down}
    named: dict[int, list[Mark]] = {}
    for mark in draft.named:
        if mark.start not in settled and review.section_of(mark) is None:
            named.setdefault(mark.start, []).append(mark)
    for start, marks in named.items():
        if not deepest or weighed.get(start, marks[0]).depth <= deepest:
            sources = " and ".join(dict.fromkeys(SOURCES[mark.witnesses[0]] for mark in marks))
            safe = start in draft.proved
            yield _finding(review, marks[0], f"is in {sources}", Severity.WARNING, safe)
    guesses = [mark for mark in draft.turned_down if mark.start not in named]
    declared = any(map(review.is_declared, review.plan.sections))
    least = _BESIDE_DECLARED if declared else _AMONG_MANY if len(draft.cuts) > 20 else _AMONG_FEW
    guesses = [m for m in guesses if m.confidence > least and m.depth <= (deepest or 99)]
    guesses = _each_look_in_turn(guesses)
    # The choice is made before any fix, so that settling one hint doesn't bring up another.
    for rank, mark in enumerate(guesses):
        strong = _fills_a_gap(review, mark)
        if mark.start in settled or not (strong or rank < review.hints(7)):
            continue
        if review.section_of(mark) is None:
            severity = Severity.WARNING if strong else Severity.HINT
            yield _finding(review, mark, f"looks like a heading ({mark.reason})", severity, False)


def _each_look_in_turn(guesses: list[Mark]) -> list[Mark]:
    """The likeliest first, but one hint for a look is worth more than a tenth for another."""
    seen: Counter[str] = Counter()
    ranked = []
    for mark in sorted(guesses, key=lambda mark: -mark.confidence):
        look = mark.reason.rpartition(", ")[2]
        seen[look] += 1
        ranked.append((-mark.confidence / seen[look] ** 0.25, mark))
    return [mark for _, mark in sorted(ranked)]


def _fills_a_gap(review: Review, mark: Mark) -> bool:
    """Whether its number is the next after an open section's, and no later section has it."""
    label = label_of(mark.title)
    place = review.holder(mark.start)
    if not label or place is None or "numbering" not in mark.witnesses or mark.confidence < 0.5:
        return False
    *above, last = parts = label.numbers[0].parts
    later = (step for step in review.steps[place + 1 : place + 60] if step)
    if any(step.number == label.numbers[0] for step in later):
        return False
    opened = [s.number for p in (place, *review.ancestors(place)) if (s := review.steps[p])]
    if any(number.parts == parts for number in opened):
        return False
    sibling = Number(label.numbers[0].scheme, (*above, last - 1))
    return sibling in opened or (last == 1 and tuple(above) in [n.parts for n in opened])


def _finding(review: Review, mark: Mark, evidence: str, severity: Severity, safe: bool) -> Finding:
    fix = Offer(
        f"Start a section at {quoted(mark.title)}", (Decision(Action.SPLIT, mark.start),), safe=safe
    )
    related = []
    if (place := review.holder(mark.start)) is not None:
        holder = review.plan.sections[place]
        related.append(Related(holder.start, f"Its text is now part of {quoted(holder.title)}."))
    message = f"{quoted(mark.title)} {evidence}, but no section starts here."
    finding = Finding(CODE, severity, mark.start, message, mark.title, (fix,), tuple(related))
    return finding._replace(likelihood=mark.confidence)
