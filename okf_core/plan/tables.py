"""The tables of a source after the fixes `as`, `columns` and `header`."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, TypeVar

from okf_core.fixes.memo import per_draft
from okf_core.layout.column_names import carried
from okf_core.layout.flow.plain_code import is_pipe_table
from okf_core.layout.piped_table import piped_table
from okf_core.layout.tables.decided import decided_table
from okf_core.layout.word_places import WordRow, word_rows
from okf_core.model.block import BlockKind
from okf_core.model.close_reading import CloseReading
from okf_core.model.extraction import Flow, Kind
from okf_core.model.fix import ON_A_TABLE, Action, Decision
from okf_core.model.plan import Draft, Plan
from okf_core.model.table import Table
from okf_core.plan.kinds import DecidedRun, runs_of
from okf_core.text.signs import opening_fence

NO_TABLE = "no table holds its line now"
OTHER_COLUMNS = "the names of its columns are gone, or the gaps between them aren't clear"
DECLARED = "the markup of its table says that itself"

_REMEMBERED = 2048  # Readings of a table, for each draft.

Lines = tuple[int, ...]
Result = TypeVar("Result")


class FixedTables:
    """`found` are the tables that `layout` has read in a PDF. Other formats have none."""

    def __init__(self, plan: Plan, found: Sequence[Table], reading: CloseReading) -> None:
        self._draft, self._extraction, self.reading = plan.draft, plan.extraction, reading
        self._aside = plan.asides
        self.unplaced: dict[Decision, str] = {}  # Why each of these fixes is not applied.
        self.homes: dict[Decision, Lines] = {}  # The lines of the table of each of the others.
        runs = runs_of(plan)
        self._taken = {index: run for run in runs for index in run.lines}
        self._holders: dict[int, Table] = {}  # By each of their lines.
        self._heirs: dict[int, int] = {}  # For a line that a fix took from a table, one it left.
        for table in found:
            self._hold(table)
        for run in runs:
            self._hold_decided(run)
        self._apply([one for one in plan.decisions if one.action in ON_A_TABLE])

    @property
    def tables(self) -> list[Table]:
        """In reading order. Outside a PDF, only those that a fix has made or changed."""
        distinct = {id(table): table for table in self._holders.values()}
        return sorted(distinct.values(), key=lambda table: table.lines[0])

    def at(self, line: int) -> Table | None:
        """The table that holds a line, in any format."""
        if line in self._holders or line in self._taken or self._extraction.pages:
            return self._holders.get(line)
        lines = _typed_tables(self._draft).get(line, ())
        aside = {i for one in self._aside for i in lines if one.start <= i < one.end}
        if self._is_piped(lines):
            is_whole = not aside and self._taken.keys().isdisjoint(lines)
            return piped_table(self._extraction, lines) if is_whole else None
        left = (i for i in lines if i not in aside)
        own = (tuple(run) for _, run in groupby(left, self._taken.__contains__))
        return next((self._read(run) for run in own if line in run), None)

    def all(self) -> list[Table]:
        """Every table, in any format."""
        firsts = {lines[0] for lines in _typed_tables(self._draft).values()}
        others = (self.at(line) for line in sorted(firsts - self._holders.keys()))
        return sorted([*self.tables, *filter(None, others)], key=lambda table: table.lines[0])

    def rows(self, lines: Sequence[int]) -> list[WordRow]:
        """The words that some lines have on the first of their pages."""
        page = self._page(lines[0])
        own = [index for index in lines if self._page(index) == page and not self._is_fence(index)]
        return word_rows(self._extraction, self.reading, own)

    def objection(self, table: Table, action: Action) -> str | None:
        """Why no fix of this action can change a table."""
        is_marked_up = self._extraction.marks_code and table.lines[0] not in self._taken
        return DECLARED if is_marked_up or (action is Action.COLUMNS and not table.edges) else None

    def _hold(self, table: Table) -> None:
        """Add a table, or what the `as` fixes have left of it."""
        if self._taken.keys().isdisjoint(table.lines):
            self._holders |= dict.fromkeys(table.lines, table)
            return
        for is_taken, run in groupby(table.lines, self._taken.__contains__):
            rest = None if is_taken else self._read(tuple(run))
            if rest and len(next(iter(rest.edges.values()))) > 1:  # One column is running text.
                self._holders |= dict.fromkeys(rest.lines, rest)
        heir = next((index for index in table.lines if index in self._holders), None)
        self._heirs |= {} if heir is None else dict.fromkeys(table.lines, heir)

    def _hold_decided(self, run: DecidedRun) -> None:
        if run.kind is not BlockKind.TABLE:
            return
        is_piped = self._is_piped(run.lines)
        table = piped_table(self._extraction, run.lines) if is_piped else self._read(run.lines)
        if table:
            self._holders |= dict.fromkeys(table.lines, table)

    def _apply(self, fixes: Sequence[Decision]) -> None:
        """The last fix of each action counts for a table."""
        chosen: dict[Lines, tuple[Table, dict[Action, Decision]]] = {}
        for fix in fixes:
            table = self.at(fix.line) or self._holders.get(self._heirs.get(fix.line, -1))
            if not table:
                self.unplaced[fix] = NO_TABLE
            elif why := self.objection(table, fix.action):
                self.unplaced[fix] = why
            else:
                self.homes[fix] = table.lines
                chosen.setdefault(table.lines, (table, {}))[1][fix.action] = fix
        for table, own in chosen.values():
            columns, header = own.get(Action.COLUMNS), own.get(Action.HEADER)
            edges = self._edges(table, columns) if columns else None
            count = header.header_rows if header else None
            if edges is not None or count is not None:
                self._holders |= dict.fromkeys(table.lines, self._changed(table, edges, count))

    def _edges(self, table: Table, fix: Decision) -> tuple[float, ...] | None:
        """Where a fix's edges are in the table as it is now."""
        # The names stand at the fix's line, though another fix may have moved the table's start.
        near = (*range(fix.line, table.lines[0]), *table.lines)
        lines = tuple(index for index in near if self._page(index) == self._page(fix.line))

        def carry() -> tuple[float, ...] | None:
            rows = self.rows(lines)
            return carried(rows, fix.columns or (), fix.names) if rows else None

        if (edges := _once(self._draft, (lines, fix), carry)) is None:
            self.unplaced[fix] = OTHER_COLUMNS
        return edges

    def _changed(self, table: Table, edges: tuple[float, ...] | None, count: int | None) -> Table:
        if edges is None and (table.beside or not table.edges):  # Its cells stay as they are.
            rows = (*table.header, *table.rows)
            return table._replace(header=rows[:count], rows=rows[count:])
        return self._read(table.lines, edges, count) or table

    def _read(
        self, lines: Lines, edges: tuple[float, ...] | None = None, count: int | None = None
    ) -> Table | None:
        def read() -> Table | None:
            # The fences around a Markdown listing are in its table, and in none of the cells.
            if not (shown := [index for index in lines if not self._is_fence(index)]):
                return None
            table = decided_table(self._extraction, self.reading, shown, edges, count)
            return table._replace(lines=lines) if table and not self._extraction.pages else table

        return _once(self._draft, (lines, edges, count), read)

    def _is_piped(self, lines: Lines) -> bool:
        """Whether these lines are one whole Markdown table."""
        if len(lines) <= 1 or lines != _typed_tables(self._draft).get(lines[0]):
            return False
        own = [self._extraction.lines[index] for index in lines]
        return self._extraction.flow is Flow.MARKDOWN or is_pipe_table(own)

    def _is_fence(self, index: int) -> bool:
        line = self._extraction.lines[index]
        return line.kind is Kind.CODE and bool(opening_fence(line.text))

    def _page(self, index: int) -> int | None:
        return self._extraction.lines[index].origin.page if self._extraction.pages else None


def edges_on(table: Table, page: int) -> list[float]:
    """Where a table divides on a page, as the fix `columns` takes it.

    That fix reads all the table's lines, so the edges of the tables beside it count too.
    """
    return sorted({x for part in (table, *table.beside) for x in part.edges.get(page, ())})[1:]


@per_draft
def _typed_tables(draft: Draft) -> dict[int, Lines]:
    """Outside a PDF, the lines of each table by each of them."""
    if draft.extraction.pages:
        return {}
    tables = (block for block in draft.blocks if block.kind is BlockKind.TABLE)
    return {index: block.lines for block in tables for index in block.lines}


def _once(draft: Draft, key: object, work: Callable[[], Result]) -> Result:
    """Keep a reading for the next fix, since a datasheet may have forty fixed tables."""
    known = _readings(draft)
    if len(known) >= _REMEMBERED:
        known.clear()
    result: Result = known[key] if key in known else work()
    known[key] = result
    return result


@per_draft
def _readings(draft: Draft) -> dict[object, Any]:
    return {}
