"""A concept in a bundle: each line leads back to its source."""

from lsprotocol import types

from okf_core.model.errors import OkfError
from okf_core.model.finding import Severity
from okf_core.workspace import check_source
from okf_server import shapes
from okf_server.commands.inspecting import locate
from okf_server.documents import Document
from okf_server.features.hover import whereabouts
from okf_server.session import Session
from okf_server.threads import blocking
from okf_server.wire import Json


async def diagnostics(session: Session, document: Document) -> list[Json]:
    try:
        workspace, text = document.project.workspace, document.text.content
        await blocking(check_source, workspace, document.path, text)
    except OkfError as error:
        return [shapes.failure(error, document.text, Severity.WARNING)]
    return []


async def definition(
    session: Session, document: Document, params: types.DefinitionParams
) -> Json | None:
    try:
        location = await locate(document, params.position.line, params.position.character)
        snapshot = location and await session.planner.current(location.path)
    except OkfError as error:
        session.client.say(error.message, types.MessageType.Warning)
        return None
    if not (location and snapshot):
        return None
    return {"uri": session.uri(snapshot.shown), "range": snapshot.text.range(location.origin)}


async def hover(session: Session, document: Document, params: types.HoverParams) -> Json | None:
    span = document.text.line_range(params.position.line)
    try:
        location = await locate(document, params.position.line, params.position.character)
    except OkfError as error:
        return shapes.hover(session.client, [[error.message]], span)
    if not location:
        return None
    origin = location.origin
    facts = [shapes.Literal(location.source), *whereabouts(origin, origin), f"line {origin.line}"]
    return shapes.hover(session.client, [facts], span)
