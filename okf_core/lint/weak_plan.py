"""The sections of a whole document are in doubt."""

from collections.abc import Iterator
from itertools import pairwise

from okf_core.fixes.memo import characters_before, per_draft
from okf_core.lint.guesses.chances import expected, guesses_of
from okf_core.lint.review import Review, is_declared
from okf_core.model.finding import Finding, Related, Severity
from okf_core.model.plan import Draft

CODE = "weak-plan"
EXPLANATION = """\
The document declares no headings, and its sections as a whole are in doubt: few witnesses agree
on its cuts, many cuts rest on weak evidence, many lines that look like headings start no
section, or long stretches have no heading. Read the outline with `okf plan`. The fixes are rules
for the styles that are likeliest to be those of missed headings, or of false ones. The warning
goes when you take one, or when a rule of your own starts a section. If the outline is right,
dismiss it."""

_SHORTEST = 12_000  # Characters. A shorter text is soon read, however it is cut.
_MOST_MISTAKES = 0.25  # That are expected, for each cut.
_WORTH_SAYING = 0.4  # The share of those from which a kind of mistake is named.
_MANY_CUTS, _SELDOM_AGREED = 50, 0.12  # A long work mostly has numbers or contents to go by.
_LONG_STRETCH = 8_000  # Characters without a heading: about three pages of prose.
_MOST_IN_STRETCHES = 0.5  # Of the text.
_WELL_AGREED = 0.75  # The share of cuts with two witnesses, from which long ones are the author's.


def check(review: Review) -> Iterator[Finding]:
    draft, sections = review.draft, review.plan.sections
    doubts = _doubts(draft)
    if not doubts or any("rule" in section.witnesses for section in sections):
        return
    # Few plans need the code for rules, and an outline doesn't wait for it to load.
    from okf_core.lint.guesses.styles import likely_styles

    styles = likely_styles(draft)
    if any(2 * len(review.decided.intersection(s.lines)) > len(s.lines) for s in styles):
        return
    yield Finding(
        CODE,
        Severity.WARNING,
        draft.cuts[0].start,
        f"The sections of this document are in doubt: {'; '.join(doubts)}.",
        fixes=tuple(style.offer for style in styles),
        related=tuple(Related(style.lines[0], f"{style.offer.label}?") for style in styles),
    )


@per_draft
def _doubts(draft: Draft) -> list[str]:
    """Each reason to doubt the plan, as a part of a sentence."""
    cuts, offsets = draft.cuts, characters_before(draft)
    if not cuts or offsets[-1] < _SHORTEST or any(map(is_declared, cuts)):
        return []
    guesses, doubts = guesses_of(draft), []
    false, missed = expected(guesses.false), expected(guesses.missed)
    if false + missed > _MOST_MISTAKES * len(cuts):
        if false > _WORTH_SAYING * (false + missed):
            doubts.append("many of its cuts rest on weak evidence")
        if missed > _WORTH_SAYING * (false + missed):
            doubts.append("many lines look like headings, but start no section")
    agreed = sum(len(cut.witnesses) > 1 or "contents" in cut.witnesses for cut in cuts)
    if len(cuts) >= _MANY_CUTS and agreed < _SELDOM_AGREED * len(cuts):
        doubts.append(f"two witnesses agree on only {agreed} of its {len(cuts)} cuts")
    edges = [0, *(offsets[cut.start] for cut in cuts), offsets[-1]]
    long = sum(end - start for start, end in pairwise(edges) if end - start > _LONG_STRETCH)
    if long > _MOST_IN_STRETCHES * offsets[-1] and agreed < _WELL_AGREED * len(cuts):
        share = f"{long / offsets[-1]:.0%}"
        doubts.append(f"{share} of its text is in long stretches with no heading")
    return doubts
