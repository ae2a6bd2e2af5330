"""Put a block for the picture of each figure among the blocks of its section."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from okf_core.layout.figures.placing import TextPlace, place_of, shown_part
from okf_core.model.block import Block, BlockKind, SectionBlocks
from okf_core.model.extraction import Box
from okf_core.model.figure import Picture, picture_name
from okf_core.model.plan import Plan
from okf_core.plan.geometry import geometry_of

_REASON = "the picture of a figure"


class _Placed(NamedTuple):
    place: TextPlace
    page: int
    box: Box


def with_pictures(
    plan: Plan, sections: Iterable[SectionBlocks], ids: Sequence[str]
) -> Iterator[SectionBlocks]:
    starts = [section.start for section in plan.sections]
    by_section: defaultdict[int, list[_Placed]] = defaultdict(list)
    for figure in _placed_figures(plan):
        by_section[bisect(starts, figure.place.line) - 1].append(figure)
    for number, (section, id_) in enumerate(zip(sections, ids, strict=True)):
        yield section._replace(body=_inserted(by_section[number], section.body, id_))


def _placed_figures(plan: Plan) -> Iterator[_Placed]:
    """All figures, but for those in text that a fix has set aside."""
    geometry = geometry_of(plan.draft)
    aside = {index for lines in plan.asides for index in range(lines.start, lines.end)}
    for figure in plan.draft.drawn_figures:
        place = place_of(figure, geometry)
        box = shown_part(figure, plan.extraction.pages[figure.page - 1])
        if place and box and place.line not in aside:
            yield _Placed(place, figure.page, box)


def _inserted(figures: list[_Placed], body: list[Block], concept: str) -> list[Block]:
    """The body with the pictures, which are numbered in its order."""
    blocks = list(body)
    ordered = sorted((_position(figure.place, body), at) for at, figure in enumerate(figures))
    for earlier, (position, at) in enumerate(ordered):
        place, page, box = figures[at]
        picture = Picture(picture_name(concept, earlier + 1), page, box, place.line)
        depth = body[position].depth if position < len(body) else 0  # So that a list goes on.
        block = Block(BlockKind.FIGURE, (), _REASON, depth=depth, picture=picture)
        blocks.insert(position + earlier, block)
    return blocks


def _position(place: TextPlace, body: list[Block]) -> int:
    """How many blocks come before a figure. It parts no block from its notes."""
    for position, block in enumerate(body):
        if place.line in block.lines and not block.note:
            if not place.follows:
                return position
            later = (at for at in range(position + 1, len(body)) if not body[at].note)
            return next(later, len(body))
    # The line is the section's heading, or a note.
    later = (at for at, b in enumerate(body) if not b.note and b.lines and b.lines[0] > place.line)
    return next(later, len(body))
