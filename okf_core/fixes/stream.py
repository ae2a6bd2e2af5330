"""A document as one run of letters, in which text is found however it is wrapped or numbered."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from okf_core.fixes.memo import asides_by_line, heading_levels, per_draft
from okf_core.fixes.rules import subject
from okf_core.model.extraction import Line, Style
from okf_core.model.plan import Draft

SEAM = 10  # Letters that must follow on exactly where text now ends or starts inside a line.
_REACH = 160  # Characters of context on each side of a spot.
_SAMPLE = 4000  # Lines.
_SHORTEST_WRAPPED = 8  # Letters. Shorter text is only found as a whole line.

_ASCII_JUNK = bytes(code for code in range(128) if not chr(code).isalpha() and code != 10)
_JUNK = re.compile(r"[^\w\n]|\d")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_NUMBERS = re.compile(r"\d+")
_LABELS = re.compile(r"^\W{0,2}\d+[.)](?=\s)|\d+(?:[.-]\d+)+")
_LEADERS = re.compile(r"([\W_])(?: ?\1){2,}")
# Labels that are made of letters change with renumbering too.
_LETTER_LABEL = re.compile(
    r"^(?:(?:[A-Z]|[IVXLC]+)(?:(?:\.\d+)+\.?|[.)])|\(?[a-z]\))[ \t]+(?=\S)"
    r"|^((?:Appendix|APPENDIX|Annex|ANNEX|Chapter|CHAPTER|Part|PART) )(?:[A-Z]|[IVXLC]+)\b",
    re.MULTILINE,
)


class LineRole(StrEnum):
    HEADING = "heading"  # It stands out from the body text, whether or not it opens a section.
    TEXT = "text"
    ASIDE = "aside"


class Spot(NamedTuple):
    """Text on the lines `start` to `end`, with whatever else those lines say before and after."""

    start: int
    end: int
    head: str = ""
    tail: str = ""


def letters(text: str) -> str:
    """Without case, digits, spaces and punctuation. Line feeds stay."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    # Bytes are many times quicker to filter, and leave the pattern little to do.
    return _JUNK.sub("", folded.encode(errors="ignore").translate(None, _ASCII_JUNK).decode())


def key_of(text: str) -> str:
    """What has to stay the same for a line to be the same. Line feeds stay."""
    return letters(_LETTER_LABEL.sub(r"\1", text))


def squeeze(text: str) -> str:
    """Letters and digits, in one case."""
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKC", text).casefold())


