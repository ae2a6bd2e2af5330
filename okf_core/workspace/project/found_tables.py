"""A PDF's tables before their fixes, kept in the cache."""

import pickle

from okf_core.layout.tables.cells import read_tables
from okf_core.model.close_reading import CloseReading
from okf_core.model.plan import Plan
from okf_core.model.table import Piece, Table
from okf_core.plan.blocks import figure_lines
from okf_core.workspace.cache import disk_cache
from okf_core.workspace.workers.packing import pickled


def found_tables(plan: Plan, version: str, reading: CloseReading) -> list[Table]:
    """Tables hold positions and no text, so those of a protected PDF may be cached too."""
    draft, asides = plan.draft, plan.asides
    if not draft.extraction.pages:
        return []
    key = disk_cache.cache_key("tables", version, asides)
    if data := disk_cache.get(key):
        cached: list[Table] = pickle.loads(data)
        return cached
    aside = {index for lines in asides for index in range(lines.start, lines.end)}
    aside.update(figure_lines(draft))
    tables = read_tables(draft.extraction, reading, aside, draft.metrics.size)
    disk_cache.put(key, pickled(tables, Piece))
    return tables
