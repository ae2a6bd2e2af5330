"""Read each note's mark and text, now that raised marks are known.

They show notes that boxes and sizes did not: those under a figure or a list of authors, those whose
mark touches a number, and several that share a line.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from okf_core.layout.notes.under_tables import LONGEST_REMARK
from okf_core.model.block import Block, BlockKind, Note
from okf_core.model.close_reading import InlineKind, LineMarks
from okf_core.model.extraction import Line
from okf_core.model.table import Piece
from okf_core.text.labels.note_marks import (
    FIRST_LABELS,
    SPELLED_NOTE,
    comes_next,
    labels_in,
    opening_mark,
)
from okf_core.text.sentences import ends_sentence
from okf_core.text.vocabulary import TABLE_REMARK

_REASON = "it opens with a raised mark"
_SPELLED_REASON = "its label calls it a footnote"
_CALLED_REASON = "the table above it has its mark"
_MAY_HOLD_NOTES = (BlockKind.PARAGRAPH, BlockKind.LIST, BlockKind.NOTE)
_WORDS = re.compile(r"[^\W\d_]{4}|[^\W\d_]{2}(?:\.| [^\W\d_]{2})")

Opening = tuple[Piece, str]  # A note's mark, and its label.


def with_notes_read(
    blocks: Iterable[Block], lines: Sequence[Line], marks: LineMarks
) -> Iterator[Block]:
    """The blocks, with one for each note."""
    called: set[str] = set()  # By the table that the last few blocks stand under.
    for block in blocks:
        if block.kind is BlockKind.TABLE:
            called.update(_called_labels(block, lines, marks))
        elif called and block.kind is not BlockKind.NOTE:
            block = _as_called_note(block, lines, called)
            if block.kind is not BlockKind.NOTE and len(block.lines) > LONGEST_REMARK:
                called = set()
        may_open = block.kind is BlockKind.NOTE or any(index in marks for index in block.lines)
        first = block.lines[0]
        if block.kind is BlockKind.PARAGRAPH and (found := SPELLED_NOTE.match(lines[first].text)):
            note = block._replace(kind=BlockKind.NOTE, reason=_SPELLED_REASON, at_foot=True)
            yield from _parted(note, [(Piece(first, 0, found.end()), found[1])], lines)
        elif may_open and block.kind in _MAY_HOLD_NOTES:
            openings = list(_openings(block, lines, marks))
            is_note = block.kind is BlockKind.NOTE or _is_worded(block, lines)
            yield from _parted(block, openings if is_note else [], lines)
        else:
            yield block


def _called_labels(table: Block, lines: Sequence[Line], marks: LineMarks) -> Iterator[str]:
    for index in table.lines:
        for piece, kind, _ in marks.get(index, ()):
            if kind is InlineKind.RAISED:
                yield from labels_in(lines[index].text[piece.start : piece.end])


def _as_called_note(block: Block, lines: Sequence[Line], called: set[str]) -> Block:
    """Make a block a note if it opens like "(1)" and the table above has that mark raised."""
    text = lines[block.lines[0]].text
    mark = opening_mark(text) if block.kind in _MAY_HOLD_NOTES and text[0] == "(" else None
    if not mark or mark.label not in called:
        return block
    called.remove(mark.label)
    return block._replace(kind=BlockKind.NOTE, reason=_CALLED_REASON, marker=mark)


def _is_worded(block: Block, lines: Sequence[Line]) -> bool:
    """Whether a block has words, unlike the scraps of a chart or a formula."""
    return any(_WORDS.search(lines[index].text) for index in block.lines)


def _openings(block: Block, lines: Sequence[Line], marks: LineMarks) -> Iterator[Opening]:
    first, label = block.lines[0], ""
    opens_raised = any(piece.start == 0 for piece, _ in _raised_labels(first, lines, marks))
    if block.kind is BlockKind.NOTE and block.marker and not opens_raised:
        label = block.marker.label
        yield Piece(first, 0, min(block.marker.length, len(lines[first].text))), label
    above = ""
    for index in block.lines:
        text = lines[index].text
        for piece, own in _raised_labels(index, lines, marks):
            if piece.start and piece.end < len(text):
                before = text[: piece.start + 1]
                is_parted = before[-1].isspace() or before[-2].isspace()
                opens = is_parted and bool(label) and comes_next(label, own)
            elif label:
                opens = not piece.start and comes_next(label, own)
            else:  # A call or an isotope's number may happen to open a wrapped line.
                is_first = not above or TABLE_REMARK.fullmatch(above) is not None
                opens = not piece.start and (
                    is_first or (ends_sentence(above) and own in FIRST_LABELS)
                )
            if opens and (piece.end < len(text) or index != block.lines[-1]):
                label = own
                yield piece, label
        above = text


def _raised_labels(index: int, lines: Sequence[Line], marks: LineMarks) -> Iterator[Opening]:
    for piece, kind, _ in marks.get(index, ()):
        if kind is InlineKind.RAISED:
            labels = labels_in(lines[index].text[piece.start : piece.end].rstrip(". "))
            if len(labels) == 1:
                yield piece, labels[0]


def _parted(block: Block, openings: list[Opening], lines: Sequence[Line]) -> Iterator[Block]:
    """What stands before a block's first note, and then each note with the lines that it opens."""
    start = block.lines.index(openings[0][0].line) if openings else len(block.lines)
    if start:
        yield block._replace(lines=block.lines[:start]) if openings else block
    reason = block.reason if block.kind is BlockKind.NOTE else _REASON
    for place, (mark, label) in enumerate(openings, 1):
        stop = openings[place][0] if place < len(openings) else None
        last = block.lines.index(stop.line) + 1 if stop else None
        pieces = [
            Piece(
                i,
                mark.start if i == mark.line else 0,
                stop.start if stop and i == stop.line else len(lines[i].text),
            )
            for i in block.lines[block.lines.index(mark.line) : last]
        ]
        pieces = [_trimmed(piece, lines) for piece in pieces if piece.start < piece.end]
        own = tuple(piece.line for piece in pieces if not piece.start)
        note = Note(mark, tuple(pieces), label)
        yield Block(BlockKind.NOTE, own, reason, at_foot=block.at_foot, note=note)


def _trimmed(piece: Piece, lines: Sequence[Line]) -> Piece:
    text = lines[piece.line].text[piece.start : piece.end]
    return Piece(piece.line, piece.end - len(text.lstrip()), piece.start + len(text.rstrip()))
