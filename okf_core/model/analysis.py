"""All that is known about one source at one moment."""

from dataclasses import dataclass
from pathlib import Path

from okf_core.model.errors import FileError
from okf_core.model.finding import Finding
from okf_core.model.plan import Plan


@dataclass(frozen=True)
class Analysis:
    path: Path
    plan: Plan
    findings: tuple[Finding, ...]
    ids: tuple[str, ...]  # A concept id for each section.
    source_hash: str  # SHA-256 of the source's bytes, or of its unsaved text.
    version: str  # Changes with the text, and not with a fix.
    sidecar_error: FileError | None = None  # If set, the plan was made without the sidecar.
    protected: bool = False  # Read with a password, so its text must stay out of the cache.
    document: str = ""  # The first segment of every id.
