"""A draft and its sidecar as a plan with findings."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from okf_core import lint
from okf_core.fixes.sidecar import read_sidecar, sidecar_path
from okf_core.lint import slow_rule, stale_fix
from okf_core.lint.slow_rule import StoredRule
from okf_core.model.errors import FileError
from okf_core.model.finding import Finding
from okf_core.model.options import Options
from okf_core.model.plan import Draft, Plan
from okf_core.plan.steps import SizeCheck, make_plan
from okf_core.workspace.project.config import CONFIG_NAME

if TYPE_CHECKING:
    from okf_core.actions.landing import Placing


class Fixed(NamedTuple):
    plan: Plan
    findings: tuple[Finding, ...]
    sidecar_error: FileError | None  # If set, the plan was made without the sidecar.


def plan_with_fixes(
    path: Path,
    source: str,
    draft: Draft,
    options: Options,
    sidecar_text: str | None,
    check_sizes: SizeCheck,
    codes: tuple[str, ...] | None,
) -> Fixed:
    """`sidecar_text` stands in for the file, if an editor has unsaved changes to it.

    With `codes`, the plan is checked for those findings alone.
    """
    sidecar, placing, error = sidecar_path(path), None, None
    try:
        if text := read_sidecar(sidecar) if sidecar_text is None else sidecar_text:
            placing = _place(draft, sidecar, text)
    except FileError as found:
        error = found
    decisions = placing.decisions if placing else {}
    rules, stale = (placing.rules, placing.stale) if placing else ({}, {})
    plan = make_plan(source, draft, options, [*decisions.values()], [*rules.values()], check_sizes)
    stored = [StoredRule(rule, CONFIG_NAME) for rule in options.rules]
    stored += (StoredRule(r, f"{sidecar.name}, line {e.first}", e.key) for e, r in rules.items())
    findings = [*slow_rule.findings(draft, stored)]
    findings += stale_fix.findings(draft, sidecar.name, stale) if stale else ()
    findings = [*lint.lint(plan, codes or lint.CODES), *findings]
    return Fixed(plan, tuple(lint.finish(findings, plan)), error)


def _place(draft: Draft, sidecar: Path, text: str) -> "Placing":
    from okf_core.actions.landing import place
    from okf_core.fixes.parsing import parse_sidecar

    return place(draft, parse_sidecar(sidecar, text))
