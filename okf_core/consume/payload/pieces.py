"""A concept body as blocks: the pieces that a cut may fall between."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})")
_HEADING = re.compile(r" {0,3}#{1,6}(?:\s|$)")
_ITEM = re.compile(r"\s*(?:[-+*]|\d{1,9}[.)])\s")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+")
# Where an overlong block is cut, in order of preference: lines, sentences, words.
_BREAKS = (re.compile(r"\n+"), re.compile(r"(?<=[.!?;:])\s+|(?<=[。！？；])"), re.compile(r"\s+"))


class Passage(NamedTuple):
    """Code points `start` to `end` of a body."""

    start: int
    end: int
    opening: str = ""  # What a passage that starts here repeats: a table's header, or a fence.
    closing: str = ""  # The fence that a passage which ends here needs.
    heading: bool = False
    row: bool = False


def blocks(body: str) -> list[Passage]:
    """Paragraphs, headings, list items, table rows, and the paragraphs of fenced code."""
    found: list[Passage] = []
    lines = body.split("\n")
    fence = header = opening = ""
    start = 0
    runs_on = 0  # How many more lines belong to the last block, whatever they are.
    is_open = False  # Whether the last block takes a plain line.
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        end = start + len(line)
        if fence and line.strip().startswith(fence) and not line.strip().strip(fence[0]):
            found[-1] = found[-1]._replace(end=end, closing="")
            fence, is_open = "", False
        elif not line.strip():
            header, is_open, runs_on = "", False, 0
        elif fence and not is_open:
            found.append(Passage(start, end, opening, f"\n{fence}"))
            is_open = True
        elif fence or runs_on:
            found[-1] = found[-1]._replace(end=end)
            runs_on = max(0, runs_on - 1)
        elif mark := _FENCE.match(line):
            fence, opening, header, is_open = mark[1], f"{line}\n", "", True
            found.append(Passage(start, end, "", f"\n{fence}"))
        elif _HEADING.match(line):
            found.append(Passage(start, end, heading=True))
            header, is_open = "", False
        elif header:
            found.append(Passage(start, end, header, row=True))
        elif "|" in line and _TABLE_RULE.fullmatch(following):
            found.append(Passage(start, end, row=True))
            header, runs_on, is_open = f"{line}\n{following}\n", 2, False
        elif is_open and not _ITEM.match(line):
            found[-1] = found[-1]._replace(end=end)
        else:
            found.append(Passage(start, end))
            is_open = True
        start = end + 1
    return found


def split(body: str, block: Passage, limit: int) -> Iterator[Passage]:
    """A block in pieces of at most `limit` bytes, cut at the best breaks that it has."""
    in_code = _FENCE.match(body[block.start : block.end].partition("\n")[0])
    for start, end in _pieces(body, block.start, block.end, limit, 0):
        opening = f"{in_code[1]}\n" if in_code and start > block.start else block.opening
        fence = _FENCE.match(opening.rstrip("\n")) or in_code
        closing = f"\n{fence[1]}" if fence and end < block.end else block.closing
        yield block._replace(start=start, end=end, opening=opening, closing=closing)


def _pieces(body: str, start: int, end: int, limit: int, level: int) -> Iterator[tuple[int, int]]:
    if end - start <= limit and len(body[start:end].encode()) <= limit:
        if start < end:
            yield start, end
    elif level == len(_BREAKS):
        step = limit if body[start:end].isascii() else max(1, limit // 4)
        yield from ((at, min(at + step, end)) for at in range(start, end, step))
    else:
        for gap in _BREAKS[level].finditer(body, start, end):
            yield from _pieces(body, start, gap.start(), limit, level + 1)
            start = gap.end()
        yield from _pieces(body, start, end, limit, level + 1)
