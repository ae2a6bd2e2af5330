"""Questions, answered from the present plans and fixes."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from lsprotocol import types

from okf_core.model import payload
from okf_core.model.extraction import Origin
from okf_core.model.preview import SourcePosition
from okf_server.arguments import Arguments
from okf_server.progress import Progress
from okf_server.projects import ServedProject
from okf_server.session import Session
from okf_server.threads import background, blocking
from okf_server.wire import Json

if TYPE_CHECKING:
    from okf_core.workspace import Asker

_LISTED_CONCEPTS = 200
_SHOWN_OPTIONS = ("k", "budget", "source_quota", "strict_quota", "source", "semantic")


async def consume(session: Session, arguments: Arguments) -> payload.Payload:
    question = arguments.question(session.project(arguments))
    asker = await prepared(session, question.project, question.options, arguments.token)
    return await blocking(asker.consume, question.text, question.options, question.why)


async def preview(session: Session, arguments: Arguments) -> Json:
    question = arguments.question(session.project(arguments))
    project, options = question.project, question.options
    asker = await prepared(session, project, options, arguments.token)
    preview = await blocking(asker.preview, question.text, options, question.why)
    excerpts = []
    for excerpt, words in zip(preview.payload["excerpts"], preview.terms, strict=True):
        origin = Origin(
            excerpt["line"], excerpt["column"], excerpt["end_line"], excerpt["end_column"]
        )
        place = await _location(session, project, excerpt["source"], origin)
        pages = payload.cited_pages(excerpt)
        excerpts.append({"concept": excerpt["concept"], "terms": words, "pages": pages, **place})
    await session.watch(project)
    return {
        "payload": preview.payload,
        "json": payload.encode(preview.payload),
        "bytes": payload.size(preview.payload),
        "budget": options.budget,
        "options": {key: getattr(options, key) for key in _SHOWN_OPTIONS},
        "meanings": payload.MEANINGS,
        "excerpts": excerpts,
    }


async def concepts(session: Session, arguments: Arguments) -> Json:
    query = arguments.optional("query", str) or ""
    asker = await caught_up(session, session.project(arguments))
    found = await blocking(asker.concepts, query, None)
    listed = found if arguments.optional("all", bool) else found[:_LISTED_CONCEPTS]
    more = {"more": len(found) - len(listed)} if len(found) > len(listed) else {}
    return {"concepts": [{"id": id_, "title": title} for id_, title in listed], **more}


async def caught_up(session: Session, project: ServedProject) -> "Asker":
    """The project's asker, once it has read the sources that changed.

    Questions share one run, which outlasts a cancelled request: the next key typed needs it too.
    """

    async def index() -> None:
        with Progress(session.client, "Indexing sources") as progress:
            await progress.run(partial(project.asker.refresh, progress.report))

    if not project.indexing or project.indexing.done():
        project.indexing = background(index())
    await asyncio.shield(project.indexing)
    return project.asker


async def prepared(
    session: Session,
    project: ServedProject,
    options: payload.QueryOptions,
    token: types.ProgressToken | None = None,
) -> "Asker":
    """Like `caught_up`. With `semantic`, the model is there too, and each passage's vector."""
    asker = await caught_up(session, project)
    if options.semantic:
        with Progress(session.client, "Matching by meaning", token) as progress:
            await progress.run(partial(asker.prepare, options, progress.report))
        if options.model not in project.models:
            project.models.add(options.model)
            project.revision += 1  # Verdicts may have been waiting for it.
    return asker


async def location(session: Session, project: ServedProject, place: SourcePosition) -> Json:
    origin = Origin(place.line, place.column, place.line, place.column - 1)
    return await _location(session, project, place.source, origin)


async def _location(session: Session, project: ServedProject, name: str, origin: Origin) -> Json:
    snapshot = await session.planner.current(project.root / name)
    return {"uri": session.uri(snapshot.shown), "range": snapshot.text.range(origin)}
