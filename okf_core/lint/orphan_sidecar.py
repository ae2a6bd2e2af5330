"""A sidecar whose source has moved."""

from collections.abc import Sequence

from okf_core.model.finding import Finding, Severity

CODE = "orphan-sidecar"
SEVERITY = Severity.WARNING
EXPLANATION = (
    "A sidecar has no source beside it, so its fixes apply to nothing. The source has probably "
    "been renamed or moved. Give the sidecar the same name and folder, with `.okf.toml` added; the "
    "message names the sources that its fixes fit. If the source is gone for good, delete the "
    "sidecar."
)


def finding(source: str, homes: Sequence[str]) -> Finding:
    """`homes` are the names of the sources that the fixes fit."""
    remedy = "Move it to where the source now is, or delete it."
    if homes:
        remedy = f"They fit {' and '.join(homes)}: rename this file to {homes[0]}.okf.toml."
    return Finding(CODE, SEVERITY, 0, f"There is no {source}, so these fixes are unused. {remedy}")
