"""Which printed blocks only a line break parts: list items, and the short lines of an address."""

from collections.abc import Iterable, Iterator

from okf_core.layout.flow.open_block import PROSE
from okf_core.layout.flow.paragraphs import Paragraphs
from okf_core.layout.geometry import Geometry
from okf_core.model.block import Block
from okf_core.text.sentences import ends_sentence


def with_tightness(geometry: Geometry, blocks: Iterable[Block]) -> Iterator[Block]:
    paragraphs = Paragraphs(geometry)
    before: Block | None = None
    for block in blocks:
        if block.marker and block.marker.markdown:
            block = block._replace(tight=True)
        elif before and before.kind in PROSE and block.kind in PROSE:
            last = before.lines[-1]
            is_prose = len(before.lines) > 1 or len(block.lines) > 1
            is_paragraph = is_prose and ends_sentence(geometry.lines[last].text)
            if not is_paragraph and paragraphs.is_next(last, block.lines[0]):
                block = block._replace(tight=True)
        before = block
        yield block
