"""A place where the plan and the evidence disagree."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from okf_core.model.fix import Action, Decision, Offer


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"
    HINT = "hint"
    OFF = "off"


class Related(NamedTuple):
    line: int
    message: str


class Finding(NamedTuple):
    code: str
    severity: Severity
    line: int  # An index into the extraction's lines.
    message: str
    title: str | None = None
    fixes: tuple[Offer, ...] = ()  # The best first.
    related: tuple[Related, ...] = ()
    page: int | None = None  # Only where it isn't the page of `line`.
    likelihood: float = 0.5  # That its first fix is right, where the evidence was weighed.

    @property
    def dismissal(self) -> Offer | None:
        """The offer that dismisses it. A stale fix has none: it is moved or deleted."""
        if any(offer.forget for offer in self.fixes):
            return None
        decision = Decision(Action.DISMISS, self.line, code=self.code)
        return Offer(f"Dismiss this {self.code} finding", (decision,))


def likeliest_first(findings: Iterable[Finding]) -> list[Finding]:
    """Sort by severity, then those with a safe fix, then by likelihood, then by line."""
    severities = list(Severity)

    def order(finding: Finding) -> tuple[int, bool, float, int]:
        is_safe = any(offer.safe for offer in finding.fixes)
        return severities.index(finding.severity), not is_safe, -finding.likelihood, finding.line

    return sorted(findings, key=order)
