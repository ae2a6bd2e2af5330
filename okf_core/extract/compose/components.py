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
    effect: str = ""  # "sup", "sub" or "overline".
    image: str = ""  # Its address; `text` then describes it.
    ornament: bool = False  # Beside a heading but no part of its title, as a permalink is.
    struck: bool = False
    tex: str = ""  # A formula in LaTeX; `text` then has its characters.
    displayed: bool = False  # Whether the formula stands on a line of its own.
    note: str = ""  # The label of the note that it calls.
    # What a line's bare text has in place of `text`. Fixes are anchored to the letters of that, so
    # it leaves out what we add, such as a picture's placeholder, and keeps what we replace.
    stored: str | None = None


@dataclass(slots=True)
class Place:
    """Half-open offsets into a text source, or the unit of a binary one."""

    start: int = 0
    end: int | None = None  # None until known; it then runs to the next place.
    unit: str | None = None


@dataclass(frozen=True, eq=False, slots=True)
class Container:
    """One list item, quotation or note. Blocks in the same one hold the same object."""

    marker: str  # "- ", "3. ", "> " or "[^7]: ".

    @property
    def note(self) -> str:
        """Its label, if it is a note."""
        return self.marker[2:-3] if self.marker.startswith("[^") else ""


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
    own_words: str | None = None  # Without the merged cells that it only repeats.


class Paragraph(NamedTuple):
    pieces: Sequence[InlineText]


class HeadingText(NamedTuple):
    piece: InlineText
    level: int


class Code(NamedTuple):
    pieces: Sequence[InlineText]
    language: str = ""


class Grid(NamedTuple):
    rows: Sequence[GridRow]
    header_rows: int = 1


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
        stored = None if run.stored is None else ""  # The first piece has all of it.
        pieces.extend([run._replace(text=other, stored=stored)] for other in others)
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
    """The bare text: without marks, pictures or placeholders."""
    if isinstance(runs, str):
        return runs
    return "".join(r.text if r.stored is None else r.stored for r in runs if not r.image)


def is_shown(run: Run) -> bool:
    return bool(run.tex or run.note or run.text.strip())


def picture(description: str = "") -> Run:
    """What stands for a picture that has no address, where it says something, as in a cell."""
    description = " ".join(description.split())
    return Run(f"[picture: {description}]" if description else "[picture]", stored="")
