"""What a line belongs to, and why."""

from lsprotocol import types

from okf_core.model.extraction import Origin
from okf_server import shapes
from okf_server.documents import Document
from okf_server.session import Session
from okf_server.shapes import Literal
from okf_server.snapshot import Snapshot
from okf_server.wire import Json


async def hover(session: Session, document: Document, params: types.HoverParams) -> Json | None:
    snapshot = await session.snapshot(document.path)
    index = snapshot.index_at(params.position.line, params.position.character)
    place, aside = snapshot.section_at(index), snapshot.aside_at(index)
    if aside:
        paragraphs = [[f"Set aside: {aside.reason}. This line is in no section."]]
    elif place is not None:
        paragraphs = _about(snapshot, place)
    else:
        return None
    return shapes.hover(session.client, paragraphs, snapshot.range(index))


def size(snapshot: Snapshot, place: int) -> str:
    text = "\n".join(line.text for line in snapshot.kept(place))
    found = len(text.strip().encode(errors="replace"))
    return shapes.count(found, "byte") if found < 1000 else f"{found / 1000:,.1f} kB"


def whereabouts(first: Origin, last: Origin) -> list[str]:
    """Such as "pages 4–5" or "slide 3". Where lines are all there is, the editor shows them."""
    if first.page and last.page and last.page > first.page:
        return [f"pages {first.page}–{last.page}"]
    if first.page:
        return [f"page {first.page}"]
    return [first.unit] if first.unit else []


def _about(snapshot: Snapshot, place: int) -> list[list[str]]:
    section = snapshot.plan.sections[place]
    first = snapshot.lines[section.start].origin
    last = next((line.origin for line in reversed(snapshot.kept(place))), first)
    if section.depth == 0:
        why = "The text before the first heading."
    else:
        reason = f": {section.reason}" if section.reason else ""
        why = f"Cut here by {', '.join(section.witnesses)}{reason}"
    return [
        [Literal(snapshot.title(place)), f"depth {section.depth}"],
        [Literal(snapshot.analysis.ids[place]), size(snapshot, place), *whereabouts(first, last)],
        [why],
    ]
