"""Which k concepts get a place, when one source would take most of them.

Many good matches in one source are either an overview, which mentions everything, or the very
chapter that was asked about. The strict rule cures the first and harms the second. The default asks
more of a rival the fewer places the source has left, since its last places seldom hold the answer
and its third often does.
"""

from collections import Counter
from itertools import islice

from okf_core.consume.rank.ranking import Ranked, Ranking

# While a source holds more than this share of the places, a rival must match this share of what
# the concept that it displaces matches.
_DEMANDS = ((3 / 4, 1 / 3), (0, 1))
_CROWDING = 7 / 8  # A source that starts with less of the places yields only to a near tie.
_NEAR_TIE = 0.95


def shortlist(ranking: Ranking) -> list[Ranked]:
    """At most k concepts, in the order of the ranking."""
    k, quota = ranking.options.k, ranking.options.source_quota
    top = list(islice(ranking, k))
    if quota is None:
        return top
    held: Counter[str] = Counter()
    over: list[Ranked] = []  # The last first.
    for ranked in top:
        held[ranked.entry.source] += 1
        if held[ranked.entry.source] > quota:
            over.insert(0, ranked)
    first_held = held.copy()

    def yields(loser: Ranked, rival: Ranked) -> bool:
        source = loser.entry.source
        if ranking.preference(rival.entry.source) < ranking.preference(source):
            return False
        demand = next(share for places, share in _DEMANDS if held[source] > places * k)
        return ranking.coverage(rival.row) >= demand * ranking.coverage(loser.row) and (
            first_held[source] >= _CROWDING * k
            or ranking.score(rival.row) >= _NEAR_TIE * ranking.score(loser.row)
        )

    strict = ranking.options.strict_quota
    for rival in islice(ranking, k, None if strict else len(ranking.candidates)):
        if not over:
            break
        if held[rival.entry.source] >= quota:
            continue
        if loser := next((each for each in over if strict or yields(each, rival)), None):
            over.remove(loser)
            top.remove(loser)
            top.append(rival)
            held.update({loser.entry.source: -1, rival.entry.source: 1})
    return top
