"""What a build did, and where the lines of its concepts lead."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from okf_core.model.extraction import Origin


class Rejection(NamedTuple):
    source: str
    code: str
    message: str
    kept: int = 0  # Its concepts that stay from an earlier build.


class Notice(NamedTuple):
    """Something that a user should know, though the source was built."""

    source: str
    code: str
    message: str


class LeftOut(NamedTuple):
    """What a source has that is in no concept."""

    source: str
    lines: Mapping[str, int]  # Those that are set aside, by reason, the commonest first.
    pictures: int
    unread_pages: tuple[int, ...]


@dataclass(frozen=True)
class BuildReport:
    bundle: Path
    found: int
    built: int  # With those that were up to date.
    concepts: int  # In the bundle, with those kept for rejected sources.
    rejected: tuple[Rejection, ...]
    notices: tuple[Notice, ...]
    written: int  # Files, indexes included.
    removed: int
    skipped: Mapping[str, int]  # The files that are no source, by extension.
    stopped: bool = False  # A strict build found fixes that it would drop, and built nothing.
    left_out: tuple[LeftOut, ...] = ()  # For each source that was built and has any.

    def as_json(self) -> dict[str, object]:
        return {
            "format": 1,
            "found": self.found,
            "built": self.built,
            "concepts": self.concepts,
            "rejected": [rejection._asdict() for rejection in self.rejected],
            "notices": [notice._asdict() for notice in self.notices],
            "written": self.written,
            "removed": self.removed,
            "skipped": dict(self.skipped),
            "stopped": self.stopped,
            "left_out": [
                {**one._asdict(), "unread_pages": list(one.unread_pages)} for one in self.left_out
            ],
        }


class Location(NamedTuple):
    """Where a line of a concept came from."""

    source: str  # Relative to the sources folder.
    path: Path
    origin: Origin  # Of the text at the column asked for, else of the line's first text.
    origins: tuple[Origin, ...]  # Of the whole line.


class Mention(NamedTuple):
    """Where a concept's file holds a source line; 1-based and inclusive, in code points."""

    path: Path
    line: int
    column: int
    end_column: int


def skipped_words(skipped: Mapping[str, int]) -> str:
    """Counts by extension as words, such as "12 .png, 1 without an extension"."""
    return ", ".join(f"{n:,} {kind or 'without an extension'}" for kind, n in skipped.items())
