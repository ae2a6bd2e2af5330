"""Prose that was taken for code since it opens in a fixed pitch, as an option and its meaning do.

Only the ends of a line are looked at when it is grouped. Its words show what lies between.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from okf_core.layout.flow.lists import kind_of, line_marker
from okf_core.layout.geometry import Geometry
from okf_core.model.block import Block, BlockKind
from okf_core.model.table import Measure

_REASON = "it opens with a term, and goes on as running text"
_PLAIN_WORDS = re.compile(r"(?: [^\W\d_]{2,}[,.;]?){4}")
_TERM_AND_WORDS = re.compile(r"\w+ [^\W\d_]{2,} [^\W\d_]{2,}[\w ,()]*")
_COMMENT = re.compile(r"//|/\*|[#%;!] |--")  # It may be in another font, and is code all the same.
_STEP = re.compile(r"(\d{1,2})[.)] ")
_NARROWER = 0.88  # Than the letters of the line's first word.
_FEWEST_WORDS = 4


def without_false_code(
    geometry: Geometry, blocks: Sequence[Block], measure: Measure
) -> Iterator[Block]:
    """The blocks, with paragraphs for the terms and meanings that end a block of code."""
    for block in _with_steps(geometry, blocks):
        if block.kind is not BlockKind.CODE:
            yield block
            continue
        lines = block.lines
        parts: list[tuple[int, ...]]
        if count := len(list(takewhile(lambda i: _is_entry(geometry, i, measure), lines[::-1]))):
            parts = [(index,) for index in lines[-count:]]
        else:
            count = len(list(takewhile(lambda i: _is_prose(geometry, i, measure), lines[::-1])))
            parts = [lines[-count:]]
        lefts = [geometry.boxes[index].left for index in parts[0]]
        if not count or any(left < lefts[0] + geometry.size for left in lefts[1:]):
            yield block  # Several terms with code among them read best in their columns.
            continue
        yield from [block._replace(lines=lines[:-count])] if lines[:-count] else ()
        yield from (Block(BlockKind.PARAGRAPH, part, _REASON) for part in parts)


def _with_steps(geometry: Geometry, blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks, with an item for each command that has the next number of a list."""
    count = 0
    for block in blocks:
        line = geometry.lines[block.lines[0]]
        step = _STEP.match(line.text)
        is_next = step is not None and int(step[1]) == count + 1 > 1
        is_command = block.kind is BlockKind.CODE and len(block.lines) == 1
        if is_command and is_next and (marker := line_marker(line)):
            kind, reason = kind_of(marker, line.text)
            block = Block(kind, block.lines, reason, marker)
        if step and block.kind is BlockKind.LIST:
            count = int(step[1])
        yield block


def _is_entry(geometry: Geometry, index: int, measure: Measure) -> bool:
    """Whether a line is a name in a fixed pitch and then plain words, as for a parameter."""
    line = geometry.lines[index]
    if not (line.style.mono and line.lead and _TERM_AND_WORDS.fullmatch(line.text)):
        return False
    term, *rest = measure(index)
    pitch = (term.right - term.left) / len(term.text)
    width = sum(word.right - word.left for word in rest)
    letters = sum(len(word.text) for word in rest)
    return line.lead <= len(term.text) + 1 and width < (1 + _NARROWER) / 2 * pitch * letters


def _is_prose(geometry: Geometry, index: int, measure: Measure) -> bool:
    line = geometry.lines[index]
    if line.kind or not (line.style.mono and (plain := _PLAIN_WORDS.search(line.text))):
        return False
    if _COMMENT.search(line.text, 1, plain.start() + 1):
        return False
    first, *rest = (
        ((word.right - word.left) / len(word.text), word.text) for word in measure(index)
    )
    narrow = [text for pitch, text in rest if pitch < _NARROWER * first[0] and text.isalpha()]
    return len(narrow) >= _FEWEST_WORDS
