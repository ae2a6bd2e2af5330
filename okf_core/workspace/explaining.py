"""What each finding means, as a local page that a diagnostic can link to."""

from pathlib import Path

from okf_core.lint import CODES, explain
from okf_core.workspace import cache
from okf_core.workspace.files import write_atomically

__all__ = ["CODES", "explanation_page"]


def explanation_page(code: str) -> Path:
    page = cache.folder("findings") / cache.engine_version()[:8] / f"{code}.md"
    if not page.exists():
        page.parent.mkdir(exist_ok=True)
        write_atomically(page, f"# {code}\n\n{explain(code)}\n".encode())
    return page
