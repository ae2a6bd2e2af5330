"""The document's title, its cover and the labels of its imprint, which only look like headings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from okf_core.layout import sizes
from okf_core.layout.geometry import CONTENTS, Geometry
from okf_core.segment.outline.node import Face, Node
from okf_core.text.labels.numbers import label_of
from okf_core.text.titles import squash
from okf_core.text.vocabulary import FRONT_MATTER, USUAL

_LEAFLET = 3  # Pages; so short a document has no cover.
_OPENS_ABSTRACT = re.compile(r"(?i)a ?b ?s ?t ?r ?a ?c ?t\W*")
_PAGES_TO_ABSTRACT = 2
_FORM_CAPTION = re.compile(r"\([A-Z][a-z]+ [^\d]+$")  # A citation has a year.
_FEWEST_CAPTIONS = 3
_FEWEST_CUTS = 3  # With fewer, each is needed as a section.
_FIRM_NUMBERING = 0.85  # A confidence.
_FIRST_FIRM = 5  # The headings that show the size of the top level.
_MOST_SECTIONS = 0.75
_BELOW_TOP_SIZE = 0.96
_MOST_FIRM_BEFORE_CONTENTS = 3
_SHORTEST_REPEATED_TITLE = 21  # Characters. A shorter one may be a section's title as well.

# Front matter is within the first pages or lines, or this share of a long document.
_EARLY_PAGES, _EARLY_LINES, _EARLY_SHARE = 12, 60, 1 / 8

# A line of prose has more characters than these: anywhere, under a heading, and on a cover.
_PROSE, _PROSE_UNDER_HEADING, _PROSE_ON_COVER = 60, 40, 45
_PROSE_SPACES = 3
_LINES_OF_PROSE = 2


def front_matter(cuts: Sequence[Node], geometry: Geometry) -> Iterator[Node]:
    """The cuts before the text that are the title, part of the cover, or minor labels."""
    if len(cuts) < _FEWEST_CUTS:
        return
    firm = [node for node in cuts if _is_firm(node) and not _is_listed_title(node, geometry)]
    contents = _contents(firm, geometry)
    begins = firm[0].mark.start if firm and _is_early(firm[0].mark.start, geometry) else 0
    abstract = _abstract(geometry, begins or len(geometry.lines))
    ends = max(max(begins, contents) or _opening(cuts, geometry), abstract)
    front = [node for node in cuts if node.mark.start < ends]
    prose = next(
        (
            i
            for i in geometry.order
            if len(geometry.lines[i].text) > _PROSE
            and geometry.lines[i].style in geometry.text_styles
        ),
        0,
    )
    later = Counter(node.face for node in cuts[len(front) :])
    top = max((node.face.size for node in firm[:_FIRST_FIRM]), default=0)
    largest = max(node.face.size for node in cuts)
    names = {squash(geometry.extraction.title or "")}
    behind = [node for node in front if node.mark.start > max(contents, abstract)]
    of_sections = _faces_over_prose(behind, geometry)
    held = False  # Whether a section is open.
    for node in front:
        start, title, page = node.mark.start, node.mark.title, geometry.page(node.mark.start)
        first = node is front[0] and page <= 1
        unique = node.face not in later and node.face not in of_sections
        # A datasheet's first page has its first sections, set like those after the contents.
        is_usual = later[node.face] >= _FEWEST_CUTS and not _is_sparse(page, geometry)
        is_title = (
            (unique and (node.face.size == largest or (first and not top)))
            or (unique and page == 1 and start < prose and len(names) > 1)
            or (first and (start < contents or (start < min(prose, begins) and begins < prose + 1)))
            or squash(title) in names
        )
        on_cover = (page == 1 or start < contents) and _is_sparse(page, geometry)
        on_cover = on_cover or (
            page == 1 < geometry.page(contents) and len(names) > 1 and not is_usual
        )
        on_cover = on_cover or start < abstract or (page == 1 and _is_form(geometry))
        is_small = node.face.size < _BELOW_TOP_SIZE * top and node.face not in of_sections
        minor = not held and (is_small or (start < contents and unique))
        if (is_title or on_cover or minor) and not (node in firm or FRONT_MATTER.fullmatch(title)):
            if page == 1:
                names.add(squash(title))
            yield node
        else:
            held = start > contents
    # The title may be printed again over the first page of text, or over contents at the end.
    again = (
        node
        for node in cuts[len(front) :]
        if not node.firm and len(node.mark.title) >= _SHORTEST_REPEATED_TITLE
    )
    yield from (
        node for node in again if node.face.size >= top and squash(node.mark.title) in names
    )


def inner_title(cuts: Sequence[Node], geometry: Geometry) -> Iterator[Node]:
    """The title, where it is printed again behind the cover and would hold nearly every section."""
    if not geometry.typeset or len(geometry.extraction.pages) <= _LEAFLET:
        return
    tops = [place for place, node in enumerate(cuts) if node.depth == 1]
    for place, end in pairwise([*tops, len(cuts)]):
        node = cuts[place]
        holds_most = end - place > max(_MOST_SECTIONS * len(cuts), _FEWEST_CUTS)
        is_named = node.firm or node.number or USUAL.fullmatch(node.mark.title)
        is_early = holds_most and _is_early(node.mark.start, geometry)
        if is_early and not is_named and sum(other.face == node.face for other in cuts) == 1:
            yield node


def _faces_over_prose(front: Sequence[Node], geometry: Geometry) -> set[Face]:
    """The faces that head prose more than once, as a title doesn't.

    A short report has all its sections before the first number, if that is an appendix's.
    """
    titles: dict[Face, set[str]] = defaultdict(set)
    for node in front:
        under = geometry.lines[node.mark.body : node.mark.body + _LINES_OF_PROSE]
        is_prose = all(
            line.style == geometry.body and len(line.text) > _PROSE_UNDER_HEADING for line in under
        )
        if under and is_prose and not node.face.run_in:
            titles[node.face].add(node.mark.title)
    return {face for face, own in titles.items() if len(own) > 1}


def _is_firm(node: Node) -> bool:
    """Whether a cut is surely part of the text. Tags don't count: a title page has them too."""
    witnesses = node.mark.witnesses
    label = label_of(node.mark.title)
    volume = label is not None and label.numbers[0].scheme == "book" and "contents" not in witnesses
    numbered = "numbering" in witnesses and node.mark.confidence > _FIRM_NUMBERING
    return node.fixed or (not volume and (numbered or (node.firm and witnesses[0] != "tag")))


