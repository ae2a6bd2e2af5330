"""Running heads and feet: the bands near a page's edge whose lines mostly repeat."""

from collections import Counter, defaultdict

from okf_core.layout.furniture.edges import Band, Edge
from okf_core.layout.furniture.repeats import FEW_PAGES, FOLIO, NUMBER, lone_page_numbers, repeated
from okf_core.model.extraction import Line, Style
from okf_core.text.labels.numbers import label_of

_BAND_SHIFTS = (0, -1, 1, -2, 2)  # Points by which a head may move from page to page.
_FEWEST_REPEATS = 3  # Pages.
_TITLE_SIZE = 1.12  # Times the body's. A band may hold a chapter's title on one page.
_MODEST_SIZE = 1.02

# Shares of the pages, or of a band's lines.
_NEARLY_ALL = 0.8
_MOST = 0.6
_HALF = 0.5
_SOME = 0.25
_PAGES_OF_A_TABLE = 1 / 3


def running_lines(edges: list[Edge], lines: tuple[Line, ...], body: Style) -> set[int]:
    """The lines of those bands whose text mostly repeats, or counts the pages."""
    edges = _with_tight_heads(edges, lines, body)
    bands = _bands(edges)
    found: set[int] = set()
    # A head of several rows is parted from the text only below its last, so inner bands go first.
    under_a_head: set[int] = set()
    for band in sorted(bands, key=lambda band: -band.distance):
        found.update(edge.line for edge in _in_a_style_of_their_own(bands[band], band, lines, body))
        by_size: dict[bool, list[Edge]] = defaultdict(list)
        for edge in bands[band]:
            by_size[lines[edge.line].style.size > _TITLE_SIZE * body.size].append(edge)
        for large, members in by_size.items():
            chosen = _running(members, lines, large, under_a_head)
            found.update(edge.line for edge in chosen)
            under_a_head.update(index for edge in chosen for index in edge.outer)
    return found | lone_page_numbers(edges, lines, found)


def _with_tight_heads(edges: list[Edge], lines: tuple[Line, ...], body: Style) -> list[Edge]:
    """Count a line as apart if it opens nearly every page in a type of its own."""
    texts = Counter(lines[edge.line].text for edge in edges if not edge.outer)
    least = max(_FEWEST_REPEATS, _NEARLY_ALL * (lines[-1].origin.page or 0))
    return [
        edge._replace(apart=True)
        if texts[line.text] >= least and line.style != body and not line.tab
        else edge
        for edge in edges
        for line in (lines[edge.line],)
    ]


def _bands(edges: list[Edge]) -> dict[Band, list[Edge]]:
    """The lines by the commonest distance from the edge that is near their own."""
    counts = Counter(edge.band for edge in edges)
    nearest = {
        band: max(
            (Band(band.is_top, band.distance + s) for s in _BAND_SHIFTS), key=counts.__getitem__
        )
        for band in counts
    }
    bands: dict[Band, list[Edge]] = defaultdict(list)
    for edge in edges:
        bands[nearest[edge.band]].append(edge)
    return bands


def _in_a_style_of_their_own(
    edges: list[Edge], band: Band, lines: tuple[Line, ...], body: Style
) -> list[Edge]:
    """The heads in a band where other pages have text, as those from another document do."""
    styles: dict[Style, list[Edge]] = defaultdict(list)
    for edge in edges:
        styles[lines[edge.line].style].append(edge)
    found = []
    for style, members in styles.items():
        if band.is_top and _is_kept_for_heads(members, lines, body):
            found += members
        if style != body and FEW_PAGES <= len(members) < len(edges):
            heads = [edge for edge in repeated(members, lines, True) if edge.apart]
            is_usual = len(heads) >= FEW_PAGES and len(heads) > _NEARLY_ALL * len(members)
            found += heads if is_usual and not lines[heads[0].line].tab else ()
    return found


def _is_kept_for_heads(members: list[Edge], lines: tuple[Line, ...], body: Style) -> bool:
    """Whether a modest type stands nowhere but in these lines. Short chapters seldom repeat."""
    style = lines[members[0].line].style
    return (
        _FEWEST_REPEATS <= len(members) < FEW_PAGES
        and len({lines[edge.line].text for edge in members}) < len(members)
        and not (style.bold or style.mono or style.size > _MODEST_SIZE * body.size)
        and all(edge.apart and not edge.outer for edge in members)
        and sum(line.style == style for line in lines) == len(members)
    )


def _running(
    members: list[Edge], lines: tuple[Line, ...], large: bool, sure: set[int]
) -> list[Edge]:
    """Of a band's lines of one size, those that are furniture. The `sure` ones count as apart."""
    pages = lines[-1].origin.page or 0
    if sum(edge.apart or edge.line in sure for edge in members) < _SOME * min(len(members), pages):
        return []
    repeats = repeated(members, lines, large)
    on = {edge.page for edge in repeats}
    apart = sum(edge.apart or edge.line in sure for edge in repeats)
    if len(on) < min(_FEWEST_REPEATS, max(pages - 1, 2)) or apart < _MOST * len(repeats):
        return []
    headers = {
        e.page for e in repeats if lines[e.line].tab and not NUMBER.search(lines[e.line].text)
    }
    if len(headers) > _HALF * len(on) and len(on) < _PAGES_OF_A_TABLE * pages:
        return []  # The header of a long table.
    if len(on) >= _HALF * len({edge.page for edge in members}) and not large:
        sizes = {lines[edge.line].style.size for edge in repeats}
        chosen = [e for e in members if e.page in on or lines[e.line].style.size in sizes]
        mostly_apart = sum(edge.apart for edge in members) > _MOST * len(members)
        return [edge for edge in chosen if edge.apart or edge.page in on or not mostly_apart]
    if len(on) >= _HALF * pages:
        return repeats
    folios = [edge for edge in repeats if edge.apart and FOLIO.fullmatch(lines[edge.line].bare)]
    return [edge for edge in folios if not (large and label_of(lines[edge.line].bare))]
