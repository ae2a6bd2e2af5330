"""The findings that need the cells of tables. An outline doesn't wait for them."""

from dataclasses import replace
from typing import TYPE_CHECKING

from okf_core import lint
from okf_core.fixes.sidecar import read_sidecar, sidecar_path
from okf_core.lint import stale_fix
from okf_core.model.analysis import Analysis
from okf_core.model.finding import Finding, Severity
from okf_core.model.fix import ON_A_TABLE
from okf_core.model.options import Options
from okf_core.plan.steps import make_plan
from okf_core.workspace.project.workspace import Workspace

if TYPE_CHECKING:
    from okf_core.actions.landing import Placing
    from okf_core.fixes.parsing import Entry


def with_cell_findings(workspace: Workspace, analysis: Analysis) -> Analysis:
    """The analysis of `Workspace.analyse` with all its findings."""
    found = [*_stale_table_fixes(workspace, analysis), *_about_tables(workspace, analysis)]
    return _with_findings(analysis, found)


def with_stale_table_fixes(workspace: Workspace, analysis: Analysis) -> Analysis:
    """The same, with only those findings about tables that a build reports."""
    return _with_findings(analysis, _stale_table_fixes(workspace, analysis))


def _with_findings(analysis: Analysis, found: list[Finding]) -> Analysis:
    found = lint.finish(found, analysis.plan)
    if not found:
        return analysis
    findings = sorted((*analysis.findings, *found), key=lambda finding: finding.line)
    return replace(analysis, findings=tuple(findings))


def wants_cells(options: Options) -> bool:
    """Whether any finding about tables is turned on."""
    severities = dict(options.severity)
    return any(severities.get(code) is not Severity.OFF for code in lint.TABLE_CODES)


def misfits(workspace: Workspace, analysis: Analysis, placing: "Placing") -> "dict[Entry, str]":
    """The fixes that have found their line and don't fit the table there, each with the reason."""
    decisions = placing.decisions
    if all(decision.action not in ON_A_TABLE for decision in decisions.values()):
        return {}
    from okf_core.workspace.project.tables import fixed_tables

    plan = analysis.plan
    if not set(plan.decisions).issuperset(decisions.values()):  # The sidecar isn't saved.
        fixes, rules = [*decisions.values()], [*placing.rules.values()]
        plan = make_plan(plan.source, plan.draft, plan.options, fixes, rules)
    unplaced = fixed_tables(workspace, analysis, plan).unplaced
    return {entry: unplaced[fix] for entry, fix in decisions.items() if fix in unplaced}


def _about_tables(workspace: Workspace, analysis: Analysis) -> list[Finding]:
    if not (analysis.plan.extraction.pages and wants_cells(analysis.plan.options)):
        return []
    from okf_core.workspace.project.tables import tables_of

    return lint.lint_tables(analysis.plan, tables_of(workspace, analysis))


def _stale_table_fixes(workspace: Workspace, analysis: Analysis) -> list[Finding]:
    if all(decision.action not in ON_A_TABLE for decision in analysis.plan.decisions):
        return []
    from okf_core.actions.landing import place
    from okf_core.fixes.parsing import parse_sidecar

    sidecar, draft = sidecar_path(analysis.path), analysis.plan.draft
    placing = place(draft, parse_sidecar(sidecar, read_sidecar(sidecar) or ""))
    stale = misfits(workspace, analysis, placing)
    return list(stale_fix.findings(draft, sidecar.name, stale, found=True))
