"""All the sources of a project, watched, and planned in the background once that is asked for."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from okf_core.model.errors import OkfError
from okf_server.client import Client
from okf_server.planner import Planner
from okf_server.progress import Progress
from okf_server.projects import ServedProject
from okf_server.snapshot import Snapshot
from okf_server.summary import Summary, read_summary, summarise
from okf_server.threads import background, blocking

Row = Summary | OkfError

_REST = 50  # Times as long as a survey took, so that an idle server uses 2% of a core at most.


class _Look(NamedTuple):
    sources: dict[Path, object]
    orphans: list[Path]
    skipped: dict[str, int]
    seconds: float


class Catalogue:
    def __init__(
        self,
        project: ServedProject,
        client: Client,
        planner: Planner,
        stirred: asyncio.Event,
        announce: Callable[[Path, Path], None],
    ) -> None:
        """`stirred` is set when the sources change. `announce` gets a source and its shown file."""
        self._client = client
        self._planner = planner
        self._stirred = stirred
        self._announce = announce
        self._project = project
        self.sources: dict[Path, object] = {}  # Each with its inputs at the last survey.
        self.orphans: list[Path] = []  # Sidecars without a source.
        self.skipped: dict[str, int] = {}  # The files that are no source, by extension.
        self.planning: asyncio.Task[None] | None = None  # None until plans are wanted.
        self._rows: dict[Path, tuple[object, Row]] = {}
        self._surveying = asyncio.Lock()
        self._next_survey = 0.0

    def row(self, source: Path) -> Row | None:
        if latest := self._planner.latest(source):
            return summarise(latest) if isinstance(latest, Snapshot) else latest
        return self._rows[source][1] if source in self._rows else None

    def broken(self) -> list[Path]:
        """The sources whose sidecar can't be read."""
        rows = ((source, row) for source, (_, row) in self._rows.items())
        return [source for source, row in rows if isinstance(row, Summary) and row.sidecar_error]

    def hurry(self) -> None:
        """Have the next poll survey, even if a survey is under way now."""
        self._next_survey = 0.0

    def poll(self) -> None:
        if time.monotonic() >= self._next_survey and not self._surveying.locked():
            background(self.survey())

    async def survey(self) -> None:
        """Look at every source's files, and plan those that changed if plans are wanted."""
        async with self._surveying:
            self._next_survey = float("inf")
            before, skipped, seconds = self.sources, self.skipped, 0.0
            try:
                look = await blocking(self._look)
                self.sources, self.orphans, self.skipped = look.sources, look.orphans, look.skipped
                seconds = look.seconds
            finally:
                if self._next_survey:  # Else it was hurried meanwhile.
                    self._next_survey = time.monotonic() + max(_REST * seconds, 1.0)
        if self.sources != before:
            self._project.revision += 1
            self._stirred.set()
        if self.sources != before or self.skipped != skipped:
            self._client.sources_changed(self._project.root)
        for gone in before.keys() - self.sources.keys():
            self._rows.pop(gone, None)
            self._announce(gone, gone)
        if self.planning and self.sources != before:
            self.plan()

    def plan(self) -> asyncio.Task[None]:
        """Plan the sources that are out of date, now and after every change."""
        if not self.planning or self.planning.done():
            self.planning = background(self._plan())
        return self.planning

    def _look(self) -> _Look:
        project, started = self._project, time.thread_time()
        survey = project.bulk.survey()
        sources = {source: project.inputs(source) for source in survey.sources}
        seconds, orphans = time.thread_time() - started, self.orphans
        if sources.keys() != self.sources.keys() or not sources:
            orphans = [orphan.sidecar for orphan in project.editor.orphans(survey.sidecars)]
        return _Look(sources, orphans, dict(survey.skipped.most_common()), seconds)

    async def _plan(self) -> None:
        loop, client = asyncio.get_running_loop(), self._client
        # If the user cancels, it rests until the next change.
        with contextlib.suppress(OkfError), Progress(client, "Planning sources") as progress:
            while behind := {
                source: inputs
                for source, inputs in self.sources.items()
                if source not in self._rows or self._rows[source][0] != inputs
            }:
                for source in behind.keys() & self._planner.held().keys():
                    outcome = await self._planner.outcome(source)
                    if isinstance(outcome, Snapshot):
                        self._rows[source] = behind.pop(source), summarise(outcome)
                await progress.run(partial(self._read, behind, progress, loop))

    def _read(
        self, behind: dict[Path, object], progress: Progress, loop: asyncio.AbstractEventLoop
    ) -> None:
        items = [(source, self._client.encoding) for source in behind]
        rows = self._project.bulk.map(read_summary, items, progress.report_pages)
        for done, ((source, _), row) in enumerate(rows, 1):
            loop.call_soon_threadsafe(self._note, source, behind[source], row)
            progress.report(done, len(items), source.name)

    def _note(self, source: Path, inputs: object, row: Row) -> None:
        if source in self.sources:
            self._rows[source] = inputs, row
            self._announce(source, row.shown if isinstance(row, Summary) else source)
