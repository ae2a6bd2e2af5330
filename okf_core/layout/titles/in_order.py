"""The best way to give a list's titles lines that never go backwards."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple


class _Chain(NamedTuple):
    """Titles with their lines, from the last back to the first."""

    weight: float
    place: int
    line: int
    earlier: "_Chain | None"


def in_order(choices: Sequence[Sequence[tuple[int, float]]]) -> dict[int, int]:
    """Map titles' places to lines, in order and with the greatest total weight.

    `choices` holds each title's lines, each with its weight.
    """
    ends: list[int] = []  # The best chain up to each of these lines; both lists ascend.
    chains: list[_Chain] = []
    for place, options in enumerate(choices):
        for line, weight in sorted(options, reverse=True):
            at = stop = bisect_left(ends, line)
            earlier = chains[at - 1] if at else None
            total = weight + (earlier.weight if earlier else 0)
            while stop < len(ends) and chains[stop].weight < total:
                stop += 1
            if weight > 0 and (stop > at or at == len(ends) or ends[at] > line):
                ends[at:stop], chains[at:stop] = [line], [_Chain(total, place, line, earlier)]
    placed = {}
    chain = chains[-1] if chains else None
    while chain:
        placed[chain.place], chain = chain.line, chain.earlier
    return placed
