"""The concepts of a source, as a build writes them."""

import pickle
from pathlib import Path
from typing import TYPE_CHECKING

from okf_core.lint import slow_rule
from okf_core.model.analysis import Analysis
from okf_core.model.concept import Concept
from okf_core.model.errors import Rejected
from okf_core.model.table import Table
from okf_core.render.concepts import render
from okf_core.workspace.cache import disk_cache
from okf_core.workspace.files import read_source

if TYPE_CHECKING:
    from okf_core.workspace.project.workspace import Workspace


def concepts_of(workspace: "Workspace", analysis: Analysis) -> list[Concept]:
    """Raises Rejected if the plan lacks fixes or rules that can't be read or take too long."""
    if error := analysis.sidecar_error:
        raise Rejected(error.code, f"{error.path.name}:{error.line}: {error.message}")
    if slow := next((found for found in analysis.findings if found.code == slow_rule.CODE), None):
        raise Rejected(slow.code, slow.message)
    tables = _tables(workspace, analysis) if analysis.plan.extraction.format == "pdf" else ()
    return render(analysis.plan, analysis.document, analysis.source_hash, tables)


def _tables(workspace: "Workspace", analysis: Analysis) -> tuple[Table, ...]:
    """Tables hold positions and no text, so those of a protected PDF may be cached too."""
    key = disk_cache.cache_key("tables", analysis.source_hash)
    data = disk_cache.get(key)
    if data is None:
        starts = [page.start for page in analysis.plan.extraction.pages]
        password = workspace.password(analysis.path)
        data = workspace.run(_read_tables, analysis.path, analysis.source_hash, password, starts)
        disk_cache.put(key, data)
    tables: tuple[Table, ...] = pickle.loads(data)
    return tables


def _read_tables(path: Path, source_hash: str, password: str | None, starts: list[int]) -> bytes:
    from okf_core.extract.pdf_tables import read_tables

    data = read_source(path)
    if disk_cache.content_hash(data) != source_hash:
        raise Rejected("source-changed", "The file changed while it was read. Try again.")
    return pickle.dumps(read_tables(data, password, starts))
