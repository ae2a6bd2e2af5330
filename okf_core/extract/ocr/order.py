"""The reading order of a scanned page, and which of its lines make one row.

Tesseract's own order is no use for tables, which it reads column by column. Here a page is read
across, but where a gutter parts two columns of prose.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import attrgetter

from okf_core.extract.ocr.words import ScannedLine
from okf_core.model.extraction import Box

Level = list[ScannedLine]  # Side by side, from the left.

_SAME_LEVEL = 0.35  # Type sizes between two baselines.
_FEWEST_FULL_LINES = 3  # In a column of prose.
_FULL_LINES_ALONE = 5  # If the other column has few. It must then be the other half of the page.
_OFF_MIDDLE = 0.07
_FULL = 0.8  # Of its column's width.
_FULL_SHARE = 0.3  # Of a column's lines.
_FEWEST_LETTERS = 18  # In a full line.
_WIDEST_SPACE = 1.6  # Type sizes. A wider gap parts cells.
_BESIDE_LINE = 0.4  # Type sizes left of a column, where the gutter is looked for.
_SAME_MARGIN = 4.0  # Points.
_APART = 2.2  # Type sizes between the baselines of a running head and the text.


def in_order(lines: Sequence[ScannedLine], rules: Sequence[Box]) -> list[Level]:
    level = [rule for rule in rules if rule.top == rule.bottom]
    turned = [[line] for line in lines if line.is_turned]
    pieces = [piece for line in lines if not line.is_turned for piece in _pieces(line)]
    levels = _levels(pieces)
    # A running head or foot belongs to no column.
    head = levels[:1] if levels[1:] and _are_apart(levels[0], levels[1]) else []
    foot = levels[-1:] if levels[2:] and _are_apart(levels[-2], levels[-1]) else []
    body = [line for own in levels[len(head) : len(levels) - len(foot)] for line in own]
    return [*head, *_ordered(body, level), *foot, *turned]


def _pieces(line: ScannedLine) -> Iterator[ScannedLine]:
    """A line, parted at its wide gaps. Tesseract may read across a gutter."""
    words, widest = line.words, _WIDEST_SPACE * line.size
    cuts = [at for at in range(1, len(words)) if words[at].left - words[at - 1].right > widest]
    for start, end in pairwise([0, *cuts, len(words)]):
        own = words[start:end]
        left, right = min(word.left for word in own), max(word.right for word in own)
        yield line._replace(words=own, box=line.box._replace(left=left, right=right))


def _ordered(lines: list[ScannedLine], rules: list[Box]) -> list[Level]:
    for x in _margins(lines):
        bands = list(_bands(lines, rules, x))
        if any(_has_columns(band, x) for band in bands):
            return [level for band in bands for level in _ordered_band(band, rules, x)]
    return _levels(lines)


def _ordered_band(band: list[ScannedLine], rules: list[Box], x: float) -> list[Level]:
    if not _has_columns(band, x):
        return _levels(band)
    *above, last = _levels(band)  # A column has several lines.
    # A lone line under both columns is the heading of what follows them.
    after = [last] if len(last) == 1 and _are_apart(above[-1], last) else []
    left, right = _sides([line for line in band if not (after and line is last[0])], x)
    return [*_ordered(left, rules), *_ordered(right, rules), *after]


def _margins(lines: list[ScannedLine]) -> list[float]:
    """The places just left of where several lines of prose start, the commonest first."""
    starts = {round(line.box.left - _BESIDE_LINE * line.size) for line in lines if _is_prose(line)}
    counts: dict[float, int] = {
        x: sum(0 < line.box.left - x < _SAME_MARGIN + _BESIDE_LINE * line.size for line in lines)
        for x in starts
    }
    common = [x for x in counts if counts[x] >= _FEWEST_FULL_LINES]
    return sorted(common, key=lambda x: (-counts[x], x))


def _bands(lines: list[ScannedLine], rules: list[Box], x: float) -> Iterator[list[ScannedLine]]:
    """The lines from the top down, parted wherever a line or a rule crosses a place."""
    walls = [rule.top for rule in rules if rule.left < x < rule.right]

    def band(level: Level) -> tuple[bool, int]:
        crosses = any(line.box.left < x < line.box.right for line in level)
        return crosses, sum(at < level[0].baseline for at in walls)

    for _, levels in groupby(_levels(lines), band):
        yield [line for level in levels for line in level]


def _has_columns(band: list[ScannedLine], x: float) -> bool:
    """Whether prose stands on both sides, or long prose on one and its end on the other."""
    left, right = _sides(band, x)
    if not (left and right) or any(line.box.right > x for line in left):
        return False
    few, many = sorted((_full_lines(left), _full_lines(right)))
    start, end = min(line.box.left for line in left), max(line.box.right for line in right)
    is_halved = abs((x - start) / (end - start) - 0.5) < _OFF_MIDDLE
    return few >= _FEWEST_FULL_LINES or (many >= _FULL_LINES_ALONE and is_halved)


def _full_lines(side: list[ScannedLine]) -> int:
    """How many lines of prose fill a column; 0 if they are too few among the others."""
    least = _FULL * _width(side)
    count = sum(line.box.width > least and _is_prose(line) for line in side)
    return count if count >= _FULL_SHARE * len(side) else 0


def _width(side: list[ScannedLine]) -> float:
    """That of a column, or of one of several. The longest lines may be a table's or a title's."""
    return sorted(line.box.width for line in side)[len(side) * 4 // 5]


def _is_prose(line: ScannedLine) -> bool:
    return sum(char.isalpha() for word in line.words for char in word.text) >= _FEWEST_LETTERS


def _sides(lines: list[ScannedLine], x: float) -> tuple[list[ScannedLine], list[ScannedLine]]:
    return [one for one in lines if one.box.left < x], [one for one in lines if one.box.left >= x]


def _are_apart(above: Level, below: Level) -> bool:
    size = min(line.size for line in (*above, *below))
    return below[0].baseline - above[0].baseline > _APART * size


def _levels(lines: list[ScannedLine]) -> list[Level]:
    levels: list[Level] = []
    for line in sorted(lines, key=attrgetter("baseline")):
        if not levels or line.baseline - levels[-1][0].baseline > _SAME_LEVEL * line.size:
            levels.append([])
        levels[-1].append(line)
    return [sorted(level, key=lambda line: line.box.left) for level in levels]
