"""The cells of a PDF's tables, worked out from its close reading when something needs them."""

from okf_core.model.analysis import Analysis
from okf_core.model.plan import Plan
from okf_core.model.table import Table
from okf_core.plan.tables import FixedTables
from okf_core.workspace.project.found_tables import found_tables
from okf_core.workspace.project.workspace import Workspace


def tables_of(workspace: Workspace, analysis: Analysis) -> list[Table]:
    """A PDF's tables after their fixes. In other formats, those that fixes have changed."""
    return fixed_tables(workspace, analysis, analysis.plan).tables


def fixed_tables(workspace: Workspace, analysis: Analysis, plan: Plan) -> FixedTables:
    """`plan` is that of the analysis, or one with further fixes."""
    reading = workspace.close_reading(analysis)
    return FixedTables(plan, found_tables(analysis.plan, analysis.version, reading), reading)
