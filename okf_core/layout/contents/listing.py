"""A table of contents and its entries."""

from typing import NamedTuple

from okf_core.layout.titles.matching import Match


class ContentsEntry(NamedTuple):
    """One line of a table of contents, with those that it wraps onto."""

    start: int
    end: int
    title: str
    page: int | None = None  # As printed.
    led: bool = False  # Whether dots lead to its page number.

    @property
    def paged(self) -> bool:
        return self.page is not None or self.led


class Listing(NamedTuple):
    """A list of titles, from `start` up to `end`."""

    start: int  # With its own heading.
    end: int
    entries: list[ContentsEntry]  # Once it is proved, without those of tables and figures.
    titled: bool  # Whether it has a heading such as "Contents".
    paged: bool  # Whether it gives page numbers.
    found: dict[int, Match] | None = None  # Where its entries are in the text, if enough are.
    in_text: bool = False  # Whether it is part of the running text, and so is not set aside.
