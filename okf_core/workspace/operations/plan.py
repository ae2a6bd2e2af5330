"""`okf plan`: all of it runs in one worker, so that no line has to travel between processes."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from okf_core.model.errors import Rejected
from okf_core.workspace.workers.pool import Pool


def plan_source(
    path: Path,
    options: dict[str, Any],
    blocks: bool,
    ask_password: Callable[[Path], str | None] | None,
    page_progress: Callable[[Path, int, int], None] | None = None,
) -> str:
    """The plan of a source as JSON text. `options` are keywords of `Workspace`. Raises Rejected."""
    password, progress = None, partial(page_progress, path) if page_progress else None
    with Pool(1, quick_start=True) as pool:
        while True:
            try:
                return pool.run(_plan, path, options, blocks, password, progress=progress)
            except Rejected as rejection:
                is_locked = rejection.wants_password(path)
                if not (is_locked and ask_password and (password := ask_password(path))):
                    raise


def _plan(path: Path, options: dict[str, Any], blocks: bool, password: str | None) -> str:
    import gc

    gc.disable()  # The worker ends after this, and lines form no cycles.
    from okf_core.workspace.operations.plan_json import plan_json
    from okf_core.workspace.project.cell_findings import wants_cells, with_cell_findings
    from okf_core.workspace.project.workspace import Workspace

    with Workspace.open(path, **options) as workspace:
        _KEPT.append(workspace)
        if password:
            workspace.set_password(path, password)
        analysis = workspace.analyse(
            path, for_bodies=blocks or wants_cells(workspace.options(path))
        )
        report = plan_json(with_cell_findings(workspace, analysis))
        if blocks:
            from okf_core.workspace.operations.blocks_json import blocks_json

            report["blocks"] = blocks_json(workspace, analysis)
        return json.dumps(report, ensure_ascii=False, check_circular=False)


_KEPT: list[object] = []  # To free a long document line by line would only keep the user waiting.
