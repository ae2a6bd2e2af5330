"""A chosen offer as a change to the sidecar's text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from okf_core.actions.current_plan import CurrentPlan
from okf_core.actions.tables import as_stored
from okf_core.fixes.anchors import anchor_at
from okf_core.fixes.entries import Fix
from okf_core.fixes.judging import MORE
from okf_core.fixes.parsing import Entry
from okf_core.fixes.placing import MOVING, RANGED, place_fix
from okf_core.fixes.rewriting import rewrite
from okf_core.fixes.stream import squeeze, stream_of
from okf_core.model.block import BlockKind
from okf_core.model.errors import OkfError
from okf_core.model.fix import ON_A_TABLE, Action, Decision, Offer, Rule
from okf_core.model.plan import Plan
from okf_core.plan.depths import close_gaps
from okf_core.plan.manual_heading import heading_at

_ABOUT_A_CUT = (Action.SPLIT, Action.MERGE, Action.DEPTH, Action.TITLE)
_LEAST_LETTERS = 20  # In the anchor of a range's end, so that it is found after rewrapping.
_TRIED_LINES = 3
_UNTOLD = "This line can't be told from the others. Choose one beside it."


def record(now: CurrentPlan, text: str | None, offer: Offer) -> str | None:
    """The sidecar's new text. An entry that the offer overrules is replaced, not piled upon."""
    change = _Change(now)
    if offer.rule:
        change.add_rule(offer.rule)
    decisions = list(offer.decisions)
    gone = [
        entry for entry in (*now.placing.stale, *now.placing.decisions) if entry.key == offer.forget
    ][:1]
    if len(decisions) == 1:
        decisions += _followers(now, decisions[0]) if not offer.rule else ()
    on_lines = [decision for decision in decisions if decision.action not in ON_A_TABLE]
    for decision in on_lines:
        change.add(decision)
    if len(on_lines) < len(decisions):
        change.add_to_tables([one for one in decisions if one.action in ON_A_TABLE], on_lines)
    elif len(decisions) == 1 and decisions[0].action is not Action.AS:
        change.drop_if_needless()
    added: list[Fix | Rule] = [*change.rules, *(_fix(now, decision) for decision in change.added)]
    replaced = {entry: _fix(now, decision) for entry, decision in change.replaced.items()}
    moved = {gone.pop(0): added.pop()} if gone and added else {}
    if not (added or replaced or moved or gone or change.removed):
        return text
    return rewrite(text, {**replaced, **moved}, [*change.removed, *gone], added)


