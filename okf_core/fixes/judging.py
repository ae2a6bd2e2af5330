"""An anchor, and how one place compares with it.

Three clues tell a place from its lookalikes: the words before it, the words after it, and the
heading that it stands under. An anchor also records how near any lookalike came to each clue. A
clue speaks for a place only if the place is clearly nearer than that, so that a lookalike never
inherits the fix of a line that is gone.
"""

from collections.abc import Iterable
from typing import NamedTuple

from okf_core.fixes.likeness import SAME, Likeness
from okf_core.fixes.stream import SEAM, LineRole, Spot, Stream, key_of, letters, squeeze

MORE = "…"  # At either end of an anchor's text: the line goes on.
DISTINCTIVE = 16  # Letters. Text this long and with no lookalike needs no clue.

_LEAST_LIKENESS = 60  # Percent, for a clue to count.
_FAINT_LIKENESS = 35  # Enough for text that has no lookalike.


class Clues(NamedTuple):
    """For each clue, a likeness in percent."""

    before: int = 0
    after: int = 0
    under: int = 0

    @property
    def sides(self) -> tuple[int, int]:
        return self.before, self.after


# Nobody has compared the clues that a person wrote with the lookalikes, so they must fit closely.
_UNMEASURED = Clues(90, 90, 90)


class Anchor(NamedTuple):
    text: str
    before: str | None = None
    after: str | None = None
    under: str | None = None
    role: LineRole | None = None  # None in an anchor that a person wrote.
    copies: int = 1  # Places with this text and role.
    alike: Clues = Clues()  # How near the nearest lookalike came.
    twin: tuple[int, int] | None = None  # Which of how many places with these very surroundings.


def before_window(text: str, length: int) -> str:
    """The part of the words before a place that a key of this length is compared with."""
    return text[-length:]


def after_window(text: str, length: int) -> str:
    return text[: length or 1]


class Judge:
    """Compares places with one anchor."""

    def __init__(self, stream: Stream, anchor: Anchor) -> None:
        self.stream = stream
        self.anchor = anchor
        self.alike = anchor.alike if anchor.role else _UNMEASURED
        # The likeness from which each clue speaks for a place. One that a lookalike met never does.
        self.least_votes = [
            max(_LEAST_LIKENESS, (SAME + rival) / 2) if rival < SAME else SAME + 1
            for rival in self.alike
        ]
        self.seams = letters(anchor.before or "")[-SEAM:], letters(anchor.after or "")[:SEAM]
        self.before = Likeness(squeeze(anchor.before or ""))
        self.after = Likeness(squeeze(anchor.after or ""))
        self.under = Likeness(key_of(" ".join((anchor.under or "").split())))

    def clues(self, spot: Spot) -> Clues:
        before, after = self.stream.context(spot)
        before = before_window(before, len(self.before.key))
        after = after_window(after, len(self.after.key))
        return Clues(
            0 if self.anchor.before is None else self.before.of(before),
            0 if self.anchor.after is None else self.after.of(after),
            self.under.of(self.stream.under(spot.start)[1]) if self.under.key else 0,
        )

    def is_kin(self, spot: Spot) -> bool:
        """Whether it could be the place. A heading is never a running head or a contents entry."""
        if (self.stream.role(spot.start) is LineRole.ASIDE) != (self.anchor.role is LineRole.ASIDE):
            return False
        if self.anchor.role is not LineRole.HEADING or spot.tail or self.anchor.text.endswith(MORE):
            return True
        last = self.stream.lines[spot.end - 1].bare.rstrip()[-1:]
        return last.isdigit() <= self.anchor.text[-1].isdigit()

    def is_peer(self, spot: Spot) -> bool:
        return self.anchor.role in (None, self.stream.role(spot.start))

    def is_whole(self, spot: Spot) -> bool:
        """Whether the text fills its lines, or else has only been wrapped anew."""
        text, (before, after) = self.anchor.text, self.seams
        is_head_cut = spot.head and not text.startswith(MORE)
        if is_head_cut and not (before and self.stream.letters_around(spot)[0].endswith(before)):
            return False
        if spot.tail and not text.endswith(MORE):
            return bool(after) and self.stream.letters_around(spot)[1].startswith(after)
        return True

    def is_verbatim(self, spot: Spot) -> bool:
        lines = self.stream.lines[spot.start : spot.end]
        return squeeze("".join(line.bare for line in lines)) == squeeze(self.anchor.text)

    def is_exact(self, spot: Spot) -> bool:
        return self.clues(spot).sides == (SAME, SAME)

    def is_plausible(self, spot: Spot) -> bool:
        """Whether the only place with the text is the one that was the only place before."""
        clues, alike = self.clues(spot), self.anchor.alike
        if not self.is_peer(spot):
            return not any(alike) and clues.after >= _LEAST_LIKENESS
        if len(key_of(self.anchor.text)) >= DISTINCTIVE and not any(alike):
            return True
        pairs = zip(clues.sides, alike.sides, strict=True)
        return any(likeness >= max(_FAINT_LIKENESS, rival + 10) for likeness, rival in pairs)

    def elect(self, spots: Iterable[Spot], none_lost: bool) -> Spot | None:
        """The place that the clues speak for, unless they speak for another about as well."""
        ranked = []
        for spot in spots:
            clues = self.clues(spot)
            before, after, under = self._votes(clues)
            exact = clues.sides == (SAME, SAME) and not self.anchor.twin
            # When a section is deleted, its neighbour gets the words that were before it.
            is_enough = exact or after or under or (before and none_lost)
            # A heading may be restyled, but its words may also stand in a list or a caption nearby.
            is_backed = exact or before + after + under > 1 or (under and SAME in clues.sides)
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
        return [likeness >= least for likeness, least in zip(clues, self.least_votes, strict=True)]
