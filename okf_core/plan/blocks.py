"""The blocks of each section, after fixes.

They are the layout's own, unless a cut, a fix or a table's cells have changed which lines belong
together. Then `layout` groups that section's lines again.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from okf_core.fixes.memo import per_draft
from okf_core.layout.flow import flow_blocks
from okf_core.layout.flow.decided import REASON, decided_blocks
from okf_core.layout.flow.floats import FLOATING
from okf_core.layout.geometry import Geometry
from okf_core.layout.insides import with_insides, with_notes_linked
from okf_core.layout.tables.records import part_of
from okf_core.model.block import Block, BlockKind, SectionBlocks
from okf_core.model.close_reading import CloseReading, LineMarks
from okf_core.model.extraction import Flow, Kind
from okf_core.model.fix import Action
from okf_core.model.plan import Draft, Plan, Section
from okf_core.model.table import DOUBT_CODE, Table
from okf_core.plan.geometry import geometry_of
from okf_core.plan.kinds import DecidedRun, runs_of

_TABLE_REASON = "its words stand in rows and columns"

# For the first line of each section, all that its blocks were made from, and the blocks.
KnownSections = dict[int, tuple[object, SectionBlocks]]


class _Settled(NamedTuple):
    """What is known of some lines before the others are grouped, by each of these lines."""

    tables: Mapping[int, Block]
    runs: Mapping[int, DecidedRun]
    notes: Mapping[int, Block] = {}


def section_blocks(
    plan: Plan,
    tables: Sequence[Table],
    marks: LineMarks,
    reading: CloseReading,
    known: KnownSections | None = None,
) -> Iterator[SectionBlocks]:
    """The blocks of each section, with their insides. Only a PDF needs `marks` and `reading`.

    An editor keeps `known` for as long as the draft, so that a fix costs only its own sections.
    """
    draft = plan.draft
    geometry = Geometry(draft.extraction, draft.metrics, plan.asides)
    runs = _by_each_line(runs_of(plan))
    tables = _without_dismissed_doubts(tables, plan)
    read = [_table_block(table, table.lines[0] in runs or not geometry.typeset) for table in tables]
    geometry.mark_tables([*read, *(b for b in draft.blocks if b.kind is BlockKind.FIGURE)])
    for index, run in runs.items():
        geometry.in_table[index] = run.kind in FLOATING
    by_line = {index: block for block in read for index in block.lines}
    settled = _Settled(by_line, runs, _footnotes(plan, geometry, runs))

    def filled(section: Section) -> SectionBlocks:
        inputs = known is not None and _inputs(geometry, section, settled)
        if known and (last := known.get(section.start)) and last[0] == inputs:
            return last[1]
        blocks = with_insides(geometry, _section(draft, geometry, section, settled), marks, reading)
        if known is not None:
            known[section.start] = inputs, blocks
        return blocks

    yield from with_notes_linked(geometry, list(map(filled, plan.sections)), marks)


def _without_dismissed_doubts(tables: Sequence[Table], plan: Plan) -> list[Table]:
    """A person who dismisses a table's finding has compared the table with its page."""
    checked = {
        d.line for d in plan.decisions if d.action is Action.DISMISS and d.code == DOUBT_CODE
    }
    return [own if checked.isdisjoint(own.lines) else own._replace(doubts=()) for own in tables]


def _table_block(table: Table, is_decided: bool) -> Block:
    reason = REASON if is_decided else _TABLE_REASON
    return Block(BlockKind.TABLE, table.lines, reason, decided=is_decided, table=table)


def _by_each_line(runs: Iterable[DecidedRun]) -> dict[int, DecidedRun]:
    """With the blank lines inside each run."""
    return {index: run for run in runs for index in range(run.lines[0], run.lines[-1] + 1)}


def _inputs(geometry: Geometry, section: Section, settled: _Settled) -> object:
    """All that a fix can change of a section. Its margins are measured on whole pages."""
    span = range(section.start, section.end)
    near = slice(span.start, span.stop)
    if pages := geometry.extraction.pages:
        first, last = (pages[geometry.page(index) - 1] for index in (span[0], span[-1]))
        near = slice(first.start, last.end)
    held = [[one for one, _ in groupby(map(by_line.get, span))] for by_line in settled]
    return section, geometry.aside[near], geometry.in_table[near], held


