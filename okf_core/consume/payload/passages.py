"""The passage that won, at every length."""

from collections.abc import Callable, Iterator
from itertools import accumulate

from okf_core.consume.passages.context import BodyContext
from okf_core.consume.passages.pieces import Passage, split

_FADING = 0.7  # What a block still pulls from one block farther away.


def passages(
    context: BodyContext,
    winner: Passage,
    score: Callable[[str], float],
    longest_block: int,
    room: int,
) -> list[Passage]:
    """From the winner's best block alone to as much as `room` code points, each within the next.

    Only a paragraph of more than `longest_block` bytes is cut inside, and only a table row of more
    than `room`.
    """
    body = context.body
    pieces = [
        piece
        for block in context.blocks
        for whole in block.pieces
        if whole.end > winner.start - room and whole.start < winner.end + room
        for piece in split(body, whole, room if whole.row else longest_block)
    ]
    won = [at for at, p in enumerate(pieces) if p.end > winner.start and p.start < winner.end]
    won = won or list(range(len(pieces)))
    scores = [score(body[piece.start : piece.end]) for piece in pieces]
    best = max(won, key=lambda at: (not pieces[at].heading, scores[at]))
    found: list[Passage] = []
    for first, last in _outwards(scores, best, range(won[0], won[-1] + 1)):
        start, end = pieces[first], pieces[last]
        if found and end.end - start.start > room:
            break
        starts_in_notes = first < best and body.startswith("[^", start.start)
        if not (found and (end.heading or starts_in_notes)):
            found.append(Passage(start.start, end.end, start.opening, end.closing))
    return found


def _outwards(scores: list[float], best: int, won: range) -> Iterator[tuple[int, int]]:
    """Ranges that grow by a block, over the passage that won and then beyond it.

    They grow towards the nearer evidence; with none, two down and one up.
    """
    above = list(accumulate(scores, lambda pull, score: score + _FADING * pull))
    below = list(accumulate(reversed(scores), lambda pull, score: score + _FADING * pull))[::-1]
    first = last = best
    yield first, last
    while first > 0 or last < len(scores) - 1:
        if first == 0 or last == len(scores) - 1:
            down = first == 0
        elif (first - 1 in won) != (last + 1 in won):
            down = last + 1 in won
        else:
            down = (below[last + 1], 2 * (best - first) + 1) > (above[first - 1], last - best)
        first, last = (first, last + 1) if down else (first - 1, last)
        yield first, last
