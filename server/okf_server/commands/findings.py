"""A source's findings as a list to walk, each with the commands that settle it."""

from okf_core.model.finding import Finding, likeliest_first
from okf_server.arguments import Arguments
from okf_server.commands.fixing import offer_command
from okf_server.session import Session
from okf_server.snapshot import Snapshot
from okf_server.threads import blocking
from okf_server.wire import Json


async def findings(session: Session, arguments: Arguments) -> Json:
    waits = arguments.optional("wait", bool) is not False
    snapshot = await (session.complete if waits else session.snapshot)(arguments.path())
    uri = session.uri(snapshot.shown)
    listed = await blocking(
        lambda: [_row(snapshot, uri, one) for one in likeliest_first(snapshot.analysis.findings)]
    )
    return {"uri": uri, "source": session.uri(snapshot.source), "findings": listed}


def _row(snapshot: Snapshot, uri: str, finding: Finding) -> Json:
    dismissal = finding.dismissal
    return {
        "code": finding.code,
        "severity": finding.severity.value,
        "message": finding.message,
        "title": finding.title,
        **snapshot.range(finding.line)["start"],
        "page": finding.page or snapshot.lines[finding.line].origin.page,
        "accept": offer_command(snapshot, uri, finding.fixes[0]) if finding.fixes else None,
        "dismiss": offer_command(snapshot, uri, dismissal) if dismissal else None,
    }
