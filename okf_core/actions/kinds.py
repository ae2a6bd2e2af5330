"""The fix `as`: a person says what some lines are."""

from okf_core.actions.current_plan import CurrentPlan
from okf_core.fixes.rules import subject
from okf_core.model.block import BlockKind
from okf_core.model.errors import OkfError
from okf_core.model.extraction import Flow, Kind
from okf_core.model.fix import KINDS, Action, Decision, Offer
from okf_core.text.titles import quoted


def kind_offer(now: CurrentPlan, line: int, end: int, kind: object) -> Offer:
    """Lines that are set aside stay so, as a running head must, unless all of them are."""
    if kind not in KINDS:
        raise OkfError("bad-argument", f"{kind!r} is not a kind. Use one of: {', '.join(KINDS)}.")
    span = now.with_text(line, end)
    if not span:
        raise OkfError("bad-line", "The line is blank. Choose one with text.")
    if kind == BlockKind.TABLE and _has_declared_rows(now, span):
        message = "The markup says that these lines are in a table, and where its cells are."
        raise OkfError("bad-line", message)
    decisions = [Decision(Action.AS, span.start, span.stop, kind=BlockKind(str(kind)))]
    kept = [index for index in span if index not in now.decided.aside]
    if not kept:
        decisions.insert(0, Decision(Action.KEEP, span.start, span.stop))
    what = quoted(subject(now.lines[span.start]))
    if len(span) > 1:
        what = f"the {len(span)} lines from {what}"
    article = "" if kind == BlockKind.CODE else "a "
    return Offer(f"Take {what} as {article}{kind}", tuple(decisions))


def _has_declared_rows(now: CurrentPlan, span: range) -> bool:
    extraction = now.draft.extraction
    is_marked_up = extraction.flow is Flow.MARKDOWN or extraction.marks_code
    return is_marked_up and any(now.lines[index].kind is Kind.TABLE for index in span)
