"""The concepts of a source, as a build writes them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from okf_core.layout.close_reading import line_marks
from okf_core.layout.tables.measuring import measurer
from okf_core.lint import slow_rule
from okf_core.model.analysis import Analysis
from okf_core.model.block import SectionBlocks
from okf_core.model.concept import Concept
from okf_core.model.errors import Rejected
from okf_core.plan.blocks import section_blocks
from okf_core.plan.pictures import with_pictures
from okf_core.render.concepts import render
from okf_core.workspace.project.tables import tables_of

if TYPE_CHECKING:
    from okf_core.workspace.project.workspace import Workspace


def concepts_of(workspace: "Workspace", analysis: Analysis) -> list[Concept]:
    """Raises Rejected if the plan lacks fixes or rules that can't be read or take too long."""
    if error := analysis.sidecar_error:
        raise Rejected(error.code, f"{error.path.name}:{error.line}: {error.message}")
    if slow := next((found for found in analysis.findings if found.code == slow_rule.CODE), None):
        raise Rejected(slow.code, slow.message)
    blocks = blocks_of(workspace, analysis)
    if analysis.plan.extraction.pages and workspace.options(analysis.path).figures:
        blocks = with_pictures(analysis.plan, blocks, analysis.ids)
    return render(analysis.plan, blocks, analysis.document, analysis.source_hash)


def blocks_of(workspace: "Workspace", analysis: Analysis) -> Iterator[SectionBlocks]:
    """The blocks of each section, with their insides."""
    reading = workspace.close_reading(analysis)
    marks = line_marks(analysis.plan.extraction, reading) if reading else {}
    measure = measurer(analysis.plan.extraction, reading)
    return section_blocks(analysis.plan, tables_of(workspace, analysis), marks, measure)
