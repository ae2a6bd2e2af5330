"""The lines that an anchor might mean, when it can't be sure of any."""

from difflib import SequenceMatcher
from itertools import islice

from okf_core.fixes.anchors import resolve
from okf_core.fixes.entries import Fix
from okf_core.fixes.judging import Anchor, Judge
from okf_core.fixes.lookalikes import lookalikes_of
from okf_core.fixes.memo import per_draft
from okf_core.fixes.placing import decision_at
from okf_core.fixes.stream import Spot, Stream, key_of, letters, stream_of
from okf_core.model.fix import Decision
from okf_core.model.plan import Draft

_MOST = 3
_HITS = 12  # For each probe. One that is found more often says nothing.
_CONTEXT_PROBE = 14  # Letters.
_LEAST_SCORE = 70


def candidates(draft: Draft, fix: Fix) -> list[Decision]:
    """The fix as it would be at each of the nearest places."""
    first = resolve(draft, fix.anchor)
    spots = [first] if first else _nearest(draft, fix.anchor)
    if fix.until:
        last = resolve(draft, fix.until)
        ends = [last] if last else _nearest(draft, fix.until)
        spots = [s._replace(end=end.end) for s in spots for end in ends if end.start >= s.start]
    return [decision_at(draft, fix, spot) for spot in spots[:_MOST]]


def _nearest(draft: Draft, anchor: Anchor) -> list[Spot]:
    """A few places, the likeliest first."""
    known = _known(draft)
    if anchor not in known:
        stream, key = stream_of(draft), key_of(anchor.text)
        spots = {line: Spot(line, line + 1) for line in _probe(stream, anchor) if stream.keys[line]}
        judge = Judge(stream, anchor)
        spots.update((s.start, s) for s in lookalikes_of(draft, anchor.text).nearest(judge))

        def score(spot: Spot) -> float:
            other = "".join(stream.keys[spot.start : spot.end])[: 2 * len(key)]
            text = 100 * SequenceMatcher(None, key, other, autojunk=False).ratio()
            clues = judge.clues(spot)
            return text + 20 * judge.is_peer(spot) + 0.6 * sum(clues.sides) + 0.2 * clues.under

        ranked = sorted((-score(spot), spot) for spot in spots.values())
        known[anchor] = [spot for score, spot in ranked[:_MOST] if -score >= _LEAST_SCORE]
    return known[anchor]


@per_draft
def _known(draft: Draft) -> dict[Anchor, list[Spot]]:
    return {}


def _probe(stream: Stream, anchor: Anchor) -> set[int]:
    """Lines that hold a part of the text, or that stand where its surroundings are."""
    key, before, after = (
        key_of(anchor.text),
        letters(anchor.before or ""),
        letters(anchor.after or ""),
    )
    lines: set[int] = set()
    size = max(4, min(10, len(key) // 2))
    for at in range(0, len(key) - size + 1, max(size // 2, 1)):
        lines.update(map(stream.line_at, _hits(stream, key[at : at + size])))
    for at in range(0, len(before) - _CONTEXT_PROBE + 1, _CONTEXT_PROBE):
        end = len(before) - at
        hits = _hits(stream, before[end - _CONTEXT_PROBE : end])
        lines.update(stream.line_at(hit + _CONTEXT_PROBE + at) for hit in hits)
    for at in range(0, len(after) - _CONTEXT_PROBE + 1, _CONTEXT_PROBE):
        hits = _hits(stream, after[at : at + _CONTEXT_PROBE])
        lines.update(stream.line_at(hit - at - 1) for hit in hits)
    return lines


def _hits(stream: Stream, probe: str) -> list[int]:
    found = list(islice(stream.occurrences(probe), _HITS + 1))
    return found if len(found) <= _HITS else []
