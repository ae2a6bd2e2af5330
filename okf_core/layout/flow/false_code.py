"""Prose that was taken for code since it opens in a fixed pitch, as an option and its meaning do.

Only the ends of a line are looked at when it is grouped. Its words show what lies between.
"""

import re
from collections.abc import Iterator, Sequence

from okf_core.layout.geometry import Geometry
from okf_core.model.block import Block, BlockKind
from okf_core.model.table import Measure

_REASON = "it opens with a term, and goes on as running text"
_PLAIN_WORDS = re.compile(r"(?: [^\W\d_]{2,}[,.;]?){4}")
_COMMENT = re.compile(r"//|/\*|[#%;!] |--")  # It may be in another font, and is code all the same.
_NARROWER = 0.88  # Than the letters of the line's first word.
_FEWEST_WORDS = 4


def without_false_code(
    geometry: Geometry, blocks: Sequence[Block], measure: Measure
) -> Iterator[Block]:
    """The blocks, with a paragraph for the term and its meaning that end a block of code."""
    for block in blocks:
        last = block.lines[-1]
        if block.kind is not BlockKind.CODE or not _is_prose(geometry, last, measure):
            yield block
            continue
        count = 1
        for index in reversed(block.lines[:-1]):
            if not _is_prose(geometry, index, measure):
                break
            count += 1
        code, prose = block.lines[:-count], block.lines[-count:]
        lefts = [geometry.boxes[index].left for index in prose]
        if any(left < lefts[0] + geometry.size for left in lefts[1:]):
            yield block  # Several terms, which read best in their columns.
            continue
        yield from [block._replace(lines=code)] if code else ()
        yield Block(BlockKind.PARAGRAPH, prose, _REASON)


def _is_prose(geometry: Geometry, index: int, measure: Measure) -> bool:
    line = geometry.lines[index]
    if not (line.style.mono and (plain := _PLAIN_WORDS.search(line.text))):
        return False
    if _COMMENT.search(line.text, 1, plain.start() + 1):
        return False
    first, *rest = (
        ((word.right - word.left) / len(word.text), word.text) for word in measure(index)
    )
    narrow = [text for pitch, text in rest if pitch < _NARROWER * first[0] and text.isalpha()]
    return len(narrow) >= _FEWEST_WORDS
