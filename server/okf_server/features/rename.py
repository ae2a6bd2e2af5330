"""Rename retitles the section at the cursor. It stores a fix, and edits no text.

The request doesn't tell a preview from the real thing, and an edit to the sidecar would stay
unsaved in every editor. So the fix is stored at once, and the user is told how to take it back.
"""

from lsprotocol import types

from okf_core.model.errors import OkfError
from okf_core.workspace import sidecar_path
from okf_server.commands.fixing import apply
from okf_server.documents import Document
from okf_server.session import Session
from okf_server.text import well_formed
from okf_server.threads import blocking
from okf_server.wire import Json


async def prepare(session: Session, document: Document, params: types.PrepareRenameParams) -> Json:
    snapshot = await session.snapshot(document.path)
    line = params.position.line
    place = snapshot.section_at(snapshot.cut_at(line, params.position.character))
    if place is None:
        raise OkfError("no-section", "This line is in no section.")
    return {"range": snapshot.text.line_range(line), "placeholder": snapshot.title(place)}


async def rename(session: Session, document: Document, params: types.RenameParams) -> Json:
    snapshot = await session.snapshot(document.path)
    index = snapshot.cut_at(params.position.line, params.position.character)
    offer_for = document.project.editor.offer_for
    offer = await blocking(
        offer_for, snapshot.analysis, "title", index, title=well_formed(params.new_name)
    )
    await apply(session, snapshot, offer)
    session.client.say(
        f"Stored in {sidecar_path(snapshot.source).name}, even if this was a preview: "
        f"{offer.label}. The code action “Undo” takes it back."
    )
    return {"changes": {}}
