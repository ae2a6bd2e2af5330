"""The findings of many sources."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from okf_core import disk
from okf_core.fixes.sidecar import source_of_sidecar
from okf_core.model.errors import OkfError, Rejected
from okf_core.model.finding import Severity
from okf_core.workspace.files import absolute
from okf_core.workspace.operations.orphans import find_orphans, sidecars_in
from okf_core.workspace.operations.plan_json import FORMAT, Json, file_finding_json, findings_json
from okf_core.workspace.project.root import find_root
from okf_core.workspace.project.workspace import Workspace


class Linted(NamedTuple):
    path: Path
    findings: list[Json]
    planned: bool = False  # False for a sidecar, and for a source that was rejected.
    fixed: int = 0
    rejection: Json | None = None


def by_project(paths: Iterable[Path]) -> dict[Path, list[Path]]:
    """The paths by the root whose settings apply to them."""
    projects: dict[Path, list[Path]] = {}
    for path in map(absolute, paths):
        root = find_root(path) or (path if path.is_dir() else path.parent)
        projects.setdefault(root, []).append(path)
    return projects


def lint_paths(workspace: Workspace, paths: list[Path], fix: bool) -> Iterator[Linted]:
    """Each source as soon as it is done, then the sidecars that have none."""
    if missing := [path for path in paths if not disk.exists(path)]:
        raise OkfError("not-found", f"There is no file or folder {missing[0]}.")
    # A sidecar that is named, as by a commit hook, stands for its source.
    named = [source for path in paths if disk.exists(source := source_of_sidecar(path) or path)]
    items = [(source, fix) for source in workspace.sources(*named)] if named else []
    for (path, _), outcome in workspace.map(_lint_source, items):
        if isinstance(outcome, Rejected):
            name = workspace.name(path)
            rejection = {"source": name, "code": outcome.code, "message": outcome.message}
            yield Linted(path, [], rejection=rejection)
        else:
            yield from outcome
    for orphan in find_orphans(workspace, sidecars_in(workspace, paths)):
        yield _in_sidecar(
            workspace,
            orphan.sidecar,
            1,
            orphan.finding.code,
            orphan.finding.severity,
            orphan.finding.message,
        )


def lint_json(linted: list[Linted]) -> Json:
    return {
        "format": FORMAT,
        "findings": [finding for outcome in linted for finding in outcome.findings],
        "checked": sum(outcome.planned for outcome in linted),
        "rejected": [outcome.rejection for outcome in linted if outcome.rejection],
        "fixed": sum(outcome.fixed for outcome in linted),
    }


def _lint_source(workspace: Workspace, item: tuple[Path, bool]) -> list[Linted]:
    from okf_core.workspace.project.cell_findings import with_cell_findings

    path, fix = item
    analysis, fixed = workspace.analyse(path, for_bodies=True), 0
    if fix and not analysis.sidecar_error:
        from okf_core.workspace.operations.fix import Editor

        analysis, fixed = Editor(workspace).fix_safely(path)
    linted = [
        Linted(
            path, findings_json(with_cell_findings(workspace, analysis)), planned=True, fixed=fixed
        )
    ]
    if error := analysis.sidecar_error:
        about = (error.path, error.line, error.code, Severity.ERROR, error.message)
        linted.append(_in_sidecar(workspace, *about))
    return linted


def _in_sidecar(
    workspace: Workspace, path: Path, line: int, code: str, severity: Severity, message: str
) -> Linted:
    finding = file_finding_json(workspace.name(path), line, code, severity.value, message)
    return Linted(path, [finding])
