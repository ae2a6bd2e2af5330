"""The lines of a page that are one line to the eye, since a formula has broken it into scraps."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from okf_core.layout import sizes
from okf_core.layout.formulas.page import FormulaPage
from okf_core.layout.formulas.reading import NUMBER
from okf_core.layout.formulas.signs import WIDEST_SEAM
from okf_core.layout.formulas.stacks import HALF_REACH
from okf_core.layout.spacing import NOWHERE
from okf_core.model.extraction import Box, Line, bounds
from okf_core.text.mathematics import FIRST_PIECES, LARGE_OPERATORS, LAST_PIECES, PIECES, RELATION

_MATH_FONT = re.compile(r"(?i)math|^(?:cm|[rt]?tx|px)(?:mi|b?sy|ex)|^msbm|^r?mt(?:mi|sy|ex)")
_WORD = re.compile(
    r"(?<![^\s(])(?!(?:sinh|cosh|tanh|arc...|argm..)\b)"
    r"[A-ZÀ-ÞА-Я]?[a-zß-ÿа-я]{3,}\b(?<!\b(?:sin|cos|tan|log|exp|min|max|lim|mod|det|sup|inf|arg))"
    r"|[\u3040-\u9fff\uac00-\ud7a3]{2,3}"
)

_GOES_DOWN = re.compile(f"(?![{LAST_PIECES}])[{PIECES}]")
_OPENS = re.compile(f"[{FIRST_PIECES}]")
_GOES_UP = re.compile(f"(?![{FIRST_PIECES}])[{PIECES}]")
_TAKES_LIMITS = re.compile(rf"[{LARGE_OPERATORS}]|(?:min|max|lim|sup|inf)(?![a-z]{{3}})")

MOST_WORDS = 2  # In a line of a formula. One with more is prose.
_MOST_LINES = 400
_MOST_RULES = 300  # On a page. With more, none is taken for the bar of a fraction.
_NEAR_LINES = 3  # In reading order.

# Type sizes.
_SHARED_HEIGHT = 0.1  # The least, of two lines that are beside each other.
_TOUCH = 1.0  # The most white beside prose, which may be in the next column.
_STACKED = 4  # The most by which two halves of a line of prose overlap, at a fraction or an index.
_REACH = 4  # From a line to the box of any that may touch it.
_BESIDE = 8  # The same between scraps that follow one another.
_UNDER = 0.45  # The most white between a limit and its operator.
_OVERHANG = 0.6


def count_words(text: str) -> int:
    """Each counts once, since an index such as "rated" may come many times."""
    return len(set(_WORD.findall(text)))


def has_number(text: str) -> bool:
    """Whether a line ends as a numbered equation does."""
    return text[-1] == ")" and NUMBER.fullmatch(text.rpartition(" ")[2]) is not None


def is_in_math_font(line: Line) -> bool:
    return is_math_font(line.style.font)


@lru_cache(maxsize=1024)
def is_math_font(name: str) -> bool:
    return _MATH_FONT.search(name) is not None


def _is_math(line: Line) -> bool:
    return is_in_math_font(line) or RELATION.search(line.text) is not None


def stacked_lines(page: FormulaPage, indexes: Sequence[int]) -> Iterator[int]:
    """The lines that have a built sign, are scrambled, or overlap the line before."""
    lines = page.lines
    yield from (i for i in page.inked_lines() if i in indexes and page.has_built_sign(i))
    yield from (i for i in page.uneven_lines() if i in indexes and page.is_scrambled(i))
    boxes = [lines[index].origin.box or NOWHERE for index in indexes]
    for place, (one, other) in enumerate(pairwise(boxes)):
        if other.top < one.bottom - 1 and one.top < other.bottom:
            first, second = indexes[place : place + 2]
            size = max(lines[first].style.size, lines[second].style.size)
            is_small = min(lines[i].style.size for i in (first, second)) < sizes.SMALL * size
            touches = max(one.left, other.left) < min(one.right, other.right) + _OVERHANG * size
            pair = (page.is_uneven(i) or _is_math(lines[i]) for i in (first, second))
            if touches and (is_small or any(pair)):
                yield second


def bands(page: FormulaPage, seeds: Sequence[int], free: Collection[int]) -> Iterator[list[int]]:
    """For each seed that is in no band yet, the `free` lines of its page that hang together."""
    left = set(filter(page.is_upright, free)) if seeds else set()
    for seed in seeds:
        if seed in left:
            yield _band(page, seed, left)


def _band(page: FormulaPage, seed: int, left: set[int]) -> list[int]:
    own, size = [seed], max(page.lines[seed].style.size, page.body_size)
    left.remove(seed)
    for index in own:
        box = page.extent(index)
        near = [
            other
            for other in sorted(left)
            if box.top - _REACH * size < page.top(other) < box.bottom + _REACH * size
        ]
        found = [other for other in near if _hang_together(page, index, other, own, size)]
        left.difference_update(found)
        own += found
        if len(own) > _MOST_LINES:
            break
    if any(_GOES_DOWN.search(page.lines[index].text) for index in own):
        area = bounds([page.extent(index) for index in own])
        area = area._replace(left=area.left - _STACKED * size)  # Where its name stands.
        held = [other for other in left if _lies_in(page.extent(other), area)]
        left.difference_update(held)
        own += held
    return sorted(own)


def _lies_in(box: Box, area: Box) -> bool:
    """The rows of a matrix needn't touch the pieces of its brackets that PDFium has kept."""
    is_within = area.left <= box.left and box.right <= area.right
    return is_within and area.top < (box.top + box.bottom) / 2 < area.bottom


