"""All that speaks for a passage: its words, its document, its place and its meaning."""

import math
from collections.abc import Collection, Iterable, Mapping

from okf_core.consume.index.catalog import PASSAGE_BITS
from okf_core.consume.index.database import Index
from okf_core.consume.index.words import words
from okf_core.consume.rank.documents import Named
from okf_core.consume.rank.matches import pointed_at
from okf_core.consume.rank.score import Scorer, Share
from okf_core.consume.rank.terms import Query

MEANING = ""  # Stands for the term in a share that no word has earned.

_NAME = 1.5  # What a name counts in all passages of its document, beside one occurrence elsewhere.
_PLACE = 10.0  # By how much a place that is pointed at leads its document: about two rare words.
_MEANING = 0.5  # What the nearest passage gets, as a share of the best score by words.
_UNNAMED = Named(1.0, frozenset(), frozenset())


class PassageEvidence:
    """Call `calibrate` before asking for `shares`."""

    def __init__(
        self,
        index: Index,
        question: str,
        query: Query,
        named: Mapping[str, Named],
        likeness: Mapping[int, float],
    ) -> None:
        """`likeness` is from 0 to 1, for the passages that are near the question in meaning."""
        self.pointed = pointed_at(index, question)
        self._index = index
        self._query = query
        # The same for all named documents, so that a longer name doesn't put one first.
        weights = (math.fsum(query.terms[t].weight for t in one.spent) for one in named.values())
        self._name_weight = max(weights, default=0)
        self._named = named
        self._likeness = likeness
        self._scorers: dict[Collection[int], Scorer] = {}
        self._by_words: dict[int, list[Share]] = {}
        self._best_by_words = 0.0
        self._best_in: dict[str, float] = {}  # Each source.
        self._best_mention = 0.0  # Of what the question points at, in any source.

    def scorer(self, source: str = "") -> Scorer:
        spent = self._named.get(source, _UNNAMED).spent
        if spent not in self._scorers:
            self._scorers[spent] = Scorer(self._query, self._index.catalog.mean_length, spent)
        return self._scorers[spent]

    def calibrate(self, passages: Iterable[int]) -> None:
        """Meaning and places count in proportion to the best of these passages."""
        passages = list(passages)
        if self._likeness:
            self._best_by_words = max((total(self._words(id)) for id in passages), default=0)
        if not self.pointed:
            return
        said = {word for each in self.pointed.values() for p, _ in each for word in words(p.text)}
        terms = enumerate(self._query.terms)
        pointing = {at for at, term in terms if said.issuperset(term.parts or [term.word])}
        mentions = (total(s for s in self._words(id) if s.term in pointing) for id in passages)
        self._best_mention = max(mentions, default=0)
        for id in passages:
            source, score = (
                self._index.catalog.source_of(id),
                total(self._words(id) + self._meaning(id)),
            )
            self._best_in[source] = max(self._best_in.get(source, 0), score)

    def shares(self, passage: int) -> list[Share]:
        source = self._index.catalog.source_of(passage)
        named = self._named.get(source, _UNNAMED)
        shares = self._words(passage) + self._meaning(passage)
        pointed = self.pointed.get(passage, ())
        to_beat = max(self._best_in.get(source, 0), self._best_mention)
        for pointer, place in pointed:
            lead = to_beat / len(pointed) + _PLACE * place.worth
            shares.append(Share(pointer.text.casefold().strip(" .:"), "place", lead))
        if named is _UNNAMED:
            return shares
        added = (named.preference - 1) * (total(shares) + _NAME * self._name_weight)
        return shares + [Share(t, "document", added / len(named.naming)) for t in named.naming]

    def _words(self, passage: int) -> list[Share]:
        if passage not in self._by_words:
            catalog, row = self._index.catalog, passage >> PASSAGE_BITS
            entry = catalog.entries[row]
            leads = row in catalog.leading and passage == catalog.passages_of(row).start
            stems = self._index.stems(passage)
            self._by_words[passage] = self.scorer(entry.source).shares(stems, entry.language, leads)
        return self._by_words[passage]

    def _meaning(self, passage: int) -> list[Share]:
        if passage not in self._likeness:
            return []
        most = _MEANING * (self._best_by_words or 1)
        return [Share(MEANING, "meaning", most * self._likeness[passage])]


def total(shares: Iterable[Share]) -> float:
    return math.fsum(share.score for share in shares)
