"""The blocks of a source as the JSON that users get."""

from collections.abc import Iterator, Sequence

from okf_core.model.analysis import Analysis
from okf_core.model.block import Block, BlockKind
from okf_core.model.extraction import Line
from okf_core.plan.blocks import aside_blocks
from okf_core.plan.tables import edges_on
from okf_core.text.pipe_tables import NAMES_AND_RULE, header_length
from okf_core.workspace.operations.plan_json import Json, span_json
from okf_core.workspace.project.concepts import blocks_of
from okf_core.workspace.project.workspace import Workspace


def blocks_json(workspace: Workspace, analysis: Analysis) -> list[Json]:
    """A record for each run of adjacent lines of a block, in the order of the lines."""
    plan, lines = analysis.plan, analysis.plan.extraction.lines
    placed: list[tuple[str | None, Block]] = [(None, block) for block in aside_blocks(plan)]
    for id_, own in zip(analysis.ids, blocks_of(workspace, analysis), strict=True):
        placed += ((id_, block) for block in (own.heading, *own.body) if block)
    records: dict[int, Json] = {}
    for section, block in placed:
        for place, run in enumerate(_runs(block, lines)):
            continues = place > 0 or _has_earlier_header(block)
            records[run.start] = {
                "kind": block.kind.value,
                "section": section,
                **span_json(lines, run.start, run.stop),
                "continues": continues,
                "reason": block.reason,
                **(
                    _table_json(block, run, continues, lines)
                    if block.kind is BlockKind.TABLE
                    else {}
                ),
            }
    return [records[start] for start in sorted(records)]


def _has_earlier_header(block: Block) -> bool:
    return bool(block.table and block.table.header_lines.difference(block.lines))


def _runs(block: Block, lines: Sequence[Line]) -> Iterator[range]:
    """The stretches of a block that no other block and no page break interrupts."""
    worded = sorted(index for index in block.lines if lines[index].text.strip())
    start = 0
    for place, index in enumerate(worded, 1):
        following = worded[place] if place < len(worded) else None
        if (
            following is None
            or lines[following].origin.page != lines[index].origin.page
            or any(lines[between].text.strip() for between in range(index + 1, following))
        ):
            yield range(worded[start], index + 1)
            start = place


def _table_json(block: Block, run: range, continues: bool, lines: Sequence[Line]) -> Json:
    if block.table:
        header = {"header_rows": 0 if continues else len(block.table.header)}
        page = 0 if 0 in block.table.edges else lines[run.start].origin.page or 0
        columns = [round(x, 1) for x in edges_on(block.table, page)]
        return {**header, "columns": columns} if page in block.table.edges else header
    # A table in text has a header if a rule stands under its first row.
    opening = [lines[index].text for index in run[: NAMES_AND_RULE + 1]]
    is_ruled = any(not any(map(str.isalnum, text)) for text in opening[1:])
    is_piped = opening[0].startswith("|")
    count = header_length(lines[index].text for index in run) - 1 if is_piped else 1
    return {"header_rows": count if is_ruled and not continues else 0}
