"""A web page as an Extraction, with origins in its markup."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import turbohtml
from turbohtml import Element, Text

from okf_core.extract.compose.components import Code, Component, HeadingText, placed_texts
from okf_core.extract.compose.writer import compose
from okf_core.extract.html.elements import BLOCKS
from okf_core.extract.html.navigation import set_aside
from okf_core.extract.html.notes import PageNotes, find_notes
from okf_core.extract.html.walk import Tags, blocks_of
from okf_core.model import limits
from okf_core.model.errors import Rejected
from okf_core.model.extraction import Extraction, Flow

TITLE = "page title"

_XHTML = re.compile(r"\s*<\?xml|.{0,1000}?www\.w3\.org/1999/xhtml", re.DOTALL)
_SELF_CLOSED = re.compile(r"<(script|style|title|textarea|iframe|span|div)(?=(?:\s[^<>]*)?/>)")
_SHORTEST_TYPED_PAGE = 2000


class WebPage(NamedTuple):
    blocks: list[Component]
    title: str | None
    language: str | None


def read_html(text: str) -> Extraction:
    root = parse(text, xhtml=bool(_XHTML.match(text)))
    page = read_page(root, text, find_notes({"": root}))
    if not any(
        text.strip() for _, text in placed_texts(b for b in page.blocks if b.aside != TITLE)
    ):
        raise Rejected(
            "empty-file", "The page holds no text. If a script draws it, save it from a browser."
        )
    flow = Flow.PLAIN if _is_typed(page.blocks) else Flow.MARKDOWN
    return compose("html", page.blocks, text, page.title, page.language, flow)


def parse(text: str, xhtml: bool) -> Element:
    limits.check(text.count("<"), limits.MAX_TAGS, "tags")
    if xhtml:
        # To HTML, `<script/>` opens a script. An empty element of the same length keeps positions.
        text = _SELF_CLOSED.sub(lambda match: "<wbr".ljust(len(match[0])), text)
    document = turbohtml.parse(text, source_locations=True, allow_declarative_shadow_roots=False)
    root = document.root or Element("html")
    _close_headings(root)
    return root


def read_page(
    root: Element, text: str, notes: PageNotes, sheet: str = "", packed: bool = False
) -> WebPage:
    """A page that is `packed` in another file has relative addresses that lead nowhere."""
    asides = set_aside(root)
    if title := root.select_one("title:not(svg title)"):
        asides[title] = TITLE
    for element in root.select("a:not([href*=':']), img:not([src*=':'])") if packed else ():
        element.attrs["data-file"] = element.attr("src") or ""
        element.attrs.pop("href" if element.tag == "a" else "src", None)
    if sheet:
        root.insert(0, Element("style", children=[Text(sheet)]))
    language = root.attr("lang") or root.attr("xml:lang")
    blocks = blocks_of(root, text, _tags, asides, notes)
    return WebPage(blocks, title.text if title else None, language)


def _close_headings(root: Element) -> None:
    """End each unclosed heading at its first block, or it would hold the rest of the page."""
    for heading in root.select("h1, h2, h3, h4, h5, h6"):
        tags = _tags(heading)
        block = next((n for n in heading if isinstance(n, Element) and n.tag in BLOCKS), None)
        if (
            block
            and tags
            and tags.end is None
            and any(n.text.strip() for n in block.previous_siblings)
        ):
            heading.insert_after(block, *block.next_siblings)


def _tags(element: Element) -> Tags | None:
    if not (location := element.source_location):
        return None
    start, end, _ = location
    return Tags(start.start_offset, start.end_offset, end.end_offset if end else None)


def _is_typed(blocks: list[Component]) -> bool:
    """Whether the page is a plain text in `pre`, as RFCs and mail archives are."""
    shown = [block for block in blocks if not block.aside]
    if sum(isinstance(block.content, HeadingText) for block in shown) > 1:
        return False
    typed = _length(b for b in shown if isinstance(b.content, Code) and not b.content.language)
    return typed > _SHORTEST_TYPED_PAGE and typed > 0.9 * _length(shown)


def _length(blocks: Iterable[Component]) -> int:
    return sum(len(text) for _, text in placed_texts(blocks))
