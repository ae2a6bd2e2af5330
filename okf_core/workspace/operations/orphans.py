"""Sidecars that have lost their source, and the sources that they fit."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import TYPE_CHECKING

from okf_core import disk
from okf_core.actions.landing import place
from okf_core.fixes.parsing import parse_sidecar
from okf_core.fixes.sidecar import read_sidecar, sidecar_path, source_of_sidecar
from okf_core.lint import orphan_sidecar
from okf_core.model.errors import FileError
from okf_core.model.finding import Severity
from okf_core.model.fixing import Orphan

if TYPE_CHECKING:
    from okf_core.workspace.project.workspace import Workspace

_MOST_TRIED = 5  # Sources, the nearest in name first. Each has to be read.
_MOST_STALE = 0.5  # The share of a sidecar's entries that may miss a source which it fits.


def sidecars_in(workspace: "Workspace", paths: Iterable[Path]) -> Iterator[Path]:
    """The files that are named, and the sidecars in the folders."""
    for path in paths:
        yield from workspace.survey(path).sidecars if disk.reachable(path).is_dir() else [path]


def find_orphans(workspace: "Workspace", sidecars: Iterable[Path]) -> Iterator[Orphan]:
    """Those of the sidecars whose source is gone, unless okf.toml turns that finding off."""
    free = None
    for sidecar in sidecars:
        source = source_of_sidecar(sidecar)
        if source is None or disk.exists(source) or not disk.exists(sidecar):
            continue
        severities = dict(workspace.options(source).severity)
        severity = severities.get(orphan_sidecar.CODE, orphan_sidecar.SEVERITY)
        if severity is Severity.OFF:
            continue
        if free is None:
            free = [path for path in workspace.sources() if not disk.exists(sidecar_path(path))]
        homes = _homes(workspace, sidecar, source, free)
        finding = orphan_sidecar.finding(source.name, [*map(workspace.name, homes)])
        yield Orphan(sidecar, finding._replace(severity=severity), homes)


def _homes(workspace: "Workspace", sidecar: Path, lost: Path, free: list[Path]) -> tuple[Path, ...]:
    """The sources in which at least half of the sidecar's entries land, the best first."""

    def distance(path: Path) -> tuple[float, bool]:
        return -SequenceMatcher(None, lost.stem, path.stem).ratio(), path.parent != lost.parent

    tried = sorted((path for path in free if path.suffix == lost.suffix), key=distance)
    outcomes = workspace.map(_stale_share, [(path, sidecar) for path in tried[:_MOST_TRIED]])
    shares = {path: share for (path, _), share in outcomes if isinstance(share, float)}
    return tuple(sorted((p for p in shares if shares[p] <= _MOST_STALE), key=shares.__getitem__))


def _stale_share(workspace: "Workspace", item: tuple[Path, Path]) -> float:
    source, sidecar = item
    try:
        entries = parse_sidecar(sidecar, read_sidecar(sidecar) or "")
    except FileError:
        return 1.0
    return len(place(workspace.draft(source), entries).stale) / len(entries) if entries else 1.0
