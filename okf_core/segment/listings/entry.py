"""One line of a table of contents, with those that it wraps onto."""

from typing import NamedTuple


class Entry(NamedTuple):
    start: int
    end: int
    title: str
    page: int | None = None  # As printed.
    led: bool = False  # Whether dots lead to its page number.
