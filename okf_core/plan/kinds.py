"""The lines whose kind a fix has decided."""

from collections.abc import Container, Iterable
from itertools import groupby
from typing import NamedTuple

from okf_core.model.block import BlockKind
from okf_core.model.fix import Action, Decision
from okf_core.model.plan import Draft, Plan


class DecidedRun(NamedTuple):
    kind: BlockKind
    lines: tuple[int, ...]  # Those that have text and aren't set aside.


def decided_runs(
    draft: Draft, decisions: Iterable[Decision], aside: Container[int]
) -> list[DecidedRun]:
    """What is left of each `as` fix, in the order of the lines. A later one takes its lines."""
    owners = {
        index: fix
        for fix in decisions
        if fix.action is Action.AS
        for index in range(fix.line, fix.end or fix.line + 1)
    }
    lines = draft.extraction.lines
    kept = (index for index in sorted(owners) if index not in aside and lines[index].text.strip())
    return [
        DecidedRun(fix.kind, tuple(own))
        for fix, own in groupby(kept, owners.__getitem__)
        if fix.kind
    ]


def runs_of(plan: Plan) -> list[DecidedRun]:
    if all(decision.action is not Action.AS for decision in plan.decisions):
        return []
    aside = {index for lines in plan.asides for index in range(lines.start, lines.end)}
    return decided_runs(plan.draft, plan.decisions, aside)