def _is_listed_title(node: Node, geometry: Geometry) -> bool:
    """Whether it is on the cover. Contents list the title too, if it has a heading's style."""
    is_first = geometry.page(node.mark.start) == 1 and "contents" in node.listed
    return is_first and not (node.fixed or label_of(node.mark.title)) and _is_sparse(1, geometry)


def _contents(firm: Sequence[Node], geometry: Geometry) -> int:
    """The first line of the contents, if they come before the text; else 0."""
    start = geometry.aside.find(CONTENTS)
    late = sum(node.mark.start < start for node in firm) > _MOST_FIRM_BEFORE_CONTENTS
    return 0 if start < 0 or late or not _is_early(start, geometry) else start


def _abstract(geometry: Geometry, end: int) -> int:
    """The line that opens a paper's abstract, before which stand its title and authors; else 0."""
    first = geometry.extraction.pages[:_PAGES_TO_ABSTRACT]
    for index, line in enumerate(geometry.lines[: min(first[-1].end, end) if first else 0]):
        if _OPENS_ABSTRACT.fullmatch(line.text[: line.lead or None]):
            return index
    return 0


def _opening(cuts: Sequence[Node], geometry: Geometry) -> int:
    """Where the text begins, if only the type can tell."""
    pages = geometry.extraction.pages
    if len(pages) > _LEAFLET:
        return pages[0].end
    faces = Counter(node.face for node in cuts)
    # A first heading with text of its own heads that text, as it would in Markdown.
    under = geometry.after[cuts[0].mark.body - 1]
    if (
        under >= 0
        and geometry.lines[under].style == geometry.body
        and len(geometry.lines[under].text) > _PROSE_UNDER_HEADING
    ):
        return 0
    recurring = next((node.mark.start for node in cuts if faces[node.face] > 1), 0)
    return min(recurring, cuts[1].mark.start)


def _is_early(index: int, geometry: Geometry) -> bool:
    if pages := len(geometry.extraction.pages):
        return geometry.page(index) <= max(_EARLY_PAGES, _EARLY_SHARE * pages)
    return index < _EARLY_LINES + _EARLY_SHARE * len(geometry.lines)


def _is_form(geometry: Geometry) -> bool:
    """Whether the first page is a form, with captions such as "(Postal code)" under its values."""
    first = geometry.extraction.pages[0]
    captions = (_FORM_CAPTION.match(line.text) for line in geometry.lines[first.start : first.end])
    return len(geometry.extraction.pages) > 1 and sum(map(bool, captions)) >= _FEWEST_CAPTIONS


def _is_sparse(number: int, geometry: Geometry) -> bool:
    """Whether a page has no prose, as a cover hasn't."""
    pages = geometry.extraction.pages
    if len(pages) <= _LEAFLET:
        return False
    prose = [
        line.text
        for line in geometry.lines[pages[number - 1].start : pages[number - 1].end]
        if line.style.size < sizes.PROMINENT * geometry.size
        and not line.style.bold
        and line.text.count(" ") > _PROSE_SPACES
    ]
    return sum(len(text) > _PROSE_ON_COVER for text in prose) <= 1 and not any(
        t.endswith(".") for t in prose
    )