class _Change:
    def __init__(self, now: CurrentPlan) -> None:
        self.now = now
        self.rules: list[Rule] = []
        self.added: list[Decision] = []
        self.replaced: dict[Entry, Decision] = {}
        self.removed: set[Entry] = set()
        self._on_line: defaultdict[int, list[Entry]] = defaultdict(list)
        for entry, decision in now.placing.decisions.items():
            self._on_line[decision.line].append(entry)

    def add_rule(self, rule: Rule) -> None:
        if self.now.rules[-1:] == [rule]:
            return
        for entry, old in self.now.placing.rules.items():
            same_lines = (old.style, old.pattern) == (rule.style, rule.pattern)
            same_matter = (old.action in MOVING) == (rule.action in MOVING)
            if same_lines and same_matter:
                self.removed.add(entry)
                if (old.action, rule.action) == (Action.SPLIT, Action.DEPTH):
                    rule = rule._replace(action=Action.SPLIT)
        self.rules.append(rule)

    def add(self, decision: Decision) -> None:
        old = self.now.placing.decisions
        if decision.action is Action.AS:
            self._add_kind(decision)
        elif decision.action in MOVING:
            span = self.now.with_text(decision.line, decision.end or decision.line + 1)
            for entry, earlier in old.items():
                inside = earlier.line in span and (earlier.end or 0) <= span.stop
                if earlier.action in MOVING and inside:
                    self.removed.add(entry)
            self.added += [decision._replace(line=span.start, end=span.stop)] if span else []
        elif decision.action is Action.DISMISS:
            if decision not in (*self.added, *(old[e] for e in self._on_line[decision.line])):
                self.added.append(decision)
        elif decision.titles_the_document:
            self.removed.update(entry for entry in old if old[entry].titles_the_document)
            self.added.append(decision)
        else:
            self._add_cut(decision)

    def add_to_tables(self, fixes: Sequence[Decision], after: Sequence[Decision]) -> None:
        """A table has one fix of each action."""
        tables, old = self.now.tables_after(after), self.now.placing.decisions
        for fix in fixes:
            stored, table = as_stored(self.now, tables, fix)
            entries = [
                entry
                for entry, earlier in old.items()
                if earlier.action is fix.action and tables.homes.get(earlier) == table.lines
            ]
            self.removed.update(entries[:-1])
            if entries:
                self.replaced[entries[-1]] = stored
            else:
                self.added.append(stored)

    def _add_kind(self, decision: Decision) -> None:
        """It overrules the fixes about what stands wholly inside its lines."""
        span = self.now.with_text(decision.line, decision.end or decision.line + 1)
        for entry, earlier in self.now.placing.decisions.items():
            if earlier.line not in span:
                continue
            if earlier.action in ON_A_TABLE and decision.kind is not BlockKind.TABLE:
                is_overruled = self.now.tables.homes.get(earlier, (earlier.line,))[-1] in span
            elif earlier.action is Action.AS:
                is_overruled = (earlier.end or 0) <= span.stop
            else:
                is_overruled = _is_about_a_cut(earlier)
            self.removed.update([entry] if is_overruled else [])
        self.added += [decision._replace(line=span.start, end=span.stop)] if span else []

    def _add_cut(self, decision: Decision) -> None:
        old = self.now.placing.decisions
        entries = [e for e in self._on_line[decision.line] if _is_about_a_cut(old[e])]
        for entry in reversed(entries):
            decision = _combined(self.replaced.get(entry, old[entry]), decision)
        self.removed.update(entries)
        # At the file's end, a split also outranks the fix that set its line aside.
        if entries and decision.line not in self.now.decided.aside:
            self.removed.remove(entries[-1])
            self.replaced[entries[-1]] = decision
        else:
            self.added.append(decision)

    def drop_if_needless(self) -> None:
        """A fix that only takes back another leaves nothing behind."""
        old = self.now.placing
        touched = {*self.removed, *self.replaced}
        new = [*self.replaced.values(), *self.added]
        undone = [decision for entry, decision in old.decisions.items() if entry in touched]
        if not new or all(decision.action is new[0].action for decision in undone):
            return
        rest = [decision for entry, decision in old.decisions.items() if entry not in touched]
        rules = [rule for entry, rule in old.rules.items() if entry not in touched] + self.rules
        if _shape(self.now.make_plan(rest, rules)) == _shape(self.now.make_plan(rest + new, rules)):
            self.removed, self.replaced, self.added = touched, {}, []


def _is_about_a_cut(decision: Decision) -> bool:
    return decision.action in _ABOUT_A_CUT and not decision.titles_the_document


def _combined(old: Decision, new: Decision) -> Decision:
    """One decision that says what both say of a cut, the new one prevailing."""
    if Action.MERGE in (old.action, new.action):
        return new
    actions = {old.action, new.action}
    action = next(one for one in (Action.SPLIT, Action.TITLE, Action.DEPTH) if one in actions)
    end = old.end if new.end is None else new.end
    return Decision(action, new.line, end, new.depth or old.depth, new.title or old.title)


def _shape(plan: Plan) -> tuple[object, ...]:
    aside = [index for aside in plan.asides for index in range(aside.start, aside.end)]
    return [(s.start, s.body, s.end, s.title, s.depth) for s in plan.sections], aside


