"""Whether a title goes on in the next line. Unlike a paragraph, it may be broken by hand."""

import re

from okf_core.layout.geometry import Geometry
from okf_core.layout.sizes import is_same_size
from okf_core.layout.spacing import APART, BESIDE, TOP
from okf_core.layout.titles.title import is_in_capitals
from okf_core.text.labels.numbers import label_of
from okf_core.text.scripts import FIRST_IDEOGRAPH
from okf_core.text.vocabulary import USUAL

_UNFINISHED = re.compile(r"(?:[,&/–—-]|\b(?:and|or|of|the|for|to|in|a|with|on))$")
_UNFINISHED_IN_CAPITALS = re.compile(r"(?:,| (?:AND|OR|OF|THE|FOR|TO|IN|WITH|ON|UNDER))$")
_LONGEST_ENDING = 6  # Characters that these patterns need to see.

_LARGE = 1.12  # Body sizes. Such a title may wrap wherever its author likes.
_GAP_IN_LARGE_TITLE, _GAP_IN_TITLE = 0.75, 0.4  # Its own type sizes.
_LONGER = 1.5  # A line that is so much longer, and stands apart, is another title.
_ALIGNED = 2  # Points by which two edges, or two centres, may differ.
_HANGING = 4  # Points by which a second line is set in under a number.


def title_goes_on(geometry: Geometry, index: int, first: int) -> bool:
    """Whether the line after `index` belongs to the title that began at `first`."""
    following = geometry.after[index]
    if following < 0:
        return False
    if geometry.typeset:
        return _goes_on_in_print(geometry, index, first)
    line, below = geometry.lines[index], geometry.lines[following]
    if geometry.plain and not any(map(str.isalnum, below.bare)):
        return False
    if geometry.space[following] or below.style != line.style or below.kind != line.kind:
        return False
    text = below.bare.strip()
    if label_of(geometry.lines[first].bare.strip()) or is_in_capitals(line.bare):
        label = label_of(text)
        is_dotted = label is not None and label.rest != "" and "." in label.text
        return not is_dotted and (text[0].islower() or geometry.is_full(index))
    return True


def _goes_on_in_print(geometry: Geometry, index: int, first: int) -> bool:
    lines, following = geometry.lines, geometry.after[index]
    line, below, space = lines[index], lines[following], geometry.space[following]
    style, other = lines[first].style, below.style
    if space == BESIDE or not is_same_size(other.size, style.size):
        return False
    plain, large = style in geometry.text_styles, style.size > _LARGE * geometry.size
    if space == TOP:
        if not below.text[0].islower() or line.text[-1] in ".?!":
            return False
        return plain or (
            other == style and not (line.lead or style.mono) and geometry.is_full(index)
        )
    gap = space * geometry.size + geometry.metrics.leading
    if space > APART and gap > (_GAP_IN_LARGE_TITLE if large else _GAP_IN_TITLE) * style.size:
        return False
    if large and other.bold != style.bold and not (other.mono or style.mono):
        return False
    if large and other.color != style.color and other.size != style.size and not line.lead:
        return below.text[0].islower()
    if not (plain or large):
        if other.bold != style.bold or other in geometry.text_styles:
            return False
        if other != style and not line.lead and not other.mono:
            reads_on = below.text[0].islower() and line.text[-1] < FIRST_IDEOGRAPH
            return reads_on or line.text.count("(") > line.text.count(")")
    if plain and other not in geometry.text_styles and geometry.is_indented(following):
        return False
    return _reads_on(geometry, index, first, large)


def _reads_on(geometry: Geometry, index: int, first: int, large: bool) -> bool:
    """Whether two lines that are set alike are one title, by their words and their shape."""
    lines, following = geometry.lines, geometry.after[index]
    line, below, style = lines[index], lines[following], lines[first].style
    label, own = label_of(below.text), label_of(lines[first].text)
    is_numbered = (
        label
        and label.rest
        and (label.numbers[0].named or label.text[-1] == ")" or "." in label.text)
    )
    ending = max(len(line.text) - _LONGEST_ENDING, 0)
    if style.bold and _UNFINISHED_IN_CAPITALS.search(line.text, ending):
        return True
    if is_numbered and (own or not geometry.is_full(index)):
        return False
    if below.text[0].islower() and not below.style.mono:
        return True
    if _UNFINISHED.search(line.text, ending):
        return True
    if (
        geometry.space[following] > 0
        and geometry.is_centred(index)
        and not geometry.is_centred(following)
    ):
        return False
    plain = style in geometry.text_styles
    leaves_capitals = is_in_capitals(lines[first].text) and not is_in_capitals(below.text)
    upper, lower = geometry.boxes[index], geometry.boxes[following]
    # Whatever the margin seems to be, the next line shows that there was room for more.
    had_room = large and upper.width + geometry.first_word(following) < lower.width
    if geometry.is_full(index) and not had_room:
        return not (plain and own and leaves_capitals)
    if plain:
        return geometry.is_centred(index) and geometry.is_centred(following)
    if leaves_capitals or USUAL.fullmatch(line.text):
        return False
    shift = lower.left - upper.left
    if (
        lower.top - upper.bottom > _GAP_IN_TITLE * style.size
        and lower.width > _LONGER * upper.width
    ):
        return False
    hangs = own is not None and shift > _HANGING and below.style == style
    return large or hangs or _is_centred_under(geometry, index)


def _is_centred_under(geometry: Geometry, index: int) -> bool:
    """Whether the next line has the middle of this one, and not its left edge."""
    upper, lower = geometry.boxes[index], geometry.boxes[geometry.after[index]]
    shift = lower.left - upper.left
    return abs(shift + lower.right - upper.right) / 2 < _ALIGNED < abs(shift)
