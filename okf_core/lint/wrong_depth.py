"""A section hangs under another parent than its number or a list of headings says."""

from collections.abc import Iterator

from okf_core.lint.review import SOURCES, Review, is_declared
from okf_core.model.finding import Finding, Related, Severity
from okf_core.model.fix import Action, Decision, Offer
from okf_core.text.titles import quoted

CODE = "wrong-depth"
EXPLANATION = """\
A section hangs under another parent than its number, the bookmarks or the reference say: 2.1 stands
beside 2, for instance, and not under it. The fix moves it, with its children. It is a hint if the
file itself declares the depth."""


def check(review: Review) -> Iterator[Finding]:
    sections = review.plan.sections
    expected = {
        **_by_numbers(review),
        **_by_list(review, "bookmark"),
        **_by_list(review, "reference"),
    }
    moved: set[int] = set()
    for place, (parent, evidence) in sorted(expected.items()):
        section = sections[place]
        depth = sections[parent].depth + 1 if parent is not None else 1
        # Only a section that is open at this line can take it as a child.
        if section.start in review.decided or not _is_open(review, parent, place):
            continue
        if section.parent in moved or parent in moved:
            moved.add(place)  # Moving that one may settle this.
        elif _is_misplaced(review, place, parent, expected):
            moved.add(place)
            where = "at the top" if parent is None else f"under {quoted(sections[parent].title)}"
            yield Finding(
                CODE,
                Severity.HINT if is_declared(section) else Severity.WARNING,
                section.start,
                f"{quoted(section.title)} is at depth {section.depth}, but belongs {where} "
                f"by {evidence}.",
                section.title,
                (Offer(f"Move it {where}", (Decision(Action.DEPTH, section.start, depth=depth),)),),
                () if parent is None else (Related(sections[parent].start, "Its parent."),),
            )


def _is_open(review: Review, parent: int | None, place: int) -> bool:
    return parent is None or (
        0 <= parent < place and parent in (place - 1, *review.ancestors(place - 1))
    )


def _is_misplaced(
    review: Review, place: int, parent: int | None, expected: dict[int, tuple[int | None, str]]
) -> bool:
    """Sections that the evidence doesn't speak of may stand between the two."""
    known = (other for other in review.ancestors(place) if other in expected or other == parent)
    return next(known, None) != parent


def _by_numbers(review: Review) -> dict[int, tuple[int | None, str]]:
    parents: dict[int, tuple[int | None, str]] = {}
    for place, step in enumerate(review.steps):
        if step and step.parent is not None:
            parents[place] = (step.parent, "its number")
        elif step and step.before in parents and step.before is not None:
            parents[place] = parents[step.before]
    return parents


def _by_list(review: Review, witness: str) -> dict[int, tuple[int | None, str]]:
    marks = [mark for mark in review.draft.named if mark.witnesses[0] == witness]
    if len({mark.depth for mark in marks}) < 2:
        return {}
    parents: dict[int, tuple[int | None, str]] = {}
    path: list[tuple[int, int]] = []
    for mark in marks:
        while path and path[-1][0] >= mark.depth:
            path.pop()
        if (place := review.section_of(mark)) is not None:
            parents[place] = (path[-1][1] if path else None, SOURCES[witness])
            path.append((mark.depth, place))
    return parents
