"""Code in a proportional font, which only its signs tell from prose."""

import re
from collections.abc import Iterator, Sequence

from okf_core.layout import sizes
from okf_core.layout.geometry import FLUSH, Geometry
from okf_core.layout.spacing import is_jump
from okf_core.model.block import Block, BlockKind
from okf_core.model.extraction import Style

REASON = "its lines open and end as code does"

_LIKE_CODE = re.compile(
    r"\{$|^[})\]]+[,;)]*$|^\} |\w\(.*\);$|^\$ \S|^(?://|/\*|#include|#define)|\w :?= \S+\("
    r"|^</?[A-Za-z?!].*>$|^\"[\w-]+\" ?: |^\w+\.\w+\(.*\)$|^(?:public|private|static|void) .*\)$"
)
_STATEMENT = re.compile(r"(?:[*&_=]|::|<<|->|\w\(|\) \(|^return\b)[^;]*;(?:$| *//| */\*)")
_NAME = re.compile(r"[A-Za-z]{2}")
_WORDS_OF_PROSE = re.compile(r"(?:\b[a-z]+,? ){5}|[一-鿿]{4}")
_OPENS_WITH_WORDS = re.compile(r"[A-Za-z]+ [a-z]+ [A-Za-z]")
_COMMENT = re.compile(r"//|/\*|#|<!--|>|\"")  # What follows may be worded as it likes.

_FEWEST_LINES = 2  # That are like code.
_CODE_SHARE = 0.4  # Of all lines in a listing.
_INDENT = 2  # Type sizes.
_WIDEST_GAP = 2.5  # Type sizes, as two blank lines leave.


def with_unfixed_code(geometry: Geometry, blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks, with one of code for each run of paragraphs that is a listing."""
    texts = (geometry.lines[i].text for block in blocks if _is_text(block) for i in block.lines)
    if not any(map(_is_like_code, texts)):
        yield from blocks
        return
    for run in _runs(geometry, blocks):
        fewest = 1 if _is_set_apart(geometry, run) else _FEWEST_LINES
        may_be_code = _is_text(run[0]) and (len(run) > 1 or len(run[0].lines) >= fewest)
        counts = [_code_lines(geometry, block) for block in run] if may_be_code else [0]
        if sum(counts) < fewest:
            yield from run
            continue
        coded = [place for place, count in enumerate(counts) if count]
        # In the type of the body, what is around the plain code may be prose.
        is_body = _is_text_type(geometry, geometry.lines[run[0].lines[0]].style)
        coded += _set_in_alike(geometry, run, coded)
        start, end = (min(coded), max(coded) + 1) if is_body else (0, len(run))
        lines = tuple(index for block in run[start:end] for index in block.lines)
        # The pieces of a formula's tall brace are lines too, but few lines there have a name.
        named = sum(_NAME.search(geometry.lines[index].text) is not None for index in lines)
        if min(sum(counts), named) < _CODE_SHARE * len(lines):
            yield from run
        else:
            yield from (*run[:start], Block(BlockKind.CODE, lines, REASON), *run[end:])


def _set_in_alike(geometry: Geometry, run: Sequence[Block], coded: Sequence[int]) -> list[int]:
    """The places of the blocks that are indented as those with code are, if these are at all."""
    lefts = [geometry.boxes[block.lines[0]].left for block in run]
    least = min(lefts[place] for place in coded)
    if least - geometry.margins(run[coded[0]].lines[0])[0] < _INDENT * geometry.size:
        return []
    return [place for place, left in enumerate(lefts) if abs(left - least) < FLUSH]


def _is_text(block: Block) -> bool:
    return block.kind is BlockKind.PARAGRAPH and not block.marker


def _code_lines(geometry: Geometry, block: Block) -> int:
    return sum(_is_like_code(geometry.lines[index].text) for index in block.lines)


def _is_like_code(text: str) -> bool:
    if not (text[-1] in ";{)" or text[0] in '})]$/#<"' or "= " in text or "; /" in text):
        return False  # The patterns are slow.
    return bool(_LIKE_CODE.search(text) or _STATEMENT.search(text)) and not is_worded(text)


def _is_set_apart(geometry: Geometry, run: Sequence[Block]) -> bool:
    """Whether paragraphs are one line, in a type that prose doesn't have."""
    style = geometry.lines[run[0].lines[0]].style
    is_other = style.mono or style.size < sizes.SMALLER * geometry.size
    return len(run) == len(run[0].lines) == 1 and is_other and not _is_text_type(geometry, style)


def _is_text_type(geometry: Geometry, style: Style) -> bool:
    return style in geometry.text_styles or (style.mono and geometry.metrics.typewritten)


def _runs(geometry: Geometry, blocks: Sequence[Block]) -> Iterator[list[Block]]:
    """The paragraphs in one size that closely follow each other. Any other block is alone."""
    run: list[Block] = []
    for block in blocks:
        if run and not _follows(geometry, run[-1], block):
            yield run
            run = []
        run.append(block)
    yield from [run] if run else ()


def _follows(geometry: Geometry, before: Block, block: Block) -> bool:
    if not (_is_text(before) and _is_text(block)):
        return False
    last, first = before.lines[-1], block.lines[0]
    above, line = geometry.lines[last], geometry.lines[first]
    gap = geometry.boxes[first].top - geometry.boxes[last].bottom
    if above.style.size != line.style.size:
        return False
    if not is_jump(above, line) and gap > _WIDEST_GAP * line.style.size:
        return False
    is_outside = geometry.boxes[first].left < geometry.boxes[before.lines[0]].left - line.style.size
    if is_outside and _OPENS_WITH_WORDS.match(line.text) and not _code_lines(geometry, block):
        return False
    return not (_is_prose(geometry, before) or _is_prose(geometry, block))


def _is_prose(geometry: Geometry, block: Block) -> bool:
    text = geometry.lines[block.lines[0]].text
    return is_worded(text) or (text[0].isupper() and text[-1] == ":")


def is_worded(text: str) -> bool:
    """Whether a line has a run of plain words outside any comment."""
    if "*" in text and text.endswith(");"):  # Types and names of parameters are words too.
        return False
    return _WORDS_OF_PROSE.search(_COMMENT.split(text, maxsplit=1)[0]) is not None
