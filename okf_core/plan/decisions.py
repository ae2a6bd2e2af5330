"""Rules and fixes laid over a draft: which lines are set aside, and where the cuts are."""

from collections.abc import Sequence

from okf_core.fixes.memo import asides_by_line, per_draft
from okf_core.model.extraction import Flow, Kind
from okf_core.model.fix import Action, Decision, Rule
from okf_core.model.plan import Draft, Mark
from okf_core.plan.depths import Cut
from okf_core.plan.manual_heading import heading_at, marks_by_line
from okf_core.plan.rule_matches import select, selection

_CUTTING = (Action.SPLIT, Action.DEPTH, Action.TITLE)


class DecidedDraft:
    """A later rule outranks an earlier one, and a fix outranks them all."""

    def __init__(self, draft: Draft, rules: Sequence[Rule], fixes: Sequence[Decision]) -> None:
        self.draft = draft
        self.aside = dict(asides_by_line(draft))  # The reason for each line.
        self.cuts = {mark.start: Cut(mark) for mark in draft.cuts}
        self.merged: set[int] = set()
        self.fixed_title: str | None = None  # The document's.
        self.decisions: list[Decision] = []
        # Lines come and go first, so that a rule about cuts sees those that were brought back.
        for rule in rules:
            if rule.action in (Action.SET_ASIDE, Action.KEEP):
                self._follow(rule)
        for fix in fixes:
            self._move_lines(fix, "fix")
        for rule in rules:
            if rule.action not in (Action.SET_ASIDE, Action.KEEP):
                self._follow(rule)
        for fix in fixes:
            self._cut(fix, "fix")
        self.decisions += fixes

    def reach(self, rule: Rule) -> list[int]:
        """The lines that a rule would act on, as things stand."""
        found = select(self.draft, rule)
        if rule.action in (Action.SET_ASIDE, Action.KEEP):
            return found
        found = [index for index in found if index not in self.aside]
        if rule.action is not Action.SPLIT:
            return [index for index in found if index in self.cuts]
        lines = self.draft.extraction.lines
        inside = {i for cut in self.cuts.values() for i in range(cut.mark.start + 1, cut.mark.body)}
        is_printed = self.draft.extraction.flow is Flow.TYPESET  # There, code is only a guess.
        starts, end = [], 0
        for index in found:
            is_free = index >= end and index not in inside
            is_verbatim = lines[index].kind in (Kind.CODE, Kind.TABLE) and not is_printed
            if index in self.cuts or (is_free and not is_verbatim):
                starts.append(index)
                end = heading_at(self.draft, index)[0]
        return starts

    def _follow(self, rule: Rule) -> None:
        titles = selection(self.draft, rule).titles if rule.action is Action.SPLIT else {}
        for index in self.reach(rule):
            decision = Decision(rule.action, index, depth=rule.depth, title=titles.get(index))
            self._move_lines(decision, "rule")
            self._cut(decision, "rule")
            self.decisions.append(decision)

    def _move_lines(self, decision: Decision, witness: str) -> None:
        span = range(decision.line, decision.end or decision.line + 1)
        if decision.action is Action.SET_ASIDE:
            self.aside.update(dict.fromkeys(span, f"by a {witness}"))
        elif decision.action is Action.KEEP or decision.action is Action.SPLIT:
            for index in span:
                self.aside.pop(index, None)

    def _cut(self, decision: Decision, witness: str) -> None:
        action, start, end = decision.action, decision.line, decision.end
        depth, title = decision.depth, decision.title
        if action is Action.MERGE:
            self.cuts.pop(start, None)
            self.merged.add(start)
        elif action is Action.AS:
            self._uncut(range(start, end or start + 1))
        elif decision.titles_the_document:
            self.fixed_title = title
        elif action in _CUTTING:
            cut = self.cuts.get(start) or Cut(self._new_mark(start))
            mark = cut.mark
            if end is not None or not mark.title:
                body, words = heading_at(self.draft, start, end)
                mark = mark._replace(body=body, title=words)
            mark = mark._replace(
                title=title or mark.title,
                witnesses=tuple(dict.fromkeys((*mark.witnesses, witness))),
                confidence=1.0,
            )
            pinned = cut.pinned or witness == "fix" or action is Action.SPLIT
            self.cuts[start] = Cut(mark, depth or cut.depth, pinned)
            self.merged.discard(start)

    def _uncut(self, span: range) -> None:
        """Remove the cuts in some lines, and end a heading that reaches into them."""
        for index in span:
            self.cuts.pop(index, None)
        above = max((start for start in self.cuts if start < span.start), default=None)
        if above is not None and (mark := self.cuts[above].mark).body > span.start:
            body, words = heading_at(self.draft, above, span.start)
            title = mark.title if "fix" in mark.witnesses else words
            self.cuts[above] = self.cuts[above]._replace(mark=mark._replace(body=body, title=title))

    def _new_mark(self, start: int) -> Mark:
        seen = marks_by_line(self.draft).get(start)
        if seen is None:
            return Mark(start, start, "", 0, ())
        # Bookmarks, contents and references count levels on scales of their own.
        return seen if start in _weighed(self.draft) else seen._replace(depth=0)


@per_draft
def _weighed(draft: Draft) -> set[int]:
    return {mark.start for mark in (*draft.cuts, *draft.turned_down)}
