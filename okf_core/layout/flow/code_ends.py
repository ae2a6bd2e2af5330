"""Where a printed listing ends, if its font says otherwise.

A listing may end in a remark or a prompt in the type of prose, and a sentence may end in a line
of code. A figure's code at the top of a page is no part of a listing on the page before.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from okf_core.layout.flow.open_block import PROSE
from okf_core.layout.geometry import FLUSH, Geometry
from okf_core.layout.spacing import APART, BESIDE
from okf_core.model.block import Block, BlockKind
from okf_core.text.sentences import ends_clause
from okf_core.text.vocabulary import FIGURE_WORD

# A prompt, dots for what is left out, or a comment.
_OF_LISTING = re.compile(r"[$#%>](?: |$)|\.\.\.|…|;;|//|/\*|--- ?\w|-- ")
_ENDS_SENTENCE = re.compile(r"[\w)’”]\.$")
_PROSE_SPACES = 5


def with_code_ends(geometry: Geometry, blocks: Iterable[Block]) -> list[Block]:
    """The blocks of a section, with each listing from its first line to its last."""
    found: list[Block] = []
    for block in blocks:
        before = found[-1] if found else block
        if before is block or BlockKind.CODE not in (before.kind, block.kind):
            found.append(block)
        elif _ends_sentence(geometry, before, block):
            found[-1] = before._replace(lines=before.lines + block.lines)
        elif block.kind is BlockKind.CAPTION:
            found[-1:] = *_parted_at_float(geometry, before, block), block
        elif _is_in_listing(geometry, before, block):
            code = before if before.kind is BlockKind.CODE else block
            found[-1] = code._replace(lines=before.lines + block.lines)
        else:
            found.append(block)
    return found


def _is_close(geometry: Geometry, last: int, index: int) -> bool:
    return geometry.before[index] == last and BESIDE < geometry.space[index] < APART


def _ends_sentence(geometry: Geometry, prose: Block, code: Block) -> bool:
    """Whether a line of code is only the wrapped end of the sentence above."""
    if prose.kind not in PROSE or len(code.lines) > 1:
        return False
    last, index = prose.lines[-1], code.lines[0]
    above = geometry.lines[last].text
    return (
        _ENDS_SENTENCE.search(geometry.lines[index].text) is not None
        and above.count(" ") >= _PROSE_SPACES
        and not ends_clause(above)
        and _is_close(geometry, last, index)
        and geometry.is_full(last, index)
    )


def _is_in_listing(geometry: Geometry, before: Block, block: Block) -> bool:
    """Whether two blocks touch, and one that is no code by its font opens as code does."""
    if not _is_close(geometry, before.lines[-1], block.lines[0]):
        return False
    code, other = (before, block) if before.kind is BlockKind.CODE else (block, before)
    lines, boxes = geometry.lines, geometry.boxes
    if other.kind is BlockKind.CODE:
        return _OF_LISTING.match(lines[before.lines[-1]].text) is not None
    margin = min(boxes[index].left for index in code.lines) - FLUSH
    return (
        other.kind is BlockKind.PARAGRAPH
        and all(
            boxes[index].left > margin
            and (lines[index].style.mono or _OF_LISTING.match(lines[index].text))
            for index in other.lines
        )
        and _OF_LISTING.match(lines[other.lines[0]].text) is not None
    )


def _parted_at_float(geometry: Geometry, code: Block, caption: Block) -> Iterator[Block]:
    """The code over a figure's caption, apart from that of earlier pages."""
    first = caption.lines[0]
    own = len(list(takewhile(lambda i: geometry.page(i) == geometry.page(first), code.lines[::-1])))
    if 0 < own < len(code.lines) and FIGURE_WORD.match(geometry.lines[first].text):
        yield from (code._replace(lines=part) for part in (code.lines[:-own], code.lines[-own:]))
    else:
        yield code
