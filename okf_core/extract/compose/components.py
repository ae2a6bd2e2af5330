"""What a reader hands to the writer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from okf_core.model.extraction import Style


class Run(NamedTuple):
    """Text that looks the same throughout."""

    text: str
    style: Style = Style()
    code: bool = False
    link: str = ""
    effect: str = ""  # "sup", "sub" or "del".
    image: str = ""  # Its address; `text` then describes it.
    ornament: bool = False  # Beside a heading but no part of its title, as a permalink is.


@dataclass(slots=True)
class Place:
    """Half-open offsets into a text source, or the unit of a binary one."""

    start: int = 0
    end: int | None = None  # None until known; it then runs to the next place.
    unit: str | None = None


@dataclass(frozen=True, eq=False, slots=True)
class Container:
    """One list item or quotation. Blocks in the same one hold the same object."""

    marker: str  # "- ", "3. " or "> ".


class ListLevels:
    """Nests the items of a format that only gives each paragraph a level."""

    def __init__(self) -> None:
        self._open: list[tuple[int, Container]] = []

    def item(self, level: int, marker: str) -> tuple[Container, ...]:
        self._open = [
            *(entry for entry in self._open if entry[0] < level),
            (level, Container(marker)),
        ]
        return tuple(container for _, container in self._open)

    def holds(self, level: int) -> bool:
        """Whether an item of this level would stand inside another."""
        return bool(self._open) and self._open[0][0] < level

    def close(self) -> None:
        self._open = []


class InlineText(NamedTuple):
    """What becomes one line."""

    runs: Sequence[Run]
    place: Place


# A line feed in a cell breaks its line.
Cell = str | Sequence[Run]


class GridRow(NamedTuple):
    cells: Sequence[Cell]
    place: Place


class Paragraph(NamedTuple):
    pieces: Sequence[InlineText]


class HeadingText(NamedTuple):
    piece: InlineText
    level: int


class Code(NamedTuple):
    pieces: Sequence[InlineText]
    language: str = ""


class Grid(NamedTuple):
    rows: Sequence[GridRow]  # The first is the header.


class Component(NamedTuple):
    content: Paragraph | HeadingText | Code | Grid
    nest: tuple[Container, ...] = ()  # Outermost first.
    aside: str | None = None  # Why it belongs to no section.


def paragraph(runs: Sequence[Run], place: Place) -> Paragraph:
    """A paragraph with a line break at each line feed."""
    pieces: list[list[Run]] = [[]]
    for run in runs:
        if "\n" not in run.text:
            pieces[-1].append(run)
            continue
        first, *others = run.text.split("\n")
        pieces[-1].append(run._replace(text=first))
        pieces.extend([run._replace(text=other)] for other in others)
    return Paragraph([InlineText(piece, place) for piece in pieces])


def plain(text: str, place: Place, nest: tuple[Container, ...] = ()) -> Component:
    return Component(paragraph([Run(text)], place), nest)


def heading(text: str, level: int, place: Place) -> Component:
    return Component(HeadingText(InlineText([Run(text)], place), level))


def placed_texts(blocks: Iterable[Component]) -> Iterator[tuple[Place, str]]:
    for block in blocks:
        match block.content:
            case HeadingText(piece):
                yield piece.place, words(piece.runs)
            case Paragraph(pieces) | Code(pieces):
                yield from ((piece.place, words(piece.runs)) for piece in pieces)
            case Grid(rows):
                yield from ((row.place, " ".join(map(words, row.cells))) for row in rows)


def words(runs: Cell) -> str:
    return runs if isinstance(runs, str) else "".join(r.text for r in runs if not r.image)