def _section(
    draft: Draft, geometry: Geometry, section: Section, settled: _Settled
) -> SectionBlocks:
    """A section's blocks. A footnote that runs on past a heading is whole where it begins."""
    heading = tuple(i for i in range(section.start, section.body) if not geometry.aside[i])
    lines = [i for i in range(section.body, section.end) if not geometry.aside[i]]
    notes = settled.notes
    if (
        heading
        and lines
        and lines[0] not in settled.runs
        and _runs_on(draft, heading[-1], lines[0])
    ):
        heading, lines = (), [*heading, *lines]
    text = [index for index in lines if index not in notes] if notes else lines
    body = list(_body(draft, geometry, text, settled))
    for index in lines if notes else ():
        if index in notes and notes[index].lines[0] == index:
            after = (at for at, block in enumerate(body) if block.lines[0] > index)
            body.insert(next(after, len(body)), notes[index])
    reason = section.reason or "a fix or a rule starts a section here"
    return SectionBlocks(
        Block(BlockKind.HEADING, heading, reason) if heading else None, body, lines
    )


def _body(
    draft: Draft, geometry: Geometry, lines: Sequence[int], settled: _Settled
) -> Iterator[Block]:
    """The blocks that fixes have decided, and between them those of the other lines."""
    whole = _parts(settled.tables, lines)
    apart: dict[int, Block] = {} if geometry.typeset else dict(whole)
    for run, group in groupby(lines, settled.runs.get) if settled.runs else ():
        own = [index for index in group if geometry.lines[index].text.strip()]
        if run and own and own[0] not in whole:
            # Lines without a word make no table.
            kind = BlockKind.PARAGRAPH if run.kind is BlockKind.TABLE else run.kind
            home = whole if geometry.typeset and kind in FLOATING else apart
            home |= {i: block for block in decided_blocks(geometry, kind, own) for i in block.lines}
    if not apart:
        yield from _grouped(draft, geometry, lines, whole)
        return
    spans = {i: b for b in _distinct(apart.values()) for i in range(b.lines[0], b.lines[-1] + 1)}
    for block, group in groupby(lines, spans.get):
        own = list(group)
        yield from [block] if block else _grouped(draft, geometry, own, _parts(whole, own))


def _distinct(blocks: Iterable[Block]) -> list[Block]:
    return list({id(block): block for block in blocks}.values())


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


def _footnotes(plan: Plan, geometry: Geometry, decided: Mapping[int, object]) -> dict[int, Block]:
    """For each line of a footnote that no fix, heading or table has broken up, the note."""
    headed = {
        i for s in plan.sections for i in range(s.start, max(s.body, s.start + bool(s.depth)))
    }
    return {
        index: block
        for block in plan.draft.blocks
        if block.at_foot
        and decided.keys().isdisjoint(block.lines)
        and not any(geometry.aside[i] or geometry.in_table[i] or i in headed for i in block.lines)
        for index in block.lines
    }


def aside_blocks(plan: Plan) -> Iterator[Block]:
    """A block for each aside that holds text."""
    for aside in plan.asides:
        lines = (i for i in range(aside.start, aside.end) if plan.extraction.lines[i].text.strip())
        if worded := tuple(lines):
            yield Block(BlockKind.ASIDE, worded, aside.reason)


def body_blocks(draft: Draft, lines: Sequence[int], runs: Sequence[DecidedRun] = ()) -> list[Block]:
    """The blocks of some lines, quickly: without insides, and with tables as they were found."""
    found = _by_line(draft)
    is_typeset = draft.extraction.flow is Flow.TYPESET
    decided = _by_each_line(runs)
    tables = {
        i: found[i]
        for i in lines
        if is_typeset and i in found and i not in decided and found[i].kind is BlockKind.TABLE
    }
    for run in runs:
        if run.kind is BlockKind.TABLE:
            tables |= dict.fromkeys(run.lines, Block(run.kind, run.lines, REASON))
    return list(_body(draft, geometry_of(draft), lines, _Settled(tables, decided)))


def _grouped(
    draft: Draft, geometry: Geometry, lines: Sequence[int], tables: Mapping[int, Block]
) -> list[Block]:
    """The layout's blocks of these lines if they still hold, else new ones."""
    own = _whole_blocks(draft, geometry, lines)
    if own is not None and geometry.typeset:
        found = {index for block in own if block.kind is BlockKind.TABLE for index in block.lines}
        own = own if found == tables.keys() else None
    if own is None:
        figures = _parts(figure_lines(draft), [index for index in lines if index not in tables])
        return flow_blocks(geometry, lines, {**figures, **tables})
    # What was found as one table may be two, or the reverse.
    return _distinct(block for old in own for block in _replaced(old, tables))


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
