"""The parts of a page that are not its text: those of its site, its contents, its furniture."""

import re
from collections.abc import Iterator
from itertools import islice

from turbohtml import Element

from okf_core.text.titles import PERMALINK_SIGNS

NAVIGATION = "site navigation"
CONTENTS = "contents"

_CANDIDATES = (
    r"nav, footer, template, ix\:header, [role], "
    ":is(div, ul, ol, dl, table, aside, section, p):is([id], [class])"
)
_ROLES = frozenset(
    ("navigation", "search", "menu", "menubar", "contentinfo", "doc-pagelist", "dialog")
)
_CONTENTS_ROLES = frozenset(("doc-toc", "directory"))
_CONTENTS_NAME = re.compile(r"toc|toctree-wrapper|table-?of-?contents|msotoc\d")
_NAVIGATION_NAME = re.compile(
    r"(?:(?:site|page|main|top|side|global)[-_]?)?"
    r"(?:nav(?:bar|igation|header|footer)?|menu|breadcrumbs?|sidebar)"
)
_FOOTER_NAME = re.compile(r"(?:(?:site|page|global)[-_]?)?footer")
_MAIN = "main, [role=main]"
_OWNS_ITS_FOOTER = f"{_MAIN}, article, section, aside, blockquote, figure, table"
_PAGE_BREAK = re.compile(r"page-break-\w+\s*:\s*always", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"[-–\s]*(?:Page\s)?(?:(?:[A-Z]-)?\d{1,3}|[ivx]{1,5})[-–\s]*")
_FARTHEST_PAGE_NUMBER = 8
_MOSTLY_LINKS = 0.5
_LONGEST_FOOTER = 2000


def set_aside(root: Element) -> dict[Element, str]:
    """The reason for each element that is set aside with all that it holds."""
    found = dict.fromkeys(_around_main(root), NAVIGATION)
    found |= dict.fromkeys(_page_numbers(root), "page number")
    found |= dict.fromkeys(_permalinks(root), "permalink")
    for element in root.select(_CANDIDATES):
        # An element that was never closed holds the rest of the page.
        if (reason := _reason(element)) and not element.select_one(_MAIN):
            found[element] = reason
    return found


def _reason(element: Element) -> str | None:
    tag = element.tag
    if tag in ("template", "ix:header"):  # The second holds the data of inline XBRL.
        return "never shown"
    roles = (element.attr("role") or "").lower().split()
    names = f"{element.attr('id') or ''} {element.attr('class') or ''}".lower().split()
    landmark = tag == "nav" or not _ROLES.isdisjoint(roles)
    if not _CONTENTS_ROLES.isdisjoint(roles) or element.attr("epub:type") == "toc":
        return CONTENTS
    if any(map(_CONTENTS_NAME.fullmatch, names)) and (landmark or _is_links(element)):
        return CONTENTS
    if landmark:
        return NAVIGATION
    if "banner" in roles and not element.select_one("h1"):
        return NAVIGATION
    if tag == "footer" or (any(map(_FOOTER_NAME.fullmatch, names)) and _is_short(element)):
        return None if element.closest(_OWNS_ITS_FOOTER) else NAVIGATION
    if any(map(_NAVIGATION_NAME.fullmatch, names)) and not element.select_one("h1"):
        # DocBook's bars name the neighbouring pages beside the links, not in them.
        bar = "navheader" in names or "navfooter" in names
        return NAVIGATION if bar or _is_links(element) else None
    return None


def _around_main(root: Element) -> list[Element]:
    """Where `main` holds the page's title, headers and lists of links outside it are the site's."""
    mains = root.select(_MAIN)
    if len(mains) != 1 or not mains[0].select_one("h1"):
        return []
    return [
        sibling
        for node in (mains[0], *mains[0].ancestors)
        for sibling in (*node.previous_siblings, *node.next_siblings)
        if isinstance(sibling, Element) and (sibling.tag == "header" or _is_links(sibling))
    ]


def _page_numbers(root: Element) -> Iterator[Element]:
    """A page that was made from a printed one has a lone number before each page break."""
    for page_break in root.select("[style*='page-break-' i]"):
        if _PAGE_BREAK.search(page_break.attr("style") or ""):
            before = islice(page_break.previous_siblings, _FARTHEST_PAGE_NUMBER)
            last = next((node for node in before if node.text.strip()), None)
            if isinstance(last, Element) and _PAGE_NUMBER.fullmatch(last.text.strip()):
                yield last


def _permalinks(root: Element) -> Iterator[Element]:
    """Those that end a term or a paragraph. A heading's stays on the heading's line."""
    for link in root.select(":is(p, dt, div, caption, figcaption) > a[href^='#']:last-child"):
        if link.text.strip() in PERMALINK_SIGNS and not any(
            n.text.strip() for n in link.next_siblings
        ):
            yield link


def _length(element: Element) -> int:
    return len("".join(element.text.split()))


def _is_short(element: Element) -> bool:
    return _length(element) < _LONGEST_FOOTER


def _is_links(element: Element) -> bool:
    linked = (
        _length(element) if element.tag == "a" else sum(map(_length, element.select("a[href]")))
    )
    return linked > _MOSTLY_LINKS * _length(element)
