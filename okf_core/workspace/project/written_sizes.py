"""The cuts of `max_section_bytes`, held against the bodies as a build writes them.

A plan can only add up lines. A body also has the notes that it calls, a table's bars and header,
and a merged cell in each place that it spans.
"""

from dataclasses import dataclass, field

from okf_core.fixes.memo import per_draft
from okf_core.layout.breaks import lines_inside_rows
from okf_core.layout.close_reading import line_marks
from okf_core.model.block import SectionBlocks
from okf_core.model.close_reading import CloseReading
from okf_core.model.plan import Draft, Plan, Section
from okf_core.plan.blocks import KnownSections, section_blocks
from okf_core.plan.size_limit import middle_cut
from okf_core.plan.tables import FixedTables
from okf_core.render.concepts import Writer, writer_for, written
from okf_core.workspace.project.found_tables import found_tables


@dataclass
class _Measured:
    """What is kept from plan to plan, so that a fix costs little more than its own sections."""

    writer: Writer
    blocks: KnownSections = field(default_factory=dict)
    sizes: dict[range, tuple[SectionBlocks, int]] = field(default_factory=dict)

    def size(self, plan: Plan, section: Section, blocks: SectionBlocks) -> int:
        lines = range(section.start, section.end)
        if lines not in self.sizes or self.sizes[lines][0] != blocks:
            rows = written(self.writer, plan, section, blocks).rows
            text = "\n".join(row.text for row in rows)
            self.sizes[lines] = blocks, len(text.encode(errors="replace"))
        return self.sizes[lines][1]


def check_sizes(plan: Plan, version: str, reading: CloseReading) -> tuple[set[int], set[int]]:
    """One more cut for each section whose body is too long, and the cuts that part a row."""
    extraction, measured = plan.extraction, _measured(plan.draft)
    limit = plan.options.max_section_bytes or 0
    tables = FixedTables(plan, found_tables(plan, version, reading), reading).tables
    inside_rows = {index for table in tables for index in lines_inside_rows(table)}
    if parting := inside_rows.intersection(
        s.start for s in plan.sections if s.witnesses == ("size",)
    ):
        return set(), parting
    marks = line_marks(extraction, reading) if reading else {}
    blocks = section_blocks(plan, tables, marks, reading, measured.blocks)
    cuts = (
        middle_cut(extraction, section, own.body, limit)
        for section, own in zip(plan.sections, blocks, strict=True)
        if measured.size(plan, section, own) > limit
    )
    return {cut for cut in cuts if cut is not None}, set()


@per_draft
def _measured(draft: Draft) -> _Measured:
    return _Measured(writer_for(draft.extraction))
