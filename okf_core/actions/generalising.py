"""Fix one, fix all: the rules that one decision suggests, each with its count."""

from collections.abc import Iterator

from okf_core.actions.current_plan import CurrentPlan
from okf_core.actions.likeness import as_furniture, as_heading
from okf_core.fixes.placing import MOVING
from okf_core.model.fix import Action, Decision, Offer, Rule

_LABELS = {
    Action.SPLIT: "Start a section at all {count} lines like this",
    Action.MERGE: "Merge all {count} like this",
    Action.DEPTH: "Put all {count} like this at depth {depth}",
    Action.SET_ASIDE: "Set aside all {count} like this",
    Action.KEEP: "Bring back all {count} like this",
}
# The single fixes that would hold a line against a rule.
_OPPOSED = {
    Action.SPLIT: (Action.MERGE,),
    Action.MERGE: (Action.SPLIT, Action.DEPTH, Action.TITLE),
    Action.DEPTH: (),
    Action.SET_ASIDE: (Action.KEEP, Action.SPLIT),
    Action.KEEP: (Action.SET_ASIDE,),
}


def rule_offers(now: CurrentPlan, decision: Decision, least: int = 2) -> Iterator[Offer]:
    """Rules that reach the decision's line and at least so many in all, no two the same lines."""
    action, line = decision.action, decision.line
    if action not in _LABELS:
        return
    held = {
        index
        for fix in now.fixes
        if fix.action in _OPPOSED[action] or (decision.depth and fix.depth)
        if not fix.titles_the_document
        for index in range(fix.line, (fix.action in MOVING and fix.end) or fix.line + 1)
    }
    seen: list[list[int]] = []
    # A false heading usually shares its style with true ones, so its words say more.
    as_cut = as_heading(now.draft, line, narrowly=action is Action.MERGE)
    for like in as_furniture(now.draft, line) if action in MOVING else as_cut:
        if not (like.style or like.pattern):
            continue
        rule = Rule(action, like.style, like.pattern, decision.depth)
        reached = [index for index in now.decided.reach(rule) if index == line or index not in held]
        if line in reached and len(reached) >= least and reached not in seen:
            seen.append(reached)
            label = _LABELS[action].format(count=len(reached), depth=decision.depth)
            label += f" ({like.description}){_news(now, action, reached)}"
            # A rule can't overrule a fix, so the chosen line gets a fix of its own.
            yield Offer(label, (decision,) if line in held else (), rule)


def _news(now: CurrentPlan, action: Action, reached: list[int]) -> str:
    """How many of the lines would change, if not all."""
    cuts, aside = now.decided.cuts, now.decided.aside
    if action is Action.SPLIT:
        count = sum(index not in cuts for index in reached)
    elif action in MOVING:
        count = sum((index in aside) == (action is Action.KEEP) for index in reached)
    else:
        return ""
    return f", {count} of them new" if count < len(reached) else ""
