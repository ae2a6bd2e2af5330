"""From rules to the boxes of cells."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from okf_core.extract.pdf_tables.rules import LEAST_RULES, THIN, area, bounds
from okf_core.extract.pdf_tables.words import Word, Words, baselines

Box = tuple[float, float, float, float]
_MOST_CROSSINGS = 40_000
_LEAST_WIDTH = 80.0
_MOST_HEADER_LINES = 4

Edge = dict[str, Any]
Span = tuple[float, float]


def closed_grids(rules: Sequence[Box]) -> list[list[Box]]:
    """Tables that have rules in both directions, the largest first."""
    from pdfplumber import table

    level, upright = _merged(rules)
    if not upright or len(level) * len(upright) > _MOST_CROSSINGS:
        return []
    edges = level + table.merge_edges(upright + _open_sides(level, upright), *[THIN] * 4)
    cells = table.intersections_to_cells(table.edges_to_intersections(edges, THIN, THIN))
    grids: list[list[Box]] = table.cells_to_tables(cells)
    return sorted(grids, key=lambda grid: -sum(map(area, grid)))


def stripes(grids: list[list[Box]], words: Words) -> list[list[Box]]:
    """The grids that are only the shaded rows of a table, with plain rows between them."""
    found = []
    for upper, lower in pairwise(sorted(grids, key=lambda grid: bounds(grid)[1])):
        (left, _, right, top), (x0, bottom, x1, _) = bounds(upper), bounds(lower)
        one_row = any(len({cell[1] for cell in grid}) == 1 for grid in (upper, lower))
        if one_row and abs(left - x0) <= THIN >= abs(right - x1):
            between = words.within((left, top, right, bottom))
            if between and len(_columns(between)) > 1:
                found += [upper, lower]
    return found


def open_grids(rules: Sequence[Box], words: Words) -> Iterator[list[Box]]:
    """Tables with level rules only, whose columns are parted by white space."""
    for (left, right), heights in _stacks(_merged(rules)[0]).items():
        bands: list[tuple[Span, list[Word]]] = []
        for top, bottom in [*pairwise(heights), (0.0, 0.0)]:
            box = (left, top, right, bottom)
            rows = words.rows_in(box).values()
            inside = all(left - 2 * THIN < row.left and row.right < right + 9 for row in rows)
            # The frames of listings stack up like a table's rules, and their letters line up.
            listing = not bands and all(row.style.mono for row in rows)
            held = words.within(box) if inside and not listing else []
            if held and _is_tabular(held, [w for _, earlier in bands[1:] for w in earlier]):
                bands.append(((top, bottom), held))
            elif rows or not 0 < bottom - top < 2 * THIN:
                if grid := _open_grid(left, right, bands):
                    yield grid
                bands = []


def _merged(rules: Sequence[Box]) -> tuple[list[Edge], list[Edge]]:
    from pdfplumber.table import merge_edges

    edges = merge_edges([_edge(rule) for rule in sorted(set(rules))], *[THIN] * 4)
    level = [edge for edge in edges if edge["orientation"] == "h" and edge["width"] > THIN]
    return level, [edge for edge in edges if edge["orientation"] == "v" and edge["height"] > THIN]


def _edge(rule: Box) -> Edge:
    left, top, right, bottom = rule
    sides = {"x0": left, "top": top, "x1": right, "bottom": bottom, "doctop": top}
    size = {"width": right - left, "height": bottom - top}
    return {"object_type": "line", "orientation": "h" if top == bottom else "v", **sides, **size}


def _open_sides(level: list[Edge], upright: list[Edge]) -> list[Edge]:
    """The outer rules that a table with inner ones often goes without."""
    sides = []
    for edge in upright:
        crossed = [
            other
            for other in level
            if other["x0"] + THIN < edge["x0"] < other["x1"] - THIN
            and edge["top"] - THIN <= other["top"] <= edge["bottom"] + THIN
        ]
        for (left, right), heights in _stacks(crossed).items():
            if len(heights) > 1:
                sides += [_edge((x, heights[0], x, heights[-1])) for x in (left, right)]
    return sides


def _stacks(level: list[Edge]) -> dict[Span, list[float]]:
    """The heights of the rules that share their ends, the widest first."""
    stacks: defaultdict[Span, list[float]] = defaultdict(list)
    for edge in sorted(level, key=lambda edge: -edge["width"]):
        if edge["width"] >= _LEAST_WIDTH:
            ends = (edge["x0"], edge["x1"])
            near = (s for s in stacks if abs(s[0] - ends[0]) <= THIN >= abs(s[1] - ends[1]))
            stacks[next(near, ends)].append(edge["top"])
    return {ends: sorted(heights) for ends, heights in stacks.items()}


def _is_tabular(band: list[Word], earlier: list[Word]) -> bool:
    """Whether a band has columns, or leaves those of the bands above it open."""
    if not earlier:
        return len(_columns(band)) > 1
    return len(_columns(earlier + band)) >= max(2, len(_columns(earlier)) - 1)


def _columns(words: list[Word]) -> list[Span]:
    """The stretches that hold ink. One line in eight may run across a gutter."""
    levels = baselines(words)
    return max(_stretches(levels, 0), _stretches(levels, len(levels) // 8), key=len)


def _stretches(levels: list[list[Word]], spare: int) -> list[Span]:
    steps = sorted(
        step
        for level in levels
        for left, right in _inked(level)
        for step in ((left, 1), (right, -1))
    )
    columns: list[Span] = []
    depth = 0
    for x, change in steps:
        depth += change
        if change > 0 and depth == spare + 1:
            near = columns and x - columns[-1][1] < min(level[0].gutter for level in levels)
            columns.append((columns.pop()[0] if near else x, x))
        elif change < 0 and depth == spare:
            columns[-1] = (columns[-1][0], x)
    return columns


def _inked(level: list[Word]) -> list[Span]:
    spans: list[Span] = []
    for word in sorted(level, key=lambda word: word.left):
        if spans and word.left - spans[-1][1] < word.gutter:
            spans[-1] = (spans[-1][0], max(spans[-1][1], word.right))
        else:
            spans.append((word.left, word.right))
    return spans


def _open_grid(left: float, right: float, bands: list[tuple[Span, list[Word]]]) -> list[Box]:
    if len(bands) < LEAST_RULES - 1 or len(baselines(bands[0][1])) > _MOST_HEADER_LINES:
        return []
    body = [word for _, words in bands[1:] for word in words]
    head = [(level, span) for level in baselines(bands[0][1]) for span in _inked(level)]
    sentence = any(sum(a <= word.left < b for word in level) > 7 for level, (a, b) in head)
    levels = baselines(body)
    parted = sum(len(_inked(level)) > 1 for level in levels)
    # Prose between the frames of two listings.
    if (
        (sentence and len(_columns(bands[0][1])) < 3)
        or bands[0][1][0].text in "•–"
        or parted * 4 < len(levels)
    ):
        return []
    columns = max(_columns(bands[0][1] + body), _columns(body), key=len)
    # Columns of prose, between the rules of a running head and a foot.
    if len(columns) < 4 and len(body) > 6 * len(columns) * len(levels) > 150:
        return []
    spans = [span for level in baselines(bands[0][1] + body) for span in _inked(level)]
    edges = [left, *(_gutter(a[1], b[0], spans) for a, b in pairwise(columns)), right]
    return [(x0, top, x1, bottom) for (top, bottom), _ in bands for x0, x1 in pairwise(edges)]


def _gutter(left: float, right: float, spans: list[Span]) -> float:
    """The place between two columns that cuts the fewest lines."""
    places = [right - 1, *(start - 1 for start, _ in spans if left < start < right)]
    return min(places, key=lambda x: sum(start < x < end for start, end in spans))
