"""Everything that a person can choose at a line."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from okf_core.actions.current_plan import CurrentPlan
from okf_core.actions.generalising import rule_offers
from okf_core.actions.kinds import kind_offer
from okf_core.actions.requests import request
from okf_core.model.errors import OkfError
from okf_core.model.finding import Finding
from okf_core.model.fix import KINDS, Action, Offer

_MOST_RULES = {Action.SPLIT: 3, Action.MERGE: 3}  # Of any other action, one.


def offers_at(now: CurrentPlan, findings: Sequence[Finding], line: int, end: int) -> list[Offer]:
    """The fixes of the findings there, then the same for their like, then all other actions."""
    here = [finding for finding in findings if line <= finding.line < end]
    offers = [offer for finding in here for offer in finding.fixes]
    offers += [offer for finding in here for offer in _for_all_like(now, findings, finding)]
    for offer in _actions(now, line, end):
        offers.append(offer)
        (decision,) = offer.decisions
        if line <= decision.line and (decision.end or 0) <= decision.line + 1:
            offers += islice(rule_offers(now, decision), _MOST_RULES.get(decision.action, 1))
    for finding in here:
        if not _is_stale_fix(finding):
            offers.append(request(now, findings, Action.DISMISS, finding.line, code=finding.code))
    unique: dict[object, Offer] = {}
    for offer in offers:
        unique.setdefault((offer.decisions, offer.rule, offer.forget), offer)
    return list(unique.values())


def kind_offers(now: CurrentPlan, line: int, end: int) -> Iterator[Offer]:
    """One for each kind that some selected lines could be."""
    for kind in KINDS:
        with suppress(OkfError):
            yield kind_offer(now, line, end, kind)


def safe_offer(now: CurrentPlan, findings: Sequence[Finding]) -> Offer | None:
    """The safe fix of every finding that has one, but for lines where a person has decided."""
    on_lines = (fix for fix in now.fixes if not fix.titles_the_document)
    decided = {fix.line for fix in on_lines if fix.action is not Action.DISMISS}
    offers = [next((o for o in finding.fixes if o.safe), None) for finding in findings]
    safe = [o for o in offers if o and not any(d.line in decided for d in o.decisions)]
    if not safe:
        return None
    label = f"Apply all {len(safe)} safe fixes" if len(safe) > 1 else safe[0].label
    return _together(label, safe)


def _for_all_like(now: CurrentPlan, findings: Sequence[Finding], one: Finding) -> Iterator[Offer]:
    if _is_stale_fix(one) or not (actions := _actions_of(one)):
        return
    kind = one.code, one.severity, actions
    alike = [
        other for other in findings if (other.code, other.severity, _actions_of(other)) == kind
    ]
    style = now.lines[one.line].style
    in_style = [other for other in alike if now.lines[other.line].style == style]
    for group, which in ((alike, ""), (in_style, " in this style")):
        if len(group) > 1:
            label = f"Do the same for all {len(group)} {one.code} findings{which}"
            yield _together(label, [finding.fixes[0] for finding in group])


def _is_stale_fix(finding: Finding) -> bool:
    """Whether a finding is about a stale fix, which is never offered "for all like this".

    Such a one is moved or deleted, and each by itself: to move them all would be to guess.
    """
    return any(offer.forget for offer in finding.fixes)


def _actions_of(finding: Finding) -> set[Action]:
    return {decision.action for offer in finding.fixes[:1] for decision in offer.decisions}


def _together(label: str, offers: Sequence[Offer]) -> Offer:
    decisions = dict.fromkeys(decision for offer in offers for decision in offer.decisions)
    return Offer(label, tuple(decisions), safe=all(offer.safe for offer in offers))


def _actions(now: CurrentPlan, line: int, end: int) -> Iterator[Offer]:
    """The plain actions that would change something."""
    span = now.with_text(line, end)
    section = now.section_at(span.start if span else line)
    aside = [index in now.decided.aside for index in span]
    in_heading = section and section.start <= span.start < max(section.body, section.start + 1)
    names = ["split"] if not (in_heading and section and section.depth) else []
    if not any(aside[:1]):
        names += ["merge", "promote", "demote"]
    if not all(aside):
        names.append("set-aside")
    if any(aside):
        names.insert(0, "keep")
    asked = [(name, line, end if name in ("set-aside", "keep") else None) for name in names]
    if len(span) == 1:
        blocks = (block for block in now.plan.asides if block.start <= span.start < block.end)
        if block := next(blocks, None):
            asked.insert(1, ("keep", block.start, block.end))
        elif in_heading and section:
            asked.append(("set-aside", section.start, section.end))
    for name, first, last in asked:
        with suppress(OkfError):  # It makes no sense here.
            yield request(now, (), name, first, last)
