"""Fixes as a person makes them: see the offers, choose one, take it back."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from okf_core.actions.current_plan import CurrentPlan
from okf_core.actions.effect import looks_the_same as looks_the_same
from okf_core.actions.generalising import rule_offers
from okf_core.actions.landing import place
from okf_core.actions.markdown_heading import heading_edit
from okf_core.actions.offers import kind_offers, offers_at, safe_offer
from okf_core.actions.recording import record
from okf_core.actions.requests import request
from okf_core.actions.tables import table_offers, with_all_like
from okf_core.fixes.merging import resolve_conflict
from okf_core.fixes.parsing import parse_sidecar
from okf_core.fixes.rules import parse_rule
from okf_core.fixes.sidecar import read_sidecar, sidecar_path
from okf_core.fixes.values import BadValue, columns_in, kind_in, names_in, number_in, text_in
from okf_core.model.analysis import Analysis
from okf_core.model.errors import OkfError
from okf_core.model.extraction import Kind
from okf_core.model.fix import ON_A_TABLE, Action, Decision, Offer
from okf_core.model.fixing import HeadingEdit, Orphan, Placed
from okf_core.plan.rule_matches import select
from okf_core.workspace.files import absolute
from okf_core.workspace.operations.orphans import find_orphans, sidecars_in
from okf_core.workspace.project.cell_findings import misfits
from okf_core.workspace.project.sidecars import Sidecars
from okf_core.workspace.project.tables import fixed_tables

if TYPE_CHECKING:
    from okf_core.workspace.project.workspace import Workspace

_MOST_ROUNDS = 10  # One safe fix can uncover another.


class Editor:
    """Offers, stores and undoes the fixes of a workspace's sources.

    Lines are indexes into the extraction, and ranges are half open. Failures are OkfErrors.
    """

    def __init__(self, workspace: "Workspace") -> None:
        self.workspace = workspace
        self._sidecars = Sidecars()

    def line_at(self, analysis: Analysis, line: int, column: int | None = None) -> int:
        """The extracted line at a 1-based position in the file that an editor shows."""
        lines = analysis.plan.extraction.lines
        found = self.lines_at(analysis, line)
        if len(found) == 1:
            return found[0]
        if column is not None:
            reached = [at for at in found if lines[at].origin.start <= (line, column)] or found[:1]
            return next(
                at for at in reached if lines[at].origin.start == lines[reached[-1]].origin.start
            )
        starting = [at for at in found if lines[at].origin.line == line] or found
        places = dict.fromkeys(lines[at].origin.start for at in starting)
        if len(places) == 1:
            return starting[0]
        columns = ", ".join(str(start) for _, start in [*places][:6]) + ", …" * (len(places) > 6)
        message = f"Line {line} holds {len(places)} blocks of text. Add a column: {columns}."
        raise OkfError("ambiguous-line", message)

    def lines_at(self, analysis: Analysis, line: int) -> list[int]:
        """The extracted lines on a 1-based line, or the next one if it holds only markup."""
        lines = analysis.plan.extraction.lines
        later = [at for at, other in enumerate(lines) if other.origin.end_line >= line]
        if not later or line < 1:
            last = lines[-1].origin.end_line
            raise OkfError("bad-line", f"There is no text on line {line}. The last is {last}.")
        here = [at for at in later if lines[at].origin.line <= line]
        return [at for at in here if lines[at].kind is not Kind.BLANK] or later[:1]

    def lines_between(
        self, analysis: Analysis, line: int, column: int | None, end_line: int | None
    ) -> tuple[int, int | None]:
        """The extracted line at a 1-based position, and the one past `end_line` if given."""
        first = self.line_at(analysis, line, column)
        if end_line is None:
            return first, None
        last = self.lines_at(analysis, end_line)[-1]
        if analysis.plan.extraction.lines[last].origin.line > end_line:
            last -= 1
        return first, max(first, last) + 1

    def offers(
        self, analysis: Analysis, line: int, end: int | None = None, column: int | None = 1
    ) -> list[Offer]:
        """What can be done at some lines, the fixes of their findings first.

        Lines that are selected up to an `end` can be given a kind. What can be done to a table
        depends on the 1-based `column`; None leaves that out, and so waits for no cells.
        """
        if analysis.sidecar_error:
            return []
        now = self._situation(analysis)
        offers = offers_at(now, analysis.findings, line, end or line + 1)
        if end:
            offers += kind_offers(now, line, end)
        elif column is not None:
            offers += table_offers(now, line, column - now.lines[line].origin.column)
        return offers

    def offer_for(
        self,
        analysis: Analysis,
        action: str,
        line: int,
        end: int | None = None,
        depth: int | None = None,
        title: str | None = None,
        code: str | None = None,
        like: bool = False,
        value: object = None,
    ) -> Offer:
        """One named action. With `like`, the likeliest rule that it suggests.

        `value` is the kind of `as`, the places of `columns`, or the count of `header`.
        """
        now = self._situation(analysis)
        offer = request(now, analysis.findings, action, line, end, depth, title, code, value)
        if not like:
            return offer
        if action in ON_A_TABLE:
            return with_all_like(now, offer)
        if action == Action.AS:
            raise OkfError("bad-argument", "A kind is for the chosen lines, so it can't be a rule.")
        if action == Action.DISMISS:
            lines = dict.fromkeys(found.line for found in analysis.findings if found.code == code)
            decisions = tuple(Decision(Action.DISMISS, at, code=code) for at in lines)
            return Offer(f"Dismiss all {len(lines)} {code} findings", decisions)
        if title is not None:
            raise OkfError("bad-argument", "A title is for one section, so it can't be a rule.")
        for least in (2, 1):
            for rule in rule_offers(now, offer.decisions[0], least):
                return rule
        message = "Nothing tells this line from ordinary text. Fix it alone, or write a rule."
        raise OkfError("no-rule", message)

    def safe_offer(self, analysis: Analysis) -> Offer | None:
        """ "Fix all": every fix that bookmarks, contents or a reference confirm."""
        if analysis.sidecar_error:
            return None
        return safe_offer(self._situation(analysis), analysis.findings)

    def heading_edit(self, analysis: Analysis, line: int) -> HeadingEdit | None:
        return None if analysis.sidecar_error else heading_edit(self._situation(analysis), line)

    def apply(self, analysis: Analysis, offer: Offer) -> Analysis:
        """Store an offer that was made for `analysis`, and return the new one."""
        if offer.ocr:
            self.turn_ocr_on(analysis.path)
            return self.workspace.analyse(analysis.path)
        current = self.workspace.analyse(analysis.path)
        count = len(current.plan.extraction.lines)
        if current.version != analysis.version:
            message = "The text has changed since this fix was offered. Choose it again."
            raise OkfError("stale-version", message)
        if any(not 0 <= one.line <= (one.end or one.line) <= count for one in offer.decisions):
            raise OkfError("bad-line", "The source has no such line.")
        sidecar = sidecar_path(analysis.path)

        def edit(text: str | None) -> str | None:
            new = record(self._situation(current, text or ""), text, offer)
            parse_sidecar(sidecar, new or "")  # Never write what can't be read back.
            return new

        self._sidecars.change(sidecar, offer.label, edit, secret=current.protected)
        return self.workspace.analyse(analysis.path)

    def turn_ocr_on(self, path: Path) -> None:
        """It needs no analysis, which a source that is all scans doesn't have."""
        from okf_core.workspace.project.ocr_switch import with_ocr_on

        workspace = self.workspace
        workspace.configure(with_ocr_on(workspace.config, workspace.name(path)))

    def fix_safely(self, path: Path) -> tuple[Analysis, int]:
        """Store safe fixes until none is left, and say how many."""
        analysis = self.workspace.analyse(path)
        stored: set[Decision] = set()
        for _ in range(_MOST_ROUNDS):
            offer = self.safe_offer(analysis)
            if offer is None or stored.issuperset(offer.decisions):
                break
            analysis = self.apply(analysis, offer)
            stored.update(offer.decisions)
        return analysis, len({decision.line for decision in stored})

    def undo(self, path: Path) -> str | None:
        """Take back the last change to a source's sidecar, and return its label."""
        return self._sidecars.travel(sidecar_path(absolute(path)), forward=False)

    def redo(self, path: Path) -> str | None:
        return self._sidecars.travel(sidecar_path(absolute(path)), forward=True)

    def can_undo(self, path: Path) -> str | None:
        return self._sidecars.next_step(sidecar_path(absolute(path)), forward=False)

    def can_redo(self, path: Path) -> str | None:
        return self._sidecars.next_step(sidecar_path(absolute(path)), forward=True)

    def inspect_sidecar(self, analysis: Analysis, text: str) -> list[Placed]:
        """Where each entry of a sidecar's text lands. Raises FileError."""
        draft = analysis.plan.draft
        entries = parse_sidecar(sidecar_path(analysis.path), text)
        placing = place(draft, entries)
        stale = placing.stale | misfits(self.workspace, analysis, placing)
        placed = []
        for entry in entries:
            if entry in stale:
                problem = f"This is not applied: {stale[entry]}."
                placed.append(Placed(entry.first, entry.last, None, problem))
            else:
                line = (
                    select(draft, placing.rules[entry])[0]
                    if entry in placing.rules
                    else placing.decisions[entry].line
                )
                placed.append(Placed(entry.first, entry.last, line))
        return placed

    def orphans(self, paths: Iterable[Path] | None = None) -> list[Orphan]:
        """The sidecars without a source, among these files and folders or in the whole project."""
        paths = [self.workspace.root] if paths is None else map(absolute, paths)
        return list(find_orphans(self.workspace, sidecars_in(self.workspace, paths)))

    def adopt(self, sidecar: Path, source: Path) -> None:
        """Move an orphan beside the source that it belongs to."""
        self._sidecars.move(sidecar, sidecar_path(source))

    def resolve_conflict(self, source: Path) -> str:
        """Settle a git conflict in a source's sidecar, and say what was done."""
        sidecar, label = sidecar_path(absolute(source)), "Keep the fixes of both sides"
        contested = 0

        def edit(text: str | None) -> str | None:
            nonlocal contested
            if not (resolved := resolve_conflict(sidecar, text or "")):
                raise OkfError("no-conflict", f"{sidecar.name} has no conflict markers.")
            contested = resolved.contested
            return resolved.text

        self._sidecars.change(sidecar, label, edit, self.workspace.analyse(source).protected)
        if contested:
            lines = "1 line" if contested == 1 else f"{contested} lines"
            label += f". Both have a fix for {lines}: where those disagree, the later one applies"
        return label

    def _situation(self, analysis: Analysis, text: str | None = None) -> CurrentPlan:
        """`text` is the sidecar's, if that has been read already."""
        sidecar = sidecar_path(analysis.path)
        entries = parse_sidecar(sidecar, (read_sidecar(sidecar) or "") if text is None else text)
        return CurrentPlan(analysis.plan, entries, partial(fixed_tables, self.workspace, analysis))


