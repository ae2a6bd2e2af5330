"""The depth of list items, from where they stand."""

from typing import NamedTuple


class _Item(NamedTuple):
    left: float
    sign: str  # Tells the items of one list from those of another.
    width: int  # Of its marker in Markdown.


class Lists:
    """The items that are open, the outermost first."""

    def __init__(self, tolerance: float) -> None:
        self._tolerance = tolerance
        self._open: list[_Item] = []

    def indent(self, left: float) -> str:
        """That of a block at this position, which closes the items that it isn't inside of."""
        while self._open and left < self._open[-1].left + self._tolerance:
            self._open.pop()
        return " " * sum(item.width for item in self._open)

    def open(self, left: float, text: str, marker: str) -> None:
        self._open.append(_Item(left, _sign(text), len(marker)))

    def realign(self, left: float, text: str) -> None:
        """In a new column or on a facing page, an item lines up with the last of its kind."""
        alike = [item for item in self._open if item.sign == _sign(text)]
        if alike:
            shift = min((left - item.left for item in alike), key=abs)
            self._open = [item._replace(left=item.left + shift) for item in self._open]
        elif self._open and abs(left - self._open[-1].left) > 20 * self._tolerance:
            self._open = []


def _sign(text: str) -> str:
    return "1" if text[0].isdigit() else "" if text[0].isalpha() else text[0]
