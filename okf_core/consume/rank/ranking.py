"""The concepts that match a question, in order.

FTS5 orders all matches roughly. The best of them are the candidates, which `score` orders again.
"""

import itertools
import math
import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from okf_core.consume.index.database import Index
from okf_core.consume.index.records import CatalogEntry
from okf_core.consume.rank import terms
from okf_core.consume.rank.score import Scorer, Share
from okf_core.model.errors import OkfError
from okf_core.model.payload import QueryOptions, Withheld
from okf_core.text.globs import matcher

_CANDIDATES = 50
_OUTSIDERS = 16  # More candidates, so that one source can't keep all others from being scored.
_OUTSIDERS_A_SOURCE = 2
_SOURCE = 0.2  # The share of its source's best score that a concept gets too.
_RELATED = 0.3  # What related words count in the rough order.


class Ranked(NamedTuple):
    row: int
    entry: CatalogEntry
    rank: int


class Ranking:
    def __init__(self, index: Index, question: str, options: QueryOptions) -> None:
        self.index = index
        self.options = options
        self.query = terms.parse(question, index, options)
        self.scorer = Scorer(self.query, index.catalog.mean_length)
        self._entries = index.catalog.entries
        self._scores: dict[int, float] = {}
        self._shares: dict[int, list[Share]] = {}
        self.sources = _chosen_sources(index, options.source)
        self._rough = self._search()
        self._replaced = self._follow_successors()
        if options.source:
            self._rough = {row: x for row, x in self._rough.items() if self.is_searched(row)}
        self.matches = len(self._rough)
        self.barred = self._bar()  # Matches that get no rank.
        self._order = sorted(
            self._rough.keys() - self.barred.keys(), key=self._rough.__getitem__, reverse=True
        )
        chosen = self._choose_candidates()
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

    def is_match(self, row: int) -> bool:
        return row in self._rough

    def score(self, row: int) -> float:
        return round(self._alone(row) + self._context(row), 3)

    def shares(self, row: int) -> list[Share]:
        """They add up to the score. What its source adds is spread over the terms."""
        own = self._own_shares(self.matched_as(row))
        scale = self._context(row) / (self._alone(row) or 1)
        return own + [Share(share.term, "source", scale * share.score) for share in own]

    def coverage(self, row: int) -> float:
        return self.scorer.coverage({share.term for share in self.shares(row)})

    def matched_as(self, row: int) -> int:
        """The concept itself, or one that it supersedes if that matches better."""
        return max([row, *self._replaced.get(row, ())], key=self._own_score)

    def best_barred(self, limit: int) -> list[int]:
        """The matches that would roughly have had one of the places."""
        cutoff = self._rough[self._order[: self.options.k][-1]] if self._order else 0
        return sorted((r for r in self.barred if self._rough[r] >= cutoff), key=self._key)[:limit]

    def _alone(self, row: int) -> float:
        return self._own_score(self.matched_as(row))

    def _context(self, row: int) -> float:
        """An answer tends to be in the document that has the best match."""
        return _SOURCE * max(self._alone(row), self._best.get(self._entries[row].source, 0))

    def _own_score(self, row: int) -> float:
        if row not in self._scores:
            self._scores[row] = math.fsum(share.score for share in self._own_shares(row))
        return self._scores[row]

    def _own_shares(self, row: int) -> list[Share]:
        if row not in self._shares:
            language, leads = self._entries[row].language, row in self.index.catalog.leading
            self._shares[row] = self.scorer.shares(self.index.stems(row), language, leads)
        return self._shares[row]

    def _search(self) -> dict[int, float]:
        significant = [term for term in self.query.terms if term.significant]
        rough = self.index.search(pair for term in significant for pair in term.stems.items())
        related = self.index.search(
            (language, stem)
            for term in significant
            for language, stems in term.related.items()
            for stem in stems
        )
        for row, score in related.items():
            rough[row] = rough.get(row, 0) + _RELATED * score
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
        return chosen

    def _roughly(self) -> Iterator[int]:
        for _, tied in itertools.groupby(self._order, key=self._rough.__getitem__):
            yield from sorted(tied, key=self._key)

    def _key(self, row: int) -> tuple[float, str]:
        return -self._rough[row], self._entries[row].id


def _chosen_sources(index: Index, globs: tuple[str, ...]) -> Collection[str]:
    if not globs:
        return index.catalog.sources
    try:
        return set(filter(matcher(globs), index.catalog.sources))
    except (ValueError, re.error):
        raise OkfError("bad-option", f"{', '.join(globs)} can't be read as globs.") from None
