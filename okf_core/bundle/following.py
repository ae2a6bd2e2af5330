"""Keys that others added to a concept follow its text, when a build gives that text another id.

An id changes with the section's title, its parent, its source's name, and its earlier namesakes.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property

from okf_core.bundle.stored import Stored

_GRAM = 4  # Characters, so that texts compare in any script.
# The share of its text that a section must keep to be the same one. Under another title it must
# keep more, since neighbouring sections of a manual are often much alike.
_LEAST_LIKENESS = 0.5
_LEAST_LIKENESS_RETITLED = 0.8
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


class _Text:
    """A concept, as it is compared with those of the other build."""

    def __init__(self, stored: Stored) -> None:
        assert stored.recorded
        self.stored = stored
        self.name = stored.name
        self.source = stored.source
        self.title = stored.recorded.title
        self.body = stored.recorded.body

    @cached_property
    def _words(self) -> str:
        """The letters and digits under the heading, or its own if it stands alone."""
        heading, _, rest = self.stored.body.partition("\n")
        text = rest if heading.startswith("# ") and rest.strip() else self.stored.body
        return _NOT_ALPHANUMERIC.sub("", text).casefold()

    @cached_property
    def _grams(self) -> set[str]:
        return {self._words[at : at + _GRAM] for at in range(max(len(self._words) - _GRAM + 1, 1))}

    def likeness(self, other: "_Text") -> float:
        return 2 * len(self._grams & other._grams) / (len(self._grams) + len(other._grams))


class _Pairing:
    def __init__(self, before: Sequence[Stored], after: Sequence[Stored]) -> None:
        self.old = {stored.name: _Text(stored) for stored in before}
        self.new = {stored.name: _Text(stored) for stored in after}
        self.heirs: dict[str, Stored] = {}

    def pair(self, old: _Text, new: _Text) -> None:
        self.heirs[old.name] = new.stored
        del self.old[old.name], self.new[new.name]

    def by_equal(self, key: Callable[[_Text], Hashable]) -> None:
        """Pair the texts that alone have their key, before and after."""
        olds, news = _grouped(self.old, key), _grouped(self.new, key)
        for shared in olds.keys() & news.keys():
            if len(olds[shared]) == len(news[shared]) == 1:
                self.pair(olds[shared][0], news[shared][0])

    def by_likeness(self, wanted: set[str]) -> None:
        """Pair the `wanted` old texts with their likest new ones, unless a rival is liker."""
        olds = [old for old in self.old.values() if old.name in wanted]
        sought = {new.name: new for old in olds for _, new in _alike(old, self.new)}
        scored = [
            (-likeness, old.name != new.name, old.name, new.name)
            for new in sought.values()
            for likeness, old in _alike(new, self.old)
        ]
        for _, _, old_name, new_name in sorted(scored):
            if old_name in self.old and new_name in self.new:
                self.pair(self.old[old_name], self.new[new_name])

    def by_id(self, least_likeness: float) -> None:
        """Pair the texts under one id, unless namesakes may have changed places."""
        olds, news = (Counter(map(_namesakes, side.values())) for side in (self.old, self.new))
        for name in sorted(self.old.keys() & self.new.keys()):
            old, new = self.old[name], self.new[name]
            is_alone = olds[_namesakes(old)] == news[_namesakes(new)] == 1
            if is_alone and old.likeness(new) >= least_likeness:
                self.pair(old, new)


def heirs(before: Sequence[Stored], after: Sequence[Stored], wanted: set[str]) -> dict[str, Stored]:
    """The concept that has the text of an old one now, by the old one's name, where that is clear.

    `before` are the concepts whose text leaves its file, and `after` those whose text is new to
    theirs. Only the `wanted` ones are searched for at length; the others serve as rivals.
    """
    pairing = _Pairing(before, after)
    pairing.by_equal(lambda text: (text.source, text.body))
    pairing.by_equal(lambda text: text.body)
    pairing.by_equal(lambda text: (text.body, text.name.partition("/")[2]))  # A renamed source.
    pairing.by_id(_LEAST_LIKENESS_RETITLED)
    pairing.by_likeness(wanted)
    pairing.by_id(0)  # Rewritten from the first word to the last.
    return pairing.heirs


def _namesakes(text: _Text) -> tuple[str, str]:
    return text.source, text.title


def _grouped(
    texts: dict[str, _Text], key: Callable[[_Text], Hashable]
) -> dict[Hashable, list[_Text]]:
    groups = defaultdict(list)
    for text in texts.values():
        groups[key(text)].append(text)
    return groups


def _alike(text: _Text, others: dict[str, _Text]) -> Iterator[tuple[float, _Text]]:
    """The texts of the same source or title that are like enough to be the same section."""
    for other in others.values():
        if other.title == text.title or other.source == text.source:
            least = _LEAST_LIKENESS if other.title == text.title else _LEAST_LIKENESS_RETITLED
            if (likeness := text.likeness(other)) >= least:
                yield likeness, other
