"""All places that have one text, indexed so that each anchor is compared with few of them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from okf_core.fixes.judging import MORE, Anchor, Clues, Judge, after_window, before_window
from okf_core.fixes.likeness import Surroundings
from okf_core.fixes.memo import per_draft
from okf_core.fixes.stream import LineRole, Spot, Stream, stream_of
from okf_core.model.plan import Draft

_FEW = 8  # So many places are quicker to compare than to index.


class _Census(NamedTuple):
    """The places as they stand to the anchors of one role."""

    kin: int  # Among those that fill their lines.
    peers: int  # Among those kin.
    rivals: set[Spot]  # All kin that another wrapping could make lookalikes.
    rivals_under: Counter[tuple[str, str]]


class Lookalikes:
    def __init__(self, stream: Stream, text: str) -> None:
        self._stream = stream
        self.spots = stream.find(text, partial=MORE in (text[0], text[-1]))
        self._by_end = {spot._replace(start=0): spot for spot in reversed(self.spots)}
        is_whole = Judge(stream, Anchor(text)).is_whole
        self._whole = [spot for spot in self.spots if is_whole(spot)]  # Whatever their anchor.
        self._inside = [spot for spot in self.spots if not is_whole(spot)]
        self._censuses: dict[LineRole | None, _Census] = {}
        self._twins: dict[object, list[Spot]] = {}

    def ending_like(self, spot: Spot) -> Spot | None:
        """The place that is this one, though a label above it may belong to it too."""
        return self._by_end.get(spot._replace(start=0))

    def whole(self, judge: Judge) -> list[Spot]:
        """The places where the text fills its lines, or has only been wrapped anew."""
        return sorted([*self._whole, *self._rewrapped(judge)])

    def count_whole(self, judge: Judge) -> int:
        return len(self._whole) + len(self._rewrapped(judge))

    def count_kin(self, judge: Judge) -> int:
        return self._census(judge).kin + sum(map(judge.is_kin, self._rewrapped(judge)))

    def count_peers(self, judge: Judge) -> int:
        kin = filter(judge.is_kin, self._rewrapped(judge))
        return self._census(judge).peers + sum(map(judge.is_peer, kin))

    def twins(self, judge: Judge) -> list[Spot]:
        """The whole kin that have the anchor's very words on both sides, in order."""
        key = judge.anchor.role, judge.anchor.before, judge.anchor.after
        if key not in self._twins:
            before, after, _ = self._surroundings
            fewer = min(before.exactly(judge.before.key), after.exactly(judge.after.key), key=len)
            exact = filter(judge.is_exact, map(self.spots.__getitem__, fewer))
            self._twins[key] = self._whole_kin(judge, exact)
        return self._twins[key]

    def spoken_for(self, judge: Judge) -> list[Spot]:
        """Whole kin, among them all that any clue speaks for."""
        if len(self.spots) <= _FEW:
            return self._whole_kin(judge, self.spots)
        found = set() if judge.anchor.twin else set(self.twins(judge))
        for clue, least in enumerate(judge.least_votes):
            for bound, spot in self._by_nearness(judge, clue):
                if bound < least:
                    break
                found.add(spot)
        return self._whole_kin(judge, found)

    def nearest(self, judge: Judge) -> list[Spot]:
        """A few whole places, among them those that come nearest to each clue."""
        if len(self.spots) <= _FEW:
            return self.whole(judge)
        spots = set(self._whole[:_FEW])
        for clue in range(len(Clues._fields)):
            spots.update(spot for _, spot in islice(self._by_nearness(judge, clue), _FEW))
        return sorted(filter(judge.is_whole, spots))

    def nearest_rival(self, judge: Judge, own: Spot) -> Clues | None:
        """How near any other place comes to each clue, or None if there is no other."""
        rivals = self._census(judge).rivals
        if len(rivals) == (own in rivals):
            return None
        best = [0] * len(Clues._fields)
        for clue in range(len(best)):
            for bound, spot in self._by_nearness(judge, clue):
                if bound <= best[clue]:
                    break
                if spot != own and spot in rivals:
                    best[clue] = max(best[clue], judge.clues(spot)[clue])
        return Clues(*best)

    def has_rival_under(self, judge: Judge, heading: tuple[str, str], own: Spot) -> bool:
        census = self._census(judge)
        is_own_there = own in census.rivals and self._stream.under(own.start) == heading
        return census.rivals_under[heading] > is_own_there

    def _whole_kin(self, judge: Judge, spots: Iterable[Spot]) -> list[Spot]:
        return [spot for spot in spots if judge.is_whole(spot) and judge.is_kin(spot)]

    def _rewrapped(self, judge: Judge) -> list[Spot]:
        """The places inside lines whose neighbouring letters are the anchor's."""
        if not self._inside:
            return []
        seams = zip(self._seams, judge.seams, strict=True)
        places = {place for side, seam in seams if seam for place in side.exactly(seam)}
        return [spot for place in places if judge.is_whole(spot := self._inside[place])]

    def _census(self, judge: Judge) -> _Census:
        role = judge.anchor.role
        if role not in self._censuses:
            kin = list(filter(judge.is_kin, self._whole))
            # A heading always starts its line, however it is wrapped.
            starting = (
                spot for spot in self.spots if not spot.head or role is not LineRole.HEADING
            )
            rivals = set(filter(judge.is_kin, starting))
            under = Counter(self._stream.under(spot.start) for spot in rivals)
            self._censuses[role] = _Census(len(kin), sum(map(judge.is_peer, kin)), rivals, under)
        return self._censuses[role]

    def _by_nearness(self, judge: Judge, clue: int) -> Iterator[tuple[int, Spot]]:
        """The places by the most that their likeness in one of the Clues can be, if it is given."""
        is_given = judge.anchor.before is not None, judge.anchor.after is not None, judge.under.key
        if is_given[clue]:
            likeness = (judge.before, judge.after, judge.under)[clue]
            for bound, place in self._surroundings[clue].nearest(likeness):
                yield bound, self.spots[place]

    @cached_property
    def _surroundings(self) -> tuple[Surroundings, ...]:
        contexts = list(map(self._stream.context, self.spots))
        return (
            Surroundings([before for before, _ in contexts], before_window),
            Surroundings([after for _, after in contexts], after_window),
            Surroundings([self._stream.under(s.start)[1] for s in self.spots], lambda key, _: key),
        )

    @cached_property
    def _seams(self) -> tuple[Surroundings, Surroundings]:
        seams = list(map(self._stream.letters_around, self._inside))
        return (
            Surroundings([before for before, _ in seams], before_window),
            Surroundings([after for _, after in seams], after_window),
        )


def lookalikes_of(draft: Draft, text: str) -> Lookalikes:
    known = _known(draft)
    if text not in known:
        known[text] = Lookalikes(stream_of(draft), text)
    return known[text]


@per_draft
def _known(draft: Draft) -> dict[str, Lookalikes]:
    return {}
