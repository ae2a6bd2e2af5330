"""Read a page into rows."""

from collections import Counter
from itertools import pairwise
from typing import Any, NamedTuple

from pypdfium2 import raw

from okf_core.extract.pdf import declared, scans
from okf_core.extract.pdf.clipping import hide_clipped
from okf_core.extract.pdf.drawings import read_drawings
from okf_core.extract.pdf.fields import FormFields
from okf_core.extract.pdf.filling_in import filled_in
from okf_core.extract.pdf.frame import Frame
from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.extract.pdf.late_marks import with_late_marks
from okf_core.extract.pdf.line_numbers import part_line_numbers
from okf_core.extract.pdf.lines import LineMaker
from okf_core.extract.pdf.listings import with_listings
from okf_core.extract.pdf.lost_spaces import is_set_tightly, with_lost_spaces
from okf_core.extract.pdf.objects import PageObjects
from okf_core.extract.pdf.open_fonts import OpenFonts
from okf_core.extract.pdf.order import reading_order, split_columns
from okf_core.extract.pdf.pieces import mend_pieces
from okf_core.extract.pdf.rejoining import rejoin, restore_initials
from okf_core.extract.pdf.rows import PageText, PrintedLine
from okf_core.extract.pdf.signs.fonts import odd_fonts
from okf_core.extract.pdf.signs.tex import name_bitmap_signs, name_tex_signs
from okf_core.extract.pdf.splice import splice
from okf_core.extract.pdf.turned_rows import with_turned_rows_joined
from okf_core.extract.pdf.underscores import with_underscores
from okf_core.model.close_reading import ClosePage
from okf_core.model.extraction import DAMAGED_PAGE, Drawings, Heading, Line, Link, Ocr, Scan

# In the name of the program that wrote a file.
_KERNS_WITH_SPACES = "Ghostscript"
_WRITES_NO_SPACES = "Apache FOP"
_SAMPLES = 7
_MANY_OBJECTS = 500  # On a page without text, more may be letters that are drawn as outlines.


class ReadPage(NamedTuple):
    """What was read from one page. Line indexes count from the page's first line."""

    frame: Frame
    turn: int = 0
    lines: tuple[Line, ...] = ()
    tags: tuple[Heading, ...] = ()
    links: tuple[Link, ...] = ()
    unreadable: str | None = None
    drawings: Drawings = Drawings()
    close: ClosePage = ClosePage()  # Empty unless the page was read closely.
    line_numbers: int = 0  # How many of the last lines are numbers in the margin.
    scan: Scan | None = None

    @property
    def lacks_text(self) -> bool:
        """Whether OCR may find text that the page didn't give."""
        is_picture = not self.lines and self.drawings.pictures
        return self.unreadable != DAMAGED_PAGE and bool(self.unreadable or is_picture)


class Pages:
    """Reads the pages of one document."""

    def __init__(self, document: Any, closely: bool = False) -> None:
        self._document = document
        self._closely = closely
        producer = declared.string(raw.FPDF_GetMetaText, document, b"Producer")
        self._kerns_with_spaces = _KERNS_WITH_SPACES in producer
        self._writes_no_spaces = _WRITES_NO_SPACES in producer
        self._tagged = bool(raw.FPDFCatalog_IsTagged(document))
        self._fields = FormFields(document)
        self._fonts = OpenFonts()
        self._lines = LineMaker()

    def close(self) -> None:
        self._fields.close()
        self._fonts.close()

    def read(self, index: int) -> ReadPage:
        page = raw.FPDF_LoadPage(self._document, index)
        if not page:
            return ReadPage(Frame(0, 0, 612, 792, 0), unreadable=DAMAGED_PAGE)
        objects, known = PageObjects(page), self._fonts.known
        hide_clipped(objects.drawn)
        mend_pieces(objects, known.sound, known.slanted)
        area = raw.FS_RECTF()
        raw.FPDF_GetPageBoundingBox(page, area)
        shown = raw.FPDFPage_GetRotation(page)
        frame = Frame(area.left, area.bottom, area.right, area.top, shown)
        glyphs = Glyphs(self._document, raw.FPDFText_LoadPage(page), frame, known)
        try:
            if (turns := _upright(glyphs)) != shown:
                # PDFium orders the lines of a page as they are displayed.
                raw.FPDFText_ClosePage(glyphs.text_page)
                raw.FPDFPage_SetRotation(page, turns)
                frame = frame._replace(turns=turns)
                glyphs = Glyphs(self._document, raw.FPDFText_LoadPage(page), frame, known)
                raw.FPDFPage_SetRotation(page, shown)
            return self._content(page, objects, glyphs, index + 1, (turns - shown) % 4 * 90)
        finally:
            raw.FPDFText_ClosePage(glyphs.text_page)
            self._fonts.finish(page, objects.fonts)

    def _content(
        self, page: Any, objects: PageObjects, glyphs: Glyphs, number: int, turn: int
    ) -> ReadPage:
        fonts = odd_fonts(objects, glyphs, self._fonts.known.ordinary)
        text = PageText(glyphs, fonts.doubted)
        if fonts.nameless:
            text.text = name_bitmap_signs(text.text, glyphs, text.char_index, fonts.nameless)
        if fonts.tex:
            text.text = name_tex_signs(text.text, glyphs, text.char_index, fonts.tex)
        rows, numbers, unreadable = _rows(text) if glyphs.count else ([], [], None)
        edges = None
        if rows and (self._kerns_with_spaces or (self._writes_no_spaces and is_set_tightly(text))):
            from okf_core.extract.pdf.kerned_spaces import with_true_spaces

            rows, edges = with_true_spaces(text, rows)
        rows = [*filled_in(text, rows, self._fields.on_page(page, glyphs.frame)), *numbers]
        is_busy = len(objects) > _MANY_OBJECTS
        drawings = read_drawings(objects.drawn, glyphs.frame) if rows or not is_busy else Drawings()
        rows, listed = with_listings(text, with_underscores(text, rows, drawings.rules))
        scan = None
        if scans.is_covered(objects, drawings, glyphs.frame.size):
            if scans.has_hidden_text(page, objects, glyphs, _samples(glyphs.count)):
                scan = Scan(Ocr.LAYER)
            elif not unreadable:
                unreadable = scans.unread_picture(page, objects, glyphs, drawings)
        elif glyphs.count < scans.FEWEST_CHARACTERS and is_busy:
            unreadable = "it holds drawings but no text"
        close = ClosePage()
        if rows and self._closely:
            from okf_core.extract.pdf.close.page import read_closely

            rules = [*drawings.rules, *declared.strike_outs(page, glyphs.frame)]
            close = read_closely(text, rows, rules, fonts.barred, edges)
        return ReadPage(
            glyphs.frame,
            turn,
            self._lines.lines(rows, number, listed),
            _tags(page, glyphs, rows) if self._tagged else (),
            _links(self._document, page, glyphs.frame, rows),
            unreadable,
            drawings,
            close,
            len(numbers),
            scan,
        )


