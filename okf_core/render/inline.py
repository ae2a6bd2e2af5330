"""Raised, lowered and struck text and the calls of notes, as Markdown."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from okf_core.model.close_reading import InlineKind, InlineMark
from okf_core.model.concept import BodyLine, Unit
from okf_core.model.extraction import Line
from okf_core.text.raised import OVERBAR

SPACES = re.compile(" {2,}")  # A joined line has one space for these.

_TAGS = {
    InlineKind.RAISED: ("<sup>", "</sup>"),
    InlineKind.LOWERED: ("<sub>", "</sub>"),
    InlineKind.NUMERATOR: ("<sup>", "</sup>"),
    InlineKind.DENOMINATOR: ("/<sub>", "</sub>"),
}


class MarkedRange(NamedTuple):
    """An inline mark, as a range of a line that was joined from printed ones."""

    start: int
    end: int
    kind: InlineKind
    label: str = ""


class Edit(NamedTuple):
    """Markup that takes the place of a range of the text, which may be empty."""

    start: int
    end: int
    markup: str
    opens: bool  # Whether it counts with the text after it, and not with that before.


class BlockMarks:
    """The inline marks of a block, to be found by the origins of a line that was made from it."""

    def __init__(self, marks: Iterable[InlineMark], lines: Sequence[Line]) -> None:
        self._marks: defaultdict[int, list[tuple[str, InlineMark]]] = defaultdict(list)
        for mark in marks:
            line = lines[mark.piece.line]
            self._marks[line.origin.line].append((line.text, mark))

    def within(self, joined: BodyLine) -> list[MarkedRange]:
        """Their ranges in a line as `joining.joined` made it."""
        if not self._marks or self._marks.keys().isdisjoint(u.origin.line for u in joined.units):
            return []
        found = []
        ends = [unit.offset for unit in joined.units[1:]] + [len(joined.text)]
        for (offset, origin), limit in zip(joined.units, ends, strict=True):
            first, last = origin.column - 1, origin.end_column
            for text, mark in self._marks.get(origin.line, ()):
                start, end = (
                    min(offset + len(SPACES.sub(" ", text[first : min(at, last)])), limit)
                    for at in (mark.piece.start, mark.piece.end)
                )
                if joined.text[start:end].strip():
                    found.append(MarkedRange(start, end, mark.kind, mark.label))
        return found


def with_markup(plain: BodyLine, ranges: Sequence[MarkedRange]) -> tuple[BodyLine, str]:
    """The line with its markup, and a copy to escape by, in which markup is mere punctuation."""
    text, edits = plain.text, _edits(plain.text, ranges)
    written: list[str] = []
    masked: list[str] = []
    done = 0
    for edit in edits:
        written += text[done : edit.start], edit.markup
        masked += text[done : edit.start], re.sub(r"[^\]]", "'", edit.markup)
        done = edit.end
    units = tuple(Unit(_moved(unit.offset, edits), unit.origin) for unit in plain.units)
    return BodyLine("".join(written) + text[done:], units), "".join(masked) + text[done:]


def _moved(offset: int, edits: Sequence[Edit]) -> int:
    return offset + sum(
        len(edit.markup) - (min(edit.end, offset) - edit.start)
        for edit in edits
        if edit.start < offset or (edit.end == offset and not edit.opens)
    )


def _edits(text: str, ranges: Sequence[MarkedRange]) -> list[Edit]:
    """The edits in the order of the text. Struck text holds the other marks."""
    others = sorted(one for one in ranges if one.kind is not InlineKind.STRUCK)
    struck = _struck(text, ranges, others)
    bounds = [0, *(at for span in struck for at in span), len(text)]
    edits: list[Edit] = []
    done = 0
    for place, (start, end) in enumerate(pairwise(bounds)):
        inner: list[Edit] = []
        for one in others:
            if start <= one.start < end and one.start >= done:
                inner += _script_edits(text, one)
                done = one.end
        if place % 2:
            tildes = _takes_tildes(text, start, end, others)
            opening, closing = ("~~", "~~") if tildes else ("<del>", "</del>")
            inner = [Edit(start, start, opening, True), *inner, Edit(end, end, closing, False)]
        edits += inner
    return edits


def _struck(
    text: str, ranges: Sequence[MarkedRange], others: Sequence[MarkedRange]
) -> list[tuple[int, int]]:
    """The struck ranges, as one where only spaces part them. No script is struck by half."""
    whole: list[tuple[int, int]] = []
    for one in sorted(one for one in ranges if one.kind is InlineKind.STRUCK):
        start, end = _trimmed(text, one)
        start = min([start, *(other.start for other in others if other.start < start < other.end)])
        end = max([end, *(other.end for other in others if other.start < end < other.end)])
        if whole and not text[whole[-1][1] : start].strip():
            start, end = whole[-1][0], max(end, whole.pop()[1])
        whole.append((start, end))
    return whole


def _script_edits(text: str, one: MarkedRange) -> Iterator[Edit]:
    """The markup of a script or a call, which takes the place of the spaces at its ends."""
    if one.kind is InlineKind.CALL:
        yield Edit(one.start, one.end, "".join(f"[^{x}]" for x in one.label.split()), True)
        return
    start, end = _trimmed(text, one)
    if one.kind is InlineKind.BARRED:
        yield from (Edit(at + 1, at + 1, OVERBAR, False) for at in range(start, end))
        return
    opening, closing = _TAGS[one.kind]
    yield Edit(one.start, start, opening, True)
    yield Edit(end, one.end, closing, False)


def _trimmed(text: str, one: MarkedRange) -> tuple[int, int]:
    own = text[one.start : one.end]
    return one.end - len(own.lstrip()), one.start + len(own.rstrip())


def _takes_tildes(text: str, start: int, end: int, others: Sequence[MarkedRange]) -> bool:
    """Whether Markdown would read tildes here. Between a letter and punctuation it doesn't."""
    opens = text[start].isalnum() and not any(other.start == start for other in others)
    closes = text[end - 1].isalnum() and not any(other.end == end for other in others)
    before, after = text[max(start - 1, 0) : start], text[end : end + 1]
    return (
        (opens or before in ' ("')
        and (closes or after in ' ).,;:"')
        and "~" not in before + text[start:end] + after
    )
