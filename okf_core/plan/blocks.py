"""The blocks of each section, after fixes.

They are the layout's own, unless a cut, a fix or a table's cells have changed which lines belong
together. Then `layout` groups that section's lines again.
"""

from collections.abc import Iterator, Mapping, Sequence

from okf_core.fixes.memo import per_draft
from okf_core.layout.flow import flow_blocks
from okf_core.layout.geometry import Geometry
from okf_core.layout.insides import with_insides
from okf_core.layout.tables.records import part_of
from okf_core.model.block import Block, BlockKind, SectionBlocks
from okf_core.model.close_reading import LineMarks
from okf_core.model.extraction import Flow, Kind
from okf_core.model.plan import Draft, Plan, Section
from okf_core.model.table import Measure, Table
from okf_core.plan.geometry import geometry_of

_TABLE_REASON = "its words stand in rows and columns"


def section_blocks(
    plan: Plan, tables: Sequence[Table], marks: LineMarks, measure: Measure
) -> Iterator[SectionBlocks]:
    """The blocks of each section, with their insides. Only a PDF needs more than the plan."""
    draft = plan.draft
    geometry = Geometry(draft.extraction, draft.metrics, plan.asides)
    read = [Block(BlockKind.TABLE, table.lines, _TABLE_REASON, table=table) for table in tables]
    geometry.mark_tables([*read, *(b for b in draft.blocks if b.kind is BlockKind.FIGURE)])
    by_line = {index: block for block in read for index in block.lines}
    notes = _footnotes(plan, geometry)
    sections = (_section(draft, geometry, section, by_line, notes) for section in plan.sections)
    yield from with_insides(geometry, sections, marks, measure)


def _section(
    draft: Draft,
    geometry: Geometry,
    section: Section,
    tables: Mapping[int, Block],
    notes: Mapping[int, Block],
) -> SectionBlocks:
    """A section's blocks. A footnote that runs on past a heading is whole where it begins."""
    heading = tuple(i for i in range(section.start, section.body) if not geometry.aside[i])
    lines = [i for i in range(section.body, section.end) if not geometry.aside[i]]
    if heading and lines and _runs_on(draft, heading[-1], lines[0]):
        heading, lines = (), [*heading, *lines]
    text = [index for index in lines if index not in notes] if notes else lines
    body = _grouped(draft, geometry, text, _parts(tables, text))
    for index in lines if notes else ():
        if index in notes and notes[index].lines[0] == index:
            after = (at for at, block in enumerate(body) if block.lines[0] > index)
            body.insert(next(after, len(body)), notes[index])
    reason = section.reason or "a fix or a rule starts a section here"
    return SectionBlocks(
        Block(BlockKind.HEADING, heading, reason) if heading else None, body, lines
    )


def _runs_on(draft: Draft, last: int, first: int) -> bool:
    """Whether a printed heading's line opens a sentence, which its section must have whole."""
    found, lines = _by_line(draft), draft.extraction.lines
    return (
        draft.extraction.flow is Flow.TYPESET
        and lines[last].lead > 0
        and lines[first].text[0].islower()
        and (lines[last].style.size == lines[first].style.size or lines[last].text[-1] == "-")
        and last in found
        and first in found[last].lines
        and found[last].kind is not BlockKind.TABLE
    )


def _footnotes(plan: Plan, geometry: Geometry) -> dict[int, Block]:
    """For each line of a footnote that no fix, heading or table has broken up, the note."""
    headed = {
        i for s in plan.sections for i in range(s.start, max(s.body, s.start + bool(s.depth)))
    }
    return {
        index: block
        for block in plan.draft.blocks
        if block.at_foot
        and not any(geometry.aside[i] or geometry.in_table[i] or i in headed for i in block.lines)
        for index in block.lines
    }


def aside_blocks(plan: Plan) -> Iterator[Block]:
    """A block for each aside that holds text."""
    for aside in plan.asides:
        lines = (i for i in range(aside.start, aside.end) if plan.extraction.lines[i].text.strip())
        if worded := tuple(lines):
            yield Block(BlockKind.ASIDE, worded, aside.reason)


def body_blocks(draft: Draft, lines: Sequence[int]) -> list[Block]:
    """The blocks of some lines, quickly: without insides, and with tables as they were found."""
    found = _by_line(draft)
    is_typeset = draft.extraction.flow is Flow.TYPESET
    tables = {
        i: found[i] for i in lines if is_typeset and i in found and found[i].kind is BlockKind.TABLE
    }
    return _grouped(draft, geometry_of(draft), lines, _parts(tables, lines))


def _grouped(
    draft: Draft, geometry: Geometry, lines: Sequence[int], tables: Mapping[int, Block]
) -> list[Block]:
    """The layout's blocks of these lines if they still hold, else new ones."""
    own = _whole_blocks(draft, geometry, lines)
    if own is not None and geometry.typeset:
        found = {index for block in own if block.kind is BlockKind.TABLE for index in block.lines}
        own = own if found == tables.keys() else None
    if own is None:
        return flow_blocks(geometry, lines, {**_parts(figure_lines(draft), lines), **tables})
    # What was found as one table may be two, or the reverse.
    return list({id(block): block for old in own for block in _replaced(old, tables)}.values())


def _replaced(block: Block, tables: Mapping[int, Block]) -> list[Block]:
    """For a table as it was found, the table that each of its lines is in."""
    return [tables[index] for index in block.lines] if block.lines[0] in tables else [block]


def _whole_blocks(draft: Draft, geometry: Geometry, lines: Sequence[int]) -> list[Block] | None:
    """The layout's blocks, if these lines are exactly some of them and no fix took one out."""
    found, all_lines = _by_line(draft), draft.extraction.lines
    if not lines:
        return []
    span = range(lines[0], lines[-1] + 1)
    if len(span) > len(lines) and any(geometry.aside[index] and index in found for index in span):
        return None
    if any(index not in found and all_lines[index].kind is not Kind.BLANK for index in lines):
        return None
    wanted = set(lines)
    touched = {block.lines[0]: block for index in lines if (block := found.get(index))}
    if not all(wanted.issuperset(block.lines) for block in touched.values()):
        return None
    return [touched[index] for index in sorted(touched, key=_places(draft).__getitem__)]


def _parts(tables: Mapping[int, Block], lines: Sequence[int]) -> dict[int, Block]:
    """For each of these lines in a table or a figure, the part of it that they hold."""
    parts: dict[int, Block] = {}
    wanted = {index for index in lines if index in tables}
    for index in wanted:
        if index not in parts:
            whole = tables[index]
            own = tuple(i for i in whole.lines if i in wanted)
            part = whole._replace(lines=own, table=whole.table and part_of(whole.table, wanted))
            parts |= dict.fromkeys(own, part)
    return parts


@per_draft
def figure_lines(draft: Draft) -> dict[int, Block]:
    """For each label in a figure, the block of all that figure's labels."""
    return {index: block for block in draft.figures for index in block.lines}


@per_draft
def _by_line(draft: Draft) -> dict[int, Block]:
    return {index: block for block in draft.blocks for index in block.lines}


@per_draft
def _places(draft: Draft) -> dict[int, int]:
    """The place of each block in reading order, by its first line."""
    return {block.lines[0]: place for place, block in enumerate(draft.blocks)}
