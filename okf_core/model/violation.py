"""A broken rule, as `okf check` reports it."""

from typing import NamedTuple


class Violation(NamedTuple):
    rule: str
    where: str  # A file, or a place in one.
    message: str
