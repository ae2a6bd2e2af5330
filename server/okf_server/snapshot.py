"""A source's analysis beside the text that it was made from, and the way between the two."""

import re
import threading
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from okf_core.model.analysis import Analysis
from okf_core.model.extraction import Aside, Kind, Line
from okf_core.model.plan import Plan
from okf_core.workspace import Insides, Workspace, with_cell_findings
from okf_server.text import Range, Text

Indexes = range  # Within Snapshot, `range` is a method.

_TAG = re.compile(r"<[^<>]*>")


@dataclass(eq=False)
class Snapshot:
    analysis: Analysis
    shown: Path  # The source if that is text, else its reading view.
    text: Text
    insides: Insides = field(default_factory=Insides)  # Handed on from fix to fix.
    is_complete: bool = False  # Whether it has the findings that need the cells of tables.

    @property
    def source(self) -> Path:
        return self.analysis.path

    @property
    def plan(self) -> Plan:
        return self.analysis.plan

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return self.plan.extraction.lines

    def range(self, start: int, end: int = 0) -> Range:
        """Where the extracted lines from `start` to `end` are; the first alone without `end`."""
        first = self.lines[start].origin
        last = self.lines[end - 1].origin if end > start + 1 else first
        # In markup, a block can end after the last block inside it.
        return self.text.range(first, last if last.end > first.end else first)

    def heading(self, place: int) -> Range:
        section = self.plan.sections[place]
        return self.range(section.start, section.body)

    def index_at(self, line: int, character: int = 0) -> int:
        """The extracted line at an editor's position, else the last one before it.

        One line of markup can hold many. If only tags and space stand before the first that
        starts on it, as in `</p><h2>`, a cursor among them means that one.
        """
        column = self.text.column(line, character) + 1
        first = next((at for at in self._starting_on(line) if not self._is_filler(at)), None)
        if first is not None and column < (start := self.lines[first].origin.column):
            before = self.text.line(line)[: start - 1]
            if not _TAG.sub("", before).strip():
                return first
        index = max(self._after(line, column) - 1, 0)
        while self._is_filler(index):
            index -= 1
        return self._first_at_its_place(index)

    def cut_at(self, line: int, character: int = 0) -> int:
        """Like `index_at`, for what is done to a whole section.

        A cursor at the start of a line means the line, and so the first heading on it.
        """
        if not self.text.line(line)[: self.text.column(line, character)].strip():
            on_line, sections = self._starting_on(line), self.plan.sections
            place = bisect_left(sections, on_line.start, key=lambda section: section.start)
            if place < len(sections) and sections[place].start in on_line:
                return sections[place].start
        return self.index_at(line, character)

    def selected(self, start: tuple[int, int], end: tuple[int, int]) -> Indexes:
        """The extracted lines that a selection touches. Its ends are lines and characters."""
        first = self.index_at(*start)
        if start == end:
            return range(first, first + 1)
        past = self._after(end[0], self.text.column(*end))
        return range(first, max(past, first + 1))

    def section_at(self, index: int) -> int | None:
        """The place in the plan of the section that holds an extracted line."""
        place = bisect_right(self.plan.sections, index, key=lambda section: section.start) - 1
        return place if place >= 0 else None

    def aside_at(self, index: int) -> Aside | None:
        asides = self.plan.asides
        place = bisect_right(asides, index, key=lambda aside: aside.start) - 1
        return asides[place] if place >= 0 and index < asides[place].end else None

    def kept(self, place: int) -> list[Line]:
        """A section's own lines, less those set aside."""
        section, asides = self.plan.sections[place], self.plan.asides
        kept: list[Line] = []
        start = section.start
        first = bisect_right(asides, start, key=lambda aside: aside.end)
        for aside in map(asides.__getitem__, range(first, len(asides))):
            if aside.start >= section.end:
                break
            kept += self.lines[start : aside.start]
            start = aside.end
        return [*kept, *self.lines[start : section.end]]

    def title(self, place: int) -> str:
        """Never blank: one blank name makes VS Code drop the whole outline."""
        return self.plan.sections[place].title.strip() or "(untitled)"

    def _starting_on(self, line: int) -> Indexes:
        first = bisect_left(self.lines, line + 1, key=lambda found: found.origin.line)
        return range(first, bisect_right(self.lines, line + 1, key=lambda found: found.origin.line))

    def _after(self, line: int, column: int) -> int:
        """The first extracted line that starts after a 1-based column of an editor's line."""
        return bisect_right(self.lines, (line + 1, column), key=lambda found: found.origin.start)

    def _is_filler(self, index: int) -> bool:
        """Whether it is a blank line that a reader put in, at the end of the line before it."""
        line = self.lines[index]
        is_blank = index > 0 and line.kind == Kind.BLANK
        return is_blank and line.origin.start <= self.lines[index - 1].origin.end

    def _first_at_its_place(self, index: int) -> int:
        """Of the extracted lines that share one place in the source, the first with text."""
        start, found = self.lines[index].origin.start, index
        for earlier in range(index, -1, -1):
            if self.lines[earlier].origin.start != start:
                break
            if self.lines[earlier].kind != Kind.BLANK:
                found = earlier
        return found


def take(
    workspace: Workspace,
    source: Path,
    encoding: str,
    last: Snapshot | None = None,
    cancel: threading.Event | None = None,
    progress: Callable[[Path, int, int], None] | None = None,
) -> Snapshot:
    """Plan a source. What hasn't changed since the last snapshot is reused.

    The snapshot is complete unless a PDF's tables have to be read for that.
    """
    while True:
        analysis = workspace.analyse(source, cancel=cancel, progress=progress)
        shown, extraction = workspace.reading_view(analysis), analysis.plan.extraction
        if last and last.analysis.version == analysis.version:
            if last.plan is analysis.plan:
                return last
            new = Snapshot(analysis, shown, last.text, last.insides)
            has_tables = last.is_complete and last.plan.asides == new.plan.asides
            return completed(workspace, new) if has_tables or not extraction.pages else new
        content = extraction.text if extraction.reading_view else workspace.text(source)
        # After an edit made meanwhile, this text would not be the one that was analysed.
        if workspace.source_hash(source) == analysis.source_hash:
            new = Snapshot(analysis, shown, Text(content, encoding))
            return new if extraction.pages else completed(workspace, new)


def completed(workspace: Workspace, snapshot: Snapshot) -> Snapshot:
    if snapshot.is_complete:
        return snapshot
    analysis = with_cell_findings(workspace, snapshot.analysis)
    return replace(snapshot, analysis=analysis, is_complete=True)


def with_tables_read(workspace: Workspace, snapshot: Snapshot) -> Snapshot:
    """Complete, and ready to be asked about tables without a wait."""
    snapshot.insides.prepare(workspace, snapshot.analysis)
    return completed(workspace, snapshot)
