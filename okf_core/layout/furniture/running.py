"""Running heads and feet.

A band at one distance from a page's edge holds furniture if its lines mostly repeat or count the
pages. A line in it is furniture only if it does so itself, or is set like those that do where no
text ever stands.
"""

from collections import Counter, defaultdict
from collections.abc import Container

from okf_core.layout.furniture.edges import Band, Edge
from okf_core.layout.furniture.lookalikes import text_among
from okf_core.layout.furniture.repeats import (
    FEW_PAGES,
    FOLIO,
    counting,
    lone_page_numbers,
    repeated,
)
from okf_core.model.extraction import Extraction, Line, Style
from okf_core.text.labels.numbers import label_of
from okf_core.text.vocabulary import CONTINUED

_BAND_SHIFTS = (0, -1, 1, -2, 2)  # Points by which a head may move from page to page.
_FEWEST_REPEATS = 3  # Pages.
_TITLE_SIZE = 1.12  # Times the body's. A band may hold a chapter's title on one page.
MODEST_SIZE = 1.02  # Times the body's.
_INTO_A_BAND = 4  # Points. Text that starts no farther in than this stands where the band is.
_LONGEST_LABEL = 12  # Characters before the tab in a heading, as in "Appendix B".
_TIGHT_ROWS = 10  # Points of white, in all, between three rows of one cell.

# Shares of the pages, or of a band's lines.
_NEARLY_ALL = 0.8
_MOST = 0.6
_HALF = 0.5
_SOME = 0.25


def running_lines(
    edges: list[Edge], extraction: Extraction, body: Style
) -> tuple[set[int], set[int]]:
    """The lines of heads and feet, and those among them that count the pages."""
    lines = extraction.lines
    edges = _with_tight_heads(edges, lines, body)
    bands = _bands(edges)
    by_size: dict[tuple[Band, bool], list[Edge]] = defaultdict(list)
    # A head of several rows is parted from the text only below its last, so inner bands go first.
    for band in sorted(bands, key=lambda band: -band.distance):
        for edge in bands[band]:
            by_size[band, lines[edge.line].style.size > _TITLE_SIZE * body.size].append(edge)
    counters = counting(((members, large) for (_, large), members in by_size.items()), lines)
    proved = counters.union(*(repeated(members, lines) for members in by_size.values()))

    chosen: dict[Band, list[Edge]] = {}
    under_a_head: set[int] = set()
    for (band, large), members in by_size.items():
        if band not in chosen:
            chosen[band] = _in_a_style_of_their_own(bands[band], proved, lines, body)
        running = _running(members, proved, under_a_head, lines, large)
        if not (running or (large and band.is_top)):
            running = _on_most_pages(members, counters, lines, body)
        if not running and large and _are_two_titles(members, proved, lines):
            running = members
        under_a_head.update(index for edge in running for index in edge.outer)
        chosen[band] += running

    found = _without_text(
        {b: heads for b, heads in chosen.items() if heads}, edges, counters, extraction, body
    )
    return found | lone_page_numbers(edges, lines, found), found & counters


def _without_text(
    chosen: dict[Band, list[Edge]],
    edges: list[Edge],
    counters: set[int],
    extraction: Extraction,
    body: Style,
) -> set[int]:
    """The lines that were chosen in each band, less those that are text or may well be."""
    all_heads = {edge.line: edge for heads in chosen.values() for edge in heads}
    text_starts = _text_starts(edges, all_heads)
    text: set[int] = set()
    for band, heads in chosen.items():
        if _is_within_the_text(band, heads, text_starts):
            text |= _doubtful(heads, counters, extraction.lines)
        text |= text_among(heads, counters, extraction, body)
    # The first rows of a table's header were taken only for standing right above its last.
    above = {index for line in text for index in all_heads[line].outer} - counters
    text.update(index for index in above if index in all_heads and _runs_on(all_heads[index]))
    return all_heads.keys() - text


def _runs_on(edge: Edge) -> bool:
    """Whether no room parts a row from the next two."""
    return not edge.apart and edge.rooms[1] + edge.rooms[2] < _TIGHT_ROWS


def _with_tight_heads(edges: list[Edge], lines: tuple[Line, ...], body: Style) -> list[Edge]:
    """Count a line as apart if it opens or ends nearly every page in a type of its own.

    At the top it must be the first row, since a table's header may come back under a head.
    """
    texts = Counter(lines[e.line].text for e in edges if not (e.outer and e.band.is_top))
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
    edges: list[Edge], proved: set[int], lines: tuple[Line, ...], body: Style
) -> list[Edge]:
    """The heads in a band where other pages have text, as those from another document do."""
    styles: dict[Style, list[Edge]] = defaultdict(list)
    for edge in edges if len(edges) >= _FEWEST_REPEATS else ():
        styles[lines[edge.line].style].append(edge)
    found = []
    for style, members in styles.items():
        if members[0].band.is_top and _is_kept_for_heads(members, lines, body):
            found += members
        if style != body and FEW_PAGES <= len(members) < len(edges):
            heads = [edge for edge in members if edge.apart and edge.line in proved]
            is_usual = len(heads) >= FEW_PAGES and len(heads) > _NEARLY_ALL * len(members)
            found += heads if is_usual and not lines[heads[0].line].tab else ()
    return found


