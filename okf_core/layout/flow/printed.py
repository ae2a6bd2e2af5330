"""Group printed lines into blocks, one line at a time."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from okf_core.layout import sizes
from okf_core.layout.book_index import is_entry
from okf_core.layout.flow import captions, code, drawn_bullets, lists
from okf_core.layout.flow.column_ends import runs_over
from okf_core.layout.flow.entries import is_next_entry
from okf_core.layout.flow.floats import FLOATING, FOUND_FIRST, is_floating_table
from okf_core.layout.flow.open_block import PROSE, OpenBlock
from okf_core.layout.flow.paragraphs import Paragraphs
from okf_core.layout.flow.wrapped_lines import is_plainly_wrapped, is_wrapped
from okf_core.layout.geometry import Geometry
from okf_core.layout.notes import under_tables
from okf_core.layout.notes.feet import footnotes
from okf_core.layout.spacing import is_jump, is_level
from okf_core.model.block import Block, BlockKind, DeferredBlocks
from okf_core.model.extraction import Line
from okf_core.text.labels.markers import BULLETS, LONE_BULLETS, TICKS, marker_of
from okf_core.text.sentences import dangles, ends_sentence

_MOST_FLOATS = 60  # Blocks that may stand between two parts of a paragraph.
_LONGEST_LONE_MARKER = 5  # Characters.
_FEW_SPACES = 8  # After a check box, a line with no more may hold further choices.
_LONE_LABEL = re.compile(r"\[\w{1,3}\]")  # That of a reference, above its text.
_SMALL_CAPITALS = 0.75  # Times the size of the text.
# To look a member up in its enum takes as long as a call, and every line would.
_CODE, _NOTE, _TABLE = BlockKind.CODE, BlockKind.NOTE, BlockKind.TABLE
_CAPTION = BlockKind.CAPTION


def printed_blocks(
    geometry: Geometry, indexes: Sequence[int], tables: Mapping[int, Block]
) -> list[Block]:
    """The blocks of printed lines. `tables` has that of each line in a table or a figure."""
    indexes = lists.with_bullets_placed(geometry, indexes)
    return _grouped(geometry, indexes, {**footnotes(geometry, indexes), **tables})


def floats_and_blocks(
    geometry: Geometry, indexes: Sequence[int], tables: Mapping[int, Block]
) -> tuple[list[Block], DeferredBlocks]:
    """The tables, figures and notes of `printed_blocks` at once, and all of them on demand.

    An outline needs only the first, which take a fifth of the time.
    """
    indexes = lists.with_bullets_placed(geometry, indexes)
    whole = {**footnotes(geometry, indexes), **tables}
    blocks = DeferredBlocks(partial(_grouped, geometry.copy(), indexes, whole))
    near_floats = _grouped(geometry, indexes, whole, skips_text=True)
    return [block for block in near_floats if block.kind in FOUND_FIRST], blocks


def _grouped(
    geometry: Geometry, indexes: Sequence[int], whole: Mapping[int, Block], skips_text: bool = False
) -> list[Block]:
    """With `skips_text`, the only lines that are grouped are those that may be a table's notes."""
    grouper = _Grouper(geometry)
    seen: set[int] = set()
    for index, following in zip(indexes, [*indexes[1:], None], strict=False):
        if index not in whole:
            if not skips_text or grouper.is_under_table():
                grouper.add(index, following)
        elif index not in seen:
            seen.update(whole[index].lines)
            grouper.add_whole(whole[index])
    return [
        whole.get(b.lines[0]) or Block(b.kind, tuple(b.lines), b.reason, b.marker)
        for b in grouper.blocks
    ]


def _is_sentence(line: Line) -> bool:
    return line.text[0].isupper() and line.text.count(" ") > _FEW_SPACES


