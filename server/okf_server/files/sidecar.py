"""FILE.okf.toml: what is wrong with each fix, and where it lands."""

from functools import partial

from lsprotocol import types

from okf_core.model.errors import FileError
from okf_core.model.finding import Severity
from okf_core.model.fixing import Placed
from okf_core.workspace import check_sidecar, exists
from okf_server import shapes
from okf_server.commands.fixing import conflict_actions, history_actions
from okf_server.documents import Document
from okf_server.features.diagnostics import explained
from okf_server.session import Session
from okf_server.snapshot import Snapshot
from okf_server.threads import blocking
from okf_server.wire import Json


async def diagnostics(session: Session, document: Document) -> list[Json]:
    text = document.text
    check = partial(check_sidecar, document.path, text.content)
    try:
        await document.remembered("syntax", None, lambda: blocking(check))
    except FileError as error:
        return [shapes.failure(error, text)]
    if not exists(document.source):
        basis = document.project.revision
        return await document.remembered("orphan", basis, lambda: blocking(_orphaned, document))
    if document.version is None:
        return []
    outcome = await session.planner.outcome(document.source)
    if not isinstance(outcome, Snapshot):
        return [shapes.failure(outcome, text, Severity.WARNING)]
    stale = ((fix.first - 1, fix.problem) for fix in await _placed(document, outcome))
    return explained(
        [
            shapes.diagnostic(text.line_range(line), Severity.WARNING, "stale-fix", problem)
            for line, problem in stale
            if problem
        ]
    )


async def definition(
    session: Session, document: Document, params: types.DefinitionParams
) -> Json | None:
    snapshot = await session.planner.current(document.source)
    for fix in await _placed(document, snapshot):
        if fix.first <= params.position.line + 1 <= fix.last and fix.line is not None:
            return {"uri": session.uri(snapshot.shown), "range": snapshot.range(fix.line)}
    return None


async def actions(
    session: Session, document: Document, params: types.CodeActionParams
) -> list[Json]:
    project = document.project
    found = [
        shapes.action(
            "quickfix",
            shapes.command(
                f"Move these fixes to {project.workspace.name(home)}",
                "okf.adopt",
                uri=document.uri,
                source=home.as_uri(),
            ),
        )
        for orphan in await blocking(project.editor.orphans, [document.path])
        for home in orphan.homes
    ]
    found += await blocking(conflict_actions, document.source, document.uri)
    found += await blocking(history_actions, project.editor, document.source, document.uri)
    return shapes.wanted_actions(session.client, params, found)


async def _placed(document: Document, snapshot: Snapshot) -> list[Placed]:
    inspect, text = document.project.editor.inspect_sidecar, document.text.content
    return await document.remembered(
        "placed", snapshot, lambda: blocking(inspect, snapshot.analysis, text)
    )


def _orphaned(document: Document) -> list[Json]:
    span = document.text.line_range(0)
    findings = (orphan.finding for orphan in document.project.editor.orphans([document.path]))
    return explained([shapes.diagnostic(span, f.severity, f.code, f.message) for f in findings])
