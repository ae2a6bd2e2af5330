"""Find titles that another list names in the text."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from okf_core.model.extraction import Kind
from okf_core.model.plan import Mark
from okf_core.segment.blocks import Block, block_at, join_lines
from okf_core.segment.labels import spellings, squash
from okf_core.segment.layout import APART, TOP, Layout
from okf_core.segment.words import NUMBER_WORDS

_MOST_LINES = 7
_PROBE = 4


class Match(NamedTuple):
    start: int
    end: int
    whole: bool  # Whether the title fills its lines, and doesn't just open them.


class Finder:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._squashed: dict[int, str] = {}

    def _text(self, index: int) -> str:
        if (text := self._squashed.get(index)) is None:
            text = self._squashed[index] = squash(self.layout.lines[index].bare)
        return text

    def matches(self, title: str, indexes: Iterable[int]) -> list[Match]:
        """Where the text begins with the title, whatever the labels, case and punctuation."""
        wanted = spellings(title)
        lines = self.layout.lines
        if not wanted[0]:
            bare = title.strip()
            return [
                Match(i, i + 1, True) for i in indexes if bare and lines[i].bare.startswith(bare)
            ]
        probe, whole_probe = wanted[-1][:_PROBE], wanted[0][:_PROBE]
        found = []
        for index in indexes:
            text = self._text(index)
            if probe in text[:40] or whole_probe.startswith(text[:_PROBE] or "-"):
                found.append(self._match(wanted, index))
        return [match for match in found if match]

    def _match(self, wanted: tuple[str, ...], start: int) -> Match | None:
        layout = self.layout
        own = spellings(layout.lines[start].bare.strip())
        best = None
        for text in own:
            for want in wanted:
                held, last = text, start
                while (
                    len(held) < len(want) and want.startswith(held) and last - start < _MOST_LINES
                ):
                    if (last := layout.after[last]) < 0:
                        break
                    held += self._text(last)
                if held == want:
                    return Match(start, last + 1, True)
                if (
                    held.startswith(want)
                    and not best
                    and self._ends_a_word(last, len(held) - len(want))
                ):
                    best = Match(start, last + 1, False)
        return best

    def _ends_a_word(self, index: int, left_over: int) -> bool:
        text = self.layout.lines[index].bare.casefold()
        letters = [place for place, char in enumerate(text) if char.isalnum()]
        if not 0 < left_over < len(letters):
            return False
        place = letters[-left_over]
        return not text[place - 1].isalpha() or not text[place].isalpha() or text[place] > "\u2e7f"

    def prominence(self, match: Match) -> float:
        """From 0 for the middle of a paragraph to about 5 for an obvious heading."""
        layout = self.layout
        line = layout.lines[match.start]
        if layout.aside[match.start] or line.kind == Kind.TABLE:
            return -3
        style, space = line.style, layout.space[match.start]
        growth = style.size / layout.size - 1 if style.size else 0
        return (
            min(max(growth * 8, -1), 2.5)
            + (style.bold or line.bare.isupper())
            + 0.5 * (style not in layout.text_styles)
            + (space > APART)
            + (layout.paragraph + 1.2 < space < 20 or (space == TOP and line.lead > 0))
            + (1 if match.whole else 0.5 if line.lead else -0.5)
        )

    def mark(self, match: Match, title: str, depth: int, witness: str, reason: str) -> Mark:
        """The heading as it is printed, with its label and all its lines."""
        layout = self.layout
        start = match.start
        block = block_at(layout, start)
        before = start
        for _ in range(2):
            if (before := layout.before[before]) < 0 or len(layout.lines[before].bare) > 24:
                break
            wider = block_at(layout, before)
            own = squash(layout.lines[before].bare)
            if wider.end >= match.end and wider.label and own in squash(wider.label.text):
                start, block = before, wider
        if block.label and block.label.text.split()[-1].casefold() in NUMBER_WORDS:
            # "CHAPTER TWELVE" is an ornament, and the list has the title in its everyday form.
            block = block._replace(title=title)
        printed = layout.lines[start].bare.strip()
        end = start + 1
        while end < match.end and (following := layout.after[end - 1]) >= 0:
            printed, end = join_lines(printed, layout.lines[following].bare), following + 1
        printed = " ".join(printed.split())
        plain = block.look.style in layout.text_styles
        if (
            block.whole
            and block.label
            and squash(printed) == squash(block.label.text)
            and not plain
        ):
            match = match._replace(whole=False)  # The list names only its label.
        if (
            block.whole
            and block.body >= match.end
            and not (match.whole and (plain or block.end > end + 1))
        ):
            return Mark(start, block.end, block.title, depth, (witness,), reason)
        if match.whole:
            return Mark(start, end, printed, depth, (witness,), reason)
        if block.look.run_in and spellings(block.title)[-1] == spellings(title)[-1]:
            title = block.title
        return Mark(start, start, title, depth, (witness,), reason)


def index_blocks(blocks: Sequence[Block], layout: Layout) -> dict[str, list[Block]]:
    """Blocks under each spelling of their title, of their first line, and of its first style."""
    index: dict[str, list[Block]] = {}
    for block in blocks:
        line = layout.lines[block.start]
        names = {*spellings(block.title)}
        if block.end > block.start + 1:
            names.add(spellings(line.bare.strip())[-1])
        if line.lead:
            names.add(squash(line.bare[: line.lead]))
        for name in names:
            index.setdefault(name, []).append(block)
    return index


def in_order(choices: Sequence[Sequence[tuple[int, float]]]) -> dict[int, int]:
    """Give titles lines that never go backwards, with the greatest total weight.

    `choices` holds each title's (line, weight) pairs. The answer maps titles' places to lines.
    """
    Chain = tuple[float, int, int, object]  # Its weight, its last title and line, and the rest.
    ends: list[int] = []  # The best chain up to each of these lines; both lists ascend.
    chains: list[Chain] = []
    for place, options in enumerate(choices):
        for line, weight in sorted(options, reverse=True):
            at = bisect_left(ends, line)
            earlier = chains[at - 1] if at else None
            total = weight + (earlier[0] if earlier else 0)
            stop = at
            while stop < len(ends) and chains[stop][0] < total:
                stop += 1
            if weight > 0 and (stop > at or at == len(ends) or ends[at] > line):
                ends[at:stop], chains[at:stop] = [line], [(total, place, line, earlier)]
    placed = {}
    chain: object = chains[-1] if chains else None
    while isinstance(chain, tuple):
        _, place, line, chain = chain
        placed[place] = line
    return placed