class _Grouper:
    def __init__(self, geometry: Geometry) -> None:
        self._geometry, self._lines = geometry, geometry.lines
        self._paragraphs = Paragraphs(geometry)
        self._bulleted = drawn_bullets.DrawnBullets(geometry)
        self.blocks: list[OpenBlock] = []
        self._current: OpenBlock | None = None  # Not the last, after a float has interrupted it.
        self._table_notes: under_tables.TableNotes | None = None

    def add_whole(self, block: Block) -> None:
        """Add a table, a figure or a footnote. Text goes on past a footnote unbroken."""
        self.blocks.append(OpenBlock(block.kind, list(block.lines), block.reason))
        if block.kind is _TABLE:
            self._current, self._table_notes = None, under_tables.TableNotes(self._geometry)
        elif block.kind is BlockKind.FIGURE:
            self._current = self._table_notes = None

    def is_under_table(self) -> bool:
        """Whether the next line may belong to the notes of a table."""
        return self._table_notes is not None

    def add(self, index: int, following: int | None) -> None:
        """Add a line to the block that it belongs to, which may be a new one."""
        if self._table_notes and (mark := self._table_notes.opening(index)):
            self._current = OpenBlock(_NOTE, [index], under_tables.REASON, mark)
            self.blocks.append(self._current)
            return
        block = self._current
        if block and block.kind is not _CODE and self._has_ended(block, index):
            block = None
        if index in self._bulleted and not lists.line_marker(self._lines[index]):
            marker = drawn_bullets.DRAWN_BULLET
            self._current = OpenBlock(BlockKind.LIST, [index], drawn_bullets.REASON, marker)
            self.blocks.append(self._current)
            self._table_notes = None
            return
        if (
            block
            and block.kind is not _CODE
            and is_plainly_wrapped(self._geometry, block.lines[-1], index)
        ):
            block.lines.append(index)
            return
        if block and block.kind is _CAPTION and captions.goes_on(self._geometry, block, index):
            block.lines.append(index)
            return
        if block and not self._paragraphs.is_parted(block, index) and self._goes_on(block, index):
            if len(block.lines) == 1 and block.kind in PROSE:
                self._take_lone_marker(block)
        elif self._lines[index].style.mono and code.opens_code(self._paragraphs, index, following):
            self.blocks.append(block := OpenBlock(BlockKind.CODE, [], code.REASON))
        elif not (block := self._interrupted(index)):
            self.blocks.append(block := self._new_prose(index))
        if (
            self._table_notes
            and block is not self._current
            and not self._table_notes.is_remark(index)
        ):
            self._table_notes = None
        block.lines.append(index)
        self._current = block

    def _has_ended(self, block: OpenBlock, index: int) -> bool:
        """Whether a block of text takes no more, however well a line would fit."""
        line, above = self._lines[index], self._lines[block.lines[-1]].text
        if line.kind or (line.lead and is_next_entry(self._geometry, block, index)):
            return True
        return _is_sentence(line) if above[-1] in TICKS else is_entry(above)

    def _new_prose(self, index: int) -> OpenBlock:
        line = self._lines[index]
        if marker := lists.line_marker(line):
            kind, reason = lists.kind_of(marker, line.text)
        elif captions.is_caption(line.text):
            kind, reason = BlockKind.CAPTION, captions.CAPTION_REASON
        else:
            kind, reason = BlockKind.PARAGRAPH, "running text"
        return OpenBlock(kind, [], reason, marker)

    def _take_lone_marker(self, block: OpenBlock) -> None:
        """Make a block an item if its first line is a bullet or a number alone."""
        text = self._lines[block.lines[0]].text
        if len(text) <= _LONGEST_LONE_MARKER and (marker := marker_of(f"{text} x")):
            block.marker = marker
            block.kind, block.reason = lists.kind_of(marker, text)

    def _goes_on(self, block: OpenBlock, index: int) -> bool:
        """Whether a line belongs to the block of the line before it."""
        paragraphs, last = self._paragraphs, block.lines[-1]
        before, line = self._lines[last], self._lines[index]
        if block.kind is _CODE:
            is_same = code.goes_on(paragraphs, last, index)
            is_same = is_same and not code.is_left(paragraphs, block.lines, index)
            return is_same or is_level(before, line)
        if is_level(before, line):
            if block.kind is _CAPTION and captions.is_caption(line.text):
                return False
            if paragraphs.is_in_next_column(block, index):
                return False
            return not (
                line.text[0] in BULLETS and block.marker and block.kind is not BlockKind.NOTE
            )
        if len(block.lines) == 1 and before.text in LONE_BULLETS:
            return not is_jump(before, line) and line.text[0] not in BULLETS
        if len(block.lines) == 1 and _LONE_LABEL.fullmatch(before.text):
            return paragraphs.is_next(last, index) and not lists.line_marker(line)
        if not (self._is_alike(block, index) or self._is_mixed(block, index)):
            return False
        if is_jump(before, line):
            return block.kind in PROSE and runs_over(paragraphs, block, index)
        return paragraphs.is_next(last, index, block) and is_wrapped(paragraphs, block, index)

    def _is_alike(self, block: OpenBlock, index: int) -> bool:
        """Whether a line has a block's size. Its last line may open with a symbol or with code."""
        line = self._lines[index]
        if sizes.is_same_size(self._lines[block.lines[-1]].style.size, line.style.size):
            return True
        return line.text[0].islower() and line.style.size == self._lines[block.lines[0]].style.size

    def _is_mixed(self, block: OpenBlock, index: int) -> bool:
        """Whether a line differs in size only by a symbol, small capitals, a link or code."""
        last = block.lines[-1]
        before, line = self._lines[last], self._lines[index]
        if before.style.mono or line.style.mono:
            return True
        small, large = sorted((before.style.size, line.style.size))
        if self._paragraphs.is_next(last, index, block) and self._geometry.is_full(last, index):
            # A line's size is that of its first letter, and its height that of its tallest.
            heights = (self._geometry.boxes[one].height for one in (last, index))
            is_back = line.style.size == self._lines[block.lines[0]].style.size
            is_open = not ends_sentence(before.text)
            is_inset = line.style.size < before.style.size == self._geometry.size
            is_inset = is_inset and not before.style.bold
            reads_on = (
                is_inset
                or dangles(before.text)
                or line.text[0].islower()
                or sizes.is_same_size(*heights)
            )
            if is_back or before.text[-1] == "-" or (is_open and reads_on):
                return True
        if not (before.lead or line.lead):
            return False
        likely = line.text[0].islower() or (
            small > _SMALL_CAPITALS * large and not before.style.bold
        )
        return likely and self._paragraphs.is_next(last, index)

    def _interrupted(self, index: int) -> OpenBlock | None:
        """The paragraph that footnotes, a table or a figure's caption have cut short."""
        line, blocks = self._lines[index], self.blocks
        least = sizes.SMALLER * min(line.style.size, self._geometry.size)
        for floats in range(min(len(blocks), _MOST_FLOATS)):
            block = blocks[-1 - floats]
            is_small = self._lines[block.lines[0]].style.size < least
            if block.kind in FLOATING or (is_small and block.kind is not _CODE):
                continue
            if not floats or block is self._current or block.kind not in PROSE:
                return None
            before, boxes = self._lines[block.lines[-1]], self._geometry.boxes
            moved = is_jump(before, line) or boxes[index].left > boxes[block.lines[-1]].right
            between = blocks[-floats:]
            has_table = any(other.kind is _TABLE for other in between)
            may_float = not has_table or is_floating_table(self._geometry, block, between)
            likely = line.text[0].islower() or (len(block.lines) > 1 and moved and may_float)
            alike = self._is_alike(block, index)
            return block if alike and likely and runs_over(self._paragraphs, block, index) else None
        return None
