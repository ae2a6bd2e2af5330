"""A PDF as an Extraction. Ranges of pages can be read apart and assembled."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from pypdfium2 import raw

from okf_core.extract.pdf import declared
from okf_core.extract.pdf.document import open_pdf
from okf_core.extract.pdf.lines import renumbered
from okf_core.extract.pdf.page import Pages, ReadPage
from okf_core.model.close_reading import CloseReading
from okf_core.model.errors import Rejected
from okf_core.model.extraction import (
    Aside,
    Bookmark,
    Extraction,
    Flow,
    Heading,
    Line,
    Link,
    Page,
    Target,
)

_NO_TEXT = (
    "The PDF holds no readable text; it is probably a scan. Give --ocr or set ocr = true, or add "
    "a text layer with `ocrmypdf --force-ocr IN.pdf OUT.pdf`."
)
_OCR_FOUND_NONE = "OCR found no text. Check ocr_languages, or scan it again at 300 dots an inch."


class Part(NamedTuple):
    """Some pages; the first part also has what belongs to the whole file."""

    pages: list[ReadPage]
    bookmarks: Sequence[Bookmark] = ()
    title: str = ""
    language: str = ""
    units: Mapping[int, float] = {}  # Of the destinations on a page, by its index, if not points.
    labels: Sequence[str] = ()  # Those of all pages, if the file has any.


def read_pdf(data: bytes, password: str | None = None) -> Extraction:
    return assemble([read_pages(data, password)])


def close_reading(parts: Sequence[Part]) -> CloseReading:
    """That of pages which were read `closely`."""
    return [page.close for part in parts for page in part.pages]


def page_count(data: bytes, password: str | None = None) -> int:
    with closing(open_pdf(data, password)) as document:
        return len(document)


def read_pages(
    data: bytes,
    password: str | None,
    first: int = 0,
    last: int | None = None,
    closely: bool = False,
) -> Part:
    with closing(open_pdf(data, password)) as document:
        handle = document.raw
        with closing(Pages(handle, closely)) as reader:
            pages = [reader.read(index) for index in range(len(document))[first:last]]
        if first:
            return Part(pages)
        return Part(
            pages,
            declared.bookmarks(handle),
            declared.string(raw.FPDF_GetMetaText, handle, b"Title"),
            declared.string(raw.FPDFCatalog_GetLanguage, handle),
            document.units,
            declared.page_labels(handle),
        )


def assemble(parts: Sequence[Part], format_: str = "pdf") -> Extraction:
    read = [page for part in parts for page in part.pages]

    def upright(target: Target) -> Target:
        unit = parts[0].units.get(target.page - 1, 1)
        x, y = (None if at is None else at * unit for at in (target.x, target.y))
        return read[target.page - 1].frame.target(Target(target.page, x, y))

    lines: list[Line] = []
    pages: list[Page] = []
    tags: list[Heading] = []
    links: list[Link] = []
    labels = dict(enumerate(parts[0].labels, 1))
    for number, page in enumerate(read, 1):
        start = len(lines)
        lines += renumbered(page.lines, start + 1, number)
        width, height = (round(side, 1) for side in page.frame.size)
        about = page.unreadable, page.turn, page.drawings, page.scan, labels.get(number) or None
        pages.append(Page(width, height, start, len(lines), *about))
        tags += [tag._replace(start=tag.start + start, end=tag.end + start) for tag in page.tags]
        links += [Link(link.line + start, upright(link.target)) for link in page.links]
    if not lines:
        raise Rejected("no-text", _OCR_FOUND_NONE if any(page.scan for page in read) else _NO_TEXT)
    whole = parts[0]
    return Extraction(
        format_,
        Flow.TYPESET,
        tuple(lines),
        reading_view=True,
        title=_printed(whole.title, lines[:60]),
        stated_title=whole.title or None,
        language=whole.language or None,
        asides=tuple(
            Aside(page.end - own.line_numbers, page.end, "line number")
            for page, own in zip(pages, read, strict=True)
            if own.line_numbers
        ),
        pages=tuple(pages),
        bookmarks=tuple(b._replace(target=b.target and upright(b.target)) for b in whole.bookmarks),
        tags=tuple(tags),
        links=tuple(links),
    )


def _printed(title: str, opening: list[Line]) -> str | None:
    """The metadata's title, if the first lines have it too.

    The metadata's title is often a file name or a template's, so it must be in print.
    """
    printed = "".join(filter(str.isalnum, "".join(line.text for line in opening))).casefold()
    wanted = "".join(filter(str.isalnum, title)).casefold()
    return title if len(wanted) > 3 and wanted in printed else None
