"""Every default, once."""

from dataclasses import dataclass

from okf_core.model.finding import Severity
from okf_core.model.fix import Rule


@dataclass(frozen=True)
class Options:
    """How one source is planned."""

    max_depth: int | None = None
    max_section_bytes: int | None = None
    reference: str | None = None
    pdf_outline: bool | None = None
    encoding: str | None = None
    figures: bool = False
    severity: tuple[tuple[str, Severity], ...] = ()
    rules: tuple[Rule, ...] = ()
