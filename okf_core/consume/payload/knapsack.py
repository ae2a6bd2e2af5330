"""The multiple-choice knapsack, solved exactly by dynamic programming over values."""

from collections.abc import Sequence
from typing import NamedTuple


class Choice(NamedTuple):
    size: int
    value: int


def best_choices(groups: Sequence[Sequence[Choice]], room: int) -> list[int]:
    """One choice from each group, with the most value within `room`, and then the least size.

    Some combination must fit. To make a group optional, give it `Choice(0, 0)`.
    """
    # The totals that no other beats in both value and size, and the choices that led to each.
    frontier: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}
    for group in groups:
        reached: dict[int, tuple[int, int, int]] = {}
        for value, (size, _) in frontier.items():
            for at, choice in enumerate(group):
                rival = reached.get(value + choice.value)
                if size + choice.size <= (rival[0] - 1 if rival else room):
                    reached[value + choice.value] = size + choice.size, value, at
        before, frontier, smallest = frontier, {}, room + 1
        for value in sorted(reached, reverse=True):
            size, previous, at = reached[value]
            if size < smallest:
                frontier[value], smallest = (size, (*before[previous][1], at)), size
    return list(frontier[max(frontier)][1])
