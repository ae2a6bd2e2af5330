"""The sections of all sources as workspace symbols."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from okf_core.workspace import exists
from okf_server.documents import Role
from okf_server.features.outline import HEADING
from okf_server.session import Session
from okf_server.snapshot import Snapshot
from okf_server.summary import Summary, summarise
from okf_server.threads import blocking
from okf_server.wire import Json

_MOST = 500
_PATIENCE_SECONDS = 10  # Helix gives a request up after 20.


async def workspace_symbols(session: Session, params: types.WorkspaceSymbolParams) -> list[Json]:
    summaries = await _summaries(session)
    matches = await blocking(_best, summaries, params.query)
    for source in {source for source, _ in matches}:
        if not exists(summaries[source].shown):  # The cache can be deleted at any time.
            await session.planner.outcome(source)
    return [_symbol(session, source, summaries[source], place) for source, place in matches]


async def _summaries(session: Session) -> dict[Path, Summary]:
    opened = [found for found in session.documents.values() if found.role is Role.SOURCE]
    projects = {*map(session.projects.of, session.projects.folders), *(d.project for d in opened)}
    # A file opened from anywhere doesn't make its whole folder a project.
    loose = () if session.client.only_projects else session.projects.folders
    catalogues = [
        session.catalogue(project)
        for project in sorted(projects, key=lambda project: project.root)
        if project.config.path or project.root in loose
    ]
    for catalogue in catalogues:
        await catalogue.survey()
    if planning := [catalogue.plan() for catalogue in catalogues]:
        await asyncio.wait(planning, timeout=_PATIENCE_SECONDS)
    rows = {source: found.row(source) for found in catalogues for source in found.sources}
    for source in {document.source for document in opened} - rows.keys():
        if isinstance(outcome := await session.planner.outcome(source), Snapshot):
            rows[source] = summarise(outcome)
    return {source: row for source, row in rows.items() if isinstance(row, Summary)}


def _best(summaries: dict[Path, Summary], query: str) -> list[tuple[Path, int]]:
    """Titles that hold every word of the query, the shortest first."""
    words = query.casefold().split()

    def matches() -> Iterator[tuple[int, Path, int]]:
        for source, summary in summaries.items():
            for place, (title, *_) in enumerate(summary.headings):
                folded = title.casefold()
                if all(word in folded for word in words):
                    yield len(title) if words else 0, source, place

    best = sorted(matches(), key=lambda match: match[0])[:_MOST]
    return [(source, place) for _, source, place in best]


def _symbol(session: Session, source: Path, summary: Summary, place: int) -> Json:
    title, line, character, end_line, end_character = summary.headings[place]
    span = {
        "start": {"line": line, "character": character},
        "end": {"line": end_line, "character": end_character},
    }
    location = {"uri": session.uri(summary.shown), "range": span}
    return {"name": title, "kind": HEADING, "location": location, "containerName": summary.name}
