"""The inside of a source for an editor: the blocks of one page, and the body of one concept."""

import threading
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from okf_core.layout.spacing import NOWHERE, is_jump
from okf_core.layout.word_places import gaps_between, piece_box, turned_phrases, word_rows
from okf_core.model.analysis import Analysis
from okf_core.model.block import Block, BlockKind, SectionBlocks
from okf_core.model.close_reading import CloseReading
from okf_core.model.concept import BodyLine
from okf_core.model.extraction import Box, Extraction, bounds
from okf_core.model.fix import Action
from okf_core.model.plan import Draft
from okf_core.model.table import Table
from okf_core.plan.blocks import KnownSections
from okf_core.plan.tables import edges_on
from okf_core.render.body_lines import BLANK
from okf_core.render.concepts import Writer, writer_for, written
from okf_core.workspace.operations.plan_json import Json
from okf_core.workspace.project.concepts import blocks_of, check_buildable, illustrated
from okf_core.workspace.project.tables import fixed_tables, tables_of
from okf_core.workspace.project.workspace import Workspace


class Insides:
    """Follows one source from fix to fix, and works out only what each has changed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._draft: Draft | None = None
        self._known: KnownSections = {}
        self._writer: Writer | None = None
        self._last: tuple[object, list[SectionBlocks]] | None = None

    def prepare(self, workspace: Workspace, analysis: Analysis) -> None:
        """Read a PDF's tables into the cache. For a long one that takes seconds."""
        tables_of(workspace, analysis)

    def page(self, workspace: Workspace, analysis: Analysis, number: int) -> Json:
        """The `blocks` and `tables` of a PDF's page. Their lines are indexes, both inclusive."""
        plan, extraction = analysis.plan, analysis.plan.extraction
        page = extraction.pages[number - 1]
        lines = range(page.start, page.end)
        # A note may have gone to an earlier section, so all up to the page's last are looked at.
        past = bisect_right(plan.sections, page.end - 1, key=lambda section: section.start)
        blocks = [
            _block_json(extraction, block, run)
            for section in self._blocks(workspace, analysis)[:past]
            for block in section.body
            if block.lines and not block.table
            for run in _runs(extraction, block, lines)
        ]
        fixed = fixed_tables(workspace, analysis, plan)
        changed = {home for fix, home in fixed.homes.items() if fix not in fixed.unplaced}
        made = [range(d.line, d.end or 0) for d in plan.decisions if d.action is Action.AS]
        tables = [
            {
                **_table_json(extraction, fixed.reading, table, own),
                "fixed": table.lines in changed or any(own[0] in span for span in made),
            }
            for table in fixed.tables
            if (own := [index for index in table.lines if index in lines])
        ]
        return {"blocks": sorted(blocks, key=lambda block: block["line"]), "tables": tables}

    def body(self, workspace: Workspace, analysis: Analysis, place: int) -> list[BodyLine]:
        """The Markdown of a section as a build writes it, below the front matter."""
        check_buildable(analysis)
        blocks = list(illustrated(workspace, analysis, self._blocks(workspace, analysis)))[place]
        with self._lock:
            self._follow(analysis)
            self._writer = self._writer or writer_for(analysis.plan.extraction)
            rows, _, links = written(
                self._writer, analysis.plan, analysis.plan.sections[place], blocks
            )
        return [*rows, BLANK, *links] if rows and links else rows or links

    def _blocks(self, workspace: Workspace, analysis: Analysis) -> list[SectionBlocks]:
        with self._lock:
            self._follow(analysis)
            if not (self._last and self._last[0] is analysis.plan):
                self._last = analysis.plan, list(blocks_of(workspace, analysis, self._known))
            return self._last[1]

    def _follow(self, analysis: Analysis) -> None:
        if analysis.plan.draft is not self._draft:
            self._draft, self._known, self._writer = analysis.plan.draft, {}, None


def _runs(extraction: Extraction, block: Block, page: range) -> Iterator[list[int]]:
    """The stretches of a block that stand in one column, with nothing between their lines.

    The labels of a figure stand anywhere in it, so they are one stretch.
    """
    run: list[int] = []
    for index in sorted(index for index in block.lines if index in page):
        may_part = run and block.kind is not BlockKind.FIGURE
        if may_part and (index > run[-1] + 1 or is_jump(*extraction.lines[index - 1 : index + 1])):
            yield run
            run = []
        run.append(index)
    yield from [run] if run else ()


def _block_json(extraction: Extraction, block: Block, run: Sequence[int]) -> Json:
    return {
        "kind": block.kind.value,
        **_place_json(extraction, run),
        "reason": block.reason,
        "fixed": block.decided,
    }


def _place_json(extraction: Extraction, indexes: Sequence[int]) -> Json:
    box = bounds([extraction.lines[index].origin.box or NOWHERE for index in indexes])
    return {"line": indexes[0], "end_line": indexes[-1], "box": _rounded(box)}


def _table_json(
    extraction: Extraction, reading: CloseReading, table: Table, own: Sequence[int]
) -> Json:
    """The part of a table that these lines of one page are."""
    edges = edges_on(table, extraction.lines[own[0]].origin.page or 0)
    turned = turned_phrases(extraction, reading, own)
    return {
        **_place_json(extraction, own),
        "turns": turned[0].turns if turned else 0,
        "columns": [round(x, 1) for x in edges],
        "gaps": gaps_between(word_rows(extraction, reading, own)),
        "header_rows": len(table.header),
        "continues": own[0] != table.lines[0],
        "cells": [
            cell
            for part in (table, *table.beside)
            for cell in _cells_json(extraction, reading, part, set(own))
        ],
    }


def _cells_json(
    extraction: Extraction, reading: CloseReading, table: Table, lines: set[int]
) -> Iterator[Json]:
    """Each cell that has text in these lines. A merged one stands once, at its first place."""
    seen = set()
    for row, cells in enumerate((*table.header, *table.rows)):
        for column, cell in enumerate(cells):
            pieces = [piece for piece in cell if piece.line in lines]
            if pieces and cell not in seen:
                seen.add(cell)
                box = bounds([piece_box(extraction, reading, piece) for piece in pieces])
                is_header = row < len(table.header)
                yield {"row": row, "column": column, "header": is_header, "box": _rounded(box)}


def _rounded(box: Box) -> list[float]:
    return [round(edge, 1) for edge in box]
