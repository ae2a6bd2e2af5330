"""Sources, their plans and their pages, for a client that draws them."""

import asyncio
import base64
from bisect import bisect_left

from okf_core.model.errors import OkfError
from okf_core.model.extraction import Page
from okf_core.model.report import Location
from okf_core.workspace import locate_source
from okf_server.arguments import Arguments, bad
from okf_server.catalogue import Row
from okf_server.documents import Document, Role
from okf_server.session import Session
from okf_server.snapshot import Snapshot
from okf_server.summary import Summary
from okf_server.threads import blocking
from okf_server.wire import Json

_DEFAULT_SCALE = 1.5
# Pages queue here and not for a worker, so that those scrolled past can still be cancelled.
_DRAWING = asyncio.Semaphore(2)


async def open_source(session: Session, arguments: Arguments) -> Json:
    path = arguments.path()
    source = session.source_of(path)
    if password := arguments.optional("password", str):
        session.projects.of(source).set_password(source, password)
    session.planner.doubt(source)  # Opening it again is how a user retries.
    return _files(session, await session.inspect(source))


async def sources(session: Session, arguments: Arguments) -> Json:
    project = session.project(arguments)
    catalogue = session.catalogue(project)
    await catalogue.survey()
    if not catalogue.planning:
        catalogue.plan()
    rows = [
        {
            "uri": session.uri(source),
            "source": project.workspace.name(source),
            **_counts(catalogue.row(source)),
        }
        for source in catalogue.sources
    ]
    return {
        "project": bool(project.config.path),
        "root": project.root.as_uri(),
        "sources": rows,
        "skipped": catalogue.skipped,
        "error": _problem(project.error),
    }


async def plan(session: Session, arguments: Arguments) -> Json | None:
    path = arguments.path()
    if session.document(path).role not in (Role.SOURCE, Role.BINARY):
        return None
    snapshot = await session.snapshot(path)
    return {**_files(session, snapshot), **await blocking(_plan, snapshot)}


async def page(session: Session, arguments: Arguments) -> Json:
    number, path = arguments.required("page", int), arguments.path()
    scale = arguments.optional("scale", float)
    snapshot = await session.planner.current(session.source_of(path))
    pages = snapshot.plan.extraction.pages
    _check_page(snapshot, number)
    if scale is not None and not scale > 0:
        raise bad("`scale` must be above 0.")
    png = None
    if arguments.optional("image", bool) is not False:
        draw = session.projects.of(snapshot.source).workspace.page_image
        async with _DRAWING:
            image = await blocking(draw, snapshot.source, number, scale or _DEFAULT_SCALE)
        png = base64.b64encode(image).decode()
    return {"page": number, "pages": len(pages), "png": png, **_overlay(snapshot, number)}


async def blocks(session: Session, arguments: Arguments) -> Json:
    number = arguments.required("page", int)
    snapshot = await session.planner.complete(session.source_of(arguments.path()))
    _check_page(snapshot, number)
    workspace, analysis = session.projects.of(snapshot.source).workspace, snapshot.analysis
    inside = await blocking(snapshot.insides.page, workspace, analysis, number)
    return {"page": number, "version": analysis.version, **inside}


async def concept(session: Session, arguments: Arguments) -> Json | None:
    line, character = arguments.required("line", int), arguments.optional("character", int) or 0
    snapshot = await session.complete(arguments.path())
    if not (0 <= line < len(snapshot.text.lines) and character >= 0):
        raise bad(f"Lines count from 0 to {len(snapshot.text.lines) - 1}, and characters from 0.")
    if not snapshot.plan.sections:
        return None
    place = snapshot.section_at(snapshot.cut_at(line, character)) or 0
    workspace, analysis = session.projects.of(snapshot.source).workspace, snapshot.analysis
    body = await blocking(snapshot.insides.body, workspace, analysis, place)
    return {
        "id": analysis.ids[place],
        "title": snapshot.title(place),
        "markdown": "\n".join(row.text for row in body),
        "lines": [min((unit.origin.line - 1 for unit in row.units), default=None) for row in body],
    }


