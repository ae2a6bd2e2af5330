"""An EPUB book: its files in spine order, through the HTML reader."""

from bisect import bisect_right
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from okf_core.extract.archive import Archive, resolve
from okf_core.extract.compose.components import Component, HeadingText, Place, heading, placed_texts
from okf_core.extract.compose.notes import with_notes_after_calls
from okf_core.extract.compose.origins import line_starts
from okf_core.extract.compose.writer import compose
from okf_core.extract.encoding import normalise
from okf_core.extract.html.notes import find_notes
from okf_core.extract.html.reader import TITLE, WebPage, parse, read_page
from okf_core.extract.markup_encoding import decode_html
from okf_core.model import limits
from okf_core.model.errors import Rejected
from okf_core.model.extraction import Extraction


def read_epub(data: bytes) -> Extraction:
    archive = Archive(data, ".epub")
    listed = archive.xml("META-INF/container.xml").iter("rootfile")
    main = next((root.get("full-path", "") for root in listed), "content.opf")
    package = archive.xml(main)
    items = {item.get("id"): item for item in package.iterfind("manifest/item")}
    spine = [items[ref.get("idref")] for ref in package.iterfind("spine/itemref")]
    limits.check(len(spine), limits.MAX_PAGES, "files")
    names = [_name(main, item) for item in spine if "html" in item.get("media-type", "html")]
    _check_unlocked(archive, names)
    contents = dict(reversed(list(_contents(archive, main, list(items.values())))))
    sheet = "\n".join(
        archive.read(name).decode(errors="replace")
        for item in items.values()
        if item.get("media-type") == "text/css" and (name := _name(main, item)) in archive
    )
    texts = {name: _text(archive, name) for name in dict.fromkeys(names)}
    limits.check(sum(text.count("<") for text in texts.values()), limits.MAX_TAGS, "tags")
    roots = {name: parse(text, xhtml=True) for name, text in texts.items()}
    notes = find_notes(roots)
    blocks: list[Component] = []
    for name, text in texts.items():
        page = read_page(roots[name], text, notes, sheet, packed=True)
        blocks += _chapter(name, text, page, contents.get(name))
    title, language = (package.findtext(f"metadata//{key}") for key in ("title", "language"))
    return compose("epub", with_notes_after_calls(blocks), title=title, language=language)


def _name(main: str, item: Element) -> str:
    return resolve(main, item.get("href", ""))


def _text(archive: Archive, name: str) -> str:
    data = archive.read(name)
    return normalise(decode_html(data, None).text)


def _check_unlocked(archive: Archive, names: list[str]) -> None:
    """Reject a book whose text is encrypted.

    Fonts are often encrypted in books whose text is not.
    """
    if "META-INF/encryption.xml" in archive:
        locked = archive.xml("META-INF/encryption.xml").iter("CipherReference")
        if {resolve("", entry.get("URI", "")) for entry in locked}.intersection(names):
            raise Rejected("password-required", "The book is locked by DRM. Get an unlocked copy.")


def _chapter(name: str, text: str, page: WebPage, entry: tuple[str, int] | None) -> list[Component]:
    blocks = [block for block in page.blocks if block.aside != TITLE]
    starts = line_starts(text)
    for place, _ in placed_texts(blocks):
        place.unit = f"{name}, line {bisect_right(starts, place.start)}"
    shown = [block.content for block in blocks if not block.aside]
    if entry and shown and not any(isinstance(content, HeadingText) for content in shown):
        blocks.insert(0, heading(*entry, Place(unit=f"{name}, line 1")))
    return blocks


def _contents(
    archive: Archive, main: str, items: list[Element]
) -> Iterator[tuple[str, tuple[str, int]]]:
    """Each file that the book's contents name, with its title and depth."""
    for item in items:
        name = _name(main, item)
        if name not in archive:
            continue
        if "nav" in item.get("properties", "").split():
            for link in parse(_text(archive, name), xhtml=True).select("nav li > a[href]"):
                nav = link.closest("nav")
                if nav and "toc" in (nav.attr("epub:type") or "toc").split():
                    depth = sum(getattr(node, "tag", "") == "li" for node in link.ancestors)
                    yield resolve(name, link.attr("href") or ""), (link.text, depth)
        elif item.get("media-type") == "application/x-dtbncx+xml":
            for top in archive.xml(name).iter("navMap"):
                yield from _points(name, top, 1)


def _points(name: str, parent: Element, depth: int) -> Iterator[tuple[str, tuple[str, int]]]:
    for point in parent.iterfind("navPoint"):
        for content in point.iterfind("content"):
            yield (
                resolve(name, content.get("src", "")),
                (point.findtext("navLabel/text", ""), depth),
            )
        yield from _points(name, point, depth + 1)
