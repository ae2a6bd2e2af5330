"""Sidecars that have lost their source, and the sources that they fit."""

import os
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import TYPE_CHECKING

from okf_core.actions.landing import place
from okf_core.fixes.parsing import parse_sidecar
from okf_core.fixes.sidecar import SUFFIX, read_sidecar, sidecar_path, source_of_sidecar
from okf_core.lint import orphan_sidecar
from okf_core.model.editing import Orphan
from okf_core.model.errors import OkfError
from okf_core.model.finding import Severity

if TYPE_CHECKING:
    from okf_core.workspace.project import Workspace

_MOST_TRIED = 5  # Sources, the nearest in name first. Each has to be read.


def find_orphans(workspace: "Workspace", paths: Iterable[Path]) -> Iterator[Orphan]:
    """The orphans among these sidecars and in these folders."""
    free = None
    for sidecar in _sidecars(workspace, paths):
        source = source_of_sidecar(sidecar)
        if source is None or source.exists() or not sidecar.is_file():
            continue
        severities = dict(workspace.options(source).severity)
        severity = severities.get(orphan_sidecar.CODE, orphan_sidecar.SEVERITY)
        if severity is Severity.OFF:
            continue
        if free is None:
            free = [path for path in workspace.sources() if not sidecar_path(path).exists()]
        homes = _homes(workspace, sidecar, source, free)
        finding = orphan_sidecar.finding(source.name, [*map(workspace.name, homes)])
        yield Orphan(sidecar, finding._replace(severity=severity), homes)


def _sidecars(workspace: "Workspace", paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
        for folder, inner, names in os.walk(path):
            inner[:] = sorted(name for name in inner if name[0] != "." and name != "node_modules")
            for name in sorted(name for name in names if name.endswith(SUFFIX)):
                if workspace.is_source(Path(folder, name.removesuffix(SUFFIX))):
                    yield Path(folder, name)


def _homes(workspace: "Workspace", sidecar: Path, lost: Path, free: list[Path]) -> tuple[Path, ...]:
    def distance(path: Path) -> tuple[float, bool]:
        return -SequenceMatcher(None, lost.stem, path.stem).ratio(), path.parent != lost.parent

    fitting = []
    for path in sorted((p for p in free if p.suffix == lost.suffix), key=distance)[:_MOST_TRIED]:
        try:
            entries = parse_sidecar(sidecar, read_sidecar(sidecar) or "")
            stale = len(place(workspace.draft(path), entries).stale)
        except OkfError:
            continue
        if entries and stale <= len(entries) / 2:
            fitting.append((stale, path))
    return tuple(path for _, path in sorted(fitting, key=lambda pair: pair[0]))
