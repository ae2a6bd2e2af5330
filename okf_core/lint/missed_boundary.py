"""A heading is in the text, but no section starts there."""

from collections.abc import Iterator
from typing import NamedTuple

from okf_core.lint.guesses.chances import guesses_of
from okf_core.lint.guesses.overlooked import OWN_TITLE
from okf_core.lint.guesses.unplaced import likeliest_places
from okf_core.lint.review import SOURCES, Review, is_declared
from okf_core.model.finding import Finding, Related, Severity
from okf_core.model.fix import Action, Decision, Offer
from okf_core.model.plan import Draft, Mark
from okf_core.text.labels.numbers import Number, label_of
from okf_core.text.titles import quoted, spellings

CODE = "missed-boundary"
EXPLANATION = """\
A heading is in the text, but no section starts there, so its text is part of the section before.
It is a warning if the bookmarks, the contents or the reference name the heading, or if its
number continues those of the sections around it. It is a hint if the line only looks like a
heading, or is the document's own title. The fix starts a section there. It is safe, and `okf
lint --fix` stores it, if one of those three lists has the title and has proved itself: most of
its entries were found as headings, in order. A contents page needs a second witness for each of
them, such as their type. On a line that is not set like a heading, the entry's number must stand
there too. It is not safe if a section of the same title starts on the next page."""

# The chance from which a guess is worth a hint. A fitted one counts only what publishers bookmark,
# and they leave out many headings, so it may be far lower than a witness's confidence.
_FITTED, _BESIDE_DECLARED, _AMONG_FEW, _AMONG_MANY = 0.03, 0.6, 0.3, 0.1
_MANY_CUTS = 20
_SECTIONS_CLOSE_BY = 8
_FOR_A_GAP = 0.5  # The confidence from which the next number in a sequence is worth a warning.
_SECTIONS_A_HINT, _FEWEST_FITTED = 4, 8
_IF_PROVED, _IF_NEXT_NUMBER, _IF_UNPROVED = 0.98, 0.9, 0.5  # The chances of the warnings.


class _Case(NamedTuple):
    """What speaks for a missed heading."""

    evidence: str
    severity: Severity
    chance: float
    is_safe: bool = False


def check(review: Review) -> Iterator[Finding]:
    settled = review.decided | {cut.start for cut in review.draft.cuts}
    yield from _named(review, settled)
    unplaced = list(_unplaced(review, settled))
    yield from unplaced
    yield from _guessed(review, settled | {finding.line for finding in unplaced})


def _named(review: Review, settled: set[int]) -> Iterator[Finding]:
    """The headings that a list of titles names."""
    draft, deepest = review.draft, review.plan.options.max_depth
    named: dict[int, list[Mark]] = {}
    for mark in draft.named:
        if mark.start not in settled and review.section_of(mark) is None:
            named.setdefault(mark.start, []).append(mark)
    weighed = {mark.start: mark for mark in draft.turned_down} if named else {}
    for start, marks in named.items():
        is_shown = not deepest or weighed.get(start, marks[0]).depth <= deepest
        if is_shown and not _is_said_again(review, marks[0]):
            sources = " and ".join(dict.fromkeys(SOURCES[mark.witnesses[0]] for mark in marks))
            is_proved = start in draft.proved and not _has_namesake(review, marks[0])
            case = _listed_in(sources, is_proved)
            yield _finding(review, marks[0].title, _split_at(marks[0]), case)


def _is_said_again(review: Review, mark: Mark) -> bool:
    """Whether a section of this title starts right after it, as on the page after a divider."""
    place = review.holder(mark.body) if mark.body < len(review.lines) else None
    section = review.plan.sections[place] if place is not None else None
    if section is None or section.start != mark.body:
        return False
    return spellings(section.title)[-1] == spellings(mark.title)[-1]


