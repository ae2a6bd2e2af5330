"""The plan as document symbols and folding ranges."""

from lsprotocol import types

from okf_server.documents import Document
from okf_server.session import Session
from okf_server.snapshot import Snapshot
from okf_server.text import Range
from okf_server.threads import blocking
from okf_server.wire import Json

HEADING = types.SymbolKind.String.value  # What editors use for Markdown's headings.


async def symbols(session: Session, document: Document, _: object) -> list[Json]:
    snapshot = await session.snapshot(document.path)
    if session.client.can("text_document.document_symbol.hierarchical_document_symbol_support"):
        return await blocking(_nested, snapshot)
    return await blocking(_flat, snapshot, document.uri)


async def folds(session: Session, document: Document, _: object) -> list[Json]:
    return await blocking(_folds, await session.snapshot(document.path))


def _nested(snapshot: Snapshot) -> list[Json]:
    top: list[Json] = []
    made: list[Json] = []
    for place, (section, whole) in enumerate(
        zip(snapshot.plan.sections, _extents(snapshot), strict=True)
    ):
        symbol = {
            "name": snapshot.title(place),
            "kind": HEADING,
            "range": whole,
            "selectionRange": snapshot.heading(place),
        }
        if page := snapshot.lines[section.start].origin.page:
            symbol["detail"] = f"p. {page}"
        made.append(symbol)
        siblings = (
            top if section.parent is None else made[section.parent].setdefault("children", [])
        )
        siblings.append(symbol)
    return top


def _flat(snapshot: Snapshot, uri: str) -> list[Json]:
    return [
        {
            "name": snapshot.title(place),
            "kind": HEADING,
            "location": {"uri": uri, "range": whole},
            **({} if section.parent is None else {"containerName": snapshot.title(section.parent)}),
        }
        for place, (section, whole) in enumerate(
            zip(snapshot.plan.sections, _extents(snapshot), strict=True)
        )
    ]


def _folds(snapshot: Snapshot) -> list[Json]:
    found = []
    for whole in _extents(snapshot):
        first, last = whole["start"]["line"], whole["end"]["line"]
        while last > first and not snapshot.text.line(last).strip():
            last -= 1
        if last > first:
            found.append({"startLine": first, "endLine": last})
    return found


def _extents(snapshot: Snapshot) -> list[Range]:
    """Each section with its descendants. Editors insist that these nest and hold the heading."""
    sections, lines = snapshot.plan.sections, snapshot.lines
    ends = [
        max(
            lines[section.start].origin.end,
            lines[max(section.body - 1, section.start)].origin.end,
            lines[section.end - 1].origin.end,
        )
        for section in sections
    ]
    for place in reversed(range(len(sections))):
        if (parent := sections[place].parent) is not None and ends[place] > ends[parent]:
            ends[parent] = ends[place]
    text = snapshot.text
    return [
        {"start": text.start(lines[section.start].origin), "end": text.position(line - 1, column)}
        for section, (line, column) in zip(sections, ends, strict=True)
    ]
