"""The cells of a PDF's tables, worked out from its close reading when something needs them."""

import pickle

from okf_core.layout.tables.cells import read_tables
from okf_core.model.analysis import Analysis
from okf_core.model.plan import Plan
from okf_core.model.table import Piece, Table
from okf_core.plan.blocks import figure_lines
from okf_core.plan.tables import FixedTables
from okf_core.workspace.cache import disk_cache
from okf_core.workspace.project.workspace import Workspace
from okf_core.workspace.workers.packing import pickled


def tables_of(workspace: Workspace, analysis: Analysis) -> list[Table]:
    """A PDF's tables after their fixes. In other formats, those that fixes have changed."""
    return fixed_tables(workspace, analysis, analysis.plan).tables


def fixed_tables(workspace: Workspace, analysis: Analysis, plan: Plan) -> FixedTables:
    """`plan` is that of the analysis, or one with further fixes."""
    return FixedTables(plan, _found_tables(workspace, analysis), workspace.close_reading(analysis))


def _found_tables(workspace: Workspace, analysis: Analysis) -> list[Table]:
    """Tables hold positions and no text, so those of a protected PDF may be cached too."""
    draft, asides = analysis.plan.draft, analysis.plan.asides
    if not draft.extraction.pages:
        return []
    key = disk_cache.cache_key("tables", analysis.version, asides)
    if data := disk_cache.get(key):
        cached: list[Table] = pickle.loads(data)
        return cached
    aside = {index for lines in asides for index in range(lines.start, lines.end)}
    aside.update(figure_lines(draft))
    reading = workspace.close_reading(analysis)
    tables = read_tables(draft.extraction, reading, aside, draft.metrics.size)
    disk_cache.put(key, pickled(tables, Piece))
    return tables