def _is_kept_for_heads(members: list[Edge], lines: tuple[Line, ...], body: Style) -> bool:
    """Whether a modest type stands nowhere but in these lines. Short chapters seldom repeat."""
    style = lines[members[0].line].style
    return (
        _FEWEST_REPEATS <= len(members) < FEW_PAGES
        and len({lines[edge.line].text for edge in members}) < len(members)
        and not (style.bold or style.mono or style.size > MODEST_SIZE * body.size)
        and all(edge.apart and not edge.outer for edge in members)
        and sum(line.style == style for line in lines) == len(members)
    )


def _running(
    members: list[Edge], proved: set[int], sure: set[int], lines: tuple[Line, ...], large: bool
) -> list[Edge]:
    """Of a band's lines of one size, those that are furniture.

    The `proved` ones repeat or count the pages, and the `sure` ones count as apart.
    """
    pages = lines[-1].origin.page or 0
    repeats = [edge for edge in members if edge.line in proved]
    on = {edge.page for edge in repeats}
    if len(on) < min(_FEWEST_REPEATS, max(pages - 1, 2)):
        return []
    apart = {edge.line for edge in members if edge.apart or edge.line in sure}
    if len(apart) < _SOME * min(len(members), pages) or len(apart & proved) < _MOST * len(repeats):
        return []
    if len(on) >= _HALF * len({edge.page for edge in members}) and not large:
        # A head that names its section changes, but keeps its type and its room.
        types = {_type(lines[edge.line]) for edge in repeats}
        mostly_apart = len(apart) > _MOST * len(members)
        return [
            edge
            for edge in members
            if (edge.line in proved or edge.page in on or _type(lines[edge.line]) in types)
            and (edge.line in apart or edge.page in on or not mostly_apart)
        ]
    if len(on) >= _HALF * pages:
        return repeats
    texts = Counter(lines[edge.line].text for edge in repeats if not edge.outer)
    return [
        edge
        for edge in repeats
        if texts[lines[edge.line].text] >= max(FEW_PAGES, _SOME * pages)
        or (edge.apart and _is_worded_like_a_head(lines[edge.line].bare, large))
    ]


def _are_two_titles(members: list[Edge], proved: set[int], lines: tuple[Line, ...]) -> bool:
    """Whether a band has nothing but a title on each side, of a section and of its chapter."""
    return (
        len(members) >= _FEWEST_REPEATS
        and any(edge.line in proved for edge in members)
        and all(
            edge.apart and not edge.outer and lines[edge.line].tab > _LONGEST_LABEL
            for edge in members
        )
    )


def _is_worded_like_a_head(text: str, large: bool) -> bool:
    """Whether it is a page number, or a title that says that its section goes on."""
    if FOLIO.fullmatch(text):
        return not (large and label_of(text))
    return large and CONTINUED.search(text) is not None


def _type(line: Line) -> tuple[float, bool]:
    return line.style.size, line.style.bold


def _on_most_pages(
    members: list[Edge], counters: set[int], lines: tuple[Line, ...], body: Style
) -> list[Edge]:
    """The lines that count most of the pages in words and a type of their own, however close."""
    own = [edge for edge in members if edge.line in counters and lines[edge.line].style != body]
    if len(own) < max(_FEWEST_REPEATS, _MOST * (lines[-1].origin.page or 0)):
        return []
    words = {frozenset(filter(str.isalpha, lines[edge.line].bare.split())) for edge in own}
    return own if len(words) <= _HALF * len(own) else []


def _text_starts(edges: list[Edge], furniture: Container[int]) -> dict[tuple[int, bool], int]:
    """How far from the top and from the bottom of each page its text starts."""
    kept = (edge for edge in reversed(edges) if edge.line not in furniture)
    return {(edge.page, edge.band.is_top): edge.band.distance for edge in kept}


def _is_within_the_text(
    band: Band, heads: list[Edge], text_starts: dict[tuple[int, bool], int]
) -> bool:
    """Whether more pages have text where a band is than have these heads there."""
    on, reach = {edge.page for edge in heads}, band.distance + _INTO_A_BAND
    return len(on) < sum(
        is_top == band.is_top and distance <= reach and page not in on
        for (page, is_top), distance in text_starts.items()
    )


def _doubtful(heads: list[Edge], counters: set[int], lines: tuple[Line, ...]) -> set[int]:
    """Those of the heads that stand where text does, and that text could be by chance."""
    numbered = {edge.page for edge in heads if edge.line in counters}
    texts = Counter(lines[index].text for index in {edge.line for edge in heads})
    return {
        edge.line
        for edge in heads
        if edge.page not in numbered
        and not CONTINUED.search(lines[edge.line].text)
        and texts[lines[edge.line].text] < (FEW_PAGES if edge.outer else _FEWEST_REPEATS)
    }
