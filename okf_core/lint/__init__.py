"""Findings: the places where a plan and the evidence disagree. Each code has a file."""

from collections.abc import Container, Iterable, Sequence

from okf_core.lint import (
    doubtful_aside,
    doubtful_boundary,
    doubtful_encoding,
    doubtful_ocr,
    doubtful_table,
    heading_not_found,
    missed_boundary,
    missed_table,
    no_boundary,
    numbering_gap,
    ocr_layer,
    orphan_sidecar,
    oversized_section,
    slow_rule,
    stale_fix,
    unreadable_page,
    unresolved_bookmark,
    weak_plan,
    wrong_depth,
)
from okf_core.lint.review import Review
from okf_core.model.finding import Finding, Severity
from okf_core.model.fix import Action
from okf_core.model.plan import Plan
from okf_core.model.table import Table

_CHECKS = (
    missed_boundary,
    heading_not_found,
    doubtful_boundary,
    numbering_gap,
    wrong_depth,
    oversized_section,
    no_boundary,
    weak_plan,
    unresolved_bookmark,
    doubtful_aside,
    unreadable_page,
    ocr_layer,
    doubtful_ocr,
    doubtful_encoding,
)
_CHECKS_OF_TABLES = (doubtful_table, missed_table)  # They need cells, which no outline waits for.
# The last three are about stored fixes and rules, whose files a plan doesn't hold.
_EXPLANATIONS: dict[str, str] = {
    module.CODE: module.EXPLANATION
    for module in (*_CHECKS, *_CHECKS_OF_TABLES, stale_fix, slow_rule, orphan_sidecar)
}
CODES = tuple(_EXPLANATIONS)
TABLE_CODES = tuple(module.CODE for module in _CHECKS_OF_TABLES)


def explain(code: str) -> str:
    return _EXPLANATIONS[code]


def lint(plan: Plan, codes: Container[str] = CODES) -> list[Finding]:
    review = Review(plan)
    return [found for module in _CHECKS if module.CODE in codes for found in module.check(review)]


def lint_tables(plan: Plan, tables: Sequence[Table]) -> list[Finding]:
    review = Review(plan)
    return [finding for module in _CHECKS_OF_TABLES for finding in module.check(review, tables)]


def finish(findings: Iterable[Finding], plan: Plan) -> list[Finding]:
    """Apply the user's dismissals and severities, and sort by line."""
    dismissed = {(d.line, d.code) for d in plan.decisions if d.action is Action.DISMISS}
    severities = dict(plan.options.severity)
    kept = [
        finding._replace(severity=severities.get(finding.code, finding.severity))
        for finding in findings
        if (finding.line, finding.code) not in dismissed
    ]
    return sorted((f for f in kept if f.severity is not Severity.OFF), key=lambda f: f.line)
