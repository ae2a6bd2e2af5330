"""The document's title, its cover and the labels of its imprint, which only look like headings."""

from collections import Counter
from collections.abc import Iterator, Sequence

from okf_core.segment.labels import label_of, squash
from okf_core.segment.layout import CONTENTS, Layout
from okf_core.segment.node import Node
from okf_core.segment.words import FRONT_MATTER

_LEAFLET = 3  # Pages; so short a document has no cover.


def front_matter(cuts: Sequence[Node], layout: Layout) -> Iterator[Node]:
    if len(cuts) < 3:
        return
    firm = [node for node in cuts if _is_firm(node)]
    contents = _contents(firm, layout)
    begins = firm[0].mark.start if firm and _is_early(firm[0].mark.start, layout) else 0
    ends = max(begins, contents) or _opening(cuts, layout)
    front = [node for node in cuts if node.mark.start < ends]
    prose = next(
        (
            i
            for i in layout.order
            if len(layout.lines[i].text) > 60 and layout.lines[i].style in layout.text_styles
        ),
        0,
    )
    later = {node.face for node in cuts[len(front) :]}
    top = max((node.face.size for node in firm[:5]), default=0)
    largest = max(node.face.size for node in cuts)
    names = {squash(layout.extraction.title or "")}
    held = False  # Whether a section is open.
    for node in front:
        start, title, page = node.mark.start, node.mark.title, layout.page(node.mark.start)
        first = node is front[0] and page <= 1
        unique = node.face not in later
        is_title = (
            (unique and (node.face.size == largest or (first and not top)))
            or (unique and page == 1 and start < prose and len(names) > 1)
            or (first and (start < contents or (start < min(prose, begins) and begins < prose + 1)))
            or squash(title) in names
        )
        on_cover = (page == 1 or start < contents) and _is_sparse(page, layout)
        on_cover = on_cover or (page == 1 < layout.page(contents) and len(names) > 1)
        minor = not held and (node.face.size < 0.96 * top or (start < contents and unique))
        if (is_title or on_cover or minor) and not (
            _is_firm(node) or FRONT_MATTER.fullmatch(title)
        ):
            if page == 1:
                names.add(squash(title))
            yield node
        else:
            held = start > contents
    # The title may be printed again over the first page of text, or over contents at the end.
    again = (node for node in cuts[len(front) :] if not node.firm and len(node.mark.title) > 20)
    yield from (
        node for node in again if node.face.size >= top and squash(node.mark.title) in names
    )


def cover_title(front: Sequence[Node], layout: Layout) -> str | None:
    """What is printed largest on the first page, if it was kept out of the sections."""
    page = layout.lines[: layout.extraction.pages[0].end] if layout.typeset else ()
    first = max(range(len(page)), key=lambda index: page[index].style.size, default=None)
    large = (node for node in front if node.face.size > 1.15 * layout.size)
    return next((node.mark.title for node in large if node.mark.start == first), None)


def _is_firm(node: Node) -> bool:
    """A title page is tagged as headings too, so tags don't count here."""
    witnesses = node.mark.witnesses
    label = label_of(node.mark.title)
    volume = label is not None and label.numbers[0].scheme == "book" and "contents" not in witnesses
    numbered = "numbering" in witnesses and node.mark.confidence > 0.85
    return node.fixed or (not volume and (numbered or (node.firm and witnesses[0] != "tag")))


def _contents(firm: Sequence[Node], layout: Layout) -> int:
    """The first line of the contents, if they come before the text; else 0."""
    start = layout.aside.find(CONTENTS)
    late = len(firm) > 3 and firm[3].mark.start < start
    return 0 if start < 0 or late or not _is_early(start, layout) else start


def _opening(cuts: Sequence[Node], layout: Layout) -> int:
    """Where the text begins, if only the type can tell."""
    pages = layout.extraction.pages
    if len(pages) > _LEAFLET:
        return pages[0].end
    faces = Counter(node.face for node in cuts)
    # A first heading with text of its own heads that text, as it would in Markdown.
    under = layout.after[cuts[0].mark.body - 1]
    if (
        under >= 0
        and layout.lines[under].style == layout.body
        and len(layout.lines[under].text) > 40
    ):
        return 0
    recurring = next((node.mark.start for node in cuts if faces[node.face] > 1), 0)
    return min(recurring, cuts[1].mark.start)


def _is_early(index: int, layout: Layout) -> bool:
    if pages := len(layout.extraction.pages):
        return layout.page(index) <= max(12, pages // 8)
    return index < 60 + len(layout.lines) / 8


def _is_sparse(number: int, layout: Layout) -> bool:
    pages = layout.extraction.pages
    if len(pages) <= _LEAFLET:
        return False
    prose = [
        line.text
        for line in layout.lines[pages[number - 1].start : pages[number - 1].end]
        if line.style.size < 1.15 * layout.size and not line.style.bold and line.text.count(" ") > 3
    ]
    return sum(len(text) > 45 for text in prose) < 2 and not any(t.endswith(".") for t in prose)
