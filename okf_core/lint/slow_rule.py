"""A rule whose pattern takes too long."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from okf_core.model.finding import Finding, Severity
from okf_core.model.fix import Offer, Rule
from okf_core.model.plan import Draft
from okf_core.plan.rule_matches import selection

CODE = "slow-rule"
SEVERITY = Severity.ERROR
EXPLANATION = (
    "A rule's pattern used up its time, which is one second and a little more for each line of the "
    "document. The rule is applied nowhere in this source, and a build rejects the source rather "
    "than publish it without the rule. The finding stands on the line where the time ran out. The "
    "usual cause is a repeat inside a repeat, such as `(\\w|\\w\\w)+`, which can match one text in "
    "very many ways. Write it so that it matches in one way only: `\\w+`."
)


class StoredRule(NamedTuple):
    rule: Rule
    where: str  # Its file, and its line if that is known.
    key: str | None = None  # That of its entry, if it is in a sidecar.


def findings(draft: Draft, rules: Iterable[StoredRule]) -> Iterator[Finding]:
    for stored in rules:
        if (line := selection(draft, stored.rule).slow_at) is not None:
            message = (
                f"The {stored.rule.action} rule with the pattern '{stored.rule.pattern}' "
                f"({stored.where}) takes too long, and is not applied. Write it without a repeat "
                "inside a repeat."
            )
            offers = (Offer("Delete this rule", forget=stored.key),) if stored.key else ()
            yield Finding(CODE, SEVERITY, line, message, fixes=offers)
