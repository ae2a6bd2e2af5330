"""The best excerpts of a shortlist that fit into a number of bytes."""

import bisect
from functools import cached_property

from okf_core.consume.index.languages import stem
from okf_core.consume.index.words import prose, words
from okf_core.consume.passages.context import BodyContext
from okf_core.consume.passages.pieces import Passage
from okf_core.consume.payload.excerpts import excerpt_of, whole
from okf_core.consume.payload.knapsack import Choice, best_choices
from okf_core.consume.payload.passages import passages
from okf_core.consume.rank.ranking import Ranked, Ranking
from okf_core.model.payload import Excerpt, size

_FIRST_VALUE = 240  # Of the whole first concept. Values are whole numbers, to keep the table small.
_PLACE_DECAY = 1.5
_CUT_DECAY = 0.3  # The best tenth of a text is worth 0.1 ** 0.3, which is half of all of it.
_BEYOND = 0.3  # The share of a concept's value that lies outside the passage that won.
_EASILY = 0.5  # If this share of the room holds a passage of every concept, none is left out.
_GROWTH = 1.5  # From one length of passage that is weighed to the next.
_PARAGRAPH = 1500  # Bytes. A shorter one is cut inside only to deliver rank 1.
_FRAGMENT = 48  # Bytes. Less would say nothing.


class _Shortlisted:
    """One shortlisted concept, and the parts of it that could be delivered."""

    def __init__(self, ranking: Ranking, ranked: Ranked) -> None:
        self._ranking = ranking
        self._ranked = ranked
        self._concept = ranking.index.concept(ranked.row)
        self.whole = whole(self._concept)
        self.parts = [self.whole]  # The smallest first.
        self._bare = self.whole  # The smallest, without what leads into it and its notes.
        self._winner = ranking.best_passage(ranked.row) or self.whole

    def excerpt(self, part: Passage) -> Excerpt:
        row, matched = self._ranked.row, self._ranking.matched_as(self._ranked.row)
        old = None if matched == row else self._ranking.index.catalog.entries[matched].id
        return excerpt_of(self._concept, part, self._ranked.rank, self._ranking.score(row), old)

    @cached_property
    def _context(self) -> BodyContext:
        return BodyContext(self._concept.body)

    @cached_property
    def whole_size(self) -> int:
        if self.whole.end > self._ranking.options.budget:  # Far too long to be worth measuring.
            return self.whole.end
        return size(self.excerpt(self.whole))

    def size(self, part: Passage) -> int:
        """With the comma after it, which `size` counts as a line feed."""
        return self.whole_size if part == self.whole else size(self.excerpt(part))

    def cut(self, longest_block: int, room: int) -> None:
        found = passages(self._context, self._winner, self._score, longest_block, room)
        framed = map(self._context.framed, found)
        self.parts = [*(part for part in framed if part != self.whole), self.whole]
        self._bare = found[0]

    def cut_to_fit(self, room: int) -> None:
        """Make the smallest part fit, or else as small as it can be."""
        longest = room
        while self.size(self.parts[0]) > room:
            longest = max(_FRAGMENT, longest // 2)
            self.cut(longest, longest)
            if longest == _FRAGMENT:
                break
        if self.size(self.parts[0]) > room:
            self.parts.insert(0, self._bare)
        if self.size(self.parts[0]) > room:  # A table's header alone may be too long.
            part = self.parts[0]
            opening, closing = part.opening.rpartition("\n")[2], part.closing.partition("\n")[0]
            self.parts.insert(0, part._replace(opening=opening, closing=closing))

    def steps(self) -> list[Passage]:
        steps = self.parts[:1]
        for part in self.parts[1:]:
            completes = self._holds_winner(part) and not self._holds_winner(steps[-1])
            if part == self.whole or completes or _length(part) >= _GROWTH * _length(steps[-1]):
                steps.append(part)
        return steps

    def worth(self, part: Passage) -> float:
        """From 0 to 1 for the whole concept."""
        won = min(part.end, self._winner.end) - max(part.start, self._winner.start)
        of_winner = (max(0, won) / max(1, _length(self._winner))) ** _CUT_DECAY
        of_whole = (_length(part) / _length(self.whole)) ** _CUT_DECAY
        return float((1 - _BEYOND) * of_winner + _BEYOND * of_whole)

    def largest(self, room: int, at_least: Passage) -> Passage:
        if self.whole_size <= room:
            return self.whole
        low = self.parts.index(at_least)
        part = self.parts[bisect.bisect_right(self.parts, room, low + 1, key=self.size) - 1]
        return part if self.size(part) <= room else at_least

    def _holds_winner(self, part: Passage) -> bool:
        return part.start <= self._winner.start and part.end >= self._winner.end

    def _score(self, text: str) -> float:
        entry = self._ranked.entry
        stems = [stem(word, entry.language) for word in words(prose(text))]
        return self._ranking.evidence.scorer(entry.source).passage_score(stems, entry.language)


class NoRoom(Exception):
    def __init__(self, needed: int) -> None:
        self.needed = needed


def pack(ranking: Ranking, shortlist: list[Ranked], room: int) -> list[Excerpt]:
    """Choose the excerpts that are worth most within `room` bytes.

    The first concept is always among them. Raises NoRoom if not even a fragment of it fits.
    """
    items = [_Shortlisted(ranking, ranked) for ranked in shortlist]
    if sum(item.whole_size for item in items) <= room or not items:
        return [item.excerpt(item.whole) for item in items]
    share = room // len(items)
    for item in items:
        if item.whole_size > share:
            item.cut(max(share, _PARAGRAPH), max(room, _FRAGMENT))
    items[0].cut_to_fit(room)
    if (needed := min(items[0].size(items[0].parts[0]), items[0].whole_size)) > room:
        raise NoRoom(needed)
    steps = [item.steps() for item in items]
    all_fit = sum(item.size(item.parts[0]) for item in items) <= _EASILY * room
    groups = [
        [Choice(item.size(part), _value(place, item.worth(part))) for part in parts]
        + [Choice(0, 0)] * (place > 1 and not all_fit)
        for place, (item, parts) in enumerate(zip(items, steps, strict=True), 1)
    ]
    chosen = best_choices(groups, room)
    spare = room - sum(group[at].size for group, at in zip(groups, chosen, strict=True))
    excerpts = []
    for item, parts, group, at in zip(items, steps, groups, chosen, strict=True):
        if at < len(parts):  # What is left over goes to the best concept that can use it.
            part = item.largest(group[at].size + spare, parts[at])
            spare -= item.size(part) - group[at].size
            excerpts.append(item.excerpt(part))
    return excerpts


def _value(place: int, worth: float) -> int:
    return max(1, round(_FIRST_VALUE * worth / place**_PLACE_DECAY))


def _length(part: Passage) -> int:
    return part.end - part.start
