"""The cells of a PDF's tables, worked out from its close reading when something needs them."""

import pickle

from okf_core.layout.close_reading import Measure, measurer
from okf_core.layout.tables.cells import read_cells, table_pages
from okf_core.model.analysis import Analysis
from okf_core.model.plan import Draft
from okf_core.model.table import Table
from okf_core.workspace.cache import disk_cache
from okf_core.workspace.project.workspace import Workspace


def tables_of(workspace: Workspace, analysis: Analysis) -> list[Table]:
    """Tables hold positions and no text, so those of a protected PDF may be cached too."""
    draft = analysis.plan.draft
    if not draft.extraction.pages:
        return []
    key = disk_cache.cache_key("tables", analysis.source_hash)
    if data := disk_cache.get(key):
        cached: list[Table] = pickle.loads(data)
        return cached
    tables = _read_tables(draft, measurer(draft.extraction, workspace.close_reading(analysis)))
    disk_cache.put(key, pickle.dumps(tables))
    return tables


def _read_tables(draft: Draft, measure: Measure) -> list[Table]:
    pages = table_pages(draft.extraction, draft.blocks)
    return [table for found in pages for table in read_cells(found, measure)]
