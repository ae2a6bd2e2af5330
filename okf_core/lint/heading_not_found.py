"""A witness names a heading that the text lacks."""

from collections import Counter
from collections.abc import Iterator

from okf_core.lint.guesses.unplaced import likeliest_places
from okf_core.lint.review import SOURCES, Review
from okf_core.model.finding import Finding, Severity
from okf_core.text.titles import quoted, spellings

CODE = "heading-not-found"
EXPLANATION = """\
The contents or the reference name a heading that the text lacks. It may be worded otherwise on
the page, be a picture, or belong to another edition. The finding stands at the heading listed
before it. If you find the place, start a section there and give it this title; otherwise dismiss
it. It is a hint if more than a tenth of the contents can't be found, since then the list is at
fault."""

_CHANCE = 0.1  # That a section is missed. Most such headings are cut under other words.


def check(review: Review) -> Iterator[Finding]:
    seen = likeliest_places(review.draft)  # Those are missed boundaries.
    absent = [one for one in review.draft.missing if one.witness != "bookmark" and one not in seen]
    if not absent or not review.lines:
        return
    sections = review.plan.sections
    placed = Counter(mark.witnesses[0] for mark in review.draft.named)
    lost = Counter(missing.witness for missing in absent)
    claimed = {(mark.witnesses[0], mark.start) for mark in review.draft.named}
    names: dict[str, list[int]] = {}
    for section in sections:
        names.setdefault(spellings(section.title)[-1], []).append(section.start)
    deepest = review.plan.options.max_depth or 99
    for missing in absent:
        starts = names.get(spellings(missing.title)[-1], [])
        if missing.depth > deepest or any(
            (missing.witness, start) not in claimed for start in starts
        ):
            continue
        witness = missing.witness
        trusted = witness == "reference" or lost[witness] <= max(placed[witness] / 10, 1)
        where = f"{SOURCES[witness]}{missing.reason}"
        message = f"{quoted(missing.title)} is in {where}, but not in the text after here."
        yield Finding(
            CODE,
            Severity.WARNING if trusted else Severity.HINT,
            missing.near,
            message,
            missing.title,
            likelihood=_CHANCE,
        )
