"""Where a printed listing ends, if its font says otherwise.

A listing may end in a remark or a prompt in the type of prose, and a sentence may end in a line
of code. A figure's code at the top of a page is no part of a listing on the page before.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from okf_core.layout.flow.open_block import PROSE
from okf_core.layout.flow.unfixed_code import is_worded
from okf_core.layout.geometry import FLUSH, Geometry
from okf_core.layout.spacing import APART, BESIDE
from okf_core.model.block import Block, BlockKind
from okf_core.text.sentences import ends_clause, ends_in_brackets
from okf_core.text.vocabulary import FIGURE_WORD

# A prompt, dots for what is left out, or a comment.
_OF_LISTING = re.compile(r"[$#%>](?: |$)|\.\.\.|…|;;|//|/\*|--- ?\w|-- ")
_ENDS_SENTENCE = re.compile(r"[\w)’”]\.$")
_ENDS_REMARK = re.compile(r"[^(]+\)[.;,]?")
_CLOSES_STATEMENT = re.compile(r"[\w)\]];$|\{$")
_READS_AS_PROSE = re.compile(r"\w: | [a-z]+ [a-z]+ [a-z]")
_PROSE_SPACES = 5
_FEW_LINES = 3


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
    above, text = geometry.lines[last].text, geometry.lines[index].text
    closes = ends_in_brackets(above) and _ENDS_REMARK.fullmatch(text)
    is_flush = abs(geometry.boxes[last].left - geometry.boxes[index].left) < FLUSH
    return (
        bool(closes or _ENDS_SENTENCE.search(text))
        and above.count(" ") >= _PROSE_SPACES
        and (not ends_clause(above) or (above[-1] == ":" and is_flush))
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
    if _is_statement(geometry, before, block, other):
        return True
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


def _is_statement(geometry: Geometry, before: Block, block: Block, other: Block) -> bool:
    """Whether a line in other type opens or closes a statement of the listing beside it."""
    if other.kind is not BlockKind.PARAGRAPH or other.marker or len(other.lines) > _FEW_LINES:
        return False
    texts = [geometry.lines[index].text for index in other.lines]
    if any(is_worded(text) or _READS_AS_PROSE.search(text) for text in texts):
        return False
    if other is block:
        return _CLOSES_STATEMENT.search(texts[-1]) is not None
    is_open = sum(text.count("(") - text.count(")") for text in texts) > 0 and texts[-1][-1] == ","
    below = geometry.lines[block.lines[0]].text
    opens_body = (below == "{" and texts[-1][-1].isalpha()) or below[0] + texts[-1][-1] == "{)"
    return is_open or opens_body or _CLOSES_STATEMENT.search(texts[-1]) is not None


def _parted_at_float(geometry: Geometry, code: Block, caption: Block) -> Iterator[Block]:
    """The code over a figure's caption, apart from that of earlier pages."""
    first = caption.lines[0]
    own = len(list(takewhile(lambda i: geometry.page(i) == geometry.page(first), code.lines[::-1])))
    if 0 < own < len(code.lines) and FIGURE_WORD.match(geometry.lines[first].text):
        yield from (code._replace(lines=part) for part in (code.lines[:-own], code.lines[-own:]))
    else:
        yield code
