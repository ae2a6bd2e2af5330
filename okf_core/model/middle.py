"""The median. Importing `statistics` for it would cost every command several milliseconds."""

from collections.abc import Iterable


def median(values: Iterable[float]) -> float:
    ordered = sorted(values)
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2
