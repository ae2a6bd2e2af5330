"""The findings of many sources."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from okf_core.model.errors import FileError, OkfError, Rejected
from okf_core.workspace.config import absolute, find_root
from okf_core.workspace.project import Workspace
from okf_core.workspace.reports import Json, file_finding_json, findings_json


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
        if not path.exists():
            raise OkfError("not-found", f"There is no file or folder {path}.")
        root = find_root(path) or (path if path.is_dir() else path.parent)
        projects.setdefault(root, []).append(path)
    return projects


def lint_paths(workspace: Workspace, paths: list[Path], fix: bool) -> Iterator[Linted]:
    items = [(source, fix) for source in workspace.sources(*paths)]
    for (path, _), outcome in workspace.map(_lint_source, items):
        if isinstance(outcome, Rejected):
            name = workspace.name(path)
            rejection = {"source": name, "code": outcome.code, "message": outcome.message}
            yield Linted(path, [], rejection=rejection)
        else:
            yield from outcome


def _lint_source(workspace: Workspace, item: tuple[Path, bool]) -> list[Linted]:
    path, fix = item
    analysis, fixed = workspace.analyse(path), 0
    if fix and not analysis.sidecar_error:
        from okf_core.workspace.editing import Editor

        analysis, fixed = Editor(workspace).fix_safely(path)
    linted = [Linted(path, findings_json(analysis), planned=True, fixed=fixed)]
    if error := analysis.sidecar_error:
        linted.append(_broken(workspace, error))
    return linted


def _broken(workspace: Workspace, error: FileError) -> Linted:
    name = workspace.name(error.path)
    finding = file_finding_json(name, error.line, error.code, "error", error.message)
    return Linted(error.path, [finding])
