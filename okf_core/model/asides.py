"""Lines that are set aside, as the ranges that a draft and a plan hold."""

from okf_core.model.extraction import Aside


def as_runs(reasons: dict[int, str]) -> tuple[Aside, ...]:
    """Neighbouring lines with one reason become one range."""
    runs: list[Aside] = []
    for index, reason in sorted(reasons.items()):
        if runs and runs[-1].end == index and runs[-1].reason == reason:
            runs[-1] = Aside(runs[-1].start, index + 1, reason)
        else:
            runs.append(Aside(index, index + 1, reason))
    return tuple(runs)
