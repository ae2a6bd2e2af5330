"""What a PDF declares beside its text: bookmarks, page labels, links and heading tags.

Targets are in user space here; the reader moves them onto the upright page.
"""

import ctypes
import re
from collections.abc import Iterator
from itertools import repeat
from typing import Any

from pypdfium2 import raw

from okf_core.extract.pdf.frame import Frame
from okf_core.extract.pdf.glyphs import direct
from okf_core.extract.pdf.objects import Handle
from okf_core.model.extraction import Bookmark, Box, Target

_UNPRINTED = re.compile(r"(?![\r\n])[\x00-\x1f\ufeff]")
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_HEADING_TAG = re.compile(r"H([1-9])?")
_HOLDS_NO_HEADING = {"P", "Table", "TOC", "Figure", "Span", "Link", "Note", "Formula", "Code"}
_TAG_BYTES = 32  # A longer name is none of these.

_root = direct(raw.FPDF_StructTree_GetChildAtIndex, Handle)
_tag = direct(raw.FPDF_StructElement_GetType, ctypes.c_ulong)
_child_count = direct(raw.FPDF_StructElement_CountChildren)
_child = direct(raw.FPDF_StructElement_GetChildAtIndex, ctypes.c_void_p)
_child_content_id = direct(raw.FPDF_StructElement_GetChildMarkedContentID)


def string(getter: Any, *arguments: Any) -> str:
    """Call one of PDFium's functions that fill a buffer with UTF-16, for one line of text."""
    return " ".join(typed_string(getter, *arguments).split())


def typed_string(getter: Any, *arguments: Any) -> str:
    """The same with its line breaks."""
    size = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    getter(*arguments, ctypes.cast(buffer, getter.argtypes[-2]), size)
    return _UNPRINTED.sub(" ", buffer.raw.decode("utf-16-le", "replace"))


def page_labels(document: Any) -> list[str]:
    """What a viewer shows as the number of each page. Empty if the file doesn't say."""
    count = raw.FPDF_GetPageCount(document)
    if not raw.FPDF_GetPageLabel(document, count - 1, None, 0):
        return []
    return [string(raw.FPDF_GetPageLabel, document, index) for index in range(count)]


def annotations(page: Any, subtype: int) -> Iterator[Any]:
    """The page's visible annotations of one kind. Each is open until the next is asked for."""
    for place in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, place)
        try:
            is_wanted = raw.FPDFAnnot_GetSubtype(annotation) == subtype
            if is_wanted and not raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
                yield annotation
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def strike_outs(page: Any, frame: Frame) -> Iterator[Box]:
    """The lines that a reviewer's strike-out annotations draw through the text."""
    corners = raw.FS_QUADPOINTSF()
    for annotation in annotations(page, raw.FPDF_ANNOT_STRIKEOUT):
        for place in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
            raw.FPDFAnnot_GetAttachmentPoints(annotation, place, corners)
            xs = corners.x1, corners.x2, corners.x3, corners.x4
            ys = corners.y1, corners.y2, corners.y3, corners.y4
            box = frame.box(min(xs), min(ys), max(xs), max(ys))
            middle = (box.top + box.bottom) / 2
            yield Box(box.left, middle, box.right, middle)


def bookmarks(document: Any) -> list[Bookmark]:
    found = []
    seen = set()  # A damaged tree can loop.
    stack = [(raw.FPDFBookmark_GetFirstChild(document, None), 1)]
    while stack:
        node, depth = stack.pop()
        if not node or (address := ctypes.addressof(node.contents)) in seen:
            continue
        seen.add(address)
        destination = raw.FPDFBookmark_GetDest(document, node)
        target = _target(document, destination, raw.FPDFBookmark_GetAction(node))
        found.append(Bookmark(string(raw.FPDFBookmark_GetTitle, node), depth, target))
        stack.append((raw.FPDFBookmark_GetNextSibling(document, node), depth))
        stack.append((raw.FPDFBookmark_GetFirstChild(document, node), depth + 1))
    return found


def links(document: Any, page: Any, frame: Frame) -> Iterator[tuple[Box, Target]]:
    place, link, area = ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, place, ctypes.byref(link)):
        destination = raw.FPDFLink_GetDest(document, link)
        target = _target(document, destination, raw.FPDFLink_GetAction(link))
        if target and raw.FPDFLink_GetAnnotRect(link, area):
            yield frame.box(area.left, area.bottom, area.right, area.top), target


def _target(document: Any, destination: Any, action: Any) -> Target | None:
    # PDFium would pass off a page of another file as one of this.
    if not destination or (action and raw.FPDFAction_GetType(action) != raw.PDFACTION_GOTO):
        return None
    page = raw.FPDFDest_GetDestPageIndex(document, destination) + 1
    if not 0 < page <= raw.FPDF_GetPageCount(document):
        return None
    has_x, has_y, has_zoom = (ctypes.c_int() for _ in range(3))
    x, y, zoom = (ctypes.c_float() for _ in range(3))
    if raw.FPDFDest_GetLocationInPage(destination, has_x, has_y, has_zoom, x, y, zoom):
        return Target(page, x.value if has_x.value else None, y.value if has_y.value else None)
    count, view = ctypes.c_ulong(), (ctypes.c_float * 4)()
    mode = raw.FPDFDest_GetView(destination, count, view)
    if mode in (raw.PDFDEST_VIEW_FITH, raw.PDFDEST_VIEW_FITBH) and count.value:
        return Target(page, None, view[0] or None)
    if mode == raw.PDFDEST_VIEW_FITR and count.value == 4:
        return Target(page, view[0], max(view[1], view[3]))
    if mode == raw.PDFDEST_VIEW_XYZ and count.value >= 2:
        return Target(page, view[0] or None, view[1] or None)
    return Target(page)


def heading_tags(page: Any) -> list[tuple[int, set[int]]]:
    """Each heading element on the page: its level, and the ids of its marked content."""
    tree = raw.FPDF_StructTree_GetForPage(page)
    if not tree:
        return []
    found = []
    places = range(raw.FPDF_StructTree_CountChildren(tree))
    stack = [(_root(tree, place), 0) for place in places]
    name = ctypes.create_string_buffer(_TAG_BYTES)
    while stack:
        element, nesting = stack.pop()
        if not element:
            continue
        size = _tag(element, name, ctypes.c_ulong(_TAG_BYTES))
        kind = name.raw[:size].decode("utf-16-le", "replace") if size <= _TAG_BYTES else ""
        kind = kind.strip("\0 ")
        if match := _HEADING_TAG.fullmatch(kind):
            found.append((int(match[1] or max(nesting, 1)), set(_content_ids(element))))
        elif kind not in _HOLDS_NO_HEADING:
            stack += zip(_children(element), repeat(nesting + (kind == "Sect")))
    raw.FPDF_StructTree_Close(tree)
    return found


def _children(element: Handle) -> list[Handle]:
    """Those on this page. The root of a long document has thousands of others."""
    addresses = map(_child, repeat(element), range(_child_count(element)))
    return list(map(Handle, filter(None, addresses)))


def _content_ids(element: Handle) -> Iterator[int]:
    for place in range(_child_count(element)):
        if (found := _child_content_id(element, place)) >= 0:
            yield found
    for child in _children(element):
        yield from _content_ids(child)
