"""How well one passage answers a question, term by term.

The base is BM25F: a term's occurrences in the title, the heading path and the body are weighted,
summed, and saturate together. Bonuses go to a title that says what the question says, to the first
text under a matching heading, to the question's phrases, and to terms that stand close together.
"""

from collections import defaultdict
from collections.abc import Container, Iterator
from typing import NamedTuple

from okf_core.consume.index.records import SearchFields, length_of
from okf_core.consume.rank.terms import SPENT, Query

_SATURATION = 1.0  # BM25's k1.
_LENGTH = 0.7  # BM25's b.
_TITLE = 3.0  # What an occurrence counts, beside one in the body.
_HEADINGS = 1.2
_WHOLE_TITLE = 2.0
_LEAD = 0.3
_PHRASE = 0.3
_PASSAGE = 0.6
_WINDOW = 20  # Words.


class Share(NamedTuple):
    term: int | str  # The place of a term in the query, or other words of the question.
    kind: str  # As docs/consumption-contract.md lists them.
    score: float


class Hit(NamedTuple):
    place: int
    term: int
    worth: float  # 1 for the term itself, less for a related word.


class Scorer:
    def __init__(self, query: Query, mean_length: float, spent: Container[int] = ()) -> None:
        """`spent` are the terms that have named the document, and so say little inside it."""
        self.query = query
        self._mean_length = mean_length
        self._weights = [
            t.weight * (SPENT if at in spent else 1) for at, t in enumerate(query.terms)
        ]
        self._characters = {term.word: at for at, term in enumerate(query.terms) if term.character}
        self._spellings = [(at, run) for at, t in enumerate(query.terms) for run in t.spellings]
        self._total = self.coverage(range(len(query.terms)))
        self._before: dict[int, list[tuple[int, int]]] = {}
        for (first, second), gap in query.pairs.items():
            self._before.setdefault(second, []).append((first, gap))
        self._forms: dict[str, dict[str, list[tuple[int, float]]]] = {}

    def coverage(self, terms: Container[object]) -> float:
        """How much of the question these terms are."""
        weighed = enumerate(zip(self.query.terms, self._weights, strict=True))
        return sum(weight for at, (term, weight) in weighed if term.significant and at in terms)

    def shares(self, fields: SearchFields, language: str, leads: bool) -> list[Share]:
        """A concept `leads` if it is the first text under a heading that has none of its own."""
        title_stems, body_stems = fields.title.split(), fields.body.split()
        title, body = self.hits(title_stems, language), self.hits(body_stems, language)
        headings = self.hits(fields.headings.split(), language)
        shares = list(self._frequency(title, headings, body, length_of(body_stems)))
        if title:
            covered = len({hit.place for hit in title}) / len(title_stems)
            asked = self.coverage({hit.term for hit in title}) / self._total
            shares += self._bonus("title", _WHOLE_TITLE * covered * asked, _worths(title))
        if leads:
            shares += self._bonus("headings", _LEAD, _worths(headings))
        for pair in sorted(self._pairs(title) | self._pairs(headings) | self._pairs(body)):
            weight = min(self._weights[term] for term in pair)
            shares += (Share(term, "phrase", _PHRASE * weight) for term in pair)
        return shares + self._bonus("passage", _PASSAGE, self._closest(body))

    def passage_score(self, stems: list[str], language: str) -> float:
        """For choosing among the paragraphs of one concept."""
        hits = self.hits(stems, language)
        words = sum(self._weights[term] * worth for term, worth in _worths(hits).items())
        near = self._closest(hits) if len(stems) > _WINDOW else _worths(hits)
        return words + _PASSAGE * sum(self._weights[term] * worth for term, worth in near.items())

    def hits(self, stems: list[str], language: str) -> list[Hit]:
        """Each occurrence of a term, in order."""
        forms = self._forms_in(language)
        found = [at for at, stem in enumerate(stems) if stem in forms]
        hits = [Hit(at, term, worth) for at in found for term, worth in forms[stems[at]]]
        if self._spellings:
            hits = sorted({*hits, *self._spelled(stems, language)})
        if known := self._characters:
            hits += [Hit(at, known[s[0]], 1.0) for at, s in enumerate(stems) if s[0] in known]
            hits.sort()
        return hits

    def _spelled(self, stems: list[str], language: str) -> Iterator[Hit]:
        """The codes that stand here as several words, or as one where several were asked."""
        for term, run in self._spellings:
            if run.language == language and run.stems[0] in stems:
                for at, stem in enumerate(stems):
                    if stem == run.stems[0] and tuple(stems[at : at + len(run.stems)]) == run.stems:
                        yield Hit(at, term, 1.0)

    def _frequency(
        self, title: list[Hit], headings: list[Hit], body: list[Hit], length: float
    ) -> Iterator[Share]:
        dilution = 1 - _LENGTH + _LENGTH * length / self._mean_length
        counts: defaultdict[int, dict[str, float]] = defaultdict(dict)
        for term, worth in _worths(title).items():
            counts[term]["title"] = _TITLE * worth
        for term, worth in _worths(headings).items():
            counts[term]["headings"] = _HEADINGS * worth
        for hit in body:
            counts[hit.term]["body"] = counts[hit.term].get("body", 0) + hit.worth / dilution
        for term, kinds in counts.items():
            each = self._weights[term] * (_SATURATION + 1) / (sum(kinds.values()) + _SATURATION)
            yield from (Share(term, kind, each * count) for kind, count in kinds.items())

    def _bonus(self, kind: str, scale: float, worths: dict[int, float]) -> list[Share]:
        return [Share(t, kind, scale * worth * self._weights[t]) for t, worth in worths.items()]

    def _pairs(self, hits: list[Hit]) -> set[tuple[int, int]]:
        """The question's neighbours that are neighbours here."""
        found = set()
        last: dict[int, int] = {}
        for hit in hits:
            for other, gap in self._before.get(hit.term, ()):
                if other in last and 0 < hit.place - last[other] <= gap:
                    found.add((other, hit.term))
            last[hit.term] = hit.place
        return found

    def _closest(self, hits: list[Hit]) -> dict[int, float]:
        """The terms of the best run of `_WINDOW` words."""
        best: dict[int, Hit] = {}
        inside: dict[int, Hit] = {}
        most = total = 0.0
        oldest = 0
        for hit in hits:
            while (old := hits[oldest]).place <= hit.place - _WINDOW:
                if inside.get(old.term) is old:
                    total -= self._weights[old.term] * inside.pop(old.term).worth
                oldest += 1
            worth = inside[hit.term].worth if hit.term in inside else 0
            if hit.worth >= worth:
                inside[hit.term] = hit
                total += self._weights[hit.term] * (hit.worth - worth)
            if total > most:
                most, best = total, dict(inside)
        return {term: hit.worth for term, hit in best.items()}

    def _forms_in(self, language: str) -> dict[str, list[tuple[int, float]]]:
        if language not in self._forms:
            forms = self._forms[language] = {}
            for at, term in enumerate(self.query.terms):
                own = {} if term.character or term.parts else {term.stems[language]: 1.0}
                for stem, worth in (own | term.related.get(language, {})).items():
                    forms.setdefault(stem, []).append((at, worth))
        return self._forms[language]


def _worths(hits: list[Hit]) -> dict[int, float]:
    """The best occurrence of each term."""
    best: dict[int, float] = {}
    for hit in hits:
        if hit.worth > best.get(hit.term, 0):
            best[hit.term] = hit.worth
    return best
