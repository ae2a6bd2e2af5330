"""The best passage of a concept, at every length."""

from collections.abc import Callable, Iterator
from itertools import accumulate

from okf_core.consume.passages.pieces import Passage, pieces_of, split

_FADING = 0.7  # What a block still pulls from one block farther away.


def passages(
    body: str, score: Callable[[str], float], longest_block: int, room: int
) -> list[Passage]:
    """From the best block alone to as much as `room` code points, each within the next.

    Only a paragraph of more than `longest_block` bytes is cut inside, and only a table row of more
    than `room`.
    """
    pieces = [
        piece
        for block in pieces_of(body)
        for piece in split(body, block, room if block.row else longest_block)
    ]
    scores = [score(body[piece.start : piece.end]) for piece in pieces]
    best = max(range(len(pieces)), key=lambda at: (not pieces[at].heading, scores[at]))
    found: list[Passage] = []
    for first, last in _outwards(scores, best):
        start, end = pieces[first], pieces[last]
        if found and end.end - start.start > room:
            break
        if not (found and end.heading):
            found.append(Passage(start.start, end.end, start.opening, end.closing))
    return found


def _outwards(scores: list[float], best: int) -> Iterator[tuple[int, int]]:
    """Ranges that grow by a block towards the nearer evidence; with none, two down and one up."""
    above = list(accumulate(scores, lambda pull, score: score + _FADING * pull))
    below = list(accumulate(reversed(scores), lambda pull, score: score + _FADING * pull))[::-1]
    first = last = best
    yield first, last
    while first > 0 or last < len(scores) - 1:
        if first == 0 or last == len(scores) - 1:
            down = first == 0
        else:
            down = (below[last + 1], 2 * (best - first) + 1) > (above[first - 1], last - best)
        first, last = (first, last + 1) if down else (first - 1, last)
        yield first, last
