"""The areas that have rules in both directions."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import attrgetter

from okf_core.layout.flow.captions import is_caption
from okf_core.layout.tables.area import Area, Lattice
from okf_core.layout.tables.inner_tables import without_inner_boxes
from okf_core.layout.tables.page import TablePage
from okf_core.layout.tables.phrases import Level
from okf_core.layout.tables.rules import LEAST_RULES, RuledLine, Ruling, grid_boxes
from okf_core.layout.tables.wording import is_amount, is_sentence_long
from okf_core.model.extraction import THIN, Box, Line

_NEXT_LEVEL = 2.2  # Type sizes from a grid's last line to one outside that may belong to it.
_LABEL_REACH = 12  # Type sizes from a grid's side to the ends of row labels that stand outside.
_SHORTEST_NOTE = 8  # Words. A shorter last row across the table is a group's label.
_PARTS_OF_A_NOTE = 2  # Its mark and its text.
_FEW_LEVELS = 3  # A grid with no more may be just the boxed header of an open table.
_MOST = 0.75
_TITLE_SIZE = 1.25  # Times the body's. The label of a group of rows is smaller.


def grid_areas(page: TablePage) -> Iterator[Area]:
    """Each grid's area, the largest first. Claim a table's lines before asking for the next."""
    boxes = [part for box in grid_boxes(page.drawn) for part in _parted_at_titles(box, page)]
    for box in sorted(boxes, key=lambda box: -box.area):
        beside = [other for other in boxes if other.right < box.left or box.right < other.left]
        if not (lines := page.lines_in(box)) or not (levels := page.levels(lines)):
            continue
        lattice = lattice_of(box, page)
        walls = [r for r in lattice.ruling.upright if box.left + THIN < r.at < box.right - THIN]
        if labels := _labels_beside(box, levels, page, lines):
            levels = page.levels(lines := lines + labels)
        levels = [own for level in levels if (own := _outside(beside, level))]
        if levels := _without_title_and_note(levels, walls, box, page):
            above = _header_above(box, levels, walls, page, lines)
            yield Area(page, [*above, *levels], _with_rules_among(above, lattice, page))


def _parted_at_titles(box: Box, page: TablePage) -> Iterator[Box]:
    """Tables in one frame make one grid. A heading or a caption between them parts it."""
    inner = [
        wall
        for wall in page.drawn.upright
        if box.left + THIN < wall.at < box.right - THIN
        and box.top < wall.end
        and wall.start < box.bottom
    ]
    top, reached = box.top, None
    for wall in sorted(inner, key=attrgetter("start")):
        if reached and wall.start > reached + THIN:
            between = page.lines_in(box._replace(top=reached, bottom=wall.start))
            if any(_is_title(page.lines[index], page.body_size) for index in between):
                yield box._replace(top=top, bottom=reached)
                top = wall.start
        reached = max(reached or 0, wall.end)
    yield box._replace(top=top)


def _is_title(line: Line, body_size: float) -> bool:
    return line.style.size > _TITLE_SIZE * body_size or is_caption(line.text)


def _with_rules_among(above: list[Level], lattice: Lattice, page: TablePage) -> Lattice:
    """A grid with the rules across that stand above it, among lines that belong to it."""
    box, ruling = lattice
    top = above[0][0].middle if above else box.top
    more = [
        r for r in page.drawn.level if top < r.at < box.top - THIN and r.covers(box.left, box.right)
    ]
    return Lattice(box, ruling._replace(level=[*more, *ruling.level]))


def lattice_of(box: Box, page: TablePage) -> Lattice:
    """The rules of a grid. Underlines and drawings inside its cells touch none of them."""
    top, bottom = box.top - THIN, box.bottom + THIN
    level = [
        r
        for r in page.level_rules
        if top <= r.at <= bottom and r.start < box.right and box.left < r.end
    ]
    loose = [
        r
        for r in page.drawn.upright
        if box.left - THIN <= r.at <= box.right + THIN and r.start < bottom and top < r.end
    ]
    found = [r for r in level if r.start < box.left + THIN or r.end > box.right - THIN]
    rules, walls = set(found), []
    while found:
        met = [wall for wall in loose if any(_meet(rule, wall) for rule in found)]
        walls += met
        loose = [wall for wall in loose if wall not in met]
        found = [r for r in level if r not in rules and any(_meet(r, wall) for wall in met)]
        rules.update(found)
    places = sorted([box.left, *(wall.at for wall in walls), box.right])
    dividing = {r for r in rules if _reaches_two(r, places)}
    dividing -= _shading_within_cells(dividing, box, page)
    return Lattice(box, without_inner_boxes(Ruling(sorted(dividing), sorted(walls))))


def _shading_within_cells(rules: set[RuledLine], box: Box, page: TablePage) -> set[RuledLine]:
    """In a grid that draws its rules, the edges of shading that cross only a part of it.

    Word shades a cell line by line, and text may be highlighted.
    """
    drawn = rules.intersection(page.drawn.level)
    if len(drawn) < LEAST_RULES:
        return set()
    return {edge for edge in rules - drawn if not edge.covers(box.left, box.right)}


def _meet(rule: RuledLine, wall: RuledLine) -> bool:
    return (
        rule.start - THIN <= wall.at <= rule.end + THIN
        and wall.start - THIN <= rule.at <= wall.end + THIN
    )


def _reaches_two(rule: RuledLine, walls: list[float]) -> bool:
    """Whether a level rule runs from wall to wall, and so parts two cells."""
    met = walls[bisect_left(walls, rule.start - THIN) : bisect_right(walls, rule.end + THIN)]
    return bool(met) and met[-1] - met[0] > 2 * THIN


def _outside(boxes: list[Box], level: Level) -> Level:
    """A line may run through several grids that stand side by side."""
    if not boxes:
        return level
    return [
        phrase
        for phrase in level
        if not any(
            b.left < phrase.centre < b.right and b.top < phrase.middle < b.bottom for b in boxes
        )
    ]


def is_boxed_header(area: Area) -> bool:
    """Whether a grid is so short that the rows below it may be the rest of its table."""
    return len(area.levels) <= _FEW_LEVELS and not any(
        area.top < rule.at < area.bottom for rule in area.level
    )


def _labels_beside(box: Box, levels: list[Level], page: TablePage, held: list[int]) -> list[int]:
    """The lines left of a grid of figures that name its rows."""
    if 2 * sum(is_amount(level[0].text) for level in levels) < len(levels):
        return []
    size = levels[0][0].size
    beside = box._replace(left=box.left - _LABEL_REACH * size, right=box.left)
    lines = [index for index in page.lines_in(beside) if index not in held]
    middles = [level[0].middle for level in levels]
    phrases = [phrase for index in lines for phrase in page.phrases(index)]
    level = sum(any(abs(p.middle - middle) < size / 3 for middle in middles) for p in phrases)
    is_near = (
        lines and min(held) - len(lines) <= min(lines) and max(lines) <= max(held) + len(lines)
    )
    return lines if is_near and level > _MOST * len(phrases) else []


def _without_title_and_note(
    levels: list[Level], walls: list[RuledLine], box: Box, page: TablePage
) -> list[Level]:
    """Leave out a caption, a title or a note that is boxed with the table."""

    def is_across(level: Level) -> bool:
        return not any(wall.start < level[0].middle < wall.end for wall in walls)

    walled = [place for place, level in enumerate(levels) if not is_across(level)]
    if not walled:
        return []
    start, end = walled[0], walled[-1] + 1
    above, below = levels[:start], levels[end:]
    is_titled = above and all(len(level) == 1 or is_caption(level[0].text) for level in above)
    is_named = is_titled and is_caption(above[0][0].text)
    if not (is_named or (is_titled and _may_be_names(levels[start], above))):
        start = 0
    words = sum(len(phrase.words) for level in below for phrase in level)
    is_note = words >= _SHORTEST_NOTE and all(len(level) <= _PARTS_OF_A_NOTE for level in below)
    return levels[start : end if is_note else None]


def _may_be_names(level: Level, title: list[Level]) -> bool:
    """Whether a grid's first row may be its header. If not, the title above it is."""
    is_plainer = len(title) == 1 and title[0][0].style.bold and not level[-1].style.bold
    has_text = is_sentence_long(level[-1].text) or level[-1].text.endswith(".")
    return not (is_plainer and has_text) and not any(is_amount(phrase.text) for phrase in level)


def _header_above(
    box: Box, levels: list[Level], walls: list[RuledLine], page: TablePage, held: list[int]
) -> list[Level]:
    """The names of the columns, where they stand above the grid's first rule."""
    size, edges = levels[0][0].size, sorted({wall.at for wall in walls})
    room = box._replace(top=box.top - 2 * _NEXT_LEVEL * size, bottom=box.top)
    found: list[Level] = []
    lowest = box.top + size / 2
    for level in reversed(page.levels(i for i in page.lines_in(room) if i not in held)):
        cells = {sum(x < phrase.centre for x in edges) for phrase in level}
        fits = box.left - size < level[0].left and level[-1].right < box.right + size
        is_cut = any(p.left + THIN < x < p.right - THIN for p in level for x in edges)
        is_row = len(cells) == len(level) > max(1, len(edges) / 2) or (found and 0 not in cells)
        is_near = lowest - level[0].middle < _NEXT_LEVEL * size
        if is_cut or is_caption(level[0].text) or not (fits and is_row and is_near):
            break
        found.insert(0, level)
        lowest = level[0].middle
    return found