def _followers(now: CurrentPlan, decision: Decision) -> Iterator[Decision]:
    """The depths that make a moved section's children move with it, where they wouldn't."""
    sections = [section for section in now.plan.sections if section.depth]
    at = next((at for at, section in enumerate(sections) if section.start == decision.line), None)
    if decision.action is not Action.DEPTH or not decision.depth or at is None:
        return
    depths = [section.depth for section in sections]
    end = next((k for k in range(at + 1, len(depths)) if depths[k] <= depths[at]), len(depths))
    shift = min(decision.depth, now.deepest_at(decision.line)) - depths[at]
    depths[at:end] = [depth + shift for depth in depths[at:end]]
    depths = close_gaps(depths, [False] * len(depths))
    wanted = {section.start: depth for section, depth in zip(sections, depths, strict=True)}
    fixes = [*now.fixes, decision]
    while True:
        settled = now.make_plan(fixes, now.rules).sections
        astray = [s for s in settled if s.depth != wanted.get(s.start, s.depth)]
        astray = [s for s in astray if s.witnesses != ("size",) and s.start != decision.line]
        if not astray:
            return
        top = min(wanted[section.start] for section in astray)  # Their children may yet follow.
        for start in (section.start for section in astray if wanted[section.start] == top):
            fixes.append(Decision(Action.DEPTH, start, depth=wanted.pop(start)))
            yield fixes[-1]


def _fix(now: CurrentPlan, decision: Decision) -> Fix:
    """The decision anchored to content. It is tried at once, so that no fix is born stale."""
    line = decision.line
    if decision.action in ON_A_TABLE:
        return _in_table(now, decision)
    if decision.action is Action.DISMISS:
        line = now.with_text(line, len(now.lines)).start
    for fix in (_ranges if decision.action in RANGED else _points)(
        now, decision._replace(line=line)
    ):
        found = place_fix(now.draft, fix)
        is_placed = isinstance(found, Decision) and found.line == line
        if is_placed and (decision.action not in RANGED or found == decision):
            return fix
    raise OkfError("bad-line", _UNTOLD)


def _in_table(now: CurrentPlan, decision: Decision) -> Fix:
    """Any of a table's first lines will do."""
    for line in now.with_text(decision.line, min(decision.line + _TRIED_LINES, len(now.lines))):
        anchor = anchor_at(now.draft, line, line + 1) if now.with_text(line, line + 1) else None
        values = {key: getattr(decision, key) for key in ("columns", "names", "header_rows")}
        fix = anchor and Fix(decision.action, anchor, **values)
        if fix and place_fix(now.draft, fix) == decision._replace(line=line):
            return fix
    raise OkfError("bad-line", _UNTOLD)


def _points(now: CurrentPlan, decision: Decision) -> Iterator[Fix]:
    action, line, end = decision.action, decision.line, decision.end
    depth, title, code = decision.depth, decision.title, decision.code
    if not now.with_text(line, min(line + 1, len(now.lines))):
        return
    body, guessed = heading_at(now.draft, line)
    count = None if end is None or end == body or action is not Action.SPLIT else end - line
    printed = (guessed if count is None else heading_at(now.draft, line, end)[1]).strip()
    if action is Action.SPLIT and title == printed:
        title = None  # Then the title follows the next edition's number.
    # The whole of a wrapped heading, but not the line under it, which holds no letters.
    keys = stream_of(now.draft).keys
    past = next((at + 1 for at in range(max(body, end or 0) - 1, line, -1) if keys[at]), line + 1)
    for stop in dict.fromkeys((past, line + 1)):
        yield Fix(action, anchor_at(now.draft, line, stop), None, depth, title, code, count)


def _ranges(now: CurrentPlan, decision: Decision) -> Iterator[Fix]:
    start, end = decision.line, decision.end or decision.line + 1
    first = anchor_at(now.draft, start, start + 1)
    if end == start + 1 and not first.text.endswith(MORE):
        yield Fix(decision.action, first, kind=decision.kind)
    tail: Sequence[int] = range(end - 1, max(start, end - 3) - 1, -1)
    enough = (at for at in tail if len(_said(now, at, end)) >= _LEAST_LETTERS)
    for at in dict.fromkeys((next(enough, end - 1), end - 1)):
        yield Fix(
            decision.action, first, anchor_at(now.draft, at, end, last=True), kind=decision.kind
        )


def _said(now: CurrentPlan, start: int, end: int) -> str:
    return squeeze("".join(line.bare for line in now.lines[start:end]))
