"""Automatic numbers, counted as Word counts them."""

import re
from collections import defaultdict
from typing import NamedTuple
from xml.etree.ElementTree import Element

from okf_core.extract.archive import integer, is_on, value
from okf_core.extract.docx.numerals import numeral
from okf_core.extract.docx.styles import Format, Styles

_PLACEHOLDER = re.compile(r"%([1-9])")


class ListNumber(NamedTuple):
    text: str  # Empty for a bullet.
    level: int


class _Level(NamedTuple):
    start: int = 1
    style: str = "decimal"
    pattern: str = ""
    paragraph_style: str | None = None
    legal: bool = False  # Every part of the number is in digits.
    restart: int = 9  # It starts again after a level above this one.
    language: str | None = None  # In which it is spelled out, if not the document's.


class _List(NamedTuple):
    counter: str  # Lists with one abstract definition count on from each other.
    levels: dict[int, _Level]
    fresh_starts: dict[int, int]  # Each is used once.


class Numbering:
    def __init__(self, root: Element, styles: Styles) -> None:
        abstract = {entry.get("abstractNumId"): entry for entry in root.iter("abstractNum")}
        concrete = {entry.get("numId", ""): entry for entry in root.iter("num")}
        self._language = styles.language
        self._lists = {}
        for key, entry in concrete.items():
            definition = abstract.get(value(entry, "abstractNumId"))
            if link := value(definition, "numStyleLink"):
                linked = concrete.get(styles.format(link).list_id)
                definition = abstract.get(value(linked, "abstractNumId"))
            if definition is not None:
                self._lists[key] = _list(definition, entry)
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)

    def next_label(self, paragraph: Format) -> ListNumber | None:
        """Count a paragraph. None if it shows no number or bullet."""
        if paragraph.list_id not in self._lists:
            return None
        numbered = self._lists[paragraph.list_id]
        index = paragraph.list_level
        if index is None:
            linked = (
                n for n, at in numbered.levels.items() if at.paragraph_style == paragraph.list_style
            )
            index = next(linked, 0)
        if (level := numbered.levels.get(index)) is None:
            return None
        counts = self._counts[numbered.counter]
        for above in range(index):
            counts.setdefault(above, numbered.levels.get(above, _Level()).start)
        following = counts[index] + 1 if index in counts else level.start
        counts[index] = numbered.fresh_starts.pop(index, following)
        for below in [
            n for n in counts if n > index and index < numbered.levels.get(n, level).restart
        ]:
            del counts[below]
        if level.style == "bullet":
            return ListNumber("", index)

        def part(match: re.Match[str]) -> str:
            shown = int(match[1]) - 1
            source = numbered.levels.get(shown, _Level())
            style = "decimal" if level.legal else source.style
            return numeral(
                counts.get(shown, source.start), style, source.language or self._language
            )

        text = _PLACEHOLDER.sub(part, level.pattern).strip()
        return ListNumber(text, index) if text else None


def _list(definition: Element, entry: Element) -> _List:
    levels = dict(map(_level, (*definition.iter("lvl"), *entry.iter("lvl"))))
    fresh_starts = {}
    for override in entry.iter("lvlOverride"):
        index = integer(override.get("ilvl"))
        if (start := value(override, "startOverride")) is not None and index in levels:
            fresh_starts[index] = integer(start)
            levels[index] = levels[index]._replace(start=integer(start))
    return _List(definition.get("abstractNumId", ""), levels, fresh_starts)


def _level(level: Element) -> tuple[int, _Level]:
    return min(integer(level.get("ilvl")), 8), _Level(
        integer(value(level, "start")),
        value(level, "numFmt") or value(level, "AlternateContent/Fallback/numFmt") or "decimal",
        value(level, "lvlText") or "",
        value(level, "pStyle"),
        is_on(value(level, "isLgl")),
        integer(value(level, "lvlRestart"), 9),
        value(level, "rPr/lang"),
    )
