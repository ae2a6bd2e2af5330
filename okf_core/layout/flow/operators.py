"""Signs that open a line as a bullet does, and say something: an operator, a minus, a star."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from okf_core.layout.flow.lists import KEPT_SIGN
from okf_core.layout.geometry import Geometry
from okf_core.model.block import Block, BlockKind

_REASON = "it opens with a sign"
_DASH_OR_STAR = re.compile(r"[-–−*∗]\s")
_OPERATOR = re.compile(r"([-+−*∗/%^=<>&|!~]{1,3})\s")
_MEANS_SOMETHING = re.compile(r"[−*∗]|[-–]\s+[\d.]")  # Where no list of such items stands.
_IN_LINE = 2.0  # Points.


def with_signs_kept(geometry: Geometry, blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks of a section. An item whose dash or star is no bullet keeps it in its text."""
    texts = [geometry.lines[block.lines[0]].text for block in blocks]
    signs = Counter(text[0] for text in texts if _DASH_OR_STAR.match(text))
    for place, (block, text) in enumerate(zip(blocks, texts, strict=True)):
        if block.kind is BlockKind.LIST and _DASH_OR_STAR.match(text):
            is_lone = signs[text[0]] == 1 and _MEANS_SOMETHING.match(text)
            beside = blocks[max(place - 1, 0) : place + 2]
            if is_lone or any(_has_other_operator(geometry, block, other) for other in beside):
                yield block._replace(marker=KEPT_SIGN, reason=_REASON)
                continue
        yield block


def _has_other_operator(geometry: Geometry, block: Block, other: Block) -> bool:
    """Whether a block in line with an item opens with another sign, as in a list of operators."""
    first, second = block.lines[0], other.lines[0]
    operator = _OPERATOR.match(geometry.lines[second].text)
    return (
        operator is not None
        and other.kind in (BlockKind.LIST, BlockKind.PARAGRAPH)
        and operator[1] != geometry.lines[first].text[0]
        and abs(geometry.boxes[first].left - geometry.boxes[second].left) < _IN_LINE
    )
