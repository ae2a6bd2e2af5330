"""List items: their markers, and how they nest."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from okf_core.layout.flow.drawn_bullets import DRAWN_BULLET
from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import is_jump, is_level
from okf_core.model.block import Block, BlockKind, Marker
from okf_core.model.extraction import Line
from okf_core.text.labels.markers import BULLET, BULLETS, LONE_BULLETS, TICKS, marker_of

_BULLET_REACH = 60  # Lines between a bullet that was drawn apart and its item.
_ICON = 2  # Times the text's size. So large a sign stands beside a whole paragraph.
_LEAST_INDENT = 0.7  # Body sizes; in plain text it is one space.
_OTHER_COLUMN = 20  # Times that indent.

KEPT_SIGN = Marker(0, "")  # It stays in the text. In print, "+" is more often a sign than a bullet.


def line_marker(line: Line) -> Marker | None:
    """The marker that a printed line opens with. Word's hollow bullet is an "o" in another font."""
    if line.lead and line.text.startswith("o ") and line.lead <= len("o "):
        return BULLET
    if line.text.startswith("+ "):
        return KEPT_SIGN
    return marker_of(line.text)


def kind_of(marker: Marker, text: str) -> tuple[BlockKind, str]:
    """The kind of a block that opens with a marker, and the reason."""
    if not marker.markdown and text[0].isdecimal() and "." in text[:4].rstrip(". "):
        return BlockKind.PARAGRAPH, "numbered text"
    return (
        BlockKind.LIST,
        "it opens with a bullet" if marker.markdown == "- " else "it opens with a label",
    )


def with_bullets_placed(geometry: Geometry, indexes: Sequence[int]) -> Sequence[int]:
    """Put each lone bullet before its item. Some producers draw a list's bullets together."""
    lines = geometry.lines
    bullet_of: dict[int, int] = {}
    for place, index in enumerate(indexes):
        if lines[index].text in LONE_BULLETS and not geometry.in_table[index]:
            near = indexes[max(place - _BULLET_REACH, 0) : place + _BULLET_REACH]
            least = lines[index].style.size / _ICON
            beside = [i for i in near if i != index and is_level(lines[index], lines[i])]
            if beside := [i for i in beside if lines[i].style.size > least]:
                bullet_of.setdefault(min(beside, key=geometry.indent), index)
    if not (moved := set(bullet_of.values()) - set(bullet_of)):
        return indexes
    return [
        one
        for index in indexes
        if index not in moved
        for one in ((bullet_of[index], index) if bullet_of.get(index) in moved else (index,))
    ]


def nested(geometry: Geometry, blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks of one section, each with the number of list items that it stands in."""
    lines = geometry.lines
    items = _OpenItems(_LEAST_INDENT * geometry.size if geometry.typeset else 1)
    before: Line | None = None
    for block in blocks:
        if block.kind is BlockKind.NOTE:
            yield block
            continue
        first = lines[block.lines[0]]
        is_item = block.marker is not None and block.marker.markdown != ""
        left = _left(geometry, block.lines[0]) if is_item else _margin(geometry, block)
        is_drawn = block.marker == DRAWN_BULLET and first.text[0] not in TICKS
        left -= geometry.size if is_drawn else 0
        text = BULLETS[0] if is_drawn else first.bare.lstrip()
        if items and geometry.typeset and before and is_jump(before, first):
            pages = before.origin.page or 1, first.origin.page or 1
            items.shift(geometry.page_margin(pages[1]) - geometry.page_margin(pages[0]))
            items.realign(left if is_drawn else _margin(geometry, block), text)
        is_apart = block.kind is BlockKind.TABLE or (
            geometry.typeset and not is_item and items.is_far(left)
        )
        depth = items.depth_at(float("-inf") if is_apart else left)
        if is_item:
            items.open(left, text)
        before = first
        yield block._replace(depth=depth) if depth else block


def _left(geometry: Geometry, index: int) -> float:
    if geometry.typeset:
        return geometry.boxes[index].left
    text = geometry.lines[index].bare.expandtabs()
    return len(text) - len(text.lstrip())


def _margin(geometry: Geometry, block: Block) -> float:
    """Where the leftmost line of a block starts, in the column that it begins in."""
    lines, first = geometry.lines, geometry.lines[block.lines[0]]
    if geometry.plain and block.kind is not BlockKind.CODE:
        return _left(geometry, block.lines[0])
    if geometry.typeset and len(block.lines) == 1:
        return geometry.boxes[block.lines[0]].left
    if geometry.typeset:
        lefts = [geometry.boxes[i].left for i in block.lines if not is_jump(first, lines[i])]
    else:
        lefts = [_left(geometry, i) for i in block.lines if lines[i].bare.strip()]
    return min(lefts, default=0)


class _Item(NamedTuple):
    left: float
    sign: str  # Tells the items of one list from those of another.


class _OpenItems:
    """The items that are open, the outermost first."""

    def __init__(self, least_indent: float) -> None:
        self._least_indent = least_indent
        self._open: list[_Item] = []

    def __bool__(self) -> bool:
        return bool(self._open)

    def depth_at(self, left: float) -> int:
        """That of a block at this position, which closes the items that it isn't inside of."""
        while self._open and left < self._open[-1].left + self._least_indent:
            self._open.pop()
        return len(self._open)

    def is_far(self, left: float) -> bool:
        """Whether text is too far in to be an item's: it is centred, or beside a picture."""
        return bool(self._open) and left - self._open[-1].left > _OTHER_COLUMN * self._least_indent

    def open(self, left: float, text: str) -> None:
        self._open.append(_Item(left, _sign(text)))

    def shift(self, by: float) -> None:
        self._open = [item._replace(left=item.left + by) for item in self._open]

    def realign(self, left: float, text: str) -> None:
        """Shift the items to a new column or a facing page, by the last one of this kind."""
        if alike := [item for item in self._open if item.sign == _sign(text)]:
            self.shift(min((left - item.left for item in alike), key=abs))
        elif self._open and abs(left - self._open[-1].left) > _OTHER_COLUMN * self._least_indent:
            self._open = []


def _sign(text: str) -> str:
    return "1" if text[0].isdigit() else "" if text[0].isalpha() else text[0]
