"""A payload as a readable file, which follows the plans and whose lines lead to their sources."""

import re
from pathlib import Path

from lsprotocol import types

from okf_core.model.errors import OkfError
from okf_core.model.finding import Severity
from okf_core.model.preview import PayloadPage
from okf_core.workspace import cache_folder, cache_key, write_atomically
from okf_server import shapes
from okf_server.arguments import Arguments, AskedQuestion
from okf_server.commands.consume import location, prepared
from okf_server.documents import Document
from okf_server.features.outline import HEADING
from okf_server.session import Session
from okf_server.text import Text, saved_text
from okf_server.threads import blocking
from okf_server.uris import PAGE_SUFFIX
from okf_server.wire import Json


async def show(session: Session, arguments: Arguments) -> Json:
    question = arguments.question(session.project(arguments))
    words = "-".join(re.findall(r"[^\W_]+", question.text.lower()))[:40] or "question"
    key = cache_key(str(question.project.root), question.text, question.given, question.why)[:6]
    path = session.page_folder / f"{words}-{key}{PAGE_SUFFIX}"
    await session.watch(question.project)
    await _write(session, path, question)
    session.pages[path] = question
    session.client.show(session.uri(path))
    return {"uri": session.uri(path)}


async def diagnostics(session: Session, document: Document) -> list[Json]:
    try:
        await _page(session, document)
    except OkfError as error:
        return [shapes.failure(OkfError(error.code, str(error)), document.text, Severity.INFO)]
    return []


async def definition(
    session: Session, document: Document, params: types.DefinitionParams
) -> Json | None:
    places, line = (await _page(session, document)).places, params.position.line
    place = places[line] if line < len(places) else None
    return await location(session, session.pages[document.path].project, place) if place else None


async def symbols(session: Session, document: Document, _: object) -> list[Json]:
    text = document.text
    return [
        {
            "name": heading[1],
            "kind": HEADING,
            "location": {"uri": document.uri, "range": text.line_range(line)},
        }
        for line, content in enumerate(text.lines)
        if (heading := re.match(r"#+ +(\S.*)", content))
    ]


async def _page(session: Session, document: Document) -> PayloadPage:
    """The page for the present plans, if that is what the editor shows."""
    question = session.pages.get(document.path)
    if not question:
        raise OkfError("page-changed", "This page is from an earlier session. Ask again.")

    async def again() -> PayloadPage:
        try:
            return await _write(session, document.path, question)
        except OkfError:  # A fix may have renamed the concept that the page explains.
            return await _write(session, document.path, question._replace(why=None))

    page = await document.remembered("page", question.project.revision, again)
    if not document.text.matches(Text(page.text, session.client.encoding)):
        raise OkfError("page-changed", "The payload has changed. Reload this file to see it.")
    return page


async def _write(session: Session, path: Path, question: AskedQuestion) -> PayloadPage:
    asker = await prepared(session, question.project, question.options)
    page = await blocking(asker.page, question.text, question.options, question.why)
    if saved_text(path) != page.text:
        await blocking(_store, path, page.text)
    return page


def _store(path: Path, text: str) -> None:
    cache_folder("pages")  # The cache can be deleted at any time.
    path.parent.mkdir(exist_ok=True)
    write_atomically(path, text.encode(errors="replace"), mode=0o444)
