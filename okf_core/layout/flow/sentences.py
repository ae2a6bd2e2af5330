"""Join the blocks that one sentence runs through, by their words.

Grouping goes by margins and spacing, so it parts a sentence where those mislead: beside a picture,
in loosely set text, or around something at a page's edge that it doesn't know as a float.
"""

import re
from collections.abc import Iterable, Sequence

from okf_core.layout import sizes
from okf_core.layout.book_index import is_entry
from okf_core.layout.flow.floats import is_floating_table
from okf_core.layout.flow.open_block import PROSE
from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import is_jump
from okf_core.model.block import Block, BlockKind
from okf_core.text.sentences import dangles, ends_clause, ends_in_small_word, ends_sentence
from okf_core.text.vocabulary import TABLE_REMARK

_OPENS_IN_SENTENCE = re.compile(r"[^\W\d_]+(?:[-’'][^\W\d_]+)*(?:[.,;]?$|[.,;]? )")
_OPEN_END = re.compile(r" [a-z]+[,-]?$|\. [A-Z][a-z]+,?$")
_NO_PROSE = re.compile(r"[{}=|$\\]|\w\((?!e?s\))")

_FEWEST_SPACES = 2  # In a line that was wrapped.
_MOST_PAGES = 3  # That floats may fill between two parts of a paragraph.
_MOST_BETWEEN = 80  # Blocks.
_MOST_IN_FLOAT = 8  # Blocks: a table or two, with their captions and notes.
_LIKE_NEXT = 0.6  # Of the next line's width, which a wrapped line reaches.

# Type sizes.
_WIDEST_GAP = 1.0
_ALIGNED = 0.3
_BESIDE_TERM = 8  # Of a meaning, beyond its term.
_DEEPEST_HANG = 3  # Of an item's text, beyond its bullet.


def with_sentences_whole(geometry: Geometry, blocks: Iterable[Block]) -> list[Block]:
    """The blocks of a section, with each that opens in mid-sentence joined to the start of it."""
    whole: list[Block] = []
    listed = list(blocks)
    for place, block in enumerate(listed):
        if whole and _ends_dangling_line(geometry, whole[-1], block):
            whole[-1] = whole[-1]._replace(lines=whole[-1].lines + block.lines)
            continue
        if not (whole and _opens_in_sentence(geometry, block)):
            at = _before_float(geometry, whole, block)
        elif _is_wrapped(geometry, whole[-1], block) and _has_end(geometry, listed, place):
            at = len(whole) - 1
        else:
            at = _interrupted(geometry, whole, block)
        if at is None:
            whole.append(block)
        else:
            whole[at] = whole[at]._replace(lines=whole[at].lines + block.lines)
    return whole


def _ends_dangling_line(geometry: Geometry, before: Block, block: Block) -> bool:
    """Whether a block is the next line after "the" or "of", though it may open with a capital."""
    last, first = before.lines[-1], block.lines[0]
    above, line = geometry.lines[last], geometry.lines[first]
    if block.kind is not BlockKind.PARAGRAPH or not dangles(above.text) or is_jump(above, line):
        return False
    upper, lower, size = geometry.boxes[last], geometry.boxes[first], line.style.size
    hang = _BESIDE_TERM if above.lead and lower.left > upper.left else _DEEPEST_HANG
    reach = hang if len(before.lines) == 1 else _ALIGNED
    return (
        _is_unfinished(geometry, before)
        and not _NO_PROSE.search(line.text)
        and (above.lead > 0 or sizes.is_same_size(above.style.size, size))
        and -_ALIGNED * size < lower.top - upper.bottom < _WIDEST_GAP * size
        and abs(lower.left - upper.left) < reach * size
        and not (before.marker and geometry.boxes[block.lines[-1]].left < upper.left)
        and any(ends_sentence(geometry.lines[index].text) for index in block.lines)
    )


def _opens_in_sentence(geometry: Geometry, block: Block) -> bool:
    text = geometry.lines[block.lines[0]].text
    return (
        text[0].islower()
        and block.kind is BlockKind.PARAGRAPH
        and not block.marker
        and _OPENS_IN_SENTENCE.match(text) is not None
        and not _NO_PROSE.search(text)
    )


def _is_unfinished(geometry: Geometry, block: Block) -> bool:
    text = geometry.lines[block.lines[-1]].text
    return (
        block.kind in PROSE
        and text.count(" ") >= _FEWEST_SPACES + (block.marker is not None and len(block.lines) == 1)
        and not ends_clause(text)
        and not (_NO_PROSE.search(text) or is_entry(text))
    )