class Stream:
    def __init__(self, draft: Draft) -> None:
        self.lines = draft.extraction.lines
        self.keys = key_of("\n".join([line.bare.strip() for line in self.lines])).split("\n")
        self.text = "".join(self.keys)
        self.offsets = [0, *accumulate(map(len, self.keys))]
        self._cuts = draft.cuts
        self._starts = {cut.start for cut in draft.cuts}
        self._declared = heading_levels(draft)
        self._body = _commonest_style(self.lines)
        self._aside = asides_by_line(draft)
        self._words: dict[int, str] = {}
        self._contexts: dict[Spot, tuple[str, str]] = {}

    def line_at(self, offset: int) -> int:
        return min(max(bisect_right(self.offsets, offset) - 1, 0), len(self.lines) - 1)

    def occurrences(self, key: str) -> Iterator[int]:
        at = self.text.find(key)
        while at >= 0:
            yield at
            at = self.text.find(key, at + 1)

    def find(self, text: str, partial: bool = False) -> list[Spot]:
        """Every place that has the text. If `partial`, it may be however small a part of a line."""
        key = key_of(text)
        if not key:
            bare = (i for i, other in enumerate(self.keys) if not other)
            return [Spot(i, i + 1) for i in bare if subject(self.lines[i]) == text]
        if len(key) < _SHORTEST_WRAPPED and not partial:
            found = [Spot(i, i + 1) for i, other in enumerate(self.keys) if other == key]
        else:
            found = [self.spot(at, at + len(key)) for at in self.occurrences(key)]
        return [self._with_label(spot) for spot in found] if text[0].isdigit() else found

    def spot(self, first: int, last: int) -> Spot:
        """The spot of the letters from one offset to another."""
        start, end = self.line_at(first), self.line_at(last - 1) + 1
        before, after = first - self.offsets[start], self.offsets[end] - last
        head = tail = ""
        if before:
            text = subject(self.lines[start])
            head = text[: len(text) - _span_of(text[::-1], len(self.keys[start]) - before)]
        if after:
            text = subject(self.lines[end - 1])
            tail = text[len(text) - _span_of(text[::-1], after) :]
        return Spot(start, end, head, tail)

    def role(self, index: int) -> LineRole:
        if index in self._aside:
            return LineRole.ASIDE
        style, body = self.lines[index].style, self._body
        stands_out = style.size > body.size + 0.5 or style.bold > body.bold
        return LineRole.HEADING if stands_out or index in self._declared else LineRole.TEXT

    def around(self, spot: Spot, own: bool = False) -> tuple[str, str]:
        """The words before and after a spot, without what repagination or renumbering changes.

        The spot's `own` words end at the headings around it: what is beyond may move away.
        """
        before = self._gather(spot.head, range(spot.start - 1, -1, -1), own)
        after = self._gather(spot.tail, range(spot.end, len(self.lines)), own)
        return " ".join(before[::-1])[-2 * _REACH :].strip(), " ".join(after)[: 2 * _REACH].strip()

    def context(self, spot: Spot) -> tuple[str, str]:
        """`around`, squeezed."""
        if spot not in self._contexts:
            before, after = self.around(spot)
            self._contexts[spot] = squeeze(before), squeeze(after)
        return self._contexts[spot]

    def letters_around(self, spot: Spot) -> tuple[str, str]:
        """The nearest letters before and after a spot, as far as they show a new wrapping."""
        before, after = map(letters, self.context(spot))
        head = letters(spot.head[-4 * SEAM :])
        return head if len(head) >= SEAM else before, after

    def under(self, index: int) -> tuple[str, str]:
        """The title and key of the nearest heading above a line that no other heading repeats."""
        starts, titles = self._landmarks
        place = bisect_right(starts, index - 1)
        return titles[place - 1] if place else ("", "")

    @cached_property
    def _landmarks(self) -> tuple[list[int], list[tuple[str, str]]]:
        keys = key_of("\n".join(" ".join(cut.title.split()) for cut in self._cuts)).split("\n")
        counts = Counter(keys)
        alone = [(cut, key) for cut, key in zip(self._cuts, keys, strict=False) if counts[key] == 1]
        return [cut.start for cut, _ in alone], [(cut.title, key) for cut, key in alone]

    def _gather(self, first: str, indexes: range, own: bool) -> list[str]:
        pieces = [_LABELS.sub("", first)] if first else []
        size, has_text = len(first), bool(first)
        for index in indexes:
            if size >= _REACH:
                break
            if not (words := self._words_of(index)):
                continue
            is_heading = own and (index in self._starts or self.role(index) is LineRole.HEADING)
            if is_heading and has_text and indexes.step > 0:
                break
            pieces.append(words)
            size, has_text = size + len(words), has_text or not is_heading
            if is_heading and indexes.step < 0:
                break
        return pieces

    def _words_of(self, index: int) -> str:
        if index not in self._words:
            role = self.role(index)
            text = "" if role is LineRole.ASIDE else subject(self.lines[index])
            text = (_NUMBERS if role is LineRole.HEADING else _LABELS).sub("", text)
            words = _LEADERS.sub(" ", _LETTER_LABEL.sub(r"\1", text)).split()
            self._words[index] = " ".join(word for word in words if any(map(str.isalnum, word)))
        return self._words[index]

    def _with_label(self, spot: Spot) -> Spot:
        """Widen a spot to the number above it.

        A heading's number may stand on a line of its own, which holds no letters to find.
        """
        above = spot.start - 1
        if above < 0 or self.keys[above] or spot.head or above in self._aside:
            return spot
        if self.lines[spot.start].bare.lstrip()[:1].isdigit():
            return spot
        return spot._replace(start=above) if self.lines[above].bare.strip()[:1].isdigit() else spot


@per_draft
def stream_of(draft: Draft) -> Stream:
    return Stream(draft)


def _commonest_style(lines: Sequence[Line]) -> Style:
    """Stored anchors depend on this, so it stays simpler than the witnesses' body style."""
    weights: Counter[Style] = Counter()
    for line in lines[:: len(lines) // _SAMPLE + 1]:
        weights[line.style] += len(line.text)
    return max(weights, key=weights.__getitem__)


def _span_of(text: str, count: int) -> int:
    """How many characters it takes to hold so many letters."""
    for place, character in enumerate(text, 1):
        count -= _letters_in(character)
        if count <= 0:
            return place
    return len(text)


@lru_cache(maxsize=8192)
def _letters_in(character: str) -> int:
    return len(letters(character))
