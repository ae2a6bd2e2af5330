"""Put each note into the sections that call it, under a label that is unique there."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from okf_core.layout.notes.linking import NoteLink
from okf_core.model.block import Block, Note, SectionBlocks
from okf_core.model.close_reading import InlineKind, InlineMark
from okf_core.model.table import Piece

_LinksByLine = Mapping[int, Sequence[NoteLink]]


def with_notes_placed(
    sections: Sequence[SectionBlocks], links: Sequence[NoteLink]
) -> Iterator[SectionBlocks]:
    """The sections with their calls marked, and each note after the block that calls it.

    A note moves only to an earlier section, and only if its own doesn't call it. Any other section
    that calls it gets a copy, which has no lines of its own.
    """
    by_line: defaultdict[int, list[NoteLink]] = defaultdict(list)
    for link in links:
        by_line[link.call.line].append(link)
    blocks = {block.note: block for section in sections for block in section.body if block.note}
    printed_in = {b.note: at for at, section in enumerate(sections) for b in section.body if b.note}
    called = [
        {note for block in section.blocks for link in _links(block, by_line) for note in link.notes}
        for section in sections
    ]
    homes = dict(printed_in)
    for at, notes in enumerate(called):
        homes |= {n: min(at, homes[n]) for n in notes if n not in called[printed_in[n]]}
    for at, section in enumerate(sections):
        own = {n: blocks[n] if homes[n] == at else blocks[n]._replace(lines=()) for n in called[at]}
        staying = {note for note in own if printed_in[note] == at and not own[note].at_foot}
        placer = _Placer(by_line, own, staying)
        heading, body = None, []
        if section.heading:
            heading, *body = placer.with_calls(section.heading)
        for block in section.body:
            if not block.note:
                body += placer.with_calls(block)
            elif block.note in staying:
                body.append(placer.defined(block.note))
            elif block.note not in own and homes[block.note] == at:
                body.append(block)
        yield section._replace(heading=heading, body=body)


def _links(block: Block, by_line: _LinksByLine) -> list[NoteLink]:
    if not (linked := by_line.keys() & block.shown_lines):
        return []
    return [link for index in sorted(linked) for link in by_line[index]]


class _Placer:
    """Labels the notes that one section calls. Those that are `staying` stand under a table."""

    def __init__(
        self, by_line: _LinksByLine, blocks: Mapping[Note, Block], staying: set[Note]
    ) -> None:
        self._by_line, self._blocks, self._staying = by_line, blocks, staying
        self._labels: dict[Note, str] = {}
        self._uses: Counter[str] = Counter()

    def with_calls(self, block: Block) -> list[Block]:
        """A block with its calls, and the notes that it is the first to call."""
        if not (links := _links(block, self._by_line)):
            return [block]
        notes = dict.fromkeys(note for link in links for note in link.notes)
        new = [self.defined(n) for n in notes if n not in self._labels and n not in self._staying]
        marks = [
            InlineMark(link.call, InlineKind.CALL, " ".join(map(self._label, link.notes)))
            for link in links
        ]
        marks += [
            mark
            for mark in block.marks
            if mark.kind is InlineKind.STRUCK
            or not any(_overlap(mark.piece, link.call) for link in links)
        ]
        return [block._replace(marks=tuple(sorted(marks))), *new]

    def defined(self, note: Note) -> Block:
        return self._blocks[note]._replace(note=note._replace(label=self._label(note)))

    def _label(self, note: Note) -> str:
        """As it is printed; with a count, where the numbers start again on each page."""
        if note not in self._labels:
            self._uses[note.sign.casefold()] += 1
            count = self._uses[note.sign.casefold()]
            self._labels[note] = note.sign if count == 1 else f"{note.sign}_{count}"
        return self._labels[note]


def _overlap(one: Piece, other: Piece) -> bool:
    return one.line == other.line and one.start < other.end and other.start < one.end
