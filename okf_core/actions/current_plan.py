"""One source as it stands, which is what offers and changes start from."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property

from okf_core.actions.landing import place
from okf_core.fixes.parsing import Entry
from okf_core.model.extraction import Kind
from okf_core.model.fix import Decision, Rule
from okf_core.model.plan import Plan, Section
from okf_core.plan.decisions import DecidedDraft
from okf_core.plan.steps import make_plan
from okf_core.plan.tables import FixedTables


class CurrentPlan:
    """`read_tables` gives the tables of this plan or of one like it. A PDF's take time."""

    def __init__(
        self,
        plan: Plan,
        entries: Sequence[Entry],
        read_tables: Callable[[Plan], FixedTables] = lambda plan: FixedTables(plan, (), ()),
    ) -> None:
        self._read_tables = read_tables
        self.plan = plan
        self.draft = plan.draft
        self.lines = plan.extraction.lines
        self.placing = place(plan.draft, entries)
        self.fixes = list(self.placing.decisions.values())
        self.rules = list(self.placing.rules.values())

    @cached_property
    def decided(self) -> DecidedDraft:
        return DecidedDraft(self.draft, (*self.plan.options.rules, *self.rules), self.fixes)

    @cached_property
    def tables(self) -> FixedTables:
        return self._read_tables(self.plan)

    def tables_after(self, decisions: Sequence[Decision]) -> FixedTables:
        if not decisions:
            return self.tables
        return self._read_tables(self.make_plan([*self.fixes, *decisions], self.rules))

    def page_of(self, line: int) -> int:
        """The key of a line's page in a table's edges."""
        return (self.lines[line].origin.page or 0) if self.draft.extraction.pages else 0

    def make_plan(self, fixes: Sequence[Decision], rules: Sequence[Rule]) -> Plan:
        return make_plan(self.plan.source, self.draft, self.plan.options, fixes, rules)

    def section_at(self, line: int) -> Section | None:
        place = bisect_right(self.plan.sections, line, key=lambda section: section.start)
        return self.plan.sections[place - 1] if place else None

    def deepest_at(self, line: int) -> int:
        """The greatest depth that a section can have there: one below the section before."""
        before = self.section_at(line - 1)
        return before.depth + 1 if before else 1

    def with_text(self, start: int, end: int) -> range:
        """The lines from the first that isn't blank to the last. Only text can anchor a fix."""
        while start < end and self._is_blank(start):
            start += 1
        while end > start and self._is_blank(end - 1):
            end -= 1
        return range(start, end)

    def _is_blank(self, index: int) -> bool:
        return self.lines[index].kind is Kind.BLANK or not self.lines[index].bare.strip()
