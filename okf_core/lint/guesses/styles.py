"""The styles that are likeliest to be those of missed headings or false cuts, as rules."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from okf_core.actions.likeness import Like, by_type
from okf_core.fixes.memo import asides_by_line, per_draft
from okf_core.lint.guesses.chances import Guess, expected, guesses_of
from okf_core.model.extraction import Style
from okf_core.model.fix import Action, Offer, Rule
from okf_core.model.plan import Draft
from okf_core.plan.rule_matches import select
from okf_core.text.titles import quoted

_FEWEST_LINES = 2
_MOST_TRIED, _MOST_OFFERED = 6, 2  # Of each action.
# Of the lines that a rule would change, the share that must be guesses. It takes in little else.
_GUESSED_IF_SPLIT, _GUESSED_IF_MERGED = 0.5, 0.9
_LEAST_DOUBT = 0.3  # The mean chance that the cuts of a style are false.


class LikelyStyle(NamedTuple):
    gain: float  # The mistakes that its rule is expected to mend.
    offer: Offer
    lines: list[int]  # The guesses that it reaches.


@per_draft
def likely_styles(draft: Draft) -> list[LikelyStyle]:
    """Those that would mend most come first.

    A style that starts sections only now and then is usually one of headings, so the rule that
    would merge them comes last.
    """
    splits, merges = _heading_styles(draft), _false_styles(draft)
    lines = draft.extraction.lines
    contested = {lines[style.lines[0]].style for style in splits}

    def order(style: LikelyStyle) -> tuple[bool, float]:
        return style in merges and lines[style.lines[0]].style in contested, -style.gain

    return sorted(splits + merges, key=order)


def _heading_styles(draft: Draft) -> list[LikelyStyle]:
    """Rules that start sections, the likeliest first."""
    taken = {i for cut in draft.cuts for i in range(cut.start, max(cut.body, cut.start + 1))}
    taken.update(asides_by_line(draft))
    found = []
    for like, group in _by_type(draft, guesses_of(draft).missed):
        rule = Rule(Action.SPLIT, like.style, like.pattern)
        changed = set(select(draft, rule)) - taken
        reached = [guess for guess in group if guess.mark.start in changed]
        share = sum(max(m.body - m.start, 1) for _, m in reached) / (len(changed) or 1)
        if len(reached) >= _FEWEST_LINES and share > _GUESSED_IF_SPLIT:
            found.append(_style("Start a section at every line", like, rule, reached, share))
    return _likeliest(found)


def _false_styles(draft: Draft) -> list[LikelyStyle]:
    """Rules that merge sections, the likeliest first."""
    cuts = {cut.start for cut in draft.cuts}
    found = []
    for like, group in _by_type(draft, guesses_of(draft).false):
        rule = Rule(Action.MERGE, like.style, like.pattern)
        changed = cuts.intersection(select(draft, rule))
        reached = [guess for guess in group if guess.mark.start in changed]
        share = len(reached) / (len(changed) or 1)
        is_doubtful = expected(reached) > _LEAST_DOUBT * len(reached)
        if len(reached) >= _FEWEST_LINES and share > _GUESSED_IF_MERGED and is_doubtful:
            found.append(_style("Merge every section", like, rule, reached, share))
    return _likeliest(found)


def _by_type(draft: Draft, guesses: list[Guess]) -> Iterator[tuple[Like, list[Guess]]]:
    """The groups of guesses in one type from which most is to be expected."""
    groups: dict[tuple[Style, bool], list[Guess]] = defaultdict(list)
    for guess in guesses:
        line = draft.extraction.lines[guess.mark.start]
        groups[line.style, line.lead > 0].append(guess)
    several = (group for group in groups.values() if len(group) >= _FEWEST_LINES)
    for group in sorted(several, key=expected, reverse=True)[:_MOST_TRIED]:
        if like := by_type(draft, group[0].mark.start):
            yield like, group


def _style(verb: str, like: Like, rule: Rule, reached: list[Guess], share: float) -> LikelyStyle:
    offer = Offer(f"{verb} like {quoted(reached[0].mark.title)} ({like.description})", rule=rule)
    gain = expected(reached) * min(share, 1)
    return LikelyStyle(gain, offer, [guess.mark.start for guess in reached])


def _likeliest(styles: list[LikelyStyle]) -> list[LikelyStyle]:
    return sorted(styles, key=lambda style: -style.gain)[:_MOST_OFFERED]