async def provenance(session: Session, arguments: Arguments) -> Json | None:
    document, line = session.document(arguments.path()), arguments.required("line", int)
    location = await locate(document, line, 0) if document.role is Role.CONCEPT else None
    if not location:
        return None
    snapshot, origins = await session.planner.current(location.path), location.origins
    first = min(origins, key=lambda origin: origin.start)
    last = max(origins, key=lambda origin: origin.end)
    return {
        **_files(session, snapshot),
        "range": snapshot.text.range(first, last),
        "page": first.page,
        "boxes": [{"page": origin.page, "box": origin.box} for origin in origins if origin.box],
    }


def _check_page(snapshot: Snapshot, number: int) -> None:
    if not 1 <= number <= len(snapshot.plan.extraction.pages):
        raise bad(f"{snapshot.source.name} has no page {number}.")


def _files(session: Session, snapshot: Snapshot) -> Json:
    return {"uri": session.uri(snapshot.shown), "source": session.uri(snapshot.source)}


def _counts(row: Row | None) -> Json:
    if isinstance(row, Summary):
        rejected = _problem(row.sidecar_error and OkfError(*row.sidecar_error))
        counts = {"sections": len(row.headings), "warnings": row.warnings, "findings": row.findings}
        return {**counts, "rejected": rejected}
    return {"sections": None, "warnings": None, "findings": None, "rejected": _problem(row)}


def _problem(error: OkfError | None) -> Json | None:
    return {"code": error.code, "message": error.message} if error else None


def _plan(snapshot: Snapshot) -> Json:
    sections, asides = [], []
    for place, section in enumerate(snapshot.plan.sections):
        span = snapshot.range(section.start, section.end)
        sections.append(
            {
                "id": snapshot.analysis.ids[place],
                "title": snapshot.title(place),
                "depth": section.depth,
                **span["start"],
                "end_line": span["end"]["line"],
                "page": snapshot.lines[section.start].origin.page,
                "witnesses": section.witnesses,
            }
        )
    for aside in snapshot.plan.asides:
        span = snapshot.range(aside.start, aside.end)
        end = {"end_line": span["end"]["line"], "end_character": span["end"]["character"]}
        asides.append({**span["start"], **end, "reason": aside.reason})
    pages = [
        {**_size(page), "line": page.start, "end_line": page.end - 1}
        for page in snapshot.plan.extraction.pages
    ]
    about = {"version": snapshot.analysis.version, "title": snapshot.plan.title}
    return {**about, "sections": sections, "asides": asides, "pages": pages}


def _overlay(snapshot: Snapshot, number: int) -> Json:
    """What is drawn over a page. In a reading view, an extracted line's index is its line."""
    page, lines = snapshot.plan.extraction.pages[number - 1], snapshot.lines
    sections = snapshot.plan.sections
    first, past = (
        bisect_left(sections, at, key=lambda s: s.start) for at in (page.start, page.end)
    )

    def spot(index: int) -> Json:
        return {"line": index, "box": lines[index].origin.box}

    return {
        **_size(page),
        "version": snapshot.analysis.version,
        "lines": [
            {**spot(index), "aside": aside.reason if (aside := snapshot.aside_at(index)) else None}
            for index in range(page.start, page.end)
        ],
        "cuts": [
            {
                **spot(sections[place].start),
                "depth": sections[place].depth,
                "title": snapshot.title(place),
            }
            for place in range(first, past)
            if sections[place].depth
        ],
        "findings": [
            {
                **spot(finding.line),
                **({"box": None} if finding.page else {}),
                "code": finding.code,
                "severity": finding.severity.value,
                "message": finding.message,
            }
            for finding in snapshot.analysis.findings
            if (finding.page or lines[finding.line].origin.page) == number
        ],
    }


def _size(page: Page) -> Json:
    return {"width": page.width, "height": page.height}


async def locate(document: Document, line: int, character: int) -> Location | None:
    workspace, text = document.project.workspace, document.text
    column = text.column(line, character) + 1
    return await blocking(locate_source, workspace, document.path, line + 1, column, text.content)
