"""One question's way from the index to its payload, with every concept accounted for."""

from collections import Counter
from itertools import islice

from okf_core.consume.index.database import Index
from okf_core.consume.index.words import encodable
from okf_core.consume.payload.pack import NoRoom, pack
from okf_core.consume.rank.quota import shortlist
from okf_core.consume.rank.ranking import Nearest, Ranked, Ranking
from okf_core.model.errors import OkfError
from okf_core.model.payload import FORMAT, Miss, Payload, QueryOptions, Withheld, size

_MISSES = 5
_BARRED_MISSES = 2
_MISSES_SHARE = 16  # The nearest misses may keep a sixteenth of the budget from the excerpts.


class Answer:
    """Use it while the index is being read."""

    def __init__(
        self, index: Index, question: str, options: QueryOptions, nearest: Nearest | None = None
    ) -> None:
        self.question = encodable(question)
        self.index = index
        self.ranking = Ranking(index, self.question, options, nearest)
        self.shortlist = shortlist(self.ranking)
        self.top = list(islice(self.ranking, options.k))
        self._rules = {ranked.row: Withheld.SOURCE_QUOTA_EXCEEDED for ranked in self.top}
        self._rules |= {ranked.row: Withheld.OVER_BUDGET for ranked in self.shortlist}
        self.delivered: list[int] = []  # Rows, as the excerpts stand.
        self.payload = self._packed()

    def rule(self, row: int) -> Withheld | None:
        """Why a concept is withheld, or None if it is delivered."""
        if row in self.delivered:
            return None
        if not self.ranking.is_searched(row):
            return Withheld.OTHER_SOURCE
        if not self.ranking.is_match(row):
            return Withheld.NO_LEXICAL_MATCH
        return self.ranking.barred.get(row) or self._rules.get(row, Withheld.BELOW_CUTOFF)

    def ranked(self, row: int) -> Ranked | None:
        if not self.ranking.is_match(row) or row in self.ranking.barred:
            return None
        return next(ranked for ranked in self.ranking if ranked.row == row)

    def _packed(self) -> Payload:
        budget = self.ranking.options.budget
        # With only the first concept delivered, the counts are as long as they can get.
        self.delivered = [ranked.row for ranked in self.shortlist[:1]]
        frame = size(self._frame()) - bool(self.shortlist)  # The last excerpt has no comma.
        if frame > budget and not self.shortlist:
            raise _too_small(budget, frame, "an empty payload")
        try:
            try:
                reserve = min(budget // _MISSES_SHARE, sum(map(size, self._misses())))
                excerpts = pack(self.ranking, self.shortlist, budget - frame - reserve)
            except NoRoom:
                excerpts = pack(self.ranking, self.shortlist, budget - frame)
        except NoRoom as lack:
            raise _too_small(budget, frame + lack.needed, "the best match") from None
        self.delivered = [self.index.catalog.rows[excerpt["concept"]] for excerpt in excerpts]
        payload = self._frame()
        payload["excerpts"] = excerpts
        spare = budget - size(payload)
        for miss in self._misses():
            if (spare := spare - size(miss)) >= 0:
                payload["nearest_misses"].append(miss)
        return payload

    def _frame(self) -> Payload:
        ranking, considered = self.ranking, len(self.index.catalog.entries)
        counts = Counter(ranking.barred.values())
        counts.update(rule for row, rule in self._rules.items() if row not in self.delivered)
        searched = sum(len(self.index.catalog.sources[source]) for source in ranking.sources)
        counts[Withheld.OTHER_SOURCE] = considered - searched
        counts[Withheld.NO_LEXICAL_MATCH] = searched - ranking.matches
        counts[Withheld.BELOW_CUTOFF] = len(ranking) - len(self._rules)
        payload: Payload = {
            "format": FORMAT,
            "question": self.question,
            "k": ranking.options.k,
            "budget": ranking.options.budget,
            "considered": considered,
            "excerpts": [],
            "withheld": {rule.value: counts[rule] for rule in Withheld if counts[rule]},
            "nearest_misses": [],
        }
        if not self.shortlist:
            payload["note"] = self._note()
        return payload

    def _note(self) -> str:
        if not self.index.catalog.entries:
            return "There are no concepts to search."
        if not self.ranking.sources:
            return "No source has a name that matches the glob."
        if not self.ranking.query.terms:
            return "The question holds no words."
        if not self.ranking.matches:
            return "No concept matches the question. The answer may be there in other words."
        return "The only concepts that match are not current, or have no text of their own."

    def _misses(self) -> list[Miss]:
        barred = self.ranking.best_barred(_BARRED_MISSES if self.shortlist else _MISSES)
        withheld = (ranked for ranked in self.ranking if ranked.row not in self.delivered)
        rows: list[tuple[int, int | None]] = [
            (ranked.row, ranked.rank) for ranked in islice(withheld, _MISSES - len(barred))
        ]
        return [
            {
                "concept": self.index.catalog.entries[row].id,
                "rank": rank,
                "rule": str(self.rule(row)),
            }
            for row, rank in rows + [(row, None) for row in barred]
        ]


def _too_small(budget: int, needed: int, what: str) -> OkfError:
    needed += len(str(needed + 1)) - len(str(budget))  # The payload states its budget.
    return OkfError(
        "budget-too-small",
        f"A budget of {budget} bytes has no room for {what}. It takes at least {needed}.",
    )
