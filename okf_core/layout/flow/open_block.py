"""A block of printed lines while it can still grow."""

from dataclasses import dataclass

from okf_core.model.block import BlockKind, Marker


@dataclass(slots=True)
class OpenBlock:
    kind: BlockKind
    lines: list[int]
    reason: str
    marker: Marker | None = None

    @property
    def is_item(self) -> bool:
        return self.marker is not None and self.kind is not BlockKind.NOTE


PROSE = frozenset({BlockKind.PARAGRAPH, BlockKind.LIST, BlockKind.CAPTION})
