"""Page breaks as inlay hints."""

from lsprotocol import types

from okf_server.documents import Document
from okf_server.session import Session
from okf_server.wire import Json


async def page_breaks(
    session: Session, document: Document, params: types.InlayHintParams
) -> list[Json]:
    snapshot = await session.snapshot(document.path)
    lines, first, last = snapshot.lines, params.range.start.line, params.range.end.line
    if not lines or lines[-1].origin.page is None:
        return []
    return [
        {"position": snapshot.range(index)["end"], "label": f"page {page}", "paddingLeft": True}
        for index in range(snapshot.index_at(first), snapshot.index_at(last) + 1)
        if (page := lines[index].origin.page)
        and (index == 0 or lines[index - 1].origin.page != page)
        and first < lines[index].origin.line <= last + 1
    ]
