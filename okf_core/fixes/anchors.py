"""Anchors: a place told by its text and surroundings, and found again in another edition.

Three clues tell a place from its lookalikes: the words before it, the words after it, and the
heading that it stands under. An anchor also records how near any lookalike came to each clue. A
clue speaks for a place only if the place is clearly nearer than that, so that a lookalike never
inherits the fix of a line that is gone.
"""

from collections.abc import Sequence
from typing import NamedTuple

from okf_core.fixes.memo import per_draft
from okf_core.fixes.rules import subject
from okf_core.fixes.stream import Role, Spot, Stream, key_of, letters, squeeze, stream_of
from okf_core.model.plan import Draft

MORE = "…"  # At either end of an anchor's text: the line goes on.

_LONGEST_TEXT = 120  # Characters.
_BEFORE, _AFTER = 70, 110
_GRAM = 5
_SEAM = 10  # Letters that must follow on exactly where text now ends or starts inside a line.
_LEAST_LIKENESS = 60  # Percent, for a clue to count.
_FAINT_LIKENESS = 35  # Enough for text that has no lookalike.
_DISTINCTIVE = 16  # Letters. Text this long and with no lookalike needs no clue.


class Clues(NamedTuple):
    """For each clue, a likeness in percent."""

    before: int = 0
    after: int = 0
    under: int = 0


# Nobody has compared the clues that a person wrote with the lookalikes, so they must fit closely.
_UNMEASURED = Clues(90, 90, 90)


class Anchor(NamedTuple):
    text: str
    before: str | None = None
    after: str | None = None
    under: str | None = None
    role: Role | None = None  # None in an anchor that a person wrote.
    copies: int = 1  # Places with this text and role.
    alike: Clues = Clues()  # How near the nearest lookalike came.
    twin: tuple[int, int] | None = None  # Which of how many places with these very surroundings.


def anchor_at(draft: Draft, start: int, end: int, last: bool = False) -> Anchor:
    """An anchor for some lines. Of long ones it takes the first words, or the `last`."""
    stream = stream_of(draft)
    text = " ".join(filter(None, map(subject, stream.lines[start:end])))
    first, past = stream.offsets[start], stream.offsets[end]
    if len(text) > _LONGEST_TEXT and letters(part := _clip(text, _LONGEST_TEXT - 20, last)):
        size = len(key_of(part))
        text = f"{MORE}{part}" if last else f"{part}{MORE}"
        first, past = (past - size, past) if last else (first, first + size)
    spots = _spots(stream, text)
    wanted = stream.spot(first, past) if past > first else Spot(start, end)
    own = next((spot for spot in spots if spot[1:] == wanted[1:]), None)
    if own is None or not (last or own.start == start):
        if end > start + 1:  # Lines that read otherwise when they are joined.
            return anchor_at(draft, *((end - 1, end) if last else (start, start + 1)), last)
        own = own or wanted
    before, after = stream.around(own, own=True)
    anchor = Anchor(
        text,
        _clip(before, _BEFORE, last=True),
        _clip(after, _AFTER),
        stream.under(own.start)[0] or None,
        stream.role(own.start),
    )
    return _among_lookalikes(stream, anchor, own, spots)


def _among_lookalikes(stream: Stream, anchor: Anchor, own: Spot, spots: list[Spot]) -> Anchor:
    judge = Judge(stream, anchor)
    spots = [spot for spot in spots if spot == own or judge.is_kin(spot)]
    others = [spot for spot in spots if spot != own and _may_start(anchor, spot)]
    rivals = [judge.clues(spot) for spot in others]
    # Were this heading deleted, a lookalike in its section would stand under what it did.
    section = stream.under(own.start + 1)
    if section != stream.under(own.start) and section in (stream.under(s.start) for s in others):
        rivals.append(Clues(under=100))
    spots = [spot for spot in spots if spot == own or judge.is_whole(spot)]
    twins = [spot for spot in spots if spot == own or judge.is_exact(spot)]
    return anchor._replace(
        under=anchor.under if rivals or len(key_of(anchor.text)) < _DISTINCTIVE else None,
        copies=max(sum(map(judge.is_peer, spots)), 1),
        alike=Clues(*map(max, zip(*rivals, strict=True))),
        twin=(twins.index(own) + 1, len(twins)) if len(twins) > 1 and own in twins else None,
    )


def resolve(draft: Draft, anchor: Anchor) -> Spot | None:
    """The anchor's place, or None if it is gone or there is doubt."""
    known = _resolved(draft)
    if anchor not in known:
        known[anchor] = _resolve(stream_of(draft), anchor)
    return known[anchor]


def lookalikes(draft: Draft, anchor: Anchor) -> list[Spot]:
    stream = stream_of(draft)
    return list(filter(Judge(stream, anchor).is_whole, _spots(stream, anchor.text)))


@per_draft
def _resolved(draft: Draft) -> dict[Anchor, Spot | None]:
    return {}


def _resolve(stream: Stream, anchor: Anchor) -> Spot | None:
    judge = Judge(stream, anchor)
    spots = list(filter(judge.is_whole, _spots(stream, anchor.text)))
    kin = list(filter(judge.is_kin, spots))
    if anchor.before is anchor.after is anchor.under is None:
        spots = kin or spots
        spots = [spot for spot in spots if judge.is_verbatim(spot)] or spots
        return spots[0] if len(spots) == 1 else None
    peers = list(filter(judge.is_peer, kin))
    if found := judge.elect(kin, none_lost=len(peers) >= anchor.copies):
        return found
    if anchor.twin:
        twins = list(filter(judge.is_exact, kin))
        is_same = len(twins) == anchor.twin[1] and len(peers) == anchor.copies
        return twins[anchor.twin[0] - 1] if is_same else None
    if len(peers or kin) == anchor.copies == 1 and judge.is_plausible((peers or kin)[0]):
        return (peers or kin)[0]
    return None


