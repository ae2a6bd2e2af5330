"""Findings as diagnostics, and why a source has none."""

import contextlib
from functools import partial
from pathlib import Path

from okf_core.model.errors import OkfError
from okf_core.model.finding import Finding, Severity
from okf_core.workspace import CODES, Workspace, explanation_page
from okf_server import shapes
from okf_server.documents import Document
from okf_server.projects import stamp
from okf_server.session import Session
from okf_server.snapshot import Snapshot
from okf_server.text import at
from okf_server.threads import blocking
from okf_server.wire import Json


async def findings(session: Session, document: Document) -> list[Json]:
    try:
        snapshot = await session.snapshot(document.path)
    except OkfError as error:
        # A file that was just made is no mistake.
        return [shapes.failure(error, document.text)] if document.text.content.strip() else []
    session.planner.complete_soon(snapshot.source)
    make = partial(_diagnostics, document.project.workspace, snapshot, document.uri)
    basis = snapshot, stamp(snapshot.source), document.project.config
    return await document.remembered("diagnostics", basis, lambda: blocking(make))


async def rejection(session: Session, document: Document) -> list[Json]:
    """For a binary source, whose findings belong to its reading view."""
    outcome = await session.planner.outcome(document.path)
    if isinstance(outcome, Snapshot):
        return []
    return [shapes.diagnostic(at(0), Severity.ERROR, outcome.code, outcome.message)]


def diagnostic(snapshot: Snapshot, uri: str, finding: Finding) -> Json:
    span = snapshot.range(finding.line)
    found = shapes.diagnostic(span, finding.severity, finding.code, finding.message)
    if finding.related:
        found["relatedInformation"] = [
            {
                "location": {"uri": uri, "range": snapshot.range(related.line)},
                "message": related.message,
            }
            for related in finding.related
        ]
    return found


def explained(diagnostics: list[Json]) -> list[Json]:
    """Link each finding's code to a local page about it."""
    pages: dict[str, Path] = {}
    with contextlib.suppress(OSError):  # A full disk is no reason to hold the findings back.
        used = {found["code"] for found in diagnostics}
        pages = {code: explanation_page(code) for code in CODES if code in used}
    links = {code: {"codeDescription": {"href": page.as_uri()}} for code, page in pages.items()}
    return [found | links.get(found["code"], {}) for found in diagnostics]


def _diagnostics(workspace: Workspace, snapshot: Snapshot, uri: str) -> list[Json]:
    analysis = snapshot.analysis
    found = explained([diagnostic(snapshot, uri, finding) for finding in analysis.findings])
    if error := analysis.sidecar_error:
        message = f"No fix applies until line {error.line} of {error.path.name} is corrected."
        place = {"uri": error.path.as_uri(), "range": at(error.line - 1)}
        broken = shapes.diagnostic(snapshot.text.line_range(0), Severity.ERROR, error.code, message)
        broken["relatedInformation"] = [{"location": place, "message": error.message}]
        found.insert(0, broken)
    if snapshot.shown == snapshot.source and (rejected := _undecodable(workspace, snapshot.source)):
        found.insert(0, shapes.failure(rejected, snapshot.text))
    return found


def _undecodable(workspace: Workspace, source: Path) -> OkfError | None:
    """The error that a build would have in decoding a saved file.

    An editor guesses at an encoding and shows the text, but a build would reject the file.
    """
    try:
        workspace.saved_text(source)
    except OkfError as error:
        return error if error.code == "undecodable-text" else None
    return None
