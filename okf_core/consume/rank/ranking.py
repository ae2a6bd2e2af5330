"""The concepts that match a question, in the order of their best passages.

FTS5 orders all matches roughly. The best of them are the candidates, which `evidence` orders again.
"""

import heapq
import itertools
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from operator import itemgetter
from typing import NamedTuple

from okf_core.consume.index.catalog import PASSAGE_BITS
from okf_core.consume.index.database import Index
from okf_core.consume.index.records import CatalogEntry
from okf_core.consume.index.words import words
from okf_core.consume.passages.pieces import Passage
from okf_core.consume.rank import terms
from okf_core.consume.rank.documents import named_in
from okf_core.consume.rank.evidence import PassageEvidence, total
from okf_core.consume.rank.matches import rough_scores
from okf_core.consume.rank.score import Share
from okf_core.model.errors import OkfError
from okf_core.model.payload import QueryOptions, Withheld
from okf_core.text.globs import matcher

_CANDIDATES = 50
_BY_MEANING = 40  # The passages that match by their meaning alone.
_OUTSIDERS = 16  # More candidates, so that one source can't keep all others from being scored.
_OUTSIDERS_A_SOURCE = 2
_SOURCE = 0.2  # The share of its source's best score that a concept gets too.
_PASSAGES_A_CONCEPT = 6  # That are scored, of those near its best in the rough order.
_NEAR_BEST = 0.6
_POINTED_AT = 10.0  # What a place that the question points at adds in the rough order.

# From a question, and the sources to search if not all, to the likeness of the nearest passages.
Nearest = Callable[[str, Collection[str] | None], dict[int, float]]


class Ranked(NamedTuple):
    row: int
    entry: CatalogEntry
    rank: int


class _Winner(NamedTuple):
    """The best passage of a concept."""

    score: float
    passage: int | None
    shares: list[Share]


