"""A stored fix whose place is gone or in doubt."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from okf_core.model.finding import Finding, Related, Severity
from okf_core.model.plan import Draft

if TYPE_CHECKING:
    from okf_core.fixes.parsing import Entry

CODE = "stale-fix"
SEVERITY = Severity.WARNING
EXPLANATION = (
    "A fix in the sidecar is not applied, because the text that it is anchored to is gone or "
    "can't be told from its lookalikes; or its table is gone or has other columns; or a rule there "
    "matches no line. The finding stands on the likeliest line and offers to move the fix to one "
    "of the nearest, or to delete it. Until then the fix stays in the sidecar, and applies again "
    "if its text comes back."
)


def findings(
    draft: Draft, sidecar: str, stale: "dict[Entry, str]", found: bool = False
) -> Iterator[Finding]:
    """Fixes that have `found` their line, and don't fit the table there, can only be deleted."""
    # Most sources have no sidecar, and shouldn't pay for loading what reads one.
    from okf_core.actions.landing import TOO_SLOW
    from okf_core.fixes.entries import Fix
    from okf_core.fixes.nearest import candidates
    from okf_core.fixes.rules import subject
    from okf_core.model.fix import Offer
    from okf_core.text.titles import quoted

    lines = draft.extraction.lines
    first = next((index for index, line in enumerate(lines) if line.bare.strip()), 0)
    for entry, why in stale.items():
        if why == TOO_SLOW:  # That has a finding of its own.
            continue
        fix = entry.value if isinstance(entry.value, Fix) else None
        moves = candidates(draft, fix) if fix else []
        line = moves[0].line if moves else first
        moves, offers = [] if found else moves, []
        for move in moves:
            origin = lines[move.line].origin
            where = f"line {origin.line}" + (f", page {origin.page}" if origin.page else "")
            label = f"Move the fix to {quoted(subject(lines[move.line]))} ({where})"
            offers.append(Offer(label, (move,), forget=entry.key))
        kind = "fix" if fix else "rule"
        offers.append(Offer(f"Delete this {kind} from {sidecar}", forget=entry.key))
        what = f"The {entry.value.action} {kind}" + (
            f" at {quoted(fix.anchor.text)}" if fix else ""
        )
        yield Finding(
            CODE,
            SEVERITY,
            line,
            f"{what} ({sidecar}, line {entry.first}) is not applied: {why}.",
            fix.anchor.text if fix else None,
            tuple(offers),
            tuple(Related(move.line, "It may belong here.") for move in moves),
        )
