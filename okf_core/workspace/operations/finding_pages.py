"""What each finding means, as a local page that a diagnostic can link to."""

from pathlib import Path

from okf_core.lint import CODES as CODES
from okf_core.lint import explain
from okf_core.workspace.cache import disk_cache
from okf_core.workspace.files import write_atomically


def explanation_page(code: str) -> Path:
    page = disk_cache.cache_folder("findings") / disk_cache.engine_version()[:8] / f"{code}.md"
    if not page.exists():
        page.parent.mkdir(exist_ok=True)
        write_atomically(page, f"# {code}\n\n{explain(code)}\n".encode())
    return page