def check_sidecar(path: Path, text: str) -> None:
    """Raises FileError if the text is no sidecar."""
    parse_sidecar(path, text)


def offer_to_json(offer: Offer) -> dict[str, Any]:
    return {
        "label": offer.label,
        "decisions": list(map(_decision_to_json, offer.decisions)),
        "rule": offer.rule and offer.rule._asdict(),
        "forget": offer.forget,
    }


def offer_from_json(value: Any) -> Offer:
    try:
        decisions = tuple(
            Decision(
                Action(one["action"]),
                int(one["line"]),
                number_in(one, "end", least=0),
                number_in(one, "depth", least=0),
                text_in(one, "title"),
                text_in(one, "code"),
                kind_in(one),
                columns_in(one),
                names_in(one),
                number_in(one, "header_rows", least=0),
            )
            for one in value["decisions"]
        )
        rule = parse_rule(value["rule"]) if value.get("rule") else None
        return Offer(str(value["label"]), decisions, rule, forget=text_in(value, "forget"))
    except (AttributeError, BadValue, KeyError, TypeError, ValueError):
        raise OkfError("bad-argument", "This is not an offer that okf made.") from None


def _decision_to_json(decision: Decision) -> dict[str, Any]:
    names = {
        "names": [name.text for name in decision.names],
        "names_at": [name.left for name in decision.names],
    }
    return decision._asdict() | names
