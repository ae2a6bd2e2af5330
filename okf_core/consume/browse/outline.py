"""The documents and their sections, as deep as a budget allows."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from okf_core.consume.index.database import Index
from okf_core.consume.payload.explain import find_concept
from okf_core.consume.rank.ranking import chosen_sources
from okf_core.model.errors import OkfError
from okf_core.model.payload import size

_LONGEST_TITLE = 200  # Characters.
_FRAME = 64  # Bytes, for the keys around the entries.


class _OutlineNode(NamedTuple):
    """A document, at depth 0, or one of its sections."""

    row: int
    depth: int
    below: int = 0  # How many sections stand under it.


def outline(
    index: Index, globs: tuple[str, ...], concept: str | None, offset: int, budget: int
) -> dict[str, Any]:
    """All levels that fit. If not even the first does, as much of it from `offset` on as fits."""
    nodes = _under(index, concept) if concept else _of_sources(index, globs)
    # Of one document or section, the sections right under it are always wanted.
    is_single = sum(node.depth == nodes[0].depth for node in nodes) == 1
    shallowest = nodes[0].depth + is_single if nodes else 0
    first_level = [node for node in nodes if node.depth <= shallowest]
    if offset and not 0 < offset < len(first_level):
        message = f"offset must be from 0 to {max(len(first_level) - 1, 0)}, not {offset}."
        raise OkfError("bad-option", message)
    lister = _Lister(index, budget - _FRAME)
    entries = lister.fitting(first_level[offset:], shallowest)
    if offset + len(entries) < len(first_level):
        if not entries:
            raise OkfError("budget-too-small", f"A budget of {budget} bytes holds no outline.")
        return {"entries": entries, "next_offset": offset + len(entries)}
    deepest = max((node.depth for node in nodes), default=0)
    for depth in () if offset else range(shallowest + 1, deepest + 1):
        wanted = [node for node in nodes if node.depth <= depth]
        if len(deeper := lister.fitting(wanted, depth)) < len(wanted):
            break
        entries = deeper
    return {"entries": entries}


def _of_sources(index: Index, globs: tuple[str, ...]) -> list[_OutlineNode]:
    sources = sorted(chosen_sources(index, globs))
    if globs and not sources:
        message = f"No source matches {', '.join(globs)}. An outline without `source` lists them."
        raise OkfError("not-found", message)
    return [node for source in sources for node in _nodes(index, source)]


def _under(index: Index, concept: str) -> list[_OutlineNode]:
    row = find_concept(index.catalog, concept)
    sections = _nodes(index, index.catalog.entries[row].source)[1:]
    at = next(at for at, node in enumerate(sections) if node.row == row)
    return sections[at : at + 1 + sections[at].below]


def _nodes(index: Index, source: str) -> list[_OutlineNode]:
    """A document and its sections, in order. An id has a segment for each level."""
    rows = index.catalog.sources[source]
    levels = [index.catalog.entries[row].id.count("/") for row in rows]
    # Another producer's concept is a source of its own, in whatever folder.
    depths = [max(1, level) for level in levels] if len(rows) > 1 else [1]
    nodes = [_OutlineNode(rows[0], 0, len(rows))]
    for at, (row, depth) in enumerate(zip(rows, depths, strict=True)):
        end = next((n for n in range(at + 1, len(rows)) if depths[n] <= depth), len(rows))
        nodes.append(_OutlineNode(row, depth, end - at - 1))
    return nodes


class _Lister:
    def __init__(self, index: Index, room: int) -> None:
        self._index, self._room = index, room
        self._entry = cache(self._described)

    def fitting(self, nodes: Sequence[_OutlineNode], deepest: int) -> list[dict[str, Any]]:
        """The entries of as many nodes as fit. Those at `deepest` count what is not listed."""
        entries, room = [], self._room
        for node in nodes:
            entry = self._entry(node)
            if node.depth == deepest and node.below:
                entry = entry | {"unlisted": node.below}
            if (room := room - size(entry)) < 0:
                break
            entries.append(entry)
        return entries

    def _described(self, node: _OutlineNode) -> dict[str, Any]:
        concept, entry = self._index.concept(node.row), self._index.catalog.entries[node.row]
        if not node.depth:
            # Another producer's headings are the folders above its concept.
            title = (*concept.headings, concept.title)[0 if concept.source_hash else -1]
            return {"source": concept.source, "title": title[:_LONGEST_TITLE]}
        own = (units for at, units in enumerate(concept.units) if at not in concept.repeated)
        page = next((unit.origin.page for units in own for unit in units), None)
        return {
            "concept": concept.id,
            "title": concept.title[:_LONGEST_TITLE],
            "depth": node.depth,
            **({"page": page} if page else {"line": entry.line}),
            **({} if entry.current else {"status": entry.status}),
        }
