"""The source units of a body as one short string. docs/bundle.md gives the grammar."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote_plus, unquote_plus

from okf_core.model.concept import BodyLine, Unit
from okf_core.model.extraction import Box, Origin

_UNIT = re.compile(
    r"(?:(\d+)>)?(\d+)(?::(\d+))?(?:-(?:(\d+):)?(\d+))?(?:p(\d*))?"
    r"(?:@([-\d.]+),([-\d.]+),([-\d.]+),([-\d.]+))?(?:#(\S*))?"
)
_DIGITS = "0123456789"
_SHORTEST_RUN = 3
_MOST_EDGES = 4096


class _Edges(dict[float, str]):
    """How each edge of a box is written. Most are whole points, and so there are few of them."""

    def __missing__(self, points: float) -> str:
        if len(self) > _MOST_EDGES:
            self.clear()
        # Adding turns -0.0 into 0.0, which is the same key.
        return self.setdefault(points, f"{points + 0.0:.1f}".removesuffix(".0"))


_EDGES = _Edges()


def encode(rows: Sequence[BodyLine]) -> str:
    entries = []
    before = Origin(0, 0, 0, 0)  # Page and unit are written only where they change.
    place = 0
    while place < len(rows):
        row = rows[place]
        if not row.units:
            entries.append("")
            place += 1
            continue
        if (run := _run(rows, place, before)) >= _SHORTEST_RUN:
            first = row.units[0].origin.line
            entries.append(f"{first}..{first + run - 1}")
            place += run
            continue
        parts = []
        for at, unit in enumerate(row.units, 1):
            offset, origin = unit.offset, unit.origin
            # As in `_between`, a space joins it to the next.
            end = row.units[at].offset - 1 if at < len(row.units) else len(row.text)
            text, before = _origin(origin, end - offset, before), origin
            parts.append(f"{offset}>{text}" if offset else text)
        entries.append(" ".join(parts))
        place += 1
    return ";".join(entries)


def decode(encoded: str, texts: Sequence[str]) -> list[BodyLine]:
    """The lines with their units. Raises ValueError if the two don't belong together."""
    rows: list[BodyLine] = []
    before = Origin(0, 0, 0, 0)
    for entry in encoded.split(";"):
        if len(rows) >= len(texts):
            raise ValueError("more entries than lines")
        first, dots, last = entry.partition("..")
        if dots and first.isdecimal():
            for line in range(int(first), int(last) + 1)[: len(texts) - len(rows)]:
                text = texts[len(rows)]
                rows.append(BodyLine(text, _whole(text, line, before)))
            continue
        text = texts[len(rows)]
        units = tuple(_units(entry, len(text), before))
        before = units[-1].origin if units else before
        rows.append(BodyLine(text, units))
    if len(rows) != len(texts):
        raise ValueError("more lines than entries")
    return rows


def _whole(text: str, line: int, before: Origin) -> tuple[Unit, ...]:
    """The units of a line that is a source line as it stands."""
    origin = Origin(line, 1, line, len(text), before.page, None, before.unit)
    return (Unit(0, origin),) if text else ()


def _run(rows: Sequence[BodyLine], start: int, before: Origin) -> int:
    if len(rows[start].units) != 1 or rows[start].units[0].origin.box:
        return 0
    shift = rows[start].units[0].origin.line - start
    end = start
    while end < len(rows) and rows[end].units == _whole(rows[end].text, end + shift, before):
        end += 1
    return end - start


def _between(offsets: list[int], length: int) -> list[int]:
    """How long each unit's text is, less the space that usually joins it to the next."""
    ends = [offset - 1 for offset in offsets[1:]] + [length]
    return [end - offset for offset, end in zip(offsets, ends, strict=False)]


def _origin(origin: Origin, length: int, before: Origin) -> str:
    line, column = origin.line, origin.column
    text = f"{line}" if column == 1 else f"{line}:{column}"
    if origin.end_line != line:
        text += f"-{origin.end_line}:{origin.end_column}"
    elif origin.end_column != column + length - 1:
        text += f"-{origin.end_column}"
    if origin.page != before.page:
        text += f"p{origin.page or ''}"
    if box := origin.box:
        text += f"@{_EDGES[box.left]},{_EDGES[box.top]},{_EDGES[box.right]},{_EDGES[box.bottom]}"
    if origin.unit != before.unit:
        stem = (origin.unit or "").rstrip(_DIGITS)
        short = origin.unit and stem != origin.unit and stem == (before.unit or "").rstrip(_DIGITS)
        text += "#" + quote_plus((origin.unit or "").removeprefix(stem if short else ""), safe=",")
    return text


def _units(entry: str, length: int, before: Origin) -> Iterator[Unit]:
    parts = entry.split()
    fields = [match.groups() for match in map(_UNIT.fullmatch, parts) if match]
    if len(fields) != len(parts):
        raise ValueError(f"no source unit: {entry[:40]}")
    offsets = [int(groups[0] or 0) for groups in fields]
    page, unit = before.page, before.unit
    for groups, offset, size in zip(fields, offsets, _between(offsets, length), strict=True):
        _, line, column, end_line, end_column, new_page, left, top, right, bottom, name = groups
        start = int(column or 1)
        if new_page is not None:
            page = int(new_page) if new_page else None
        if name is not None:
            stem = (unit or "").rstrip(_DIGITS) if name.isdecimal() else ""
            unit = stem + unquote_plus(name) or None
        end = int(end_column) if end_column else start + size - 1
        box = Box(float(left), float(top), float(right), float(bottom)) if left else None
        yield Unit(offset, Origin(int(line), start, int(end_line or line), end, page, box, unit))