def _samples(count: int) -> list[int]:
    return [count * (2 * n + 1) // (2 * _SAMPLES) for n in range(_SAMPLES)]


def _upright(glyphs: Glyphs) -> int:
    if not (count := glyphs.count):
        return glyphs.frame.turns
    if glyphs.turns(count // 2) == glyphs.frame.turns == 0 and glyphs.style(count // 2).size:
        return 0
    votes = Counter(glyphs.turns(i) for i in _samples(count) if glyphs.style(i).size)
    return max(range(4), key=lambda turns: votes[turns] + 1.5 * (turns == glyphs.frame.turns))


def _rows(page: PageText) -> tuple[list[PrintedLine], list[PrintedLine], str | None]:
    """The rows of text in order, the margin's line numbers, and why any text is missing."""
    glyphs = page.glyphs
    numbers, rows = part_line_numbers(page, restore_initials(split_columns(page, *page.rows())))
    rows = with_turned_rows_joined(page, rows)
    if any(
        row.top < before.top - row.style.size / 2
        or (row.top < before.bottom - 2 and row.left < before.right - 2)
        for before, row in pairwise(rows)
    ):
        rows = with_late_marks(page, splice(page, rows))
    width, height = glyphs.frame.size
    rows = [r for r in rows if r.right > 0 and r.left < width and r.bottom > 0 and r.top < height]
    unreadable = None
    samples = _samples(glyphs.count)
    if (
        any(map(glyphs.unmapped, samples[1::2]))
        and sum(map(glyphs.unmapped, samples)) > _SAMPLES // 2
    ):
        lost = {r for r in rows if glyphs.unmapped(r.first) and glyphs.unmapped(r.last)}
        lost = {row for row in lost if not _is_known(row, glyphs)}
        if _gibberish(" ".join(row.text for row in lost)):
            rows = [row for row in rows if row not in lost]
            unreadable = "its font doesn't say which letters the glyphs are"
    return reading_order(rejoin(with_lost_spaces(page, rows))), numbers, unreadable


def _is_known(row: PrintedLine, glyphs: Glyphs) -> bool:
    """Whether the glyphs of a row's bitmap font were measured, and are what their codes say."""
    if row.style.font or not (font := glyphs.font(row.first)):
        return False
    return row.style.mono or glyphs.bitmap_font(font).is_tex


def _gibberish(text: str) -> bool:
    """Old fonts without a Unicode map often use ASCII codes, and then read well all the same."""
    signs = [char for char in text.lower() if char not in " .0123456789"]
    return len(signs) > 20 and sum(char in "aeinorst" for char in signs) < 0.35 * len(signs)


def _tags(page: Any, glyphs: Glyphs, rows: list[PrintedLine]) -> tuple[Heading, ...]:
    tags = declared.heading_tags(page)
    if not tags:
        return ()
    ids = [(glyphs.content_id(row.first), glyphs.content_id(row.last)) for row in rows]
    headings = []
    for level, content in tags:
        held = [i for i, ends in enumerate(ids) if not content.isdisjoint(ends)]
        if held and held[-1] - held[0] == len(held) - 1:
            title = " ".join(rows[i].text for i in held)
            headings.append(Heading(held[0], held[-1] + 1, title, level))
    return tuple(sorted(headings))


def _links(document: Any, page: Any, frame: Frame, rows: list[PrintedLine]) -> tuple[Link, ...]:
    """The links of a page that may be a table of contents, where about every line has one."""
    if raw.FPDFPage_GetAnnotCount(page) < max(3, len(rows) // 2):
        return ()
    found = {}
    for box, target in declared.links(document, page, frame):
        for place, row in enumerate(rows):
            is_level = box.top < (row.top + row.bottom) / 2 < box.bottom
            if is_level and box.left < row.right and row.left < box.right:
                found[place] = target
    return tuple(Link(place, target) for place, target in sorted(found.items()))
