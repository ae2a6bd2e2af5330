"""Making a project, and its bundle."""

from lsprotocol import types

from okf_core.workspace import write_config
from okf_server.arguments import Arguments
from okf_server.progress import Progress
from okf_server.session import Session
from okf_server.shapes import count
from okf_server.threads import blocking
from okf_server.wire import Json


async def init(session: Session, arguments: Arguments) -> Json:
    named = arguments.path() if arguments.optional("uri", str) else None
    folder = named if named and named.is_dir() else session.project(arguments).root
    path = await blocking(write_config, folder)
    session.client.say(f"Wrote {path}.")
    return {"uri": session.uri(path)}


async def build(session: Session, arguments: Arguments) -> Json:
    from okf_core.workspace import build

    with (
        session.project(arguments).as_saved() as workspace,
        Progress(session.client, "Building the bundle", arguments.token) as progress,
    ):
        report = await progress.run(lambda: build(workspace, progress=progress.report))
    message = f"Built {count(report.concepts, 'concept')} from {count(report.built, 'source')}."
    if report.rejected:
        first = report.rejected[0]
        message += f" Rejected {len(report.rejected)}, such as {first.source}: {first.message}"
    # One of each kind, so that no other note hides a dropped fix or an unread page.
    firsts = sorted({notice.code: notice for notice in reversed(report.notices)}.values())
    message += "".join(f" {notice.source}: {notice.message}" for notice in firsts)
    if len(firsts) < len(report.notices):
        message += f" `okf build` lists all {len(report.notices)} notes."
    is_clean = not (report.rejected or report.notices)
    session.client.say(message, types.MessageType.Info if is_clean else types.MessageType.Warning)
    return {**report.as_json(), "bundle": report.bundle.as_uri()}