def _hang_together(page: FormulaPage, index: int, other: int, own: list[int], size: float) -> bool:
    one, box = page.extent(index), page.extent(other)
    between = max(box.top - one.bottom, one.top - box.bottom) / size
    beside = max(box.left - one.right, one.left - box.right) / size
    lines = page.lines[index], page.lines[other]
    if beside < 0 and between < WIDEST_SEAM and _are_one_bracket(page, (index, other)):
        return True
    if between > 2 * HALF_REACH:
        return False
    if between < -_SHARED_HEIGHT:
        prose = sum(count_words(line.text) > MOST_WORDS for line in lines)
        is_next = any(abs(other - held) <= _NEAR_LINES for held in own)
        if prose > 1:
            return is_next and beside < _TOUCH and (beside > -_STACKED or between < -_UNDER)
        if prose:
            return beside < _TOUCH or (is_next and beside < _BESIDE and _is_fence(one, box, size))
        is_number = any(NUMBER.fullmatch(line.text) for line in lines) and other != min(own) - 1
        return beside < _TOUCH or (is_next and (beside < _BESIDE or is_number))
    if beside > 0:
        return False
    limit = lines[1] if box.width < one.width else lines[0]
    is_limit = limit.style.size < sizes.SMALL * size and not count_words(limit.text)
    if is_limit and between < _UNDER and any(_TAKES_LIMITS.search(line.text) for line in lines):
        return True
    return _has_bar_between(page, (index, other), size)


def _are_one_bracket(page: FormulaPage, indexes: tuple[int, int]) -> bool:
    """Whether two lines have pieces of a bracket, and no other bracket begins between them."""
    upper, lower = sorted(indexes, key=lambda index: page.extent(index).top)
    if not (_GOES_DOWN.search(page.lines[upper].text) and _GOES_UP.search(page.lines[lower].text)):
        return False
    top, bottom = page.extent(upper).bottom, page.extent(lower).top
    opens = (i for i in page.inked_lines() if _OPENS.search(page.lines[i].text) and i != upper)
    return not any(top < page.extent(index).top <= bottom + 1 for index in opens)


def _is_fence(one: Box, other: Box, size: float) -> bool:
    return max(one.height, other.height) > 2 * size


def _has_bar_between(page: FormulaPage, indexes: tuple[int, int], size: float) -> bool:
    """Whether a rule parts two lines, one of which may be half of a fraction and no more."""
    if len(rules := page.drawings.rules) > _MOST_RULES:
        return False
    above, below = sorted(indexes, key=lambda index: page.extent(index).top)
    upper, lower, slack = page.extent(above), page.extent(below), _OVERHANG * size
    return any(
        _is_half(page, above, below, rule, slack) or _is_half(page, below, above, rule, slack)
        for rule in rules
        if upper.bottom - slack < rule.top == rule.bottom < lower.top + slack
        and max(rule.top - upper.bottom, lower.top - rule.top) < HALF_REACH * size
        and max(upper.left, lower.left) < rule.right
        and rule.left < min(upper.right, lower.right)
    )


def _is_half(page: FormulaPage, index: int, other: int, bar: Box, slack: float) -> bool:
    """Whether a line is centred on a bar. That of an underlined one has level text run past it."""
    own, box = page.extent(index), page.extent(other)
    is_centred = abs(own.left + own.right - bar.left - bar.right) < slack
    is_within = bar.left - slack < box.left and box.right < bar.right + slack
    is_filled = max(own.width, box.width) > bar.width - 2 * slack or page.is_uneven(index)
    is_short = bar.width < _BESIDE * slack and page.lines[index].style.size < page.body_size
    if not is_centred:
        is_prose = any(count_words(page.lines[one].text) > MOST_WORDS for one in (index, other))
        return page.is_uneven(index) and page.is_uneven(other) and not is_prose
    is_broken = page.is_uneven(other) or RELATION.search(page.lines[other].text) is not None
    is_broken &= box.top - slack < bar.top < box.bottom + slack
    fits = is_filled or is_short
    return own.width < bar.width + slack and fits and (is_within or is_broken)
