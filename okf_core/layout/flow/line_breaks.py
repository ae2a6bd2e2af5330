"""Which printed blocks only a line break parts: list items, and the short lines of an address."""

import re
from collections.abc import Iterable, Iterator

from okf_core.layout.flow.open_block import PROSE
from okf_core.layout.flow.paragraphs import Paragraphs
from okf_core.layout.geometry import Geometry
from okf_core.model.block import Block, BlockKind
from okf_core.text.sentences import ends_in_small_word, ends_sentence

_FIELD = re.compile(r"\w[\w /-]{0,24}[:：]")
_LONG_SENTENCE = 60  # Characters. A sentence this long is a paragraph, even on one line.


def with_tightness(geometry: Geometry, blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks, with those marked that need no blank line above them."""
    paragraphs = Paragraphs(geometry)
    before: Block | None = None
    for block in blocks:
        if (block.marker and block.marker.markdown) or (
            before
            and _is_next_row(geometry, before, block)
            and paragraphs.is_next(before.lines[-1], block.lines[0])
        ):
            block = block._replace(tight=True)
        before = block
        yield block


def _is_next_row(geometry: Geometry, before: Block, block: Block) -> bool:
    """Whether two blocks read as rows of one, as in an address, a verse or a list of fields."""
    kinds = {before.kind, block.kind}
    if block.marker or not kinds <= PROSE or BlockKind.CAPTION in kinds:
        return False
    above, text = geometry.lines[before.lines[-1]].text, geometry.lines[block.lines[0]].text
    is_wrapped = len(before.lines) > 1 or len(block.lines) > 1
    if ends_sentence(above):
        return not is_wrapped and max(len(above), len(text)) < _LONG_SENTENCE
    is_paragraph = len(block.lines) > 1 or (len(text) >= _LONG_SENTENCE and ends_sentence(text))
    if text[0].islower() or above[-1] in ",，" or ends_in_small_word(above):
        return True
    if _FIELD.match(above) and _FIELD.match(text):
        return True
    if len(before.lines) > 1:
        return above[-1] not in ")];" and not _FIELD.match(text) and not is_paragraph
    # A lone line over a paragraph is its title, or an item's.
    is_inside = geometry.boxes[block.lines[0]].left > geometry.boxes[before.lines[0]].left - 1
    if before.marker and is_inside:
        return not (before.marker.markdown and ends_sentence(geometry.lines[block.lines[-1]].text))
    return not is_paragraph