class Ranking:
    def __init__(
        self, index: Index, question: str, options: QueryOptions, nearest: Nearest | None = None
    ) -> None:
        self.index = index
        self.options = options
        self.query = terms.parse(question, index, options)
        self.sources = chosen_sources(index, options.source)
        self.named = named_in(question, self.query, index, self.sources)
        self._entries = index.catalog.entries
        self._winners: dict[int, _Winner] = {}
        self._scores: dict[int, float] = {}
        self._coverages: dict[int, float] = {}
        likeness = self._near_in_meaning(question, nearest) if nearest else {}
        least = min(heapq.nlargest(_BY_MEANING, likeness.values()), default=0)
        self._nearest = {id for id in likeness if likeness[id] >= least}
        self.evidence = PassageEvidence(index, question, self.query, self.named, likeness)
        self.scorer = self.evidence.scorer()
        self._passages = self._search()
        by_score = sorted(self._passages.items(), key=itemgetter(1))
        self._rough = {id >> PASSAGE_BITS: score for id, score in by_score}
        self._replaced = self._follow_successors()
        if options.source:
            self._rough = {row: x for row, x in self._rough.items() if self.is_searched(row)}
        self.matches = len(self._rough)
        self.barred = self._bar()  # Matches that get no rank.
        self._order = sorted(
            self._rough.keys() - self.barred.keys(), key=self._rough.__getitem__, reverse=True
        )
        chosen = self._choose_candidates()
        self.evidence.calibrate(id for row in chosen for id in self._contenders(row))
        self._best = {
            self._entries[r].source: self._alone(r) for r in sorted(chosen, key=self._alone)
        }
        self.candidates = sorted(chosen, key=lambda r: (-self.score(r), self._entries[r].id))

    def __len__(self) -> int:
        return len(self._order)

    def __iter__(self) -> Iterator[Ranked]:
        candidates = set(self.candidates)
        rest = (row for row in self._roughly() if row not in candidates)
        shared, previous = 0, None
        for place, row in enumerate(itertools.chain(self.candidates, rest), 1):
            score = self.score(row) if row in candidates else -self._rough[row]
            if score != previous or not self.options.tie_shared_rank:
                shared, previous = place, score
            yield Ranked(row, self._entries[row], shared)

    def is_searched(self, row: int) -> bool:
        return self._entries[row].source in self.sources

    def preference(self, source: str) -> float:
        """More than 1 for a document that the question names."""
        return self.named[source].preference if source in self.named else 1

    def is_match(self, row: int) -> bool:
        return row in self._rough

    def score(self, row: int) -> float:
        if row not in self._scores:
            self._scores[row] = round(self._alone(row) + self._context(row), 3)
        return self._scores[row]

    def shares(self, row: int) -> list[Share]:
        """They add up to the score. What its source adds is spread over the terms."""
        own = self._winner(self.matched_as(row)).shares
        scale = self._context(row) / (self._alone(row) or 1)
        return own + [Share(share.term, "source", scale * share.score) for share in own]

    def coverage(self, row: int) -> float:
        if row not in self._coverages:
            shares = self._winner(self.matched_as(row)).shares
            self._coverages[row] = self.scorer.coverage({share.term for share in shares})
        return self._coverages[row]

    def matched_as(self, row: int) -> int:
        """The concept itself, or one that it supersedes if that matches better."""
        if row not in self._replaced:
            return row
        return max([row, *self._replaced[row]], key=lambda r: self._winner(r).score)

    def best_passage(self, row: int) -> Passage | None:
        """The one that won, or of it the place that the question points at."""
        id = self._winner(row).passage
        if id is None:
            return None
        passage = self.index.passage(id)
        for _, place in self.evidence.pointed.get(id, ()):
            start, end = max(passage.start, place.start), min(passage.end, place.end)
            passage = Passage(start, end) if start < end else passage
        return passage

    def best_barred(self, limit: int) -> list[int]:
        """The matches that would roughly have had one of the places."""
        cutoff = self._rough[self._order[: self.options.k][-1]] if self._order else 0
        return sorted((r for r in self.barred if self._rough[r] >= cutoff), key=self._key)[:limit]

    def _alone(self, row: int) -> float:
        return self._winner(self.matched_as(row)).score

    def _context(self, row: int) -> float:
        """An answer tends to be in the document that has the best match."""
        return _SOURCE * max(self._alone(row), self._best.get(self._entries[row].source, 0))

    def _winner(self, row: int) -> _Winner:
        if row not in self._winners:
            weighed = ((id, self.evidence.shares(id)) for id in self._contenders(row))
            rivals = (_Winner(total(shares), id, shares) for id, shares in weighed)
            nothing = _Winner(0, None, [])  # A successor may have no match of its own.
            self._winners[row] = max(rivals, key=lambda rival: rival.score, default=nothing)
        return self._winners[row]

    def _contenders(self, row: int) -> list[int]:
        """The passages of a concept that may be its best, in its order."""
        rough = self._passages
        matching = [id for id in self.index.catalog.passages_of(row) if id in rough]
        if len(matching) < 2:
            return matching
        best = sorted(matching, key=rough.__getitem__, reverse=True)[:_PASSAGES_A_CONCEPT]
        chosen = {id for id in best if rough[id] >= _NEAR_BEST * rough[best[0]]}
        pointed = [id for id in matching if id in self.evidence.pointed]
        chosen.update(pointed[:1], self._nearest.intersection(matching))
        return sorted(chosen)

    def _near_in_meaning(self, question: str, nearest: Nearest) -> dict[int, float]:
        """In the named documents, if there are any, and without the words that named them."""
        if not self.query.terms:
            return {}
        spent = {self.query.terms[at].word for each in self.named.values() for at in each.spent}
        rest = [chunk for chunk in question.split() if spent.isdisjoint(words(chunk))]
        named = [source for source, each in self.named.items() if each.spent]
        sources = named or (self.sources if self.options.source else None)
        return nearest(" ".join(rest) or question, sources)

    def _search(self) -> dict[int, float]:
        rough = rough_scores(self.index, self.query, self.named)
        for id in self._nearest:
            rough.setdefault(id, 0)
        for id, pointed in self.evidence.pointed.items():
            preference = self.preference(self.index.catalog.source_of(id))
            lead = _POINTED_AT * sum(place.worth for _, place in pointed)
            rough[id] = 2 * rough.get(id, 0) + lead * preference
        return rough

    def _follow_successors(self) -> dict[int, list[int]]:
        replaced: dict[int, list[int]] = {}
        for row in sorted(self._rough.keys() & self.index.catalog.not_current, key=self._key):
            if (heir := self.index.catalog.successor(row)) is not None:
                self._rough[heir] = max(self._rough.get(heir, 0), self._rough[row])
                replaced.setdefault(heir, []).append(row)
        return replaced

    def _bar(self) -> dict[int, Withheld]:
        catalog, matches = self.index.catalog, self._rough.keys()
        barred = dict.fromkeys(matches & catalog.empty, Withheld.NO_BODY)
        barred |= dict.fromkeys(matches & catalog.not_current, Withheld.NOT_CURRENT)
        texts = set()
        for row in sorted((matches & catalog.repeated) - barred.keys(), key=self._key):
            if self._entries[row].text_key in texts:
                barred[row] = Withheld.DUPLICATE
            texts.add(self._entries[row].text_key)
        return barred

    def _choose_candidates(self) -> list[int]:
        rows = self._roughly()
        chosen = list(itertools.islice(rows, max(_CANDIDATES, self.options.k)))
        places = Counter(self._entries[row].source for row in chosen)
        limit = len(chosen) + _OUTSIDERS
        if len(places) < min(_OUTSIDERS, len(self.index.catalog.sources)):
            for row in rows:
                source = self._entries[row].source
                if places[source] < _OUTSIDERS_A_SOURCE:
                    places[source] += 1
                    chosen.append(row)
                    if len(chosen) == limit:
                        break
        near = {id >> PASSAGE_BITS for id in self._nearest} & self._rough.keys()
        return chosen + sorted(near - self.barred.keys() - set(chosen))

    def _roughly(self) -> Iterator[int]:
        for _, tied in itertools.groupby(self._order, key=self._rough.__getitem__):
            yield from sorted(tied, key=self._key)

    def _key(self, row: int) -> tuple[float, str]:
        return -self._rough[row], self._entries[row].id


def chosen_sources(index: Index, globs: tuple[str, ...]) -> Collection[str]:
    if not globs:
        return index.catalog.sources
    try:
        return set(filter(matcher(globs), index.catalog.sources))
    except (ValueError, re.error):
        raise OkfError("bad-option", f"{', '.join(globs)} can't be read as globs.") from None
