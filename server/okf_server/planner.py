"""The current plan of each source that the editor is looking at."""

import asyncio
import contextlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from okf_core.model.errors import OkfError
from okf_core.workspace import is_binary
from okf_server.client import Client
from okf_server.progress import Progress
from okf_server.projects import ServedProject, stamp
from okf_server.snapshot import Snapshot, take, with_tables_read
from okf_server.threads import background, blocking

Outcome = Snapshot | OkfError

# A source is planned just before its editor opens, and a payload leads to several.
_CLOSED_SOURCES = 8
_NEWCOMERS = 16  # Opening a hundred files at once must leave threads for those in use.


@dataclass
class _Entry:
    project: ServedProject
    inputs: object = None
    outcome: Outcome | None = None
    view_stamp: object = None
    work: asyncio.Task[None] | None = None
    cancel: threading.Event | None = None
    completing: asyncio.Task[OkfError | None] | None = None


class Planner:
    def __init__(
        self,
        client: Client,
        project_of: Callable[[Path], ServedProject],
        changed: Callable[[Path, Outcome], None],
    ) -> None:
        self._client = client
        self._project_of = project_of
        self._changed = changed
        self._entries: OrderedDict[Path, _Entry] = OrderedDict()
        self._newcomers = asyncio.Semaphore(_NEWCOMERS)
        self._reading_tables = asyncio.Semaphore(1)  # More threads would only slow the outlines.
        self._planned: dict[Path, int] = {}  # The hash of the inputs that were planned last.

    def held(self) -> dict[Path, ServedProject]:
        return {source: entry.project for source, entry in self._entries.items()}

    def latest(self, source: Path) -> Outcome | None:
        """What is known now, though it may be out of date."""
        entry = self._entries.get(source)
        return entry.outcome if entry else None

    async def current(self, source: Path) -> Snapshot:
        outcome = await self.outcome(source)
        if isinstance(outcome, OkfError):
            raise OkfError(outcome.code, outcome.message)
        return outcome

    async def outcome(self, source: Path) -> Outcome:
        """Waits while the plan is behind. Edits made during one run are planned together."""
        entry = self._entries.setdefault(source, _Entry(self._project_of(source)))
        self._entries.move_to_end(source)
        while self._entries.get(source) is entry:
            entry.project = self._project_of(source)
            inputs = entry.project.inputs(source)
            if entry.outcome and entry.inputs == inputs and entry.view_stamp == _view_stamp(entry):
                return entry.outcome
            if not entry.work or entry.work.done():
                entry.work = background(self._plan(source, entry, inputs))
            await asyncio.shield(entry.work)
        return OkfError("cancelled", "The file was closed.")

    async def complete(self, source: Path) -> Snapshot:
        """The plan with the findings that need the cells of tables. They follow its outline."""
        while not (snapshot := await self.current(source)).is_complete:
            completing = self.complete_soon(source)
            if completing and (error := await asyncio.shield(completing)):
                raise OkfError(error.code, error.message)
        return snapshot

    def complete_soon(self, source: Path) -> asyncio.Task[OkfError | None] | None:
        """Start on the cells, unless they are known. New findings are announced like a plan."""
        entry = self._entries.get(source)
        if not (entry and isinstance(entry.outcome, Snapshot)) or entry.outcome.is_complete:
            return None
        if not entry.completing or entry.completing.done():
            entry.completing = background(self._complete(source, entry))
        return entry.completing

    def doubt(self, source: Path) -> None:
        """Plan again at the next request, although nothing seems to have changed."""
        if entry := self._entries.get(source):
            entry.inputs = None

    def drop(self, source: Path) -> None:
        if entry := self._entries.pop(source, None):
            if entry.cancel:
                entry.cancel.set()
            entry.project.workspace.forget(source)

    def prune(self, in_use: Collection[Path]) -> None:
        idle = [
            source
            for source, entry in self._entries.items()
            if source not in in_use and entry.work and entry.work.done()
            if not entry.completing or entry.completing.done()
        ]
        for source in idle[:-_CLOSED_SOURCES]:
            self.drop(source)

    async def _complete(self, source: Path, entry: _Entry) -> OkfError | None:
        async with self._reading_tables:
            # A fix that is made meanwhile brings another snapshot, for which the cells are known.
            while self._entries.get(source) is entry and isinstance(old := entry.outcome, Snapshot):
                if old.is_complete:
                    break
                try:
                    new = await blocking(with_tables_read, entry.project.workspace, old)
                except OkfError as error:
                    return error.with_traceback(None)
                if entry.outcome is old:
                    entry.outcome = new
                    if new.analysis.findings != old.analysis.findings:
                        self._changed(source, new)
        return None

    async def _plan(self, source: Path, entry: _Entry, inputs: object) -> None:
        workspace, before = entry.project.workspace, entry.outcome
        last = before if isinstance(before, Snapshot) else None
        entry.cancel = cancel = threading.Event()
        work = partial(take, workspace, source, self._client.encoding, last, cancel)
        outcome: Outcome
        try:
            if last and not is_binary(source.name):  # At each keystroke, so with no progress.
                outcome = await blocking(work)
            else:
                async with contextlib.nullcontext() if last else self._newcomers:
                    with Progress(self._client, f"Reading {source.name}") as progress:
                        outcome = await progress.run(partial(work, progress.report_pages))
        except OkfError as error:
            outcome = error.with_traceback(None)
            cancel.set()
        if self._entries.get(source) is not entry:
            workspace.forget(source)
            return
        if outcome is before and isinstance(entry.outcome, Snapshot):
            outcome = before = entry.outcome  # It may have been completed meanwhile.
        entry.inputs, entry.outcome = inputs, outcome
        entry.view_stamp = _view_stamp(entry)
        # A source that was only dropped from memory and planned again is no news.
        news = outcome is not before if before else self._planned.get(source) != hash(inputs)
        self._planned[source] = hash(inputs)
        if news and not _same_error(outcome, before):
            entry.project.revision += 1
            self._changed(source, outcome)


def _view_stamp(entry: _Entry) -> object:
    """A reading view that was removed from the cache, or saved over, is written again."""
    return stamp(entry.outcome.shown) if isinstance(entry.outcome, Snapshot) else None


def _same_error(one: Outcome, other: Outcome | None) -> bool:
    return isinstance(one, OkfError) and isinstance(other, OkfError) and one.args == other.args
