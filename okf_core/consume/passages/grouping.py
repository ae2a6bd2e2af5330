"""A long body as the passages that are ranked one by one."""

from collections.abc import Iterator
from typing import NamedTuple

from okf_core.consume.passages.context import BodyContext
from okf_core.consume.passages.pieces import Passage, split
from okf_core.model.block import BlockKind

LONGEST_UNCUT = 1600  # Characters. A body up to this is one passage.
_USUAL = 1100  # About what an excerpt holds when eight share a small budget.
_SHORTEST = 300  # A shorter passage would win on a word or two.


class _Together(NamedTuple):
    """Pieces that stay in one passage if they fit."""

    pieces: list[Passage]

    @property
    def length(self) -> int:
        return self.pieces[-1].end - self.pieces[0].start


def ranked_passages(context: BodyContext) -> list[Passage]:
    """They cover the body. Each `opening` has its lead-in, and a cut table's header."""
    runs: list[list[Passage]] = []
    for group in _groups(context):
        for unit in [group.pieces] if group.length <= _USUAL else [[p] for p in group.pieces]:
            starts_table = unit[0] is group.pieces[0] and group.length > _USUAL
            if not runs or _is_full(runs[-1], unit, starts_table):
                runs.append([])
            runs[-1] += unit
    if len(runs) > 1 and _Together(runs[-1]).length < _SHORTEST:
        runs[-2:] = [runs[-2] + runs[-1]]
    return [
        Passage(run[0].start, run[-1].end, context.lead_in(run[0].start) + run[0].opening)
        for run in runs
    ]


def _is_full(run: list[Passage], unit: list[Passage], starts_anew: bool) -> bool:
    if _Together(run).length < _SHORTEST:
        return False
    return starts_anew or unit[0].heading or unit[-1].end - run[0].start > _USUAL


def _groups(context: BodyContext) -> Iterator[_Together]:
    """Each block, and each table together with what leads into it."""
    blocks = context.blocks
    tables = (at for at, block in enumerate(blocks) if block.kind is BlockKind.TABLE)
    leading = {context.block_at(t.start) for at in tables for t in context.leading(at)}
    pieces: list[Passage] = []
    for at, block in enumerate(blocks):
        for piece in block.pieces:
            pieces += [piece] if piece.row else split(context.body, piece, _USUAL)
        if at not in leading and pieces:
            yield _Together(pieces)
            pieces = []
