"""What an editor is told about fixes, beside the offers."""

from pathlib import Path
from typing import NamedTuple

from okf_core.model.finding import Finding


class HeadingEdit(NamedTuple):
    """Replace the lines `start` to `end` of a Markdown source. They are indexes, half open."""

    label: str
    start: int
    end: int
    lines: tuple[str, ...]


class Placed(NamedTuple):
    """A fix or rule of a sidecar, and where it lands."""

    first: int  # Its lines in the sidecar, 1-based and inclusive.
    last: int
    line: int | None  # An index into the extraction's lines; for a rule, its first.
    problem: str | None = None  # Why it lands nowhere.


class Orphan(NamedTuple):
    """A sidecar with no source beside it."""

    sidecar: Path
    finding: Finding  # About the sidecar as a whole.
    homes: tuple[Path, ...]  # Sources without a sidecar that its fixes fit, the best first.
