"""The blocks of hard-wrapped text."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from okf_core.layout.flow.captions import CAPTION_REASON, is_caption
from okf_core.layout.flow.declared import REASON
from okf_core.layout.flow.lists import kind_of
from okf_core.layout.flow.plain_chunks import chunks, indent_of, is_wrapped, shown
from okf_core.layout.flow.plain_code import is_listing, is_pipe_table, is_preformatted, plain_marker
from okf_core.layout.geometry import WIDEST_WRAP, Geometry
from okf_core.model.block import Block, BlockKind, CodeText
from okf_core.model.extraction import Kind, Line
from okf_core.text.sentences import ends_clause
from okf_core.text.signs import is_underline

_FEWEST_INTRODUCING_WORDS = 4  # Fewer before a colon are a label within the listing.
_DECLARED = {Kind.FORMULA: BlockKind.FORMULA, Kind.NOTE: BlockKind.NOTE}


def plain_blocks(geometry: Geometry, indexes: Sequence[int]) -> list[Block]:
    """Each chunk as code, as a table, or as the paragraphs and items that it holds."""
    lines = geometry.lines
    blocks: list[Block] = []
    code: list[list[int]] = []  # Chunks in a row that are one block.
    margin: int | None = None  # Of the last paragraph.
    for chunk in (part for whole in chunks(geometry, indexes) for part in _parted(whole, lines)):
        own = [lines[index] for index in chunk]
        if own[0].kind in _DECLARED:
            blocks += [*_code(code, lines), *_declared(chunk, lines)]
            code = []
            continue
        is_table = is_pipe_table(own)
        may_be_code = own[0].kind in (Kind.CODE, Kind.TABLE) or not geometry.extraction.marks_code
        if may_be_code and not is_table and is_preformatted(own, margin, bool(code)):
            kind = lines[code[-1][0]].kind if code else own[0].kind
            if geometry.extraction.marks_code and kind is not own[0].kind:
                blocks += _code(code, lines)  # A table is no part of the listing beside it.
                code = []
            code.append(chunk)
            continue
        blocks += _code(code, lines)
        code = []
        if is_table:
            blocks.append(Block(BlockKind.TABLE, tuple(chunk), "cells between bars"))
        else:
            blocks += _prose(chunk, geometry)
            margin = max(indent_of(own[-1]), geometry.metrics.indent)  # A heading may be outdented.
    return _with_adornments(blocks + _code(code, lines), indexes, lines)


def _declared(chunk: list[int], lines: Sequence[Line]) -> Iterator[Block]:
    """A formula, or notes, each of which opens with the two dots of reStructuredText."""
    kind = _DECLARED[lines[chunk[0]].kind]
    starts = [place for place, index in enumerate(chunk) if lines[index].text.lstrip()[:3] == ".. "]
    for start, end in pairwise(sorted({0, *starts, len(chunk)})):
        yield Block(kind, tuple(chunk[start:end]), REASON)


def _with_adornments(
    blocks: list[Block], indexes: Sequence[int], lines: Sequence[Line]
) -> list[Block]:
    """Add the rule below a declared title, which has no words, to the title's block."""
    rules = [index for index in indexes if lines[index].plain == "" and lines[index].text.strip()]
    places = (
        {index: place for place, block in enumerate(blocks) for index in block.lines}
        if rules
        else {}
    )
    for index in rules:
        if (place := places.get(index - 1)) is None:
            blocks.append(
                Block(BlockKind.PARAGRAPH, (index,), "the rule of a title that is set aside")
            )
        else:
            blocks[place] = blocks[place]._replace(lines=(*blocks[place].lines, index))
    return sorted(blocks, key=lambda block: block.lines[0]) if rules else blocks


def _parted(chunk: list[int], lines: Sequence[Line]) -> list[list[int]]:
    """Part a sentence that ends in a colon from the table or the listing right below it."""
    own = [lines[index] for index in chunk]
    end = next((count for count, line in enumerate(own[:-1], 1) if shown(line).endswith(":")), 0)
    if not end or own[0].kind in (Kind.TABLE, Kind.CODE, *_DECLARED) or is_listing(own):
        return [chunk]
    is_sentence = sum(len(line.bare.split()) for line in own[:end]) >= _FEWEST_INTRODUCING_WORDS
    is_apart = is_sentence and is_preformatted(own[end:]) and not is_preformatted(own[:end])
    return [chunk[:end], chunk[end:]] if is_apart else [chunk]


def _prose(chunk: list[int], geometry: Geometry) -> Iterator[Block]:
    """The paragraphs and items of a chunk."""
    lines = geometry.lines
    paragraphs = [[chunk[0]]]
    for last, index in pairwise(chunk):
        first, before, line = lines[paragraphs[-1][0]], lines[last], lines[index]
        opens = _opens_item(first, before, line) or (before is first and _is_term(first, line))
        if opens or not is_wrapped(geometry, last, index):
            paragraphs.append([])
        paragraphs[-1].append(index)
    for place, paragraph in enumerate(paragraphs):
        first = lines[paragraph[0]]
        kind, reason = BlockKind.PARAGRAPH, "running text"
        if marker := plain_marker(first):
            kind, reason = kind_of(marker, first.bare.lstrip())
        elif is_caption(first.bare.lstrip()):
            kind, reason = BlockKind.CAPTION, CAPTION_REASON
        tight = place > 0
        if tight and not (marker and marker.markdown):
            is_outdented = indent_of(first) < indent_of(lines[paragraphs[place - 1][-1]])
            tight = geometry.metrics.width <= WIDEST_WRAP and not is_outdented
        yield Block(kind, tuple(paragraph), reason, marker, tight=tight)


def _is_term(first: Line, line: Line) -> bool:
    """Whether a line is a term, with its definition set in below it."""
    is_set_in = indent_of(line) > indent_of(first) and line.bare.lstrip()[0].isupper()
    return is_set_in and first.bare[-1] != "," and not plain_marker(first)


def _opens_item(first: Line, before: Line, line: Line) -> bool:
    """Whether a line opens an item. A wrapped one may begin alike, but keeps the text's margin."""
    marker = plain_marker(line)
    if not marker or marker.certain:
        return bool(marker)
    if line.bare.lstrip()[0] != "[" and (ends_clause(shown(before)) or marker.markdown == "1. "):
        return True
    if plain_marker(first):
        return indent_of(line) <= indent_of(first)
    return indent_of(line) != indent_of(before)


def _code(code: list[list[int]], lines: Sequence[Line]) -> list[Block]:
    """One block for chunks that are laid out with spaces, with a blank row between them."""
    if not code:
        return []
    indexes = tuple(index for chunk in code for index in chunk)
    margin = min(indent_of(lines[index]) for index in indexes if shown(lines[index]))
    rows: list[tuple[CodeText, ...]] = []
    for chunk in code:
        is_framed = is_underline(lines[chunk[0]].bare) and is_listing([lines[i] for i in chunk])
        rows.append(())
        for index in chunk[1:-1] if is_framed else chunk:
            text = CodeText(index, indent_of(lines[index]) - margin)
            rows.append((text,) if shown(lines[index]) else ())
    is_table = all(lines[index].kind is Kind.TABLE for index in indexes)
    kind = BlockKind.TABLE if is_table else BlockKind.CODE
    return [Block(kind, indexes, "laid out with spaces", code=tuple(rows[1:]))]
