"""Storing fixes, and taking them back."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from lsprotocol import types

from okf_core.model.analysis import Analysis
from okf_core.model.errors import OkfError
from okf_core.model.fix import TURN_OCR_ON, Offer
from okf_core.workspace import (
    CONFIG_NAME,
    Editor,
    exists,
    has_conflict,
    looks_the_same,
    offer_from_json,
    offer_to_json,
    sidecar_path,
    source_of_sidecar,
)
from okf_server import shapes
from okf_server.arguments import Arguments, bad
from okf_server.documents import Document
from okf_server.session import Session
from okf_server.snapshot import Snapshot
from okf_server.text import saved_text
from okf_server.threads import blocking
from okf_server.uris import path_of
from okf_server.wire import Json

Result = TypeVar("Result")

_ON_A_SECTION = ("merge", "promote", "demote", "depth", "title")
_NEED_CELLS = ("columns", "header", "dismiss")
_VALUES = {"as": "kind", "columns": "columns", "header": "header_rows"}  # The key of each action's.


async def fix(session: Session, arguments: Arguments) -> Json:
    path = arguments.path()
    document = session.document(path)
    if arguments.optional("action", str) == "resolve":
        done = await _change(session, document.source, document.project.editor.resolve_conflict)
        session.client.say(done)
        return {"applied": done}
    if arguments.optional("action", str) == "ocr":
        return await _turn_ocr_on(session, document)
    asked_at = document.text
    await session.inspect(path)
    needs_cells = arguments.optional("action", str) in _NEED_CELLS
    snapshot = await (session.complete if needs_cells else session.snapshot)(path)
    version = arguments.optional("version", str)
    if document.text is not asked_at or version not in (None, snapshot.analysis.version):
        raise OkfError(
            "stale-version", "The text has changed since this fix was offered. Choose it again."
        )
    editor = document.project.editor
    if arguments.optional("action", str) == "all":
        _, stored = await _change(session, snapshot.source, editor.fix_safely)
        applied = f"Stored {stored:,} safe {'fix' if stored == 1 else 'fixes'}"
    else:
        offer = await blocking(_offer, editor, snapshot, arguments)
        await apply(session, snapshot, offer)
        applied = offer.label
    after = await session.planner.outcome(snapshot.source)
    if isinstance(after, Snapshot) and await blocking(
        looks_the_same, snapshot.analysis, after.analysis
    ):
        session.client.say(f"Nothing changed: {applied}")
        return {"applied": applied, "unchanged": True}
    session.client.say(applied)
    return {"applied": applied}


async def undo(session: Session, arguments: Arguments) -> Json:
    document = session.document(arguments.path())
    label = await _change(session, document.source, document.project.editor.undo)
    session.client.say(f"Undone: {label}" if label else "There is no fix to undo.")
    return _step(label)


async def redo(session: Session, arguments: Arguments) -> Json:
    document = session.document(arguments.path())
    label = await _change(session, document.source, document.project.editor.redo)
    session.client.say(f"Redone: {label}" if label else "There is no fix to redo.")
    return _step(label)


async def adopt(session: Session, arguments: Arguments) -> Json:
    sidecar, source = arguments.path(), path_of(arguments.required("source", str))
    if not (source and source_of_sidecar(sidecar)):
        raise bad("`uri` must be that of a sidecar, and `source` that of a source.")
    await _adopt(session, sidecar, source)
    session.client.say(f"The fixes are now in {sidecar_path(source).name}.")
    return {"uri": session.uri(sidecar_path(source))}


async def follow_rename(session: Session, old: Path, new: Path) -> None:
    """Take the sidecar along with a source that the editor has renamed or moved."""
    sidecar = sidecar_path(old)
    try:
        if not source_of_sidecar(new) and await blocking(exists, sidecar):
            await _adopt(session, sidecar, new)
    except OkfError as error:
        message = f"The fixes of {old.name} were left behind. {error.message}"
        session.client.alert(message, types.MessageType.Warning)
    session.stirred.set()


async def apply(session: Session, snapshot: Snapshot, offer: Offer) -> Analysis:
    editor = session.projects.of(snapshot.source).editor
    return await _change(session, snapshot.source, lambda _: editor.apply(snapshot.analysis, offer))


def offer_command(snapshot: Snapshot, uri: str, offer: Offer) -> Json:
    if offer.ocr:
        return shapes.command(offer.label, "okf.fix", uri=uri, action="ocr")
    version = snapshot.analysis.version
    return shapes.command(
        offer.label, "okf.fix", uri=uri, offer=offer_to_json(offer), version=version
    )


def conflict_actions(source: Path, uri: str) -> list[Json]:
    if not has_conflict(saved_text(sidecar_path(source))):
        return []
    does = shapes.command("Keep the fixes of both sides", "okf.fix", uri=uri, action="resolve")
    return [shapes.action("quickfix", does, isPreferred=True)]


def history_actions(editor: Editor, source: Path, uri: str) -> list[Json]:
    steps = (("Undo", editor.can_undo(source)), ("Redo", editor.can_redo(source)))
    return [
        shapes.action(
            "refactor.rewrite", shapes.command(f"{verb}: {label}", f"okf.{verb.lower()}", uri=uri)
        )
        for verb, label in steps
        if label
    ]


def _step(label: str | None) -> Json:
    return {"done": False} if label is None else {"done": True, "label": label}


def _offer(editor: Editor, snapshot: Snapshot, arguments: Arguments) -> Offer:
    if "offer" in arguments.values:
        arguments.required("version", str)
        return offer_from_json(arguments.values["offer"])
    action, line = arguments.required("action", str), arguments.required("line", int)
    last = arguments.optional("end_line", int)
    if not 0 <= line <= (line if last is None else last) < len(snapshot.text.lines):
        raise bad(
            f"Lines count from 0 to {len(snapshot.text.lines) - 1}, and `end_line` from `line`."
        )
    start, past = (line, arguments.optional("character", int) or 0), None
    first = snapshot.cut_at(*start) if action in _ON_A_SECTION else snapshot.index_at(*start)
    if last is not None:
        character = arguments.optional("end_character", int)
        end = (last + 1, 0) if character is None else (last, character)
        past = max(snapshot.selected(start, end).stop, first + 1)
    return editor.offer_for(
        snapshot.analysis,
        action,
        first,
        end=past,
        depth=arguments.optional("depth", int),
        title=arguments.optional("title", str),
        code=arguments.optional("code", str),
        like=bool(arguments.optional("like", bool)),
        value=arguments.values.get(_VALUES.get(action, "")),
    )


async def _turn_ocr_on(session: Session, document: Document) -> Json:
    """It returns before the pages are read, which has its own progress."""
    project = document.project
    _require_saved(session, project.root / CONFIG_NAME)
    await blocking(project.editor.turn_ocr_on, document.source)
    session.stirred.set()
    session.client.say(TURN_OCR_ON.label)
    return {"applied": TURN_OCR_ON.label}


async def _adopt(session: Session, sidecar: Path, source: Path) -> None:
    _require_saved(session, sidecar)
    editor = session.projects.of(source).editor
    await _change(session, source, lambda home: editor.adopt(sidecar, home))


def _require_saved(session: Session, sidecar: Path) -> None:
    if (document := session.documents.get(sidecar)) and document.unsaved:
        message = f"{sidecar.name} has unsaved changes. Save or revert them first."
        raise OkfError("sidecar-changed", message)


async def _change(session: Session, source: Path, change: Callable[[Path], Result]) -> Result:
    """Change a source's sidecar, and return once the client has the new diagnostics."""
    _require_saved(session, sidecar_path(source))
    result = await blocking(change, source)
    session.planner.doubt(source)
    if isinstance(outcome := await session.planner.outcome(source), Snapshot):
        await asyncio.shield(session.publisher.review(outcome.shown))
    return result
