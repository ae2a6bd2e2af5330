"""A concept's text from some place on, as far as a budget allows."""

from bisect import bisect_right
from typing import Any

from okf_core.consume.export.cutting import Cutter
from okf_core.consume.export.parts import BodyPart, GapKind, fragments
from okf_core.consume.export.tokens import TokenLimit
from okf_core.consume.index.database import Index
from okf_core.consume.passages.context import BodyContext, text_of
from okf_core.consume.passages.pieces import Passage
from okf_core.consume.payload.excerpts import excerpt_of, whole
from okf_core.consume.payload.explain import find_concept
from okf_core.model.concept import Concept
from okf_core.model.errors import OkfError
from okf_core.model.payload import size

_LEFT_OUT = ("rank", "score", "regions")  # A reader has no use for boxes, and they are long.
_LEAST_ROOM = 200  # Bytes for text.


def read(index: Index, name: str, offset: int, budget: int) -> dict[str, Any]:
    """An excerpt that starts with the block or row at `offset`, and says where the rest starts."""
    row = find_concept(index.catalog, name)
    concept = index.concept(row)
    if offset and not 0 < offset < len(concept.body):
        message = f"offset must be from 0 to {max(len(concept.body) - 1, 0)}, not {offset}."
        raise OkfError("bad-option", message)
    rows = index.catalog.sources[concept.source]
    later = [index.catalog.entries[other].id for other in rows[rows.index(row) + 1 :][:1]]

    def result(part: Passage, rest: int | None) -> dict[str, Any]:
        excerpt = excerpt_of(concept, part, 0, 0)
        found = {key: value for key, value in excerpt.items() if key not in _LEFT_OUT}
        found |= {"status": concept.status} if concept.status != "stable" else {}
        if rest is not None:
            return found | {"next_offset": rest}
        return found | ({"next_concept": later[0]} if later else {})

    if not offset and size(entire := result(whole(concept), None)) <= budget:
        return entire
    # Half of the room, since a citation grows with the text.
    room = (budget - size(result(Passage(0, 0), None))) // 2
    parts = _parts(concept, room) if room >= _LEAST_ROOM else []
    if not parts:
        message = f"A budget of {budget} bytes has no room for the text of {concept.id}."
        raise OkfError("budget-too-small", message)
    first = min(bisect_right(parts, offset, key=lambda part: part.end), len(parts) - 1)

    def up_to(last: int) -> dict[str, Any]:
        rest = parts[last + 1].start if last + 1 < len(parts) else None
        return result(_passage(concept.body, parts[first], parts[last]), rest)

    more = range(first + 1, len(parts))
    stop = next((at for at in more if parts[at].gap is GapKind.COLUMNS_CHANGE), len(parts))
    return up_to(first + bisect_right(range(first + 1, stop), budget, key=lambda n: size(up_to(n))))


def _parts(concept: Concept, room: int) -> list[BodyPart]:
    limit = TokenLimit(room, lambda text: size({"": text}))
    return list(Cutter(BodyContext(concept.body), limit).parts())


def _passage(body: str, first: BodyPart, last: BodyPart) -> Passage:
    shown = fragments(first, last)
    own = shown.index(range(first.start, last.end))
    return Passage(
        first.start, last.end, text_of(body, shown[:own]), text_of(body, shown[own + 1 :])
    )