class Judge:
    """Compares places with one anchor."""

    def __init__(self, stream: Stream, anchor: Anchor) -> None:
        self.stream = stream
        self.anchor = anchor
        self.alike = anchor.alike if anchor.role else _UNMEASURED
        self._seams = letters(anchor.before or "")[-_SEAM:], letters(anchor.after or "")[:_SEAM]
        self.before = _Likeness(squeeze(anchor.before or ""))
        self.after = _Likeness(squeeze(anchor.after or ""))
        self.under = _Likeness(key_of(" ".join((anchor.under or "").split())))

    def clues(self, spot: Spot) -> Clues:
        before, after = self.stream.context(spot)
        return Clues(
            0 if self.anchor.before is None else self.before.of(before[-len(self.before.key) :]),
            0 if self.anchor.after is None else self.after.of(after[: len(self.after.key) or 1]),
            self.under.of(self.stream.under(spot.start)[1]) if self.under.key else 0,
        )

    def is_kin(self, spot: Spot) -> bool:
        """Whether it could be the place. A heading is never a running head or a contents entry."""
        if (self.stream.role(spot.start) is Role.ASIDE) != (self.anchor.role is Role.ASIDE):
            return False
        if self.anchor.role is not Role.HEADING or spot.tail or self.anchor.text.endswith(MORE):
            return True
        last = self.stream.lines[spot.end - 1].bare.rstrip()[-1:]
        return last.isdigit() <= self.anchor.text[-1].isdigit()

    def is_peer(self, spot: Spot) -> bool:
        return self.anchor.role in (None, self.stream.role(spot.start))

    def is_whole(self, spot: Spot) -> bool:
        """Whether the text fills its lines, or else has only been wrapped anew."""
        text, (before, after) = self.anchor.text, self._seams
        if spot.head and not text.startswith(MORE):
            head = letters(spot.head[-4 * _SEAM :])
            if len(head) < len(before):
                head = letters(self.stream.context(spot)[0])
            if not before or not head.endswith(before):
                return False
        if spot.tail and not text.endswith(MORE):
            return bool(after) and letters(self.stream.context(spot)[1]).startswith(after)
        return True

    def is_verbatim(self, spot: Spot) -> bool:
        lines = self.stream.lines[spot.start : spot.end]
        return squeeze("".join(line.bare for line in lines)) == squeeze(self.anchor.text)

    def is_exact(self, spot: Spot) -> bool:
        return self.clues(spot)[:2] == (100, 100)

    def is_plausible(self, spot: Spot) -> bool:
        """Whether the only place with the text is the one that was the only place before."""
        clues, alike = self.clues(spot), self.anchor.alike
        if not self.is_peer(spot):
            return not any(alike) and clues.after >= _LEAST_LIKENESS
        if len(key_of(self.anchor.text)) >= _DISTINCTIVE and not any(alike):
            return True
        pairs = zip(clues[:2], alike, strict=False)
        return any(likeness >= max(_FAINT_LIKENESS, rival + 10) for likeness, rival in pairs)

    def elect(self, spots: Sequence[Spot], none_lost: bool) -> Spot | None:
        """The place that the clues speak for, unless they speak for another about as well."""
        ranked = []
        for spot in spots:
            clues = self.clues(spot)
            before, after, under = self._votes(clues)
            exact = clues[:2] == (100, 100) and not self.anchor.twin
            # When a section is deleted, its neighbour gets the words that were before it.
            is_enough = exact or after or under or (before and none_lost)
            # A heading may be restyled, but its words may also stand in a list or a caption nearby.
            is_backed = exact or before + after + under > 1 or (under and 100 in clues[:2])
            if not is_backed and not self.is_peer(spot):
                continue
            ranked.append((before + 2 * (after + under + exact), after, is_enough, spot))
        ranked.sort(reverse=True)
        if not ranked or not ranked[0][2]:
            return None
        weight, has_own_text, _, spot = ranked[0]
        lead = weight - ranked[1][0] if len(ranked) > 1 else weight
        is_unopposed = lead == weight
        return spot if lead >= 2 or (lead == 1 and (has_own_text or is_unopposed)) else None

    def _votes(self, clues: Clues) -> list[bool]:
        return [
            rival < 100 and likeness >= max(_LEAST_LIKENESS, (100 + rival) / 2)
            for likeness, rival in zip(clues, self.alike, strict=True)
        ]


class _Likeness:
    """How much of a key another holds, in percent. Stored anchors depend on this measure."""

    def __init__(self, key: str) -> None:
        self.key = key
        self._grams = [key[at : at + _GRAM] for at in range(0, len(key) - _GRAM + 1, 2)]

    def of(self, other: str) -> int:
        if other == self.key:
            return 100
        if not self._grams:
            return 0
        share = sum(map(other.__contains__, self._grams)) / len(self._grams)
        return int(99 * share * min(1.0, len(self.key) / max(len(other), 1)))


def _spots(stream: Stream, text: str) -> list[Spot]:
    return stream.find(text, partial=MORE in (text[0], text[-1]))


def _may_start(anchor: Anchor, spot: Spot) -> bool:
    """Whether another wrapping could make a lookalike of it. A heading always starts its line."""
    return not spot.head or anchor.role is not Role.HEADING


def _clip(text: str, most: int, last: bool = False) -> str:
    """The first or last words, where the script has spaces."""
    if len(text) <= most:
        return text
    part = text[-most:].partition(" ")[2] if last else text[:most].rpartition(" ")[0]
    return part if len(part) > most // 2 else text[-most:] if last else text[:most]
