"""The concepts of a source, as a build writes them."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from okf_core.layout.close_reading import line_marks
from okf_core.lint import slow_rule
from okf_core.model.analysis import Analysis
from okf_core.model.block import SectionBlocks
from okf_core.model.concept import Concept
from okf_core.model.errors import Rejected
from okf_core.plan.blocks import KnownSections, section_blocks
from okf_core.plan.pictures import with_pictures
from okf_core.render.concepts import render
from okf_core.workspace.project.tables import tables_of

if TYPE_CHECKING:
    from okf_core.workspace.project.workspace import Workspace


def concepts_of(workspace: "Workspace", analysis: Analysis) -> list[Concept]:
    """Raises Rejected, as `check_buildable` does."""
    check_buildable(analysis)
    blocks = illustrated(workspace, analysis, blocks_of(workspace, analysis))
    return render(analysis.plan, blocks, analysis.document, analysis.source_hash)


def check_buildable(analysis: Analysis) -> None:
    """Raises Rejected if the plan lacks fixes or rules that can't be read or take too long."""
    if error := analysis.sidecar_error:
        raise Rejected(error.code, f"{error.path.name}:{error.line}: {error.message}")
    if slow := next((found for found in analysis.findings if found.code == slow_rule.CODE), None):
        raise Rejected(slow.code, slow.message)


def illustrated(
    workspace: "Workspace", analysis: Analysis, blocks: Iterable[SectionBlocks]
) -> Iterable[SectionBlocks]:
    """The blocks with one for each picture, if the options ask for pictures."""
    if analysis.plan.extraction.pages and workspace.options(analysis.path).figures:
        return with_pictures(analysis.plan, blocks, analysis.ids)
    return blocks


def blocks_of(
    workspace: "Workspace", analysis: Analysis, known: KnownSections | None = None
) -> Iterator[SectionBlocks]:
    """The blocks of each section, with their insides."""
    reading = workspace.close_reading(analysis)
    marks = line_marks(analysis.plan.extraction, reading) if reading else {}
    return section_blocks(analysis.plan, tables_of(workspace, analysis), marks, reading, known)
