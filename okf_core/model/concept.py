"""One section as a file of a bundle."""

from dataclasses import dataclass
from typing import NamedTuple

from okf_core.model.extraction import Origin
from okf_core.model.figure import Picture


class Unit(NamedTuple):
    """From `offset` on, a body line holds the text of this source line."""

    offset: int
    origin: Origin


class BodyLine(NamedTuple):
    """One line of Markdown, and where its text came from."""

    text: str
    units: tuple[Unit, ...] = ()


@dataclass(frozen=True)
class Concept:
    id: str  # Its path in the bundle, without ".md".
    title: str
    # Markdown, without front matter. Only "\n" ends a line, and the last line has none. It opens
    # with "# " and the heading if the source has a line that is the heading alone.
    body: str
    # For each line of the body; empty for a blank one. In another producer's bundle, the origins
    # are the lines of the concept's own file.
    units: tuple[tuple[Unit, ...], ...]
    source: str  # Relative to the sources folder; in another producer's bundle, the concept's file.
    headings: tuple[str, ...] = ()  # The titles above it, the document's first.
    source_hash: str | None = None
    description: str | None = None
    language: str | None = None
    status: str = "stable"
    stale_after: str | None = None
    superseded_by: str | None = None
    # Body lines that repeat a table's header or a note from another section, with its origins.
    repeated: tuple[int, ...] = ()
    # Link definitions from elsewhere in the source. The file has them below the body.
    definitions: tuple[BodyLine, ...] = ()
    pictures: tuple[Picture, ...] = ()  # Those that a build must write for the body's links.
    ocr: str | None = None  # Who recognised its text, as in `Ocr`, if any is from a scan.
    # Each of its physical pages that has a printed label, and that label, as in (14, "xii").
    page_labels: tuple[tuple[int, str], ...] = ()
