"""A place where the plan and the evidence disagree."""

from enum import StrEnum
from typing import NamedTuple

from okf_core.model.fix import Offer


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"
    HINT = "hint"
    OFF = "off"


class Related(NamedTuple):
    line: int
    message: str


class Finding(NamedTuple):
    code: str
    severity: Severity
    line: int  # An index into the extraction's lines.
    message: str
    title: str | None = None
    fixes: tuple[Offer, ...] = ()  # The best first.
    related: tuple[Related, ...] = ()
    page: int | None = None  # Only where it isn't the page of `line`.
