"""Footnotes: where they stand, the mark that opens one, and the mark in the text that calls it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from okf_core.layout import sizes
from okf_core.layout.flow.open_block import OpenBlock
from okf_core.layout.geometry import Geometry
from okf_core.model.block import Block, BlockKind, Marker
from okf_core.model.extraction import Line
from okf_core.model.table import Piece
from okf_core.text.sentences import ends_sentence

REASON = "numbered small type at the foot of the page"

_OPENING = re.compile(r"(\d{1,3})(?: +|(?=[A-Za-z“\"(]))(?=\S)")
_HIGHEST_NOTE = 0.25  # The share of the page's height above which no note stands.
_LONGEST_SCRAP = 4  # Characters of a line, such as a raised number, whose size says nothing.
_MOST_SKIPPED = 1  # Numbers between one note and the next.

# In the text a call is just a number. It follows a word, its punctuation or a year, and is no part
# of a figure such as 1.12 or p.12. The likely places are tried first.
_BEFORE_CALL = (
    r"(?<=[a-zà-ÿ]{2}|[^\d\s][.,;:?!]|.[)”’\"])(?<!\bpp\.)(?<!\b[pv]\.)|(?<=\b(?:19|20)\d\d[.,;])",
    r"(?<=[A-Z]{2})|(?<=\b(?:19|20)\d\d)|(?:(?<=[a-z]{4}[.,;”])|(?<=[.,][”\"]))\s",
)
_CALLS = [re.compile(rf"(?:{before})(\d+)(?![\w%-]|[.,]\d)") for before in _BEFORE_CALL]


def lines_at_foot(geometry: Geometry, indexes: Sequence[int]) -> set[int]:
    """On the pages of these lines, those after which only small type is left."""
    found = set()
    first, last = (geometry.page(indexes[0]), geometry.page(indexes[-1])) if indexes else (1, 0)
    for page in geometry.extraction.pages[first - 1 : last]:
        for index in reversed(range(page.start, page.end)):
            line = geometry.lines[index]
            is_text = (
                line.style.size > sizes.SMALLER * geometry.size and len(line.text) > _LONGEST_SCRAP
            )
            if is_text and not geometry.aside[index]:
                break
            if geometry.boxes[index].top > _HIGHEST_NOTE * page.height:
                found.add(index)
    return found


def opening_number(line: Line) -> Marker | None:
    """The number that would make a line a note. In a listing it is the number of the line."""
    opening = _OPENING.match(line.text)
    if not opening or not int(opening[1]):
        return None
    is_code = line.style.mono and not line.text.startswith("http", opening.end())
    return None if is_code else Marker(opening.end(), "", label=opening[1])


def opens_another(block: OpenBlock, before: Line, line: Line) -> bool:
    """Whether a line at the foot of a page opens a note, and doesn't carry on the block."""
    if not (number := opening_number(line)):
        return False
    if block.kind is not BlockKind.NOTE or not block.marker:
        return ends_sentence(before.text)
    return 0 < int(number.label) - int(block.marker.label) <= 1 + _MOST_SKIPPED


def with_calls(geometry: Geometry, blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks of one section, each note with its call if just one place on its page reads so."""
    worded: defaultdict[int, list[int]] = defaultdict(list)  # The lines so far, by their page.
    called: set[str] = set()
    for block in blocks:
        if block.kind is BlockKind.NOTE and block.marker and block.marker.label not in called:
            label = block.marker.label
            if call := _call(label, worded[geometry.page(block.lines[0])], geometry.lines):
                called.add(label)
                block = block._replace(call=call)
        elif block.kind not in (BlockKind.NOTE, BlockKind.CODE):
            for index in block.lines:
                worded[geometry.page(index)].append(index)
        yield block


def _call(label: str, indexes: list[int], lines: Sequence[Line]) -> Piece | None:
    for pattern in _CALLS:
        found = [
            Piece(index, *match.span())
            for index in indexes
            if label in lines[index].text
            for match in pattern.finditer(lines[index].text)
            if match[1] == label
        ]
        if found:
            return found[0] if len(found) == 1 else None
    return None
