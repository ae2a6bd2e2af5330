"""The little that is kept of a source that isn't open. Worker processes import this module."""

from pathlib import Path
from typing import NamedTuple

from okf_core.model.finding import Severity
from okf_core.workspace import Workspace
from okf_server.snapshot import Snapshot, completed, take


class Summary(NamedTuple):
    name: str
    shown: Path
    warnings: int
    findings: int  # With the hints.
    # For each section its title, then the line and character where its heading starts and ends.
    headings: tuple[tuple[str, int, int, int, int], ...]
    sidecar_error: tuple[str, str] | None  # Its code, and a message that says where it is.


def summarise(snapshot: Snapshot) -> Summary:
    headings = []
    for place in range(len(snapshot.plan.sections)):
        span = snapshot.heading(place)
        start, end = span["start"], span["end"]
        numbers = start["line"], start["character"], end["line"], end["character"]
        headings.append((snapshot.title(place), *numbers))
    analysis = snapshot.analysis
    serious = (Severity.ERROR, Severity.WARNING)
    warnings = sum(finding.severity in serious for finding in analysis.findings)
    error = analysis.sidecar_error
    broken = (error.code, f"{error.path.name}:{error.line}: {error.message}") if error else None
    counts = warnings, len(analysis.findings)
    return Summary(snapshot.plan.source, snapshot.shown, *counts, tuple(headings), broken)


def read_summary(workspace: Workspace, item: tuple[Path, str]) -> Summary:
    source, encoding = item
    workspace.analyse(source, for_bodies=True)  # So that a PDF is read only once.
    return summarise(completed(workspace, take(workspace, source, encoding)))
