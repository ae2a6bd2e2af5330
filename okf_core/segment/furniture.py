"""Running heads, page numbers and watermarks: what belongs to the page and not to the text."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from okf_core.model.extraction import Aside, Extraction, Flow, Kind, Line, Style
from okf_core.segment.edges import Edge, plain_edges, typeset_edges
from okf_core.segment.labels import label_of
from okf_core.segment.layout import body_style

_NUMBER = re.compile(r"\d{1,5}")
_FOLIO = re.compile(
    r"(?i)\W*(?:[^\W\d]{1,7}\.? )?(?:(?:\w{1,3}[-–])?\d+|[ivxl]+)(?: ?(?:/|\w{1,3}) ?\d+)?\W*"
)
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMANS = {"x" * (number // 10) + _UNITS[number % 10]: number for number in range(1, 40)}


def furniture(extraction: Extraction) -> list[Aside]:
    lines = extraction.lines
    if not lines or extraction.flow == Flow.MARKDOWN:
        return []
    if (lines[-1].origin.page or 0) < 2:
        return [] if extraction.pages else _without_page_breaks(lines)
    body, _ = body_style(extraction)
    edges = typeset_edges(extraction) if extraction.pages else plain_edges(lines)
    running = _running(_with_tight_heads(edges, lines, body), lines, body)
    reasons = dict.fromkeys(_stamps(extraction, body), "watermark")
    reasons |= dict.fromkeys(_left_upright(extraction), "running head")
    for edge in edges:
        if edge.line in running and all(i in running or i in reasons for i in edge.outer):
            folio = _FOLIO.fullmatch(lines[edge.line].bare)
            reasons[edge.line] = "page number" if folio else "running head"
    if len(reasons) > 0.6 * len(lines):
        return []
    return [Aside(index, index + 1, reasons[index]) for index in sorted(reasons)]


def _with_tight_heads(edges: list[Edge], lines: tuple[Line, ...], body: Style) -> list[Edge]:
    """A line in a type of its own that opens nearly every page needs no room below it."""
    texts = Counter(lines[edge.line].text for edge in edges if not edge.outer)
    least = max(3, 0.8 * (lines[-1].origin.page or 0))
    return [
        edge._replace(apart=True)
        if texts[line.text] >= least and line.style != body and not line.tab
        else edge
        for edge in edges
        for line in (lines[edge.line],)
    ]


def _running(edges: list[Edge], lines: tuple[Line, ...], body: Style) -> set[int]:
    """The lines of those bands whose text mostly repeats, or counts the pages."""
    heights = Counter(edge.band for edge in edges)
    nearest = {
        (top, y): max(((top, y + step) for step in (0, -1, 1, -2, 2)), key=heights.__getitem__)
        for top, y in heights
    }
    bands: dict[tuple[bool, int], list[Edge]] = defaultdict(list)
    for edge in edges:
        bands[nearest[edge.band]].append(edge)
    pages = lines[-1].origin.page or 0
    found: set[int] = set()
    sure: set[int] = set()
    for band in sorted(bands, key=lambda band: -band[1]):
        # A band may hold a chapter's title on one page and a running head on the next.
        sizes: dict[bool, list[Edge]] = defaultdict(list)
        styles: dict[Style, list[Edge]] = defaultdict(list)
        for edge in bands[band]:
            sizes[lines[edge.line].style.size > 1.12 * body.size].append(edge)
            styles[lines[edge.line].style].append(edge)
        # Pages from another document bring their own head, where others have text.
        for style, members in styles.items():
            if band[0] and _is_kept_for_heads(members, lines, body):
                found.update(edge.line for edge in members)
            if style == body or not 11 < len(members) < len(bands[band]):
                continue
            repeated = [e for e in _repeated(members, lines, True) if e.apart]
            if len(repeated) > max(0.8 * len(members), 11) and not lines[repeated[0].line].tab:
                found.update(edge.line for edge in repeated)
        for large, members in sizes.items():
            if sum(edge.apart or edge.line in sure for edge in members) < 0.25 * min(
                len(members), pages
            ):
                continue
            repeated = _repeated(members, lines, large)
            held = {edge.page for edge in members}
            on = {edge.page for edge in repeated}
            apart = sum(edge.apart or edge.line in sure for edge in repeated)
            if len(on) < min(3, pages - 1 if pages > 2 else 2) or apart < 0.6 * len(repeated):
                continue
            cells = [
                e for e in repeated if lines[e.line].tab and not _NUMBER.search(lines[e.line].text)
            ]
            if len({edge.page for edge in cells}) > len(on) / 2 and len(on) < pages / 3:
                continue  # The header of a long table.
            if len(on) >= 0.5 * len(held) and not large:
                usual = {lines[edge.line].style.size for edge in repeated}
                chosen = [e for e in members if e.page in on or lines[e.line].style.size in usual]
                if sum(edge.apart for edge in members) > 0.6 * len(members):
                    chosen = [e for e in chosen if e.apart or e.page in on]
            elif len(on) >= 0.5 * pages:
                chosen = repeated
            else:
                chosen = [e for e in repeated if e.apart and _FOLIO.fullmatch(lines[e.line].bare)]
                chosen = [e for e in chosen if not label_of(lines[e.line].bare) or not large]
            found.update(edge.line for edge in chosen)
            # A head of several rows is parted from the text only below its last.
            sure.update(index for edge in chosen for index in edge.outer)
    return found | _lone_page_numbers(edges, lines, found)


def _is_kept_for_heads(members: list[Edge], lines: tuple[Line, ...], body: Style) -> bool:
    """Short chapters seldom repeat their head, but its modest type stands nowhere else."""
    style = lines[members[0].line].style
    texts = {lines[edge.line].text for edge in members}
    return (
        2 < len(members) < 12
        and len(texts) < len(members)
        and not (style.bold or style.mono or style.size > 1.02 * body.size)
        and all(edge.apart and not edge.outer for edge in members)
        and sum(line.style == style for line in lines) == len(members)
    )


def _lone_page_numbers(edges: list[Edge], lines: tuple[Line, ...], found: set[int]) -> set[int]:
    """A chapter's first page may have its number at the foot, and all others in the head."""
    offsets = Counter(
        int(word) - edge.page
        for edge in edges
        if edge.line in found and (words := lines[edge.line].bare.split())
        for word in {words[0], words[-1]}
        if word.isdecimal() and len(word) < 6
    )
    return {
        edge.line
        for edge in edges
        if not edge.band[0]
        and not edge.outer
        and (text := lines[edge.line].bare.strip()).isdecimal()
        if len(text) < 6 and offsets[int(text) - edge.page] > 2
    }


