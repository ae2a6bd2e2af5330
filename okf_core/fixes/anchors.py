"""Anchors: a place told by its text and surroundings, and found again in another edition."""

from bisect import bisect_left

from okf_core.fixes.judging import DISTINCTIVE, MORE, Anchor, Clues, Judge
from okf_core.fixes.likeness import SAME
from okf_core.fixes.lookalikes import Lookalikes, lookalikes_of
from okf_core.fixes.memo import per_draft
from okf_core.fixes.rules import subject
from okf_core.fixes.stream import Spot, key_of, letters, stream_of
from okf_core.model.plan import Draft

_LONGEST_TEXT = 120  # Characters.
_BEFORE, _AFTER = 70, 110


def anchor_at(draft: Draft, start: int, end: int, last: bool = False) -> Anchor:
    """An anchor for some lines. Of long ones it takes the first words, or the `last`."""
    stream = stream_of(draft)
    text = " ".join(filter(None, map(subject, stream.lines[start:end])))
    first, past = stream.offsets[start], stream.offsets[end]
    if len(text) > _LONGEST_TEXT and letters(part := _clip(text, _LONGEST_TEXT - 20, last)):
        size = len(key_of(part))
        text = f"{MORE}{part}" if last else f"{part}{MORE}"
        first, past = (past - size, past) if last else (first, first + size)
    places = lookalikes_of(draft, text)
    wanted = stream.spot(first, past) if past > first else Spot(start, end)
    own = places.ending_like(wanted)
    is_found = own is not None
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
    return _among_lookalikes(Judge(stream, anchor), places, own, is_found)


def _among_lookalikes(judge: Judge, places: Lookalikes, own: Spot, is_found: bool) -> Anchor:
    """Add to an anchor how it stands among the other places with its text."""
    anchor, stream = judge.anchor, judge.stream
    alike = places.nearest_rival(judge, own)
    # Were this heading deleted, a lookalike in its section would stand under what it did.
    section = stream.under(own.start + 1)
    if alike and section != stream.under(own.start) and places.has_rival_under(judge, section, own):
        alike = alike._replace(under=SAME)
    is_counted = judge.is_whole(own) and judge.is_kin(own)
    copies = places.count_peers(judge) + (is_found and not is_counted and judge.is_peer(own))
    twins = places.twins(judge)
    order = bisect_left(twins, own)
    count = len(twins) + (own not in twins[order : order + 1])
    return anchor._replace(
        under=anchor.under if alike or len(key_of(anchor.text)) < DISTINCTIVE else None,
        copies=max(copies, 1),
        alike=alike or Clues(),
        twin=(order + 1, count) if is_found and count > 1 else None,
    )


def resolve(draft: Draft, anchor: Anchor) -> Spot | None:
    """The anchor's place, or None if it is gone or there is doubt."""
    known = _resolved(draft)
    if anchor not in known:
        known[anchor] = _resolve(Judge(stream_of(draft), anchor), lookalikes_of(draft, anchor.text))
    return known[anchor]


@per_draft
def _resolved(draft: Draft) -> dict[Anchor, Spot | None]:
    return {}


def _resolve(judge: Judge, places: Lookalikes) -> Spot | None:
    anchor = judge.anchor
    if anchor.before is anchor.after is anchor.under is None:
        spots = places.whole(judge)
        spots = list(filter(judge.is_kin, spots)) or spots
        spots = list(filter(judge.is_verbatim, spots)) or spots
        return spots[0] if len(spots) == 1 else None
    peers = places.count_peers(judge)
    if found := judge.elect(places.spoken_for(judge), none_lost=peers >= anchor.copies):
        return found
    if anchor.twin:
        twins, (which, count) = places.twins(judge), anchor.twin
        return twins[which - 1] if (len(twins), peers) == (count, anchor.copies) else None
    if (peers or places.count_kin(judge)) == anchor.copies == 1:
        only = max(filter(judge.is_kin, places.whole(judge)), key=judge.is_peer)
        return only if judge.is_plausible(only) else None
    return None


def _clip(text: str, most: int, last: bool = False) -> str:
    """The first or last words, where the script has spaces."""
    if len(text) <= most:
        return text
    part = text[-most:].partition(" ")[2] if last else text[:most].rpartition(" ")[0]
    return part if len(part) > most // 2 else text[-most:] if last else text[:most]
