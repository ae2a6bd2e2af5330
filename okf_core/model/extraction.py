"""A document as lines, with what the file declares about them.

A line *index* is a 0-based place in `Extraction.lines`, and index ranges are half open. An
`Origin` instead counts from 1, in the file that an editor shows.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple

THIN = 3.0  # Points. What is drawn no thicker than this is a line.

DAMAGED_PAGE = "it is damaged"  # The one reason for an unreadable page that OCR can't mend.
ASCENT = 0.8  # Type sizes from the top of a printed line's box to its baseline.

# Makes a record from a tuple of all its fields, in half the time that its constructor takes.
new_record = tuple.__new__


class Box(NamedTuple):
    """A rectangle in points, from the top left of the page as it is displayed."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    def sides(self) -> list["Box"]:
        """Its four sides, as boxes with no thickness."""
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        return [
            Box(left, top, right, top),
            Box(left, bottom, right, bottom),
            Box(left, top, left, bottom),
            Box(right, top, right, bottom),
        ]


def bounds(boxes: Sequence[Box]) -> Box:
    """The smallest box that holds them all."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


class Flow(StrEnum):
    """What the text of the lines is, and so how it becomes a concept body."""

    MARKDOWN = "markdown"  # Valid Markdown as it stands, with blank lines between blocks.
    PLAIN = "plain"  # Hard-wrapped text with its indentation and blank lines.
    TYPESET = "typeset"  # Printed lines with boxes, and no blank lines.


class Kind(IntEnum):
    """What the format says that a line is. Typeset lines are TEXT, or CODE in a sure listing."""

    TEXT = 0
    BLANK = 1
    ITEM = 2  # In a list or a quotation.
    CODE = 3  # Fences included.
    TABLE = 4  # Adjacent rows are one table; in Markdown flow the first two are its header.
    FORMULA = 5  # One that stands on its own.
    NOTE = 6  # A footnote or an endnote.


class Style(NamedTuple):
    font: str = ""
    size: float = 0.0  # Points; 0 where the format doesn't say.
    bold: bool = False
    italic: bool = False
    mono: bool = False
    color: int = 0  # 0xRRGGBB


class Origin(NamedTuple):
    """Where text is: in the source if that is text, else in its reading view.

    Lines and columns are 1-based and inclusive, and columns count code points.
    """

    line: int
    column: int
    end_line: int
    end_column: int
    page: int | None = None  # The physical page.
    box: Box | None = None
    unit: str | None = None  # Such as "paragraph 12", "slide 3" or "sheet Costs, row 4".

    @property
    def start(self) -> tuple[int, int]:
        return self.line, self.column

    @property
    def end(self) -> tuple[int, int]:
        return self.end_line, self.end_column


class Line(NamedTuple):
    """One line, which holds no line break. Origins never go backwards from line to line."""

    text: str
    origin: Origin
    kind: Kind = Kind.TEXT
    style: Style = Style()  # That of the first letter.
    lead: int = 0  # If the line ends in another style, the length of `bare` in the first one.
    plain: str | None = None  # The text without Markdown marks, where that differs.
    tab: int = 0  # In a bold printed line, the offset of the text after its last wide gap.

    @property
    def bare(self) -> str:
        return self.text if self.plain is None else self.plain


class Heading(NamedTuple):
    """Lines that the markup, or a PDF's tags, call a heading."""

    start: int
    end: int
    title: str
    level: int


class Aside(NamedTuple):
    """Lines that belong to no section."""

    start: int
    end: int
    reason: str  # Such as "running head", "page number", "contents" or "site navigation".


class Target(NamedTuple):
    """A place that a PDF points at. It may name a page only."""

    page: int
    x: float | None = None
    y: float | None = None


class Bookmark(NamedTuple):
    title: str
    depth: int
    target: Target | None  # None if it leads nowhere in this file.


class Link(NamedTuple):
    line: int
    target: Target


class Fill(NamedTuple):
    """A shaded rectangle."""

    box: Box
    color: int  # 0xRRGGBB


class Drawings(NamedTuple):
    """What a page draws besides its text."""

    rules: tuple[Box, ...] = ()  # Level and upright lines, each as a box with no thickness.
    fills: tuple[Fill, ...] = ()
    pictures: tuple[Box, ...] = ()  # Images, curves and slanted lines.


class Ocr(StrEnum):
    """Who recognised the text of a scanned page."""

    TESSERACT = "tesseract"
    LAYER = "layer"  # Some other program, which hid it in the file.


class DoubtedWord(NamedTuple):
    row: int  # Its line, counted from the page's first.
    text: str


class Scan(NamedTuple):
    """How the text of a scanned page was got."""

    by: Ocr
    # Degrees clockwise by which the page was straightened, around its middle and after its `turn`.
    skew: float = 0.0
    doubted: tuple[DoubtedWord, ...] = ()


class Page(NamedTuple):
    """A page as it is displayed, and the range of its lines."""

    width: float
    height: float
    start: int
    end: int
    unreadable: str | None = None  # Why its text is missing.
    # Degrees clockwise by which a page that a viewer shows sideways was turned to stand upright.
    # Its size and boxes are those of the turned page.
    turn: int = 0
    drawings: Drawings = Drawings()
    scan: Scan | None = None
    label: str | None = None  # What the file says that the page is called, such as "xii".

    @property
    def skew(self) -> float:
        return self.scan.skew if self.scan else 0.0


@dataclass(frozen=True)
class Extraction:
    """All that is read from one document."""

    format: str  # Its name in the reader table.
    flow: Flow
    lines: tuple[Line, ...]
    reading_view: bool = False  # Whether an editor shows `text` instead of the source.
    title: str | None = None
    stated_title: str | None = None  # In a PDF's metadata. It is the `title` only if printed.
    language: str | None = None
    headings: tuple[Heading, ...] = ()
    asides: tuple[Aside, ...] = ()
    pages: tuple[Page, ...] = ()
    bookmarks: tuple[Bookmark, ...] = ()
    tags: tuple[Heading, ...] = ()
    links: tuple[Link, ...] = ()
    likelier_encoding: str | None = None  # One that fits the bytes better than the default did.
    image_files: int = 0  # Those that an office file or an e-book holds.
    marks_code: bool = False  # In plain flow: whether markup tells all code, and backticks inline.

    @property
    def declares_sections(self) -> bool:
        """Whether the format marks every section that it has, so that none need be looked for."""
        return self.format in ("asciidoc", "csv", "json", "pptx", "rst", "xlsx", "xml")

    @property
    def text(self) -> str:
        return "".join(f"{line.text}\n" for line in self.lines)
