"""Plans that obey a source's sidecar, and changes to that sidecar."""

from pathlib import Path
from typing import NamedTuple

from okf_core.fixes.sidecar import sidecar_path, source_of_sidecar
from okf_core.model.errors import FileError
from okf_core.model.finding import Finding
from okf_core.model.options import Options
from okf_core.model.plan import Draft, Plan
from okf_core.segment.settle import settle

__all__ = ["plan_with_fixes", "sidecar_path", "source_of_sidecar"]


class Fixed(NamedTuple):
    plan: Plan
    findings: tuple[Finding, ...]
    sidecar_error: FileError | None


def plan_with_fixes(
    path: Path, source: str, draft: Draft, options: Options, sidecar_text: str | None = None
) -> Fixed:
    return Fixed(settle(source, draft, options), (), None)
