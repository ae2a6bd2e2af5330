"""The fixes on offer at a line, as code actions."""

import asyncio
from typing import NamedTuple

from lsprotocol import types

from okf_core.model.finding import Finding
from okf_core.model.fix import Offer
from okf_core.model.fixing import HeadingEdit
from okf_core.workspace import Editor
from okf_server import shapes
from okf_server.client import Client
from okf_server.commands.fixing import conflict_actions, history_actions, offer_command
from okf_server.documents import Document
from okf_server.features.diagnostics import diagnostic
from okf_server.session import Session
from okf_server.snapshot import Snapshot
from okf_server.text import at
from okf_server.threads import blocking
from okf_server.wire import Json

KINDS = QUICK_FIX, REWRITE, FIX_ALL = "quickfix", "refactor.rewrite", "source.fixAll.okf"

_WAIT_FOR_CELLS = 1.0  # Seconds. Until a long PDF's tables are read, they have no actions.


class _Place(NamedTuple):
    lines: range
    is_selection: bool  # Of whole lines. Helix always selects at least one character.
    column: int | None  # Of the cursor, from 1; None while the cells of tables aren't known.


async def actions(
    session: Session, document: Document, params: types.CodeActionParams
) -> list[Json]:
    snapshot = await session.snapshot(document.path)
    if completing := session.planner.complete_soon(snapshot.source):
        await asyncio.wait([completing], timeout=_WAIT_FOR_CELLS)
        snapshot = await session.snapshot(document.path)
    start, end, editor = params.range.start, params.range.end, document.project.editor
    selected = snapshot.selected((start.line, start.character), (end.line, end.character))
    first = selected.start
    whole = snapshot.range(first)
    is_whole = (end.line, end.character) >= (whole["end"]["line"], whole["end"]["character"])
    is_selection = len(selected) > 1 or (start != end and start.character == 0 and is_whole)
    column = snapshot.text.column(start.line, start.character) + 1
    place = _Place(selected, is_selection, column if snapshot.is_complete else None)
    # Asked for by name, as on saving a file; elsewhere it belongs among the quick fixes.
    by_name = any(kind.startswith("source") for kind in shapes.kinds_asked(params))
    version = document.version  # That of the snapshot, since nothing was awaited after it.
    found = await blocking(_fixes, editor, snapshot, document.uri, place, by_name)
    if edit := await blocking(editor.heading_edit, snapshot.analysis, first):
        found.append(_heading_edit(session.client, snapshot, edit, document.uri, version))
    if snapshot.analysis.sidecar_error:
        found += await blocking(conflict_actions, snapshot.source, document.uri)
    found += await blocking(history_actions, editor, snapshot.source, document.uri)
    return shapes.wanted_actions(session.client, params, found)


def _fixes(
    editor: Editor, snapshot: Snapshot, uri: str, where: _Place, by_name: bool
) -> list[Json]:
    analysis, lines = snapshot.analysis, where.lines
    findings = [finding for finding in analysis.findings if finding.line in lines]
    offers = editor.offers(
        analysis, lines.start, lines.stop if where.is_selection else None, where.column
    )
    found, leading = [], 0
    for place, offer in enumerate(offers):
        does = offer_command(snapshot, uri, offer)
        if _is_for_all_like(offer, findings):
            does["arguments"][0] |= {"like": True, "tables": offer.for_all_like}
        if settled := [finding for finding in findings if _settles(offer, finding)]:
            diagnostics = [diagnostic(snapshot, uri, finding) for finding in settled]
            best = place == 0 and offer in settled[0].fixes
            found.append(shapes.action(QUICK_FIX, does, diagnostics=diagnostics, isPreferred=best))
            leading += leading == place
        else:
            found.append(shapes.action(REWRITE, does))
    safe = editor.safe_offer(analysis)
    if safe and (by_name or all(safe.decisions != offer.decisions for offer in offers)):
        title = safe.label if len(safe.decisions) > 1 else f"Fix all: {safe.label}"
        does = shapes.command(title, "okf.fix", uri=uri, action="all", version=analysis.version)
        kind = QUICK_FIX if leading and not by_name else FIX_ALL
        found.insert(leading or len(found), shapes.action(kind, does))
    return found


def _is_for_all_like(offer: Offer, findings: list[Finding]) -> bool:
    """Whether it is a rule, a table's fixes for others, or the fixes of several findings."""
    lines = {decision.line for decision in offer.decisions}
    is_one_fix = len(lines) <= 1 or any(offer in finding.fixes for finding in findings)
    return bool(offer.rule) or offer.for_all_like or not is_one_fix


def _settles(offer: Offer, finding: Finding) -> bool:
    """Whether it is the finding's fix, alone or among others, or its dismissal."""
    ways = [fix.decisions for fix in (finding.dismissal, *finding.fixes) if fix and fix.decisions]
    return offer in finding.fixes or any(set(way) <= set(offer.decisions) for way in ways)


def _heading_edit(
    client: Client, snapshot: Snapshot, edit: HeadingEdit, uri: str, version: int | None
) -> Json:
    """The one action that changes the source. The editor refuses it once the text has moved on."""
    text = snapshot.text
    span, new = at(snapshot.lines[edit.start].origin.line - 1), text.line_end.join(edit.lines)
    if edit.end > edit.start:
        span["end"] = text.line_range(snapshot.lines[edit.end - 1].origin.line - 1)["end"]
    else:
        new += text.line_end
    change = shapes.workspace_edit(client, uri, version, span, new)
    return {"title": edit.label, "kind": REWRITE, "edit": change}
