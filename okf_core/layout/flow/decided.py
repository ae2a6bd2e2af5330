"""The blocks of lines whose kind a person has decided."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from okf_core.layout.flow.lists import line_marker
from okf_core.layout.flow.plain_chunks import indent_of
from okf_core.layout.flow.plain_code import plain_marker
from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import is_jump, is_level
from okf_core.model.block import Block, BlockKind, CodeText, Marker
from okf_core.model.extraction import Kind
from okf_core.text.labels.markers import BULLET, BULLETS
from okf_core.text.labels.note_marks import comes_next, opening_mark

REASON = "a fix says so"

_NEW_BULLET = Marker(0, "- ")  # For an item that has none which Markdown knows.
_HANGING = 0.5  # Type sizes by which the later lines of an item stand in.


def decided_blocks(geometry: Geometry, kind: BlockKind, indexes: Sequence[int]) -> list[Block]:
    """These lines as one block of a kind, or as one for each item or note."""
    whole = Block(kind, tuple(indexes), REASON, decided=True)
    if kind is BlockKind.LIST:
        return _parted(whole, dict(_items(geometry, indexes)))
    if kind is BlockKind.NOTE and geometry.typeset:
        return _parted(whole, dict(_notes(geometry, indexes)))
    if geometry.plain and kind in (BlockKind.CODE, BlockKind.FORMULA):
        return [whole._replace(code=tuple(_as_typed(geometry, indexes)))]
    return [whole]


def _parted(whole: Block, openings: dict[int, Marker | None]) -> list[Block]:
    starts = [place for place, index in enumerate(whole.lines) if index in openings]
    return [
        whole._replace(
            lines=whole.lines[start:end],
            marker=openings[whole.lines[start]],
            tight=start > 0 and whole.kind is BlockKind.LIST,
        )
        for start, end in pairwise([*starts, len(whole.lines)])
    ]


def _items(geometry: Geometry, indexes: Sequence[int]) -> Iterator[tuple[int, Marker]]:
    """The first line of each item: those with a marker, or else all that aren't wrapped."""
    markers = {index: _marker(geometry, index) for index in indexes}
    has_markers = any(markers.values())
    first = indexes[0]
    for last, index in zip([None, *indexes], indexes, strict=False):
        marker = markers[index]
        if last is None or marker or not (has_markers or _is_wrapped(geometry, first, last, index)):
            first = index
            yield index, marker if marker and marker.markdown else _NEW_BULLET


def _marker(geometry: Geometry, index: int) -> Marker | None:
    line = geometry.lines[index]
    if geometry.typeset:
        return BULLET if line.text in BULLETS else line_marker(line)
    return plain_marker(line) if geometry.plain else None


def _is_wrapped(geometry: Geometry, first: int, last: int, index: int) -> bool:
    """Whether a line goes on with the item that has the lines from `first` to `last`."""
    before, line = geometry.lines[last], geometry.lines[index]
    if geometry.typeset and is_level(before, line):
        return True
    if not geometry.typeset and (index > last + 1 or line.kind in (Kind.TABLE, Kind.CODE)):
        return False
    indent = geometry.indent(index) - geometry.indent(first)
    hangs = indent > _HANGING * line.style.size and not (geometry.typeset and is_jump(before, line))
    return hangs or (line.bare.lstrip()[:1].islower() and _is_full(geometry, last, index))


def _is_full(geometry: Geometry, last: int, index: int) -> bool:
    return (geometry.typeset or geometry.plain) and geometry.is_full(last, index)


def _notes(geometry: Geometry, indexes: Sequence[int]) -> Iterator[tuple[int, Marker | None]]:
    """The first line, and each that opens with the next note's mark."""
    label = ""
    for index in indexes:
        mark = opening_mark(geometry.lines[index].text)
        if mark and (index == indexes[0] or mark.certain or comes_next(label, mark.label)):
            label = mark.label
            yield index, mark._replace(markdown="")
        elif index == indexes[0]:
            yield index, None


def _as_typed(geometry: Geometry, indexes: Sequence[int]) -> Iterator[tuple[CodeText, ...]]:
    """The rows of plain text with their indents, and a blank one wherever lines are apart."""
    shown = [index for index in indexes if geometry.lines[index].bare.strip()]
    margin = min((indent_of(geometry.lines[index]) for index in shown), default=0)
    for last, index in zip([None, *shown], shown, strict=False):
        if last is not None and index > last + 1:
            yield ()
        yield (CodeText(index, indent_of(geometry.lines[index]) - margin),)
