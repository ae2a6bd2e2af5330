"""okf.toml: checked as it is typed, and in force once it is saved."""

import re

from lsprotocol import types

from okf_core.model.errors import FileError
from okf_core.workspace import CODES, SETTINGS, load_config
from okf_server import shapes
from okf_server.documents import Document
from okf_server.session import Session
from okf_server.text import Text
from okf_server.threads import blocking
from okf_server.wire import Json

_HEADER = re.compile(r"\s*\[\[?\s*([\w.]*)\s*\]")
_KEY = re.compile(r"\s*([\w-]*)")


async def diagnostics(session: Session, document: Document) -> list[Json]:
    text = document.text
    try:
        unsaved = None if document.version is None else text.content
        await blocking(load_config, document.path.parent, unsaved)
    except FileError as error:
        return [shapes.failure(error, text)]
    return []


async def completion(
    session: Session, document: Document, params: types.CompletionParams
) -> list[Json]:
    text, line = document.text, params.position.line
    typed = text.line(line)[: text.column(line, params.position.character)]
    if not _KEY.fullmatch(typed):
        return []
    table, kind = _table(text, line), types.CompletionItemKind.Property.value
    if table.endswith(".severity"):
        return [{"label": code, "kind": kind} for code in CODES]
    return [
        {"label": key, "kind": kind, "detail": setting.shape.words, "documentation": setting.help}
        for key, setting in SETTINGS.get(table, {}).items()
    ]


async def hover(session: Session, document: Document, params: types.HoverParams) -> Json | None:
    text, line = document.text, params.position.line
    key = _KEY.match(text.line(line))
    setting = key and SETTINGS.get(_table(text, line), {}).get(key[1])
    if not setting:
        return None
    facts = [[setting.help.replace("`", "")], [f"The value is {setting.shape.words}."]]
    return shapes.hover(session.client, facts, text.line_range(line))


async def actions(
    session: Session, document: Document, params: types.CodeActionParams
) -> list[Json]:
    build = shapes.command("Build the bundle", "okf.build", uri=document.uri)
    return shapes.wanted_actions(session.client, params, [shapes.action("source", build)])


def _table(text: Text, line: int) -> str:
    """The name of the table that a line is in. A half-typed file can't be parsed for it."""
    headers = map(_HEADER.match, reversed(text.lines[:line]))
    return next((header[1] for header in headers if header), "")