def _is_wrapped(geometry: Geometry, before: Block, block: Block) -> bool:
    """Whether a block stands right under an unfinished one, as its next line would."""
    last, first = before.lines[-1], block.lines[0]
    above, line = geometry.lines[last], geometry.lines[first]
    upper, lower, size = geometry.boxes[last], geometry.boxes[first], line.style.size
    if not _is_unfinished(geometry, before) or is_jump(above, line):
        return False
    if not (above.lead or sizes.is_same_size(above.style.size, size)):
        return False
    is_labelled = len(before.lines) == 1 and before.marker is not None
    reach = _DEEPEST_HANG if is_labelled else _ALIGNED
    return (
        -_ALIGNED * size < lower.top - upper.bottom < _WIDEST_GAP * size
        and -_ALIGNED * size < lower.left - upper.left < reach * size
        and (upper.width > _LIKE_NEXT * lower.width or ends_in_small_word(above.text.lower()))
    )


def _has_end(geometry: Geometry, blocks: Sequence[Block], place: int) -> bool:
    """Whether a stop comes, as it doesn't in an index, in verse or in a list of names."""
    for block in blocks[place : place + _MOST_BETWEEN]:
        if not _opens_in_sentence(geometry, block):
            break
        texts = (geometry.lines[index].text for index in block.lines)
        if any(ends_sentence(text) or ". " in text for text in texts):
            return True
    return False


def _before_float(geometry: Geometry, blocks: Sequence[Block], block: Block) -> int | None:
    """The place of the paragraph that a table or a figure cut short before a name or a number.

    The capital says nothing, so that paragraph must break off in a full line, and on a word.
    """
    if block.kind is not BlockKind.PARAGRAPH or block.marker or len(block.lines) == 1:
        return None
    lines, boxes, (first, second, *_) = geometry.lines, geometry.boxes, block.lines
    style, has_float = lines[first].style, False
    if (
        style != geometry.body
        or abs(boxes[first].left - boxes[second].left) > _ALIGNED * style.size
    ):
        return None
    for at in reversed(range(max(len(blocks) - _MOST_IN_FLOAT, 0), len(blocks))):
        other = blocks[at]
        last = other.lines[-1]
        has_float |= other.kind is BlockKind.FIGURE
        if other.kind is BlockKind.TABLE and at:
            has_float |= is_floating_table(geometry, blocks[at - 1], blocks[at:])
        if other.kind not in PROSE or other.kind is BlockKind.CAPTION:
            continue
        if lines[last].style.size < sizes.SMALLER * style.size or TABLE_REMARK.match(
            lines[other.lines[0]].text
        ):
            continue
        is_cut = (
            len(other.lines) > 1
            and lines[last].style == style
            and lines[last].text[-1].isalpha()
            and _is_unfinished(geometry, other)
            and geometry.is_full(last, first)
            and any(". " in lines[index].text for index in other.lines)
        )
        has_moved = is_jump(lines[last], lines[first]) or boxes[first].left > boxes[last].right
        return at if has_float and is_cut and has_moved else None
    return None


def _interrupted(geometry: Geometry, blocks: Sequence[Block], block: Block) -> int | None:
    """The place of the paragraph that broke off in an earlier column, before some other matter."""
    first, lines = block.lines[0], geometry.lines
    size = lines[first].style.size
    if len(block.lines) == 1 and not ends_sentence(lines[first].text):
        return None
    for at in reversed(range(max(len(blocks) - _MOST_BETWEEN, 0), len(blocks))):
        other = blocks[at]
        last = other.lines[-1]
        if geometry.page(first) - geometry.page(last) > _MOST_PAGES:
            break
        is_text = other.kind in (BlockKind.PARAGRAPH, BlockKind.LIST) and len(other.lines) > 1
        if is_text and size in (lines[last].style.size, lines[other.lines[0]].style.size):
            # A browser breaks a line anew where it breaks the page, so that may not be full.
            is_open = not other.marker and _OPEN_END.search(lines[last].text) is not None
            is_cut = _is_unfinished(geometry, other) and (is_open or geometry.is_full(last, first))
            between = (lines[b.lines[-1]] for b in blocks[at + 1 :] if b.kind in PROSE)
            is_cut = is_cut and not _has_text_between(geometry, blocks[at:], block)
            is_nearest = not any(
                one.style.size == size and ends_in_small_word(one.text) for one in between
            )
            has_moved = is_jump(lines[last], lines[first]) or (
                geometry.boxes[first].left > geometry.boxes[last].right
            )
            return at if is_cut and is_nearest and has_moved else None
    return None


def _has_text_between(geometry: Geometry, blocks: Sequence[Block], block: Block) -> bool:
    """Whether a listing follows the first of some blocks, or a term stands right over `block`."""
    lines, boxes, first = geometry.lines, geometry.boxes, block.lines[0]
    if len(blocks) == 1:
        return False
    kinds = {other.kind for other in blocks[1:]}
    if BlockKind.CODE in kinds and BlockKind.CAPTION not in kinds:  # With one, it may float.
        return True
    above, size = blocks[-1].lines[-1], lines[first].style.size
    return (
        blocks[-1].kind is BlockKind.PARAGRAPH
        and lines[above].style.size == size
        and not is_jump(lines[above], lines[first])
        and boxes[first].top - boxes[above].bottom < _ALIGNED * size
    )