def _repeated(band: list[Edge], lines: tuple[Line, ...], large: bool) -> list[Edge]:
    """The lines whose text, or whose number less the page's, is found on a page nearby."""
    seen: dict[object, list[int]] = defaultdict(list)
    for place, edge in enumerate(band):
        line = lines[edge.line]
        words = line.bare.split()
        seen[text := " ".join(words)].append(place)
        numbers = [*map(int, _NUMBER.findall(text))]
        numbers += [_ROMANS[w] for w in (words[0], words[-1].lower().strip("-–")) if w in _ROMANS]
        if not numbers:
            continue
        # Chapters of one page each count up as page numbers do.
        label = label_of(text) if large or line.style.bold or len(words) < 3 else None
        set_off = large or (line.style.bold and len(band) < 12)
        if label and (set_off if label.rest else label.numbers[0].named):
            continue
        if label and label.rest and line.style.bold and label.numbers[0].level > 2:
            numbers = [*map(int, _NUMBER.findall(label.rest))]  # So do 3.3.2, 3.3.3 and 3.3.4.
        for number in {*numbers[:1], *numbers[-2:]}:
            seen[number - edge.page].append(place)
    near = {
        place
        for places in seen.values()
        if len(places) > 1
        for pair in pairwise(places)
        if 0 < band[pair[1]].page - band[pair[0]].page < 3
        for place in pair
    }
    return [band[place] for place in sorted(near)]


def _stamps(extraction: Extraction, body: Style) -> list[int]:
    """Large or sideways text that stands at one place on many pages."""
    places: dict[tuple[str, float, float], list[int]] = defaultdict(list)
    tall = 2.5 * body.size
    for index, line in enumerate(extraction.lines):
        if (box := line[1][5]) and box[3] - box[1] > tall and len(line.text) > 3:
            places[line.text, box[0] // 4, box[1] // 4].append(index)
    least = max(3, len(extraction.pages) // 3)
    return [index for group in places.values() if len(group) >= least for index in group]


def _left_upright(extraction: Extraction) -> list[int]:
    """A page that was turned for its table keeps its head and foot, which then stand sideways."""
    return [
        index
        for page in extraction.pages
        if page.turn % 180
        for index in range(page.start, page.end)
        if (box := extraction.lines[index].origin.box)
        and box[2] - box[0] < min(box[3] - box[1], 20)
        and not 0.06 * page.width < box[0] < 0.93 * page.width
    ]


def _without_page_breaks(lines: tuple[Line, ...]) -> list[Aside]:
    """Text that lost its form feeds still has a head and a foot, spread out, once a page."""
    places: dict[str, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        if line.kind == Kind.TEXT and len(line.text) > 50 and "    " in line.bare.strip():
            places[" ".join(_NUMBER.sub("", line.bare).split())].append(index)
    found = []
    for indexes in places.values():
        steps = [second - first for first, second in pairwise(indexes)]
        regular = len(steps) > 1 and min(steps) > 20 and sum(steps) < 80 * len(steps)
        if regular and indexes[-1] - indexes[0] > len(lines) / 2:
            found += indexes
    return [Aside(index, index + 1, "running head") for index in sorted(found)]
