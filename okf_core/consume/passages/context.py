"""What a passage needs from around it: a table's caption and notes, a list's lead-in."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property

from okf_core.consume.passages.pieces import BodyBlock, Passage, blocks_of
from okf_core.model.block import BlockKind
from okf_core.text.note_calls import NOTE_CALL
from okf_core.text.sentences import BETWEEN_SENTENCES, ends_sentence
from okf_core.text.vocabulary import TABLE_REMARK, TABLE_WORD

_TITLE_LINES = 4  # Short paragraphs over a table, such as its name, its period and its unit.
_LONGEST_TITLE_LINE = 160  # Characters.
_LONGEST_LEAD_IN = 300  # Of a longer paragraph, only the last sentence leads in.
_LONGEST_CAPTION = 600
_DEEPEST_LIST = 6
_GROUP_REACH = 4  # Rows.
_GROUP_ROW = re.compile(r"(?m)^\|(?: *\|)*[^|\n]*\w[^|\n]*\|(?: *\|)+\Z")  # One cell, then none.
_SENTENCE_START = re.compile(rf"(?:{BETWEEN_SENTENCES.pattern})(?<![;:]\s)(?![a-z]|\Z)")

Fragment = range | str  # A stretch of the body, or signs that are put in.


class BodyContext:
    """The blocks of one body, and which of them explain which."""

    def __init__(self, body: str) -> None:
        self.body = body
        self.blocks = blocks_of(body)
        self._starts = [block.start for block in self.blocks]
        self._lead_ins: dict[int, list[range]] = {}

    def framed(self, part: Passage) -> Passage:
        """The part with what leads into its start before it, and its notes after it."""
        part = self._from_group_row(part)
        opening = self.lead_in(part.start) + part.opening
        below = [text for text in self._under_table(part.end) if text.start >= part.end]
        shown = opening + self.body[part.start : part.end] + "".join(map(self.text, below))
        notes = (self._notes.get(label) for label in dict.fromkeys(NOTE_CALL.findall(shown)))
        below += [note for note in notes if note and not part.start <= note.start < part.end]
        closing = "".join(f"\n\n{self.text(text)}" for text in below)
        return part._replace(opening=opening, closing=part.closing + closing)

    def lead_in(self, start: int) -> str:
        """The text that leads into the table or list in which `start` is."""
        return text_of(self.body, as_lead_in(self.leading(self.block_at(start))))

    def leading(self, at: int) -> list[range]:
        """The stretches of the body that lead into a block."""
        if at not in self._lead_ins:
            kind = self.blocks[at].kind
            above = self._over_table(at) if kind is BlockKind.TABLE else self._over_item(at)
            self._lead_ins[at] = list(above)[::-1]
        return self._lead_ins[at]

    def titles_in(self, part: Passage) -> str:
        """What the tables of a passage are called."""
        found = []
        for at in range(self.block_at(part.start), self.block_at(part.end - 1) + 1):
            if self._kind(at) is BlockKind.TABLE:
                found += [*map(self.text, self.leading(at)), self.caption(at) or ""]
        return "\n".join(dict.fromkeys(found))

    def caption(self, at: int) -> str | None:
        """That of the table which is this block, whether it stands above or below."""
        texts = [*self.leading(at), *self._under_table(self.blocks[at].end)]
        return next(map(self.text, self.captions_among(texts)), None)

    def captions_among(self, texts: Iterable[range]) -> list[range]:
        return [t for t in texts if self._kind(self.block_at(t.start)) is BlockKind.CAPTION]

    def block_at(self, offset: int) -> int:
        return max(0, bisect_right(self._starts, offset) - 1)

    def text(self, stretch: range) -> str:
        return self.body[stretch.start : stretch.stop]

    def _from_group_row(self, part: Passage) -> Passage:
        """Rows from the one that names their group, as "Shares:" does "Basic", if that is near."""
        rows = self.blocks[self.block_at(part.start)].pieces
        at = bisect_right(rows, part.start, key=lambda row: row.start) - 1
        if at > 0 and rows[at].row and rows[at].start == part.start:
            for row in reversed(rows[max(0, at - _GROUP_REACH) : at + 1]):
                if _GROUP_ROW.search(self.body, row.start, row.end):
                    return part._replace(start=row.start, opening=row.opening)
        return part

    def _over_table(self, table: int) -> Iterator[range]:
        """Upwards: short lines, up to a caption, a heading or a sentence that ends in a colon."""
        for at in reversed(range(max(0, table - _TITLE_LINES), table)):
            block = self.blocks[at]
            text = self.text(_stretch(block))
            if block.kind is BlockKind.CAPTION:
                if len(text) <= _LONGEST_CAPTION and not self._is_caption_below(at):
                    yield _stretch(block)
                return
            if block.kind is BlockKind.HEADING and at:
                yield _stretch(block)
            if block.kind is not BlockKind.PARAGRAPH:
                return
            if ends_sentence(text.rstrip("*_")) or len(text) > _LONGEST_TITLE_LINE:
                yield from self._announcement(at)
                # A caption may be parted from its table by a line on the conditions.
                if self._kind(at - 1) is not BlockKind.CAPTION or len(text) > _LONGEST_LEAD_IN:
                    return
                if not self._announcement(at):
                    yield _stretch(block)
            else:
                yield _stretch(block)

    def _is_caption_below(self, at: int) -> bool:
        """Whether a caption belongs to what stands above it."""
        if not TABLE_WORD.match(self.text(_stretch(self.blocks[at])).lstrip("*_")):
            return True
        first = at
        while self._kind(first - 1) is BlockKind.TABLE:
            if self._kind(first - 2) is not BlockKind.CAPTION:
                return self._kind(at + 1) is not BlockKind.TABLE or self._ends_in_caption(at)
            first -= 2
        return False

    def _ends_in_caption(self, at: int) -> bool:
        """Whether a run of tables and captions in turn has a caption last."""
        while self._kind(at + 1) is BlockKind.TABLE:
            if self._kind(at + 2) is not BlockKind.CAPTION:
                return False
            at += 2
        return True

    def _over_item(self, item: int) -> Iterator[range]:
        """Upwards: the items in which this one is nested, and the sentence that opens the list."""
        if self._kind(item) is not BlockKind.LIST:
            return
        for _ in range(_DEEPEST_LIST):
            item = self._parents[item]
            if self._kind(item) is not BlockKind.LIST:
                yield from self._announcement(item)
                return
            if len(stretch := _stretch(self.blocks[item])) <= _LONGEST_LEAD_IN:
                yield stretch

    @cached_property
    def _parents(self) -> dict[int, int]:
        """For each list item, the item that it is nested in, or else the block before its list."""
        parents: dict[int, int] = {}
        open_blocks = [(-1, -1)]  # Indents, and the places of their blocks.
        for at, block in enumerate(self.blocks):
            if block.kind is BlockKind.LIST:
                text = self.text(_stretch(block))
                indent = len(text) - len(text.lstrip())
                while open_blocks[-1][0] >= indent:
                    open_blocks.pop()
                parents[at] = open_blocks[-1][1]
                open_blocks.append((indent, at))
            elif block.kind is not BlockKind.NOTE:
                open_blocks = [(-1, at)]
        return parents

    def _announcement(self, at: int) -> list[range]:
        """A paragraph that stops at a colon or in mid-sentence, or else its last sentence."""
        if self._kind(at) is not BlockKind.PARAGRAPH:
            return []
        whole = _stretch(self.blocks[at])
        text = NOTE_CALL.sub("", self.text(whole)).rstrip("*_ ")
        if ends_sentence(text) and not text.endswith((":", "：")):
            return []
        if len(whole) <= _LONGEST_LEAD_IN:
            return [whole]
        gaps = list(_SENTENCE_START.finditer(self.body, whole.start, whole.stop))
        last = range(gaps[-1].end(), whole.stop) if gaps else whole
        return [last] if len(last) <= _LONGEST_CAPTION else []

    def _under_table(self, end: int) -> Iterator[range]:
        """The caption and the remarks under the table in which a passage ends."""
        table = self.block_at(end - 1)
        if self._kind(table) is not BlockKind.TABLE:
            return
        for at in range(table + 1, len(self.blocks)):
            kind, stretch = self._kind(at), _stretch(self.blocks[at])
            text = self.text(stretch).lstrip("*_")
            if kind is BlockKind.CAPTION:
                belongs = bool(TABLE_WORD.match(text)) and self._is_caption_below(at)
            else:  # A bare "Notes:" says nothing without its list.
                remark = TABLE_REMARK.match(text)
                belongs = remark is not None and remark.end() < len(text)
            if belongs and len(stretch) <= _LONGEST_CAPTION:
                yield stretch
            elif kind is not BlockKind.NOTE:
                return

    @cached_property
    def _notes(self) -> dict[str, range]:
        """The notes, by their labels."""
        notes = (_stretch(block) for block in self.blocks if block.kind is BlockKind.NOTE)
        return {c["label"]: note for note in notes if (c := NOTE_CALL.match(self.text(note)))}

    def _kind(self, at: int) -> BlockKind | None:
        return self.blocks[at].kind if 0 <= at < len(self.blocks) else None


def as_lead_in(stretches: Iterable[range]) -> tuple[Fragment, ...]:
    """Each with a blank line after it. Without one, item 3 of a list would join its sentence."""
    return tuple(fragment for stretch in stretches for fragment in (stretch, "\n\n"))


def text_of(body: str, shown: Iterable[Fragment]) -> str:
    return "".join(one if isinstance(one, str) else body[one.start : one.stop] for one in shown)


def _stretch(block: BodyBlock) -> range:
    return range(block.start, block.end)
