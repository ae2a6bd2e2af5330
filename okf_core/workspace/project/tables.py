"""The cells of a PDF's tables, read from the file when something needs them."""

import pickle
from contextlib import closing
from pathlib import Path

from okf_core.layout.tables.cells import TablePage, read_cells, table_pages
from okf_core.model.analysis import Analysis
from okf_core.model.errors import Rejected
from okf_core.model.table import Table
from okf_core.workspace.cache import disk_cache
from okf_core.workspace.files import read_source
from okf_core.workspace.project.workspace import Workspace


def tables_of(workspace: Workspace, analysis: Analysis) -> list[Table]:
    """Tables hold positions and no text, so those of a protected PDF may be cached too."""
    draft = analysis.plan.draft
    if not (pages := list(table_pages(draft.extraction, draft.blocks))):
        return []
    key = disk_cache.cache_key("tables", analysis.source_hash)
    if (data := disk_cache.get(key)) is None:
        password = workspace.password(analysis.path)
        data = workspace.run(_read_tables, analysis.path, analysis.source_hash, password, pages)
        disk_cache.put(key, data)
    tables: list[Table] = pickle.loads(data)
    return tables


def _read_tables(
    path: Path, source_hash: str, password: str | None, pages: list[TablePage]
) -> bytes:
    from okf_core.extract.pdf.document import open_pdf
    from okf_core.extract.pdf.words import words_on_page

    data = read_source(path)
    if disk_cache.content_hash(data) != source_hash:
        raise Rejected("source-changed", "The file changed while it was read. Try again.")
    tables = []
    with closing(open_pdf(data, password)) as document:
        for found in pages:
            with words_on_page(document, found.number, found.page.start) as measure:
                tables += read_cells(found, measure)
    return pickle.dumps(tables)
