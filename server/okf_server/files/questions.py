"""questions.jsonl: how each question fares against the present plans."""

import asyncio

from lsprotocol import types

from okf_core.model.errors import OkfError
from okf_core.model.finding import Severity
from okf_core.model.preview import Verdict
from okf_server import shapes
from okf_server.commands.consume import location, prepared
from okf_server.documents import Document
from okf_server.projects import ServedProject
from okf_server.session import Session
from okf_server.threads import blocking
from okf_server.wire import Json

_PAUSE_SECONDS = 1.0
_SEVERITIES = {"miss": Severity.WARNING, "absent": Severity.WARNING, "invalid": Severity.ERROR}


async def diagnostics(session: Session, document: Document) -> list[Json]:
    if document.version is None:
        options = document.project.config.query
        if options.semantic and options.model not in document.project.models:
            return []  # Merely opening a folder must not download the model that it names.
        await _pause_in_typing(document.project)
    try:
        verdicts = await _verdicts(session, document)
    except OkfError as error:
        return [shapes.failure(OkfError(error.code, str(error)), document.text)]
    return [
        shapes.diagnostic(
            document.text.line_range(verdict.line - 1),
            _SEVERITIES[verdict.outcome],
            f"question-{verdict.outcome}",
            verdict.message,
        )
        for verdict in verdicts
        if verdict.outcome in _SEVERITIES
    ]


async def hints(session: Session, document: Document, params: types.InlayHintParams) -> list[Json]:
    return [
        {
            "position": document.text.line_range(verdict.line - 1)["end"],
            "label": verdict.label,
            "tooltip": verdict.message,
            "paddingLeft": True,
        }
        for verdict in await _verdicts(session, document)
        if verdict.outcome != "invalid"
        and params.range.start.line < verdict.line <= params.range.end.line + 1
    ]


async def lenses(session: Session, document: Document, _: object) -> list[Json]:
    return [
        {
            "range": document.text.line_range(verdict.line - 1),
            "command": _page_command(f"{verdict.label} · show the payload", document, verdict),
        }
        for verdict in await _verdicts(session, document)
        if verdict.outcome != "invalid"
    ]


async def actions(
    session: Session, document: Document, params: types.CodeActionParams
) -> list[Json]:
    verdict = await _verdict_at(session, document, params.range.start.line)
    if not verdict:
        return []
    show = shapes.action("quickfix", _page_command("Show the payload", document, verdict))
    return shapes.wanted_actions(session.client, params, [show])


async def definition(
    session: Session, document: Document, params: types.DefinitionParams
) -> Json | None:
    verdict = await _verdict_at(session, document, params.position.line)
    return (
        await location(session, document.project, verdict.gold)
        if verdict and verdict.gold
        else None
    )


async def hover(session: Session, document: Document, params: types.HoverParams) -> Json | None:
    verdict = await _verdict_at(session, document, params.position.line)
    if not verdict:
        return None
    span = document.text.line_range(params.position.line)
    return shapes.hover(session.client, [[verdict.message]], span)


async def _pause_in_typing(project: ServedProject) -> None:
    """Nobody is waiting for the verdicts of a closed file, so they give way to the outline."""
    revision = None
    while revision != project.revision:
        revision = project.revision
        await asyncio.sleep(_PAUSE_SECONDS)


async def _verdict_at(session: Session, document: Document, line: int) -> Verdict | None:
    valid = (found for found in await _verdicts(session, document) if found.outcome != "invalid")
    return next((verdict for verdict in valid if verdict.line == line + 1), None)


async def _verdicts(session: Session, document: Document) -> list[Verdict]:
    """Judged again when the file or any source changes, and by one thread at a time."""
    project = document.project
    await session.watch(project)

    async def judge() -> list[Verdict]:
        options = project.config.query
        asker = await prepared(session, project, options)
        verdicts = await blocking(asker.judge, document.text.content, options)
        if document.version is not None:
            session.client.refresh()
        return verdicts

    return await document.remembered("verdicts", (project, project.revision), judge)


def _page_command(title: str, document: Document, verdict: Verdict) -> Json:
    argument = {"uri": document.uri, "question": verdict.question, "why": verdict.concept}
    return shapes.command(title, "okf.payloadPage", **argument)
