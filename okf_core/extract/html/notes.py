"""The footnotes and endnotes of a page or a book, and the links that call them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import unquote

from turbohtml import Element

from okf_core.extract.archive import resolve
from okf_core.extract.compose.notes import NoteLabels
from okf_core.extract.html import elements

_MARK = re.compile(r"[\[(]?\s*((?:[a-z]{1,4} )?\d{1,4}|[A-Za-z]|[ivxl]{1,6}|[*†‡§¶]{1,3})\s*[\])]?")
_AROUND_MARK = "[]() \n\t\xa0"
_CALL_NAME = re.compile(
    r"(?i)noteref|(?:foot|end|cite)[-_]?note|(?<![a-z])(?:fn|ftn|edn)(?:ref)?(?![a-z])"
)
_WAY_BACK = ".mw-cite-backlink, .fn-backref, .backrefs, .footnote-back, [role=doc-backlink]"
_LONGEST_WAY_BACK = 12  # Characters in a link back to the call. A longer one is part of the note.
_LONGEST_NOTE = 20_000  # Characters. What is longer is a part of the page that a link leads to.


@dataclass
class PageNotes:
    calls: dict[Element, str] = field(default_factory=dict)  # Each with its note's label.
    holders: dict[Element, str] = field(default_factory=dict)  # A note may have several in a row.
    # A note's own printed mark and its links back, which its label replaces.
    marks: set[Element] = field(default_factory=set)


def find_notes(pages: Mapping[str, Element]) -> PageNotes:
    """`pages` are by the names with which they link to each other."""
    notes, labels = PageNotes(), NoteLabels()
    ids: dict[str, dict[str, Element]] = {}
    for name, root in pages.items():
        for link in root.select("a[href*='#']"):
            mark = _MARK.fullmatch(link.text.strip())
            if not mark or any(e in notes.marks for e in (link, *link.ancestors)):
                continue
            path, _, fragment = (link.attr("href") or "").partition("#")
            page = resolve(name, path) if path else name
            if page in pages and page not in ids:
                ids[page] = _by_id(pages[page])
            target = ids.get(page, {}).get(unquote(fragment))
            holders = _holders(target, link) if target else []
            ways_back = _ways_back(holders, link)
            if not holders or not (_is_named_a_call(link) or (ways_back and _is_raised(link))):
                continue
            if holders[0] not in notes.holders:
                notes.holders |= dict.fromkeys(holders, labels.new(mark[1]))
                notes.marks.update(_printed_marks(holders[0], mark[1]))
            notes.marks.update(ways_back)
            notes.calls[whole_call(link)] = notes.holders[holders[0]]
    return notes


def _by_id(root: Element) -> dict[str, Element]:
    named = reversed(root.select("[id], a[name]"))
    return {key: e for e in named for key in (e.attr("name"), e.attr("id")) if key}


def _is_named_a_call(link: Element) -> bool:
    names = (link.attr(key) or "" for key in ("role", "epub:type", "class", "href", "rel"))
    return bool(_CALL_NAME.search(" ".join(names)))


def _is_raised(link: Element) -> bool:
    return bool(link.closest("sup") or link.select_one("sup")) or link.text.strip()[0] == "["


def _holders(target: Element, link: Element) -> list[Element]:
    """The elements of the note that a link leads to; none if what it leads to can't be one."""
    holder = target.closest("p, li, div, aside, section, dt, dd, table")
    if holder is None or holder in link.ancestors or not _opens(holder, target):
        return []
    parent = holder.parent
    # Word names the first paragraph of a note, and puts a division around all of them.
    if isinstance(parent, Element) and re.fullmatch(
        r"(?:sd)?(?:ftn|edn|\w+note)\d+", parent.attr("id") or ""
    ):
        holder = parent
    holders = [holder]
    if holder.tag == "dt":
        holders += [e for e in holder.next_siblings if isinstance(e, Element)][:1]
    cell = holder.closest("td, th")
    table = cell and cell.closest("table")
    is_in_cell = (
        cell and table and not elements.is_alone_in_row(cell) and not elements.is_layout(table)
    )
    if is_in_cell or any(e.select_one(elements.HEADINGS) for e in holders):
        return []
    return holders if 0 < sum(len(e.text.strip()) for e in holders) <= _LONGEST_NOTE else []


def _opens(holder: Element, element: Element) -> bool:
    """Whether no text stands before an element. A call has some, and so is no note."""
    for node in (element, *element.ancestors):
        if node == holder:
            break
        if any(before.text.strip(" \n\t[(") for before in node.previous_siblings):
            return False
    return True


def _ways_back(holders: list[Element], link: Element) -> list[Element]:
    before = link.previous_sibling
    call = (link, link.parent, before, *link.select("[id]"))
    names = {e.attr(key) for e in call if isinstance(e, Element) for key in ("id", "name")} - {None}
    return [
        element
        for holder in holders
        for element in holder.select(f"a[href*='#'], {_WAY_BACK}")
        if element.matches(_WAY_BACK)
        or (
            (element.attr("href") or "").partition("#")[2] in names
            and len(element.text.strip()) <= _LONGEST_WAY_BACK
        )
    ]


def _printed_marks(holder: Element, mark: str) -> list[Element]:
    """The outermost element with which a note opens, if that is the note's mark."""
    for element in (holder, *holder.select("*")):
        own = _MARK.fullmatch(element.text.strip())
        if own and own[1] == mark and _opens(holder, element):
            return [element]
    return []


def whole_call(link: Element) -> Element:
    """The link, or the `sup` around it if that adds only brackets."""
    raised = link.closest("sup")
    is_alone = raised and raised.text.strip(_AROUND_MARK) == link.text.strip(_AROUND_MARK)
    return raised if raised and is_alone else link