def _has_namesake(review: Review, mark: Mark) -> bool:
    """Whether a section of this title starts on the next page, which the list may have meant."""
    lines, title = review.lines, spellings(mark.title)[-1]
    if not (page := lines[mark.start].origin.page) or label_of(mark.title):
        return False
    place = review.holder(mark.start) or 0
    return any(
        0 < (lines[section.start].origin.page or 0) - page <= 1
        and spellings(section.title)[-1] == title
        for section in review.plan.sections[place : place + _SECTIONS_CLOSE_BY]
    )


def _unplaced(review: Review, settled: set[int]) -> Iterator[Finding]:
    """The titles of a list that stand on a line which is not set like a heading."""
    deepest = review.plan.options.max_depth
    for missing, (line, is_numbered_alike) in likeliest_places(review.draft).items():
        is_shown = not deepest or missing.depth <= deepest
        if (
            is_shown
            and line not in settled
            and review.section_of(Mark(line, line, "", 0, ())) is None
        ):
            is_proved = is_numbered_alike and missing.near in review.draft.proved
            case = _listed_in(SOURCES[missing.witness], is_proved)
            split = Decision(Action.SPLIT, line, title=missing.title)
            yield _finding(review, missing.title, split, case)


def _listed_in(sources: str, is_proved: bool) -> _Case:
    chance = _IF_PROVED if is_proved else _IF_UNPROVED
    return _Case(f"is in {sources}", Severity.WARNING, chance, is_proved)


def _guessed(review: Review, settled: set[int]) -> Iterator[Finding]:
    """The likeliest lines that only look like headings, and all that fill a gap in the numbers."""
    guesses, deepest = guesses_of(review.draft), review.plan.options.max_depth
    least = _FITTED if guesses.is_fitted else _least_confidence(review.draft)
    most = max(review.hints(_SECTIONS_A_HINT), _FEWEST_FITTED * guesses.is_fitted)
    shown = (g for g in guesses.missed if not deepest or g.mark.depth <= deepest)
    # The choice is made before any fix, so that settling one hint doesn't bring up another.
    for rank, (chance, mark) in enumerate(shown):
        strong = _fills_a_gap(review, mark)
        if not (strong or (rank < most and chance > least)) or mark.start in settled:
            continue
        if review.section_of(mark) is None:
            severity = Severity.WARNING if strong else Severity.HINT
            evidence = f"looks like a heading ({mark.reason})"
            case = _Case(evidence, severity, _IF_NEXT_NUMBER if strong else chance)
            yield _finding(review, mark.title, _split_at(mark), case)


def _least_confidence(draft: Draft) -> float:
    if any(map(is_declared, draft.cuts)):
        return _BESIDE_DECLARED
    return _AMONG_MANY if len(draft.cuts) > _MANY_CUTS else _AMONG_FEW


def _fills_a_gap(review: Review, mark: Mark) -> bool:
    """Whether its number is the next after an open section's, and no later section has it."""
    if mark.confidence < _FOR_A_GAP or "numbering" not in mark.witnesses:
        return False
    label, place = label_of(mark.title), review.holder(mark.start)
    if not label or place is None:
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


def _split_at(mark: Mark) -> Decision:
    """A cut. If no witness saw the heading, the decision must also say where that ends."""
    if mark.witnesses:
        return Decision(Action.SPLIT, mark.start)
    title = mark.title if mark.reason == OWN_TITLE else None
    return Decision(Action.SPLIT, mark.start, mark.body, title=title)


def _finding(review: Review, title: str, split: Decision, case: _Case) -> Finding:
    fix = Offer(f"Start a section at {quoted(title)}", (split,), safe=case.is_safe)
    related = []
    if (place := review.holder(split.line)) is not None:
        holder = review.plan.sections[place]
        related.append(Related(holder.start, f"Its text is now part of {quoted(holder.title)}."))
    message = f"{quoted(title)} {case.evidence}, but no section starts here."
    finding = Finding(CODE, case.severity, split.line, message, title, (fix,), tuple(related))
    return finding._replace(likelihood=case.chance)
