"""Where the entries of a sidecar land in one draft."""

from collections.abc import Iterable
from typing import NamedTuple

from okf_core.fixes.parsing import Entry
from okf_core.fixes.placing import place_fix
from okf_core.model.fix import Decision, Rule
from okf_core.model.plan import Draft
from okf_core.plan.rule_matches import selection

TOO_SLOW = "its pattern takes too long"


class Placing(NamedTuple):
    decisions: dict[Entry, Decision]
    rules: dict[Entry, Rule]
    stale: dict[Entry, str]  # Why each has no place, as the end of a sentence.


def place(draft: Draft, entries: Iterable[Entry]) -> Placing:
    placing = Placing({}, {}, {})
    for entry in entries:
        if isinstance(entry.value, Rule):
            placing.rules[entry] = entry.value
            picked = selection(draft, entry.value)
            if picked.slow_at is not None:
                placing.stale[entry] = TOO_SLOW
            elif not picked.lines:
                placing.stale[entry] = "no line has its style and pattern"
        elif isinstance(found := place_fix(draft, entry.value), Decision):
            placing.decisions[entry] = found
        else:
            placing.stale[entry] = found
    return placing
