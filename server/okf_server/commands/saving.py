"""Saving a question with the answer that it should get."""

from collections.abc import Callable

from lsprotocol import types

from okf_core.model.errors import OkfError
from okf_server import shapes
from okf_server.arguments import Arguments
from okf_server.commands.consume import caught_up
from okf_server.documents import Document
from okf_server.session import Session
from okf_server.text import Text, saved_text
from okf_server.threads import blocking
from okf_server.wire import Json, converter


async def sentences(session: Session, arguments: Arguments) -> Json:
    concept = arguments.required("concept", str)
    asker = await caught_up(session, session.project(arguments))
    return {"sentences": await blocking(asker.sentences, concept)}


async def save_question(session: Session, arguments: Arguments) -> Json:
    project = session.project(arguments)
    question, concept = arguments.required("question", str), arguments.required("concept", str)
    answer, path = arguments.optional("answer", str), project.config.questions
    asker = await caught_up(session, project)
    session.inspected.add(path)
    document = session.documents.get(path)
    # Even a new blank line at the end makes an editor refuse to reload the file.
    if document and document.text.lines != Text(saved_text(path), session.client.encoding).lines:
        line = await _edit(
            session, document, lambda text: asker.with_question(text, question, concept, answer)
        )
        session.client.say(f"Added on line {line} of {path.name}, which has unsaved changes.")
        return {"uri": document.uri, "unsaved": True}
    saved = await blocking(asker.save_question, path, question, concept, answer)
    session.client.say(f"Saved on line {saved.line} of {path.name}.")
    return {"uri": session.uri(path)}


async def _edit(session: Session, document: Document, add: Callable[[str], tuple[str, int]]) -> int:
    """Change the editor's buffer, since writing its file would make the two conflict."""
    client, old, version = session.client, document.text, document.version
    content, line = await blocking(add, old.content)
    # Only that line differs, or it and the line ends around it are new.
    first = min(line, len(old.lines)) - 1
    new = Text(content, client.encoding).lines
    rows = new[first : first + 1 + len(new) - len(old.lines)]
    span = old.line_range(first)
    edit = shapes.workspace_edit(client, document.uri, version, span, old.line_end.join(rows))
    params = converter().structure({"edit": edit}, types.ApplyWorkspaceEditParams)
    can_edit = client.can("workspace.apply_edit") and document.version == version
    answer = can_edit and await client.request(types.WORKSPACE_APPLY_EDIT, params)
    if not getattr(answer, "applied", False):
        message = f"{document.path.name} has unsaved changes. Save or revert them first."
        raise OkfError("questions-changed", message)
    return line
