"""Which numbers follow one another."""

from collections.abc import Sequence
from dataclasses import dataclass

from okf_core.text.labels.numbers import DECIMAL, LETTERS, Label, Number

Rank = tuple[float, ...]  # Greater for a more prominent look.

# By number and look. A plain pair finds a Number too, and is far quicker to make.
_Places = dict[tuple[tuple[str, tuple[int, ...]], Rank], list[int]]
_FIRSTS = (0, 1, LETTERS + 1)
# How far back a search goes. Anything earlier belongs to another chapter.
_MOST_PARENTS = 30
_MOST_SIBLINGS = 20
_STEPS_BACK = (1, 2, 3)  # A sequence may skip two numbers.
_STEPS_BACK_NAMED = (1, 0, 2, 3)  # "§ 12a" follows "§ 12".
_BASE = 10


@dataclass(slots=True)
class Step:
    """A label's number, and the places of the labels that it is tied to."""

    number: Number
    before: int | None = None  # The sibling that it continues.
    skipped: int = 0  # How many numbers are missing after that one.
    after: int | None = None
    parent: int | None = None
    child: int | None = None  # Its first.

    @property
    def first(self) -> bool:
        return self.number.parts[-1] in _FIRSTS


def follow(labels: Sequence[Label | None], looks: Sequence[Rank]) -> list[Step | None]:
    """Tie labels into sequences. Siblings have equal looks."""
    digitwise = _counts_by_digit(labels)
    steps: list[Step | None] = []
    latest: _Places = {}
    holders: dict[tuple[int, ...], list[int]] = {}
    last_of: dict[str, int] = {}  # The place of each scheme's latest number.
    for place, (label, look) in enumerate(zip(labels, looks, strict=True)):
        if label is None:
            steps.append(None)
            continue
        numbers = [_digits(label)] if digitwise and label.text[0].isdecimal() else label.numbers
        *above, last = numbers[0].parts
        if len(above) == 1 and last == 0 and place - 1 not in holders.get(tuple(above), ())[-1:]:
            numbers = [numbers[0]._replace(parts=tuple(above))]  # "2.0" stands for "2".
        step = _step(numbers[0], look, latest, steps)
        if numbers[1:]:  # Such as "I", which is a letter and a Roman number.
            options = [step, *(_step(number, look, latest, steps) for number in numbers[1:])]
            step = max(options, key=lambda s: (_is_next(s, last_of), s.first))
        last_of[step.number.scheme] = place
        parts = step.number.parts
        if step.before is not None and (earlier := steps[step.before]):
            earlier.after = place if earlier.after is None else earlier.after
        elif len(parts) > 1 and step.first:
            holding = holders.get(parts[:-1], [])[-_MOST_PARENTS:]
            # A list that has gone on to its next item takes no child.
            unfinished = [p for p in holding if (held := steps[p]) and held.after is None]
            step.parent = _parent(unfinished or holding, looks, look)
            if step.parent is not None and (parent := steps[step.parent]):
                parent.child = place
        latest.setdefault((step.number, look), []).append(place)
        for number in (step.number, *numbers) if label.text[-1] != ")" or step.number.named else ():
            holders.setdefault(number.parts, []).append(place)
        steps.append(step)
    return steps


def _step(number: Number, look: Rank, latest: _Places, steps: Sequence[Step | None]) -> Step:
    """A number tied to the latest sibling that it can continue."""
    scheme, (*above, last) = number.scheme, number.parts
    if last in _FIRSTS and ((scheme, (*above, 0)), look) not in latest:
        return Step(number)
    own = latest.get((number, look), [-1])[-1]
    for back in _STEPS_BACK_NAMED if number.named else _STEPS_BACK:
        places = latest.get(((scheme, (*above, last - back)), look))
        if places and (back <= 1 or places[-1] > own):
            # A list inside a section counts too, but has used its own numbers up.
            free = [
                p for p in places[-_MOST_SIBLINGS:] if (step := steps[p]) and step.after is None
            ]
            return Step(number, (free or places)[-1], max(back - 1, 0))
    return Step(number)


def _is_next(step: Step, last_of: dict[str, int]) -> bool:
    """Whether a number goes on with an open list. An "h." of long ago makes "i." no letter."""
    is_letter = step.number.parts[-1] > LETTERS
    is_open = not is_letter or step.before == last_of.get(step.number.scheme)
    return step.before is not None and not step.skipped and is_open


def _parent(places: list[int], looks: Sequence[Rank], look: Rank) -> int | None:
    """The latest label with the parent's number, passing over list items and notes."""
    recent = places[::-1]
    return next((p for p in recent if looks[p] >= look), recent[0] if recent else None)


def _counts_by_digit(labels: Sequence[Label | None]) -> bool:
    """Whether 21.41 is the first child of 21.4, as in process codes, and not the 41st of 21."""
    seen = set()
    votes = 0
    for label in labels:
        if label and label.numbers[0].scheme == DECIMAL:
            *above, last = parts = label.numbers[0].parts
            if above and last > _BASE and last % _BASE == 1:
                if (*above, last - 1) in seen:
                    votes -= 1
                elif (*above, last // _BASE) in seen:
                    votes += 1
            seen.add(parts)
    return votes > 0


def _digits(label: Label) -> Number:
    return Number(DECIMAL, tuple(int(char) for char in label.text if char.isdecimal()))
