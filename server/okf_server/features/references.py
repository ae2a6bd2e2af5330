"""From a line of a source to the concepts that hold it."""

from pathlib import Path

from lsprotocol import types

from okf_core.model.report import Mention
from okf_core.workspace import mentions_of
from okf_server.documents import Document
from okf_server.session import Session
from okf_server.text import Text
from okf_server.threads import blocking
from okf_server.wire import Json


async def references(
    session: Session, document: Document, params: types.ReferenceParams
) -> list[Json]:
    snapshot = await session.snapshot(document.path)
    workspace, analysis = document.project.workspace, snapshot.analysis
    index = snapshot.index_at(params.position.line, params.position.character)
    line, column = snapshot.lines[index].origin.start
    mentions = await blocking(mentions_of, workspace, analysis, line, column)
    if not mentions:
        session.client.say("No concept of the present text holds this line. Is the bundle built?")
    texts = {path: session.document(path).text for path in {found.path for found in mentions}}
    return [_location(session, texts, mention) for mention in mentions]


def _location(session: Session, texts: dict[Path, Text], mention: Mention) -> Json:
    text, line = texts[mention.path], mention.line - 1
    start, end = text.position(line, mention.column - 1), text.position(line, mention.end_column)
    return {"uri": session.uri(mention.path), "range": {"start": start, "end": end}}
