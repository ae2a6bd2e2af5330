"""A lens on each cut, so that cuts show in the text, and one for each warning's best fix."""

from okf_core.model.finding import Severity
from okf_server.commands.fixing import offer_command
from okf_server.documents import Document
from okf_server.features.hover import size, whereabouts
from okf_server.session import Session
from okf_server.snapshot import Snapshot
from okf_server.threads import blocking
from okf_server.wire import Json


async def lenses(session: Session, document: Document, _: object) -> list[Json]:
    return await blocking(_lenses, await session.snapshot(document.path), document.uri)


def _lenses(snapshot: Snapshot, uri: str) -> list[Json]:
    found: list[Json] = []
    for place, section in enumerate(snapshot.plan.sections):
        origin = snapshot.lines[section.start].origin
        facts = (size(snapshot, place), *whereabouts(origin, origin), ", ".join(section.witnesses))
        label = {"title": " · ".join(filter(None, facts)), "command": ""}
        found.append({"range": _on(snapshot, section.start), "command": label})
    for finding in snapshot.analysis.findings:
        if finding.fixes and finding.severity in (Severity.ERROR, Severity.WARNING):
            fix = offer_command(snapshot, uri, finding.fixes[0])
            found.append({"range": _on(snapshot, finding.line), "command": fix})
    return found


def _on(snapshot: Snapshot, index: int) -> Json:
    """An empty range at the start of a line. A lens must stay on one line."""
    start = snapshot.range(index)["start"]
    return {"start": start, "end": start}
