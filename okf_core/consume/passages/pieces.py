"""A concept's body in the pieces that a cut may fall between: its blocks, and their rows."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from okf_core.model.block import Block, BlockKind
from okf_core.model.extraction import Extraction, Kind
from okf_core.text.pipe_tables import header_length
from okf_core.text.sentences import BETWEEN_SENTENCES
from okf_core.text.signs import closes_fence, opening_fence

# Where an overlong piece is cut, in order of preference: lines, sentences, words.
_BREAKS = (re.compile(r"\n+"), BETWEEN_SENTENCES, re.compile(r"\s+"))
# Code, and marks without which a part of their text would say something else.
_MARKED = re.compile(
    r"\\.|`[^`]*`|(?P<tildes>~~)(?=[^\s~])(?:\\.|[^\\])*?~~"
    r"|<(?P<tag>su[bp]|del|s|strike)>.*?</(?P=tag)>",
    re.DOTALL,
)
_MOST_BYTES_A_CHARACTER = 4


class Passage(NamedTuple):
    """Code points `start` to `end` of a body."""

    start: int
    end: int
    opening: str = ""  # What a passage that starts here repeats: a table's header, a fence, a mark.
    closing: str = ""  # The fence or mark that a passage which ends here needs.
    heading: bool = False
    row: bool = False


class BodyBlock(NamedTuple):
    """A block of a body, and its pieces."""

    kind: BlockKind
    pieces: list[Passage]

    @property
    def start(self) -> int:
        return self.pieces[0].start

    @property
    def end(self) -> int:
        return self.pieces[-1].end


def blocks_of(body: str) -> list[BodyBlock]:
    """Their pieces are paragraphs, headings, list items, table rows, and the paragraphs of code."""
    # Most payloads cut nothing, and needn't wait for these.
    from okf_core.extract.markdown import read_body
    from okf_core.layout.flow.declared import declared_blocks

    extraction = read_body(body)
    offsets = [0, *accumulate(len(line.text) + 1 for line in extraction.lines)]

    def in_code_points(piece: Passage) -> Passage:
        return piece._replace(start=offsets[piece.start], end=offsets[piece.end] - 1)

    return [
        BodyBlock(block.kind, list(map(in_code_points, _by_lines(block, extraction))))
        for block in declared_blocks(extraction, range(len(extraction.lines)))
    ]


def _by_lines(block: Block, extraction: Extraction) -> Iterator[Passage]:
    """The pieces of a block, each from one line up to another."""
    first, end = block.lines[0], block.lines[-1] + 1
    texts = {index: extraction.lines[index].text for index in block.lines}
    if block.kind is BlockKind.TABLE:
        length = header_length(texts.values())
        header = "".join(f"{texts[index]}\n" for index in block.lines[:length])
        # The first row stays with the header.
        for start, stop in pairwise([first, *block.lines[length + 1 :], end]):
            yield Passage(start, stop, header if start > first else "", row=True)
    elif extraction.lines[first].kind is Kind.CODE:
        fence = opening_fence(texts[first])
        is_closed = bool(fence) and end - 1 > first and closes_fence(texts[end - 1], fence)
        worded = [index for index, text in texts.items() if text.strip()]
        starts = [b for a, b in pairwise(worded) if b > a + 1 and not (is_closed and b == end - 1)]
        for start, stop in pairwise([first, *starts, end]):
            last = next(
                index
                for index in reversed(range(start, stop))
                if index == start or texts[index].strip()
            )
            opening = f"{texts[first]}\n" if fence and start > first else ""
            closing = f"\n{fence}" if fence and not (is_closed and stop == end) else ""
            yield Passage(start, last + 1, opening, closing)
    else:
        yield Passage(first, end, heading=block.kind is BlockKind.HEADING)


def split(body: str, piece: Passage, limit: int) -> Iterator[Passage]:
    """A piece in parts of at most `limit` bytes, cut at the best breaks that it has."""
    own_fence = opening_fence(body[piece.start : piece.end].partition("\n")[0])
    is_code = own_fence or opening_fence(piece.opening.rstrip("\n"))
    parts = list(_parts(body, piece.start, piece.end, limit, 0))
    marked = [] if is_code or not parts[1:] else [*_MARKED.finditer(body, piece.start, piece.end)]
    for start, end in parts:
        opening = f"{own_fence}\n" if own_fence and start > piece.start else piece.opening
        fence = opening_fence(opening.rstrip("\n")) or own_fence
        closing = f"\n{fence}" if fence and end < piece.end else piece.closing
        opening, closing = (
            opening + _marks_at(marked, start)[0],
            _marks_at(marked, end)[1] + closing,
        )
        yield piece._replace(start=start, end=end, opening=opening, closing=closing)


def _marks_at(marked: list[re.Match[str]], cut: int) -> tuple[str, str]:
    """The marks that open and close the text in which a cut falls, so that struck stays struck."""
    place = bisect_left(marked, cut, key=re.Match.start) - 1
    if place < 0 or marked[place].end() <= cut:
        return "", ""
    tag, tildes = marked[place]["tag"], marked[place]["tildes"] or ""
    return (f"<{tag}>", f"</{tag}>") if tag else (tildes, tildes)


def _parts(body: str, start: int, end: int, limit: int, level: int) -> Iterator[tuple[int, int]]:
    if end - start <= limit and len(body[start:end].encode()) <= limit:
        if start < end:
            yield start, end
    elif level == len(_BREAKS):
        step = limit if body[start:end].isascii() else max(1, limit // _MOST_BYTES_A_CHARACTER)
        yield from ((at, min(at + step, end)) for at in range(start, end, step))
    else:
        for gap in _BREAKS[level].finditer(body, start, end):
            yield from _parts(body, start, gap.start(), limit, level + 1)
            start = gap.end()
        yield from _parts(body, start, end, limit, level + 1)
