"""The captions of tables and figures: where one opens, and how far it goes."""

import re
from collections.abc import Iterable

from okf_core.layout import sizes
from okf_core.layout.flow.open_block import OpenBlock
from okf_core.layout.geometry import Geometry
from okf_core.model.block import Block, BlockKind
from okf_core.text.sentences import ends_sentence
from okf_core.text.vocabulary import CAPTION

CAPTION_REASON = "it opens like a caption"
_LEGEND_REASON = "small text right under a caption"

_SENTENCE_GOES_ON = re.compile(r"[\w.–-]*?\w,? [a-z]|,? [a-z]")
_REST_OF_LABEL = re.compile(r"[\w.–-]{0,6}")

# Type sizes.
_UNDER_LABEL = 0.9  # The most white between "Table 3" and the title under it.
_UNDER_TITLE = 0.45  # The same between two lines of a title.
_ALIGNED = 0.5
_DEEPEST_HANG = 8  # Of a title's lines, beside its label.


def is_caption(text: str) -> bool:
    """Whether a line opens with a caption's label, and not as "Table 3 shows" does."""
    label = CAPTION.match(text)
    return label is not None and not _SENTENCE_GOES_ON.match(text, label.end())


def goes_on(geometry: Geometry, caption: OpenBlock, index: int) -> bool:
    """Whether a line is more of a caption, which needn't fill its lines as a paragraph does."""
    last = caption.lines[-1]
    before, line = geometry.lines[last], geometry.lines[index]
    upper, lower, size = geometry.boxes[last], geometry.boxes[index], before.style.size
    shift, gap = lower.left - upper.left, (lower.top - upper.bottom) / (size or 1)
    is_aligned = min(abs(shift), abs(shift + lower.right - upper.right) / 2) < _ALIGNED * size
    is_aligned |= line.style == before.style != geometry.body and 0 < shift < _DEEPEST_HANG * size
    if not is_aligned or gap < -_ALIGNED or geometry.page(last) != geometry.page(index):
        return False
    if line.style.mono or is_caption(line.text):
        return False
    label = CAPTION.match(before.text) if len(caption.lines) == 1 else None
    if label and _REST_OF_LABEL.fullmatch(before.text, label.end()):
        return gap < _UNDER_LABEL and (line.style != geometry.body or gap < _UNDER_TITLE)
    if gap > _UNDER_TITLE or line.style.size != size or ends_sentence(before.text):
        return False
    is_alike = line.style == before.style != geometry.body and lower.width < upper.width
    return line.text[0].islower() or is_alike


def with_legends(geometry: Geometry, blocks: Iterable[Block]) -> list[Block]:
    """The blocks, with the small text that goes on right under a caption as more of it."""
    found: list[Block] = []
    for block in blocks:
        if found and _is_legend(geometry, found[-1], block):
            block = block._replace(kind=BlockKind.CAPTION, reason=_LEGEND_REASON, tight=True)
        found.append(block)
    return found


def _is_legend(geometry: Geometry, caption: Block, block: Block) -> bool:
    if caption.kind is not BlockKind.CAPTION or block.kind is not BlockKind.PARAGRAPH:
        return False
    last, first = caption.lines[-1], block.lines[0]
    upper, lower = geometry.boxes[last], geometry.boxes[first]
    size = geometry.lines[first].style.size
    return (
        size <= sizes.SMALLER * geometry.size
        and geometry.page(last) == geometry.page(first)
        and abs(lower.left - upper.left) < _ALIGNED * size
        and -_ALIGNED * size < lower.top - upper.bottom < _UNDER_TITLE * size
    )
