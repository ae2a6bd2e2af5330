"""Tie each note of a document to its calls: first within its table, and then within its page."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from okf_core.layout.geometry import Geometry
from okf_core.layout.notes.calls import Call, calls_in, calls_of, named_calls_in
from okf_core.layout.notes.under_tables import LONGEST_REMARK
from okf_core.model.block import Block, BlockKind, Note, SectionBlocks
from okf_core.model.close_reading import LineMarks
from okf_core.model.table import Piece
from okf_core.text.vocabulary import CONTINUED

_NEAR_TABLE = 3  # Body sizes of white, beyond which a footnote is the page's and not the table's.
_PAGES_OF_TABLES = 6  # That may come before the notes which they share, as in a datasheet.
_CALL_NOTHING = (BlockKind.NOTE, BlockKind.FORMULA)


class NoteLink(NamedTuple):
    """A call, and the notes that it names."""

    call: Piece
    notes: tuple[Note, ...]


def find_links(
    geometry: Geometry, sections: Sequence[SectionBlocks], marks: LineMarks
) -> list[NoteLink]:
    """The links in the order of their calls."""
    blocks = [block for section in sections for block in section.blocks]
    notes = [block.note for block in blocks if block.note]
    if not notes:
        return []
    linker = _Linker(geometry, blocks, marks)
    for section in sections:
        own = section.blocks
        for place, run in _runs_of_notes(geometry, own):
            linker.link_in_table(run, _table_before(geometry, own, place, run))
    at_foot = {block.note for block in blocks if block.at_foot}
    by_page: defaultdict[int, list[Note]] = defaultdict(list)
    for note in notes:
        by_page[geometry.page(note.mark.line)].append(note)
    for number, on_page in by_page.items():
        free = [note for note in on_page if note not in linker.called]
        signs = {note.sign for note in free}
        shared = [note for note in on_page if note in at_foot and note.sign not in signs]
        linker.link_on_page(free + shared, number)
    for number, on_page in by_page.items():  # A note that found no room opens the next foot.
        late = [n for n in on_page if n in at_foot and n not in linker.called]
        if number > 1:
            linker.link_on_page([note for note in late if note.sign[-1].isdecimal()], number - 1)
    linker.link_by_name([note for note in notes if note.mark.start == note.mark.end])
    return sorted(linker.links.values(), key=lambda link: link.call)


class _Linker:
    def __init__(self, geometry: Geometry, blocks: Iterable[Block], marks: LineMarks) -> None:
        self._geometry, self._lines, self._marks = geometry, geometry.lines, marks
        self._callers = {i for b in blocks if b.kind not in _CALL_NOTHING for i in b.lines}
        self.links: dict[Piece, NoteLink] = {}
        self.called: set[Note] = set()

    def link_in_table(self, notes: Sequence[Note], indexes: Sequence[int]) -> None:
        """Where marks call the notes, "Note 2" means something else, such as a chapter."""
        by_sign = _by_sign(notes)
        self._link(by_sign, indexes)
        if self.called.isdisjoint(notes):
            self._add(by_sign, named_calls_in(indexes, self._lines))

    def link_on_page(self, notes: Sequence[Note], number: int) -> None:
        page = self._geometry.extraction.pages[number - 1]
        self._link(_by_sign(notes), self._calling_lines(page.start, page.end))

    def link_by_name(self, notes: Sequence[Note]) -> None:
        """Link each "(Note 2)" to the next note that opens with "Note 2:"."""
        geometry = self._geometry
        for note in notes:
            first = max(geometry.page(note.mark.line) - _PAGES_OF_TABLES, 1)
            start = geometry.extraction.pages[first - 1].start
            indexes = [
                index
                for index in self._calling_lines(start, note.mark.line)
                if geometry.in_table[index] or "(" in self._lines[index].text
            ]
            self._add({note.sign: note}, named_calls_in(indexes, self._lines))

    def _calling_lines(self, start: int, end: int) -> list[int]:
        return [index for index in range(start, end) if index in self._callers]

    def _link(self, by_sign: dict[str, Note], indexes: Sequence[int]) -> None:
        if by_sign:
            found = calls_in(indexes, self._lines, self._marks, self._geometry.in_table)
            self._add(by_sign, calls_of(by_sign, [c for c in found if c.piece not in self.links]))

    def _add(self, by_sign: dict[str, Note], calls: Iterable[Call]) -> None:
        for call in calls:
            if call.piece not in self.links and all(label in by_sign for label in call.labels):
                notes = tuple(by_sign[label] for label in call.labels)
                self.links[call.piece] = NoteLink(call.piece, notes)
                self.called.update(notes)


def _by_sign(notes: Sequence[Note]) -> dict[str, Note]:
    """Of two notes with one sign, neither can be told to be the one that is called."""
    counts = Counter(note.sign for note in notes)
    return {note.sign: note for note in notes if counts[note.sign] == 1}


def _runs_of_notes(geometry: Geometry, blocks: Sequence[Block]) -> Iterator[tuple[int, list[Note]]]:
    """The notes that closely follow a block and one another, with the place of the first."""
    run: list[Note] = []
    for place, block in enumerate(blocks):
        is_far = block.at_foot and any(geometry.space[i] > _NEAR_TABLE for i in block.lines[:1])
        if block.note and not is_far and (run or (place and not blocks[place - 1].note)):
            run.append(block.note)
        elif run:
            yield place - len(run), run
            run = []
    if run:
        yield len(blocks) - len(run), run


def _table_before(
    geometry: Geometry, blocks: Sequence[Block], place: int, notes: Sequence[Note]
) -> list[int]:
    """The lines of the table that ends before a place, with its caption and its earlier pages."""
    signs = {note.sign for note in notes}
    lines: list[int] = []
    has_table = False
    for block in reversed(blocks[:place]):
        if block.note:
            if block.note.sign in signs:
                break
            continue
        if block.kind is not BlockKind.TABLE and len(block.lines) > LONGEST_REMARK:
            break
        is_prose = block.kind not in (BlockKind.TABLE, BlockKind.CAPTION, BlockKind.HEADING)
        lines += () if is_prose else block.lines
        is_continued = CONTINUED.search(geometry.lines[block.lines[-1]].text)
        if has_table and block.kind is BlockKind.CAPTION and not is_continued:
            break
        has_table |= block.kind is BlockKind.TABLE
    return lines if has_table else []
