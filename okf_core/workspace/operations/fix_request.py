"""One fix by its name, as the command line and the Python API ask for it."""

from pathlib import Path
from typing import NamedTuple

from okf_core.model.analysis import Analysis
from okf_core.model.errors import OkfError
from okf_core.model.fix import Offer
from okf_core.model.fix_request import FixRequest
from okf_core.workspace.operations.fix import Editor
from okf_core.workspace.operations.plan_json import FORMAT, Json
from okf_core.workspace.project.cell_findings import with_cell_findings
from okf_core.workspace.project.sidecars import sidecar_path
from okf_core.workspace.project.workspace import Workspace


class FixOutcome(NamedTuple):
    report: Json  # What `okf fix --json` prints.
    sidecar: Path
    sections_before: int


def carry_out(workspace: Workspace, path: Path, request: FixRequest) -> FixOutcome:
    """Do what a request says that has been checked."""
    editor, before = Editor(workspace), workspace.analyse(path)
    sidecar, count = sidecar_path(before.path), len(before.plan.sections)
    if before.sidecar_error and not request.is_on_sidecar:
        raise before.sidecar_error
    if request.action == "offers":
        rows = [{"label": one.label, "safe": one.safe} for one in _offers(editor, before, request)]
        return FixOutcome({"format": FORMAT, "offers": rows}, sidecar, count)
    if request.is_on_sidecar:
        label = _on_sidecar(editor, before, request.action)
    else:
        offer = _offer(editor, before, request)
        editor.apply(before, offer)
        label = offer.label
    plan = workspace.analyse(before.path).plan
    report = {"source": plan.source, "sidecar": workspace.name(sidecar), "applied": label}
    return FixOutcome({"format": FORMAT, **report, "sections": len(plan.sections)}, sidecar, count)


def _on_sidecar(editor: Editor, analysis: Analysis, action: str) -> str:
    if action == "resolve":
        return editor.resolve_conflict(analysis.path)
    label = (editor.undo if action == "undo" else editor.redo)(analysis.path)
    if label is None:
        raise analysis.sidecar_error or OkfError("no-history", f"There is nothing to {action}.")
    return f"{'Undone' if action == 'undo' else 'Redone'}: {label}"


def _offers(editor: Editor, analysis: Analysis, request: FixRequest) -> list[Offer]:
    line, end = _span(editor, analysis, request)
    analysis = with_cell_findings(editor.workspace, analysis)
    return editor.offers(analysis, line, end, request.column or 1)


def _offer(editor: Editor, analysis: Analysis, request: FixRequest) -> Offer:
    action, value = request.action, request.value
    if action == "choose":
        offers = _offers(editor, analysis, request)
        if value > len(offers):
            count = f"{len(offers):,} offer{'' if len(offers) == 1 else 's'}"
            raise OkfError("bad-argument", f"The line has {count}.")
        return offers[int(value) - 1]
    if action == "title" and request.line is None:
        return editor.offer_for(analysis, action, 0, depth=0, title=value)
    if action == "dismiss":
        analysis = with_cell_findings(editor.workspace, analysis)
    return editor.offer_for(
        analysis,
        action,
        *_span(editor, analysis, request),
        depth=value if action == "depth" else request.depth,
        title=value if action == "title" else request.title,
        code=value if action == "dismiss" else None,
        like=request.like,
        value=value,
    )


def _span(editor: Editor, analysis: Analysis, request: FixRequest) -> tuple[int, int | None]:
    return editor.lines_between(analysis, request.line or 1, request.column, request.end_line)
