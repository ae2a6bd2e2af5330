"""Which k concepts get a place, when one source would take most of them."""

from collections import Counter
from itertools import islice

from okf_core.consume.rank import Ranked, Ranking


def shortlist(ranking: Ranking) -> list[Ranked]:
    """At most k concepts, in the order of the ranking."""
    k, quota = ranking.options.k, ranking.options.source_quota
    if quota is None:
        return list(islice(ranking, k))
    places: Counter[str] = Counter()
    within: list[Ranked] = []
    over: list[Ranked] = []
    for ranked in ranking:
        places[ranked.entry.source] += 1
        (within if places[ranked.entry.source] <= quota else over).append(ranked)
        if len(within) == k:
            break
    return sorted([*within, *over][:k], key=lambda r: (r.rank, r.entry.id))
