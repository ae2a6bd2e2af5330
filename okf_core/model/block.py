"""What each line of a document is part of."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from okf_core.model.close_reading import InlineKind, InlineMark
from okf_core.model.figure import Picture
from okf_core.model.table import Piece, Table


class BlockKind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    LIST = "list"  # One item.
    CODE = "code"
    TABLE = "table"
    FIGURE = "figure"  # The labels inside one, or its picture.
    CAPTION = "caption"
    NOTE = "note"
    FORMULA = "formula"
    ASIDE = "aside"


class Marker(NamedTuple):
    """The bullet or number that opens a list item or a footnote."""

    length: int  # Of the text that it stands for, which Markdown's own marker replaces.
    markdown: str  # Such as "- " or "3. ". Empty for a label that Markdown lacks, such as "(a)".
    certain: bool = False  # Whether no wrapped line would begin like this.
    label: str = ""  # A note's number, letter or sign.


class CodeText(NamedTuple):
    """A line of code or a part of one, and the column in which it starts."""

    line: int
    column: int
    start: int = 0
    end: int | None = None
    spaces: int | None = None  # After the line's part before it. They stand in for the column.


class MathScript(NamedTuple):
    """What is raised or lowered in a formula."""

    kind: InlineKind
    row: "FormulaRow"


FormulaRow = tuple[Piece | MathScript | str, ...]  # A string is a space or a sign that is put in.


class Formula(NamedTuple):
    """A printed formula, read into rows."""

    line: int  # Its first.
    rows: tuple[FormulaRow, ...]
    is_doubtful: bool  # Whether the page may say something else than the rows do.


class Note(NamedTuple):
    """The text of one note. Several may share a line."""

    mark: Piece  # Empty if the text names it, as "Note 1:" does.
    pieces: tuple[Piece, ...]  # From its mark on.
    sign: str  # Its number, letter or sign, as it is printed.
    label: str = ""  # Unique in its section. Empty if nothing there calls it.


class Block(NamedTuple):
    """Lines of one kind that are read as a whole, such as a paragraph.

    They needn't be adjacent: a paragraph goes on across a running head or a footnote.
    """

    kind: BlockKind
    lines: tuple[int, ...]  # In the order in which they are read.
    reason: str
    marker: Marker | None = None
    at_foot: bool = False  # Whether it is a note at the foot of a page.
    decided: bool = False  # Whether a fix says what it is, so that nothing may regroup it.
    # The inside of a block is filled in only when something needs it.
    tight: bool = False  # Whether only a line break parts it from the block before.
    depth: int = 0  # How many list items it stands in.
    term: int = 0  # The length of a term in its first line, if a gap parts that from its meaning.
    code: tuple[tuple[CodeText, ...], ...] = ()  # Its rows; a blank one is empty.
    pieces: tuple[Piece | Formula, ...] = ()  # Its text, if formulas have broken up its lines.
    formula: Formula | None = None
    table: Table | None = None
    note: Note | None = None  # A copy, or a note that opens in mid-line, may have no `lines`.
    marks: tuple[InlineMark, ...] = ()  # Those of its lines, and of a header that it repeats.
    picture: Picture | None = None  # The block of a figure's picture has no `lines`.

    @property
    def shown_lines(self) -> set[int]:
        """The lines that its text is from, some of which another block may own."""
        if self.note:
            return {piece.line for piece in self.note.pieces}
        return {*self.lines, *(self.table.header_lines if self.table else ())}


class DeferredBlocks(Sequence[Block]):
    """Blocks that are made when they are first read. An outline never reads them."""

    def __init__(self, make: Callable[[], Sequence[Block]]) -> None:
        self._source: Callable[[], Sequence[Block]] | Sequence[Block] = make

    def _made(self) -> Sequence[Block]:
        source = self._source
        self._source = blocks = source() if callable(source) else source
        return blocks

    def __getitem__(self, place: Any) -> Any:
        return self._made()[place]

    def __iter__(self) -> Iterator[Block]:
        return iter(self._made())

    def __len__(self) -> int:
        return len(self._made())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (list(self),)


class SectionBlocks(NamedTuple):
    heading: Block | None  # None if no line is the heading alone.
    body: list[Block]
    lines: list[int]  # Those of the body, with its blank ones.

    @property
    def blocks(self) -> list[Block]:
        return [self.heading, *self.body] if self.heading else self.body
