"""The inside of blocks, which no outline waits for: nesting, code, formulas, marks and notes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from okf_core.layout.book_index import with_index_entries
from okf_core.layout.figures.strays import with_stray_labels
from okf_core.layout.flow.captions import with_legends
from okf_core.layout.flow.code import code_rows
from okf_core.layout.flow.code_ends import with_code_ends
from okf_core.layout.flow.false_code import without_false_code
from okf_core.layout.flow.floats import with_floats_deferred
from okf_core.layout.flow.hanging_terms import with_hanging_terms
from okf_core.layout.flow.item_lines import with_items_apart
from okf_core.layout.flow.line_breaks import with_tightness
from okf_core.layout.flow.lists import nested
from okf_core.layout.flow.operators import with_signs_kept
from okf_core.layout.flow.parted_code import with_code_whole
from okf_core.layout.flow.sentences import with_sentences_whole
from okf_core.layout.flow.signatures import with_signatures
from okf_core.layout.flow.unfixed_code import with_unfixed_code
from okf_core.layout.formulas.finding import with_formulas, with_rows
from okf_core.layout.formulas.in_line import with_formulas_in_line
from okf_core.layout.geometry import Geometry
from okf_core.layout.notes.linking import find_links
from okf_core.layout.notes.placing import with_notes_placed
from okf_core.layout.notes.reading import with_notes_read
from okf_core.layout.tables.measuring import measurer
from okf_core.model.block import Block, BlockKind, SectionBlocks
from okf_core.model.close_reading import CloseReading, LineMarks


def with_insides(
    geometry: Geometry, section: SectionBlocks, marks: LineMarks, reading: CloseReading
) -> SectionBlocks:
    """A section with its blocks filled in. Markdown has all of this in its own text."""
    if geometry.plain:
        return section._replace(body=list(nested(geometry, section.body)))
    return _filled(geometry, section, marks, reading) if geometry.typeset else section


def with_notes_linked(
    geometry: Geometry, filled: Sequence[SectionBlocks], marks: LineMarks
) -> Iterable[SectionBlocks]:
    """All sections of a document, with each printed note in those that call it."""
    links = find_links(geometry, filled, marks) if geometry.typeset else []
    return with_notes_placed(filled, links) if links else filled


def _read(
    geometry: Geometry, blocks: list[Block], marks: LineMarks, reading: CloseReading
) -> Iterator[Block]:
    """A section's blocks after a closer look, which leaves those of a fix what they are."""
    for is_decided, run in groupby(blocks, lambda block: block.decided):
        if not is_decided:
            yield from with_tightness(geometry, _regrouped(geometry, list(run), marks, reading))
            continue
        for block in run:
            if block.kind is BlockKind.NOTE:
                yield from with_notes_read([block], geometry.lines, marks)
            elif block.kind is BlockKind.FORMULA:
                yield with_rows(geometry, block, reading)
            else:
                yield block


def _regrouped(
    geometry: Geometry, blocks: list[Block], marks: LineMarks, reading: CloseReading
) -> list[Block]:
    """The blocks of a section, joined and parted where their words, signs and marks say so."""
    blocks = list(with_index_entries(geometry, blocks))
    blocks = list(without_false_code(geometry, blocks, measurer(geometry.extraction, reading)))
    blocks = with_code_whole(geometry, with_unfixed_code(geometry, blocks))
    blocks = with_code_ends(geometry, blocks)
    blocks = list(with_formulas(geometry, blocks, reading))
    blocks = with_sentences_whole(geometry, with_stray_labels(geometry, blocks))
    blocks = list(with_signs_kept(geometry, list(with_items_apart(geometry, blocks))))
    blocks = list(with_floats_deferred(geometry, blocks))
    blocks = with_formulas_in_line(geometry, blocks, marks, reading)
    blocks = list(with_signatures(geometry, blocks))
    return with_legends(geometry, with_notes_read(blocks, geometry.lines, marks))


def _filled(
    geometry: Geometry, section: SectionBlocks, marks: LineMarks, reading: CloseReading
) -> SectionBlocks:
    measure = measurer(geometry.extraction, reading)
    blocks = nested(geometry, _read(geometry, section.body, marks, reading))
    body = [
        _with_marks(block, marks)._replace(code=code_rows(geometry, block, measure))
        if block.kind is BlockKind.CODE
        else _with_marks(block, marks)
        for block in with_hanging_terms(geometry, blocks, measure)
    ]
    heading = section.heading and _with_marks(section.heading, marks)
    return section._replace(heading=heading, body=body)


def _with_marks(block: Block, marks: LineMarks) -> Block:
    if block.formula or not (marked := marks.keys() & block.shown_lines):
        return block
    own = [mark for index in sorted(marked) for mark in marks[index]]
    return block._replace(marks=tuple(own)) if own else block
