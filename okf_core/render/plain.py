"""Bodies from hard-wrapped text. What is laid out with spaces stays so, as a code block."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from okf_core.model.concept import BodyLine
from okf_core.model.extraction import Extraction, Kind, Line
from okf_core.render.joining import Joiner
from okf_core.render.lists import Lists
from okf_core.render.markers import Marker, ends_clause, ends_sentence, marker_of
from okf_core.render.passages import (
    BLANK,
    fenced,
    heading,
    is_underline,
    item,
    passage,
    with_line_break,
)

_GAP = re.compile(r"[^\s.:?!)\]\"] {3,}\S|\S {6,}\S|(?:\. ?){5}|[-=_~]{5}|[│─┼]")
_CODE = re.compile(r"[{}\\]$|^[$#%>{}<] ?|^\S+ +[-+:|]?=|\w\(.*\);?$|\s--?[a-z]|^/|^[\w-]+: \S+$")
_WORD = re.compile(r"[(\"'“*_]*[^\W\d_]+(?:['’-][^\W\d_]+)*[.,;:!?)\"'”*_]*")
_RULER = re.compile(r"\|?(?:\s*:?-+:?\s*\|)+(?:\s*:?-+:?\s*)?")
_HEADING_MARKS = re.compile(r"^[=#]+ (?=\S)| [=#]{2,}$")
_DELIMITER = re.compile(r"-{4,}|\.{4,}|`{3,}|~{3,}")
_LONGEST_LISTING = 200  # Lines.
_WIDEST_WRAP = 132
_RAGGED = 8  # Columns by which a hand-wrapped line may fall short.


class PlainWriter:
    def __init__(self, extraction: Extraction) -> None:
        self._lines = extraction.lines
        self._joiner = Joiner(extraction.lines, typeset=False)
        self._marks_code = extraction.marks_code
        widths = sorted(len(_shown(line)) for line in extraction.lines if line.bare.strip())
        self._width = max(widths[len(widths) * 9 // 10] if widths else 0, 50)

    def heading(self, indexes: Sequence[int]) -> BodyLine:
        lines = [self._lines[index] for index in indexes if self._lines[index].bare.strip()]
        words = [line for line in lines if not is_underline(line)] or lines
        titles = [_HEADING_MARKS.sub("", " ".join(line.bare.split())) for line in words]
        parts = [passage(title, line.origin) for title, line in zip(titles, words, strict=True)]
        return heading(self._joiner.join(parts)) if parts else BLANK

    def body(self, indexes: Sequence[int]) -> list[BodyLine]:
        rows: list[BodyLine] = []
        lists = Lists(tolerance=1)
        margin: int | None = None  # Of the last paragraph.
        code: list[list[Line]] = []
        for block in chain.from_iterable(map(_introduced, self._blocks(indexes))):
            table = _is_pipe_table(block)
            may_be_code = not self._marks_code or block[0].kind in (Kind.CODE, Kind.TABLE)
            if may_be_code and not table and _is_preformatted(block, margin, bool(code)):
                code.append(block)
                continue
            rows += [*_code(code, lists), BLANK]
            code = []
            if table:
                rows += (passage(line.bare.strip(), line.origin) for line in block)
            else:
                rows += self._prose(block, lists)
                margin = _indent(block[-1])
        return rows + _code(code, lists)

    def _blocks(self, indexes: Sequence[int]) -> list[list[Line]]:
        blocks: list[list[Line]] = []
        blank = page_break = False
        listing = 0  # Past the closing delimiter of the last one.
        for place, (previous, index) in enumerate(pairwise([-1, *indexes])):
            line = self._lines[index]
            if place < listing:
                blocks[-1].append(line)
                blank = True
                continue
            page_break = page_break or index != previous + 1 or "\f" in line.text
            if not line.bare.strip():
                blank = True
                continue
            before = blocks[-1][-1] if blocks else None
            if before and before.kind is line.kind is Kind.CODE and index == previous + 1:
                goes_on: object = not blank
            elif page_break and before and Kind.CODE in (before.kind, line.kind):
                goes_on = False
            elif page_break:
                goes_on = before and not ends_clause(before.bare.rstrip())
                goes_on = goes_on and before and self._is_wrapped(before, line)
            else:
                goes_on = not blank and before and before.kind is line.kind
            introduced = not goes_on or (before is not None and before.bare.rstrip().endswith(":"))
            if introduced and line.kind is not Kind.CODE and _DELIMITER.match(line.bare):
                listing = place + self._listing(indexes[place : place + _LONGEST_LISTING])
            if goes_on and place >= listing:
                blocks[-1].append(line)
            else:
                blocks.append([line])
            blank = page_break = False
        return blocks

    def _listing(self, indexes: Sequence[int]) -> int:
        """The length of a listing that stands between two equal delimiters, or 0."""
        texts = [self._lines[index].bare.rstrip() for index in indexes]
        mark = _DELIMITER.match(texts[0])
        if not mark or mark[0] not in texts[2:] or (mark[0][0] in "-." and mark[0] != texts[0]):
            return 0
        end = texts.index(mark[0], 2)
        return end + 1 if texts[1] and texts[end - 1] else 0

    def _prose(self, block: list[Line], lists: Lists) -> Iterator[BodyLine]:
        paragraphs = [[block[0]]]
        for before, line in pairwise(block):
            first = paragraphs[-1][0]
            is_term = before is first and not _marker(first) and _indent(line) > _indent(first)
            is_term = is_term and line.bare.lstrip()[0].isupper() and first.bare[-1] != ","
            if is_term or _opens_item(first, before, line) or not self._is_wrapped(before, line):
                paragraphs.append([])
            paragraphs[-1].append(line)
        for lines, following in zip(paragraphs, [*paragraphs[1:], None], strict=True):
            parts = [passage(" ".join(line.bare.split()), line.origin) for line in lines]
            marker, left = _marker(lines[0]), _indent(lines[0])
            row = item(lists.indent(left), marker, self._joiner.join(parts), self._marks_code)
            if marker and marker.markdown:
                lists.open(left, parts[0].text, marker.markdown)
            if not following:
                yield row
            elif (after := _marker(following[0])) and after.markdown:
                sibling = marker and marker.markdown and _indent(following[0]) <= left
                nested = marker and marker.markdown and after.markdown in ("- ", "1. ")
                yield from [row] if sibling or nested else [row, BLANK]
            elif self._width > _WIDEST_WRAP or _indent(following[0]) < _indent(lines[-1]):
                yield from (row, BLANK)
            else:
                yield from with_line_break(row)

    def _is_wrapped(self, before: Line, line: Line) -> bool:
        text, following = _shown(before), line.bare.split()[0]
        if self._width > _WIDEST_WRAP or is_underline(before) or is_underline(line):
            return False
        if following[0].islower() and not ends_sentence(text) and len(text) > 0.6 * self._width:
            return True
        return len(text) + len(following) >= self._width - _RAGGED and len(text.split()) > 1


def _shown(line: Line) -> str:
    return line.bare.expandtabs().rstrip()


def _indent(line: Line) -> int:
    return len(_shown(line)) - len(_shown(line).lstrip())


def _marker(line: Line) -> Marker | None:
    if line.bare.lstrip().startswith("o  "):  # The bullet of older RFCs.
        return Marker(1, "- ")
    return marker_of(" ".join(line.bare.split()))


def _opens_item(first: Line, before: Line, line: Line) -> bool:
    """A wrapped line may begin like an item too, but stands where the text before it does."""
    marker = _marker(line)
    if not marker or marker.certain:
        return bool(marker)
    if _marker(first):
        return _indent(line) <= _indent(first) or _opens_list(before, line, marker)
    return _indent(line) != _indent(before) or _opens_list(before, line, marker)


def _opens_list(before: Line, line: Line, marker: Marker) -> bool:
    citation = line.bare.lstrip()[0] == "["
    return not citation and (ends_clause(_shown(before)) or marker.markdown == "1. ")


def _is_listing(block: list[Line]) -> bool:
    is_declared = block[0].kind is Kind.CODE
    return (
        not is_declared
        and len(block) > 2
        and all(_DELIMITER.match(block[end].bare) for end in (0, -1))
    )


def _introduced(block: list[Line]) -> list[list[Line]]:
    """Part a sentence that ends in a colon from the table or the listing right below it."""
    end = next((n for n, line in enumerate(block[:-1], 1) if _shown(line).endswith(":")), 0)
    if end and block[0].kind not in (Kind.TABLE, Kind.CODE) and not _is_listing(block):
        words = sum(len(line.bare.split()) for line in block[:end])
        apart = _is_preformatted(block[end:], None, False) and words > 3
        if apart and not _is_preformatted(block[:end], None, False):
            return [block[:end], block[end:]]
    return [block]


def _is_pipe_table(block: list[Line]) -> bool:
    if block[0].kind is not Kind.TABLE or len(block) < 2:
        return False
    head, ruler = (line.bare.strip() for line in block[:2])
    same = head.strip("|").count("|") == ruler.strip("|").count("|")
    return same and bool(_RULER.fullmatch(ruler))


def _is_preformatted(block: list[Line], margin: int | None, among_code: bool) -> bool:
    if block[0].kind in (Kind.TABLE, Kind.CODE) or _is_listing(block):
        return True
    texts = [_shown(line).lstrip() for line in block]
    if _marker(block[0]):
        texts[0] = texts[0].split(None, 1)[-1]
    tokens = " ".join(texts).split()
    wordy = sum(bool(_WORD.fullmatch(token)) for token in tokens) / len(tokens)
    if texts[0][0] >= "\u2e80":
        return False
    if sum(bool(_GAP.search(text)) for text in texts) > len(texts) * (0.5 if wordy > 0.8 else 0.2):
        return not (len(texts) == 1 and is_underline(block[0]) and not among_code)
    if _marker(block[0]) or (ends_sentence(texts[-1]) and wordy > 0.55 and len(tokens) > 1):
        return False
    coded = sum(bool(_CODE.search(text)) for text in texts) / len(texts)
    inset = min(map(_indent, block)) > (_indent(block[0]) if margin is None else margin)
    if inset or among_code:
        command = texts[0][0].islower() and len(tokens) < 6 * len(texts) and inset
        return coded >= 0.3 or wordy < 0.6 or command
    return coded >= 0.5 and wordy < 0.6


def _code(blocks: list[list[Line]], lists: Lists) -> list[BodyLine]:
    if not blocks:
        return []
    margin = min(_indent(line) for block in blocks for line in block if _shown(line))
    rows: list[BodyLine] = []
    for block in blocks:
        inner = block[1:-1] if _is_listing(block) and is_underline(block[0]) else block
        rows += [BLANK, *(passage(_shown(line)[margin:], line.origin) for line in inner)]
    return [BLANK, *fenced(rows[1:], lists.indent(margin))]
