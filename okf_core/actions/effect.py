"""Whether a fix made a difference that a person can see."""

from okf_core.model.analysis import Analysis
from okf_core.model.fix import Action

# All that these do shows in the sections, the asides and the findings.
_SEEN_IN_THE_OUTLINE = (
    Action.SPLIT,
    Action.MERGE,
    Action.DEPTH,
    Action.TITLE,
    Action.SET_ASIDE,
    Action.KEEP,
    Action.DISMISS,
)


def looks_the_same(before: Analysis, after: Analysis) -> bool:
    """Whether two analyses of one text have the same sections, contents and findings."""
    return _looks(before) == _looks(after)


def _looks(analysis: Analysis) -> tuple[object, ...]:
    plan = analysis.plan
    return (
        plan.title,
        [(s.start, s.body, s.end, s.title, s.depth) for s in plan.sections],
        [index for aside in plan.asides for index in range(aside.start, aside.end)],
        [(finding.code, finding.line) for finding in analysis.findings],
        [decision for decision in plan.decisions if decision.action not in _SEEN_IN_THE_OUTLINE],
    )
