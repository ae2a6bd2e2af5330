"""An action that a person names, as an offer; or the reason why it makes no sense there."""

from collections.abc import Sequence
from contextlib import suppress

from okf_core.actions.current_plan import CurrentPlan
from okf_core.actions.kinds import kind_offer
from okf_core.actions.tables import table_offer
from okf_core.fixes.rules import subject
from okf_core.fixes.values import BadValue, columns_in
from okf_core.model.errors import OkfError
from okf_core.model.finding import Finding
from okf_core.model.fix import ON_A_TABLE, Action, Decision, Offer
from okf_core.model.plan import Section
from okf_core.text.titles import quoted

NAMES = (*Action, "promote", "demote")


def request(
    now: CurrentPlan,
    findings: Sequence[Finding],
    action: str,
    line: int,
    end: int | None = None,
    depth: int | None = None,
    title: str | None = None,
    code: str | None = None,
    value: object = None,
) -> Offer:
    """`value` is the kind of `as`, the places of `columns`, or the count of `header`.

    A `title` at depth 0 is the document's, whatever the line.
    """
    if action not in NAMES:
        raise _bad(f"`{action}` is not an action. Use one of: {', '.join(NAMES)}.")
    of_document = action == Action.TITLE and type(depth) is int and depth == 0
    if depth is not None and not of_document and (type(depth) is not int or depth < 1):
        raise _bad("A depth is a whole number from 1.")
    if not 0 <= line < len(now.lines) or not line < (end or line + 1) <= len(now.lines):
        raise OkfError("bad-line", "The source has no such line.")
    if title is not None and not (title := " ".join(title.split())):
        raise _bad("A title needs some text.")
    if of_document:
        return _retitle_document(now, title)
    if action == Action.SPLIT:
        return _split(now, line, end, depth, title)
    if action in (Action.SET_ASIDE, Action.KEEP):
        return _move(now, Action(action), line, end or line + 1)
    if action == Action.DISMISS:
        return _dismiss(now, findings, range(line, end or line + 1), code)
    if action == Action.AS:
        return kind_offer(now, line, end or line + 1, value)
    if action in ON_A_TABLE:
        return table_offer(now, _on_table(Action(action), line, end, value))
    section = now.section_at(line)
    if section is None:
        raise OkfError("bad-line", "No section holds this line.")
    if action == Action.TITLE:
        is_opening = section.depth == 0 and section.witnesses != ("size",)
        return _retitle_document(now, title) if is_opening else _retitle(section, title)
    if action == Action.MERGE:
        return _merge(now, section)
    return _change_depth(now, section, action, depth)


def _on_table(action: Action, line: int, end: int | None, value: object) -> Decision:
    if action is Action.HEADER:
        if type(value) is not int or value < 0:
            raise _bad("Give the number of header rows, as a whole number from 0.")
        return Decision(action, line, end, header_rows=value)
    with suppress(BadValue):
        if (columns := columns_in({"columns": value})) is not None:
            return Decision(action, line, end, columns=columns)
    raise _bad("Give the places at which the table divides, as a list of numbers.")


def _split(
    now: CurrentPlan, line: int, end: int | None, depth: int | None, title: str | None
) -> Offer:
    span = now.with_text(line, len(now.lines))
    if not span:
        raise OkfError("bad-line", "No text follows this line.")
    label = f"Start a section at {quoted(subject(now.lines[span.start]))}"
    decision = Decision(Action.SPLIT, span.start, end and max(end, span.start + 1), depth, title)
    return Offer(
        label + (f", at {_depth_words(now, span.start, depth)}" if depth else ""), (decision,)
    )


def _move(now: CurrentPlan, action: Action, line: int, end: int) -> Offer:
    span = now.with_text(line, end)
    if not span:
        raise OkfError("bad-line", "The line is blank. Choose one with text.")
    what = quoted(subject(now.lines[span.start]))
    if len(span) > 1:
        what = f"the {len(span)} lines from {what}"
    verb = "Bring back" if action is Action.KEEP else "Set aside"
    return Offer(f"{verb} {what}", (Decision(action, span.start, span.stop),))


def _dismiss(now: CurrentPlan, findings: Sequence[Finding], span: range, code: str | None) -> Offer:
    if not code:
        raise _bad("Name the code of the finding to dismiss.")
    # One line of markup can hold many extracted lines, and a person sees only the one.
    rows = {now.lines[index].origin.line for index in span}
    here = [finding for finding in findings if finding.line in span]
    here = here or [finding for finding in findings if now.lines[finding.line].origin.line in rows]
    lines = dict.fromkeys(finding.line for finding in here if finding.code == code)
    if not lines:
        others = ", ".join(sorted({finding.code for finding in here}))
        remedy = f"It has: {others}." if others else "`okf lint` lists the findings."
        raise OkfError("no-finding", f"This line has no {code} finding. {remedy}")
    decisions = tuple(Decision(Action.DISMISS, line, code=code) for line in lines)
    return Offer(f"Dismiss this {code} finding", decisions)


def _retitle(section: Section, title: str | None) -> Offer:
    if title is None:
        raise _bad("Give the new title.")
    decision = Decision(Action.TITLE, section.start, title=title)
    if section.witnesses == ("size",) and section.depth:
        decision = decision._replace(depth=section.depth)
    return Offer(f"Retitle {quoted(section.title)} as {quoted(title)}", (decision,))


def _retitle_document(now: CurrentPlan, title: str | None) -> Offer:
    """The fix is anchored to the first line of the first section."""
    if title is None:
        raise _bad("Give the new title.")
    start = now.plan.sections[0].start if now.plan.sections else 0
    line = now.with_text(start, len(now.lines)).start
    label = f"Retitle the document {quoted(now.plan.title)} as {quoted(title)}"
    return Offer(label, (Decision(Action.TITLE, line, depth=0, title=title),))


def _merge(now: CurrentPlan, section: Section) -> Offer:
    before = now.section_at(section.start - 1)
    if before is None and section.depth == 0:
        raise OkfError("bad-line", "This is the first section, so there is none to merge it with.")
    label = f"Merge {quoted(section.title)} with the section before"
    if before is None:
        label = f"Take {quoted(section.title)} as opening text, not as a heading"
    return Offer(label, (Decision(Action.MERGE, section.start),))


def _change_depth(now: CurrentPlan, section: Section, action: str, depth: int | None) -> Offer:
    name = quoted(section.title)
    if section.depth == 0:
        message = "The text before the first heading has no depth. Start a section there first."
        raise OkfError("bad-line", message)
    if action == "promote":
        if section.depth == 1:
            raise _bad(f"{name} is at the top already.")
        depth = section.depth - 1
    elif action == "demote":
        if section.depth >= now.deepest_at(section.start):
            raise _bad(f"No section before {name} could be its parent.")
        depth = section.depth + 1
    elif depth is None:
        raise _bad("Give the new depth.")
    verb = "Promote" if depth < section.depth else "Demote" if depth > section.depth else "Pin"
    label = f"{verb} {name} to {_depth_words(now, section.start, depth)}"
    return Offer(label, (Decision(Action.DEPTH, section.start, depth=depth),))


def _depth_words(now: CurrentPlan, line: int, depth: int) -> str:
    deepest = now.deepest_at(line)
    return f"depth {depth}" + (
        f" ({deepest} until it has such a parent)" if depth > deepest else ""
    )


def _bad(message: str) -> OkfError:
    return OkfError("bad-argument", message)
