"""Lines of Markdown that keep their origins while they are escaped, marked and joined."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from math import ceil, floor

from okf_core.model.block import Marker
from okf_core.model.close_reading import InlineKind
from okf_core.model.concept import BodyLine, Unit
from okf_core.model.extraction import Box, Line, Origin, new_record
from okf_core.render.inline import MarkedRange, with_markup

BLANK = BodyLine("")

_SUSPECT = re.compile(r"[\\`*_<&\[~]")
_ALWAYS = re.compile(
    r"\\(?=[!-/:-@\[-`{-~]|$)|&(?=#?\w{1,32};)|<(?=[A-Za-z/!?][^<>]*>|[^\s<>@]+@[^\s<>]+>)"
    r"|\[(?=\^[^\s\[\]]+\])|(?<=\])\("
)
# A mark means something only if one that can open is followed by one that can close.
_PAIRED = {
    "`": (re.compile(r"`"),) * 3,
    "*": (re.compile(r"\*(?=\S)"), re.compile(r"(?<=\S)\*"), re.compile(r"\*")),
    "_": (
        re.compile(r"(?<!\w)_+(?=[^\s_])"),
        re.compile(r"(?<=[^\s_])_+(?!\w)"),
        re.compile(r"(?<![^\W_])_|_(?![^\W_])"),
    ),
    "~": (re.compile(r"~(?=\S)"), re.compile(r"(?<=[^\s(])~"), re.compile(r"~")),
}
_OPENS_BLOCK = re.compile(
    r"(?P<mark>#{1,6}(?:\s|$)|>|[-+*](?:\s|$)|[-=_*|:][-=_*|:\s]*$|```|~~~|<[A-Za-z/!?]"
    r"|\[[^\]]+\]:)|\d{1,9}(?=[.)](?:\s|$))"
)
_CALL_AS_NOTE = re.compile(r"^\[\^[^\]]+\](?=:)")
_MAY_PAIR = re.compile(r"[*`~]|(?<!\w)_")
_CODE_SPAN = re.compile(r"(?<![`\\])(`{1,2})[^`]+\1(?!`)")
_BACKTICKS = re.compile(r"`{3,}")


def body_line(text: str, origin: Origin) -> BodyLine:
    return BodyLine(text, (Unit(0, origin),)) if text else BLANK


def printed(line: Line, start: int = 0, end: int | None = None) -> BodyLine:
    """A typeset line, or a part of it. Its box is widened to whole points."""
    own, box = line.origin, line.origin.box
    if box:
        left, top, right, bottom = box
        edges = floor(left) + 0.0, floor(top) + 0.0, ceil(right) + 0.0, ceil(bottom) + 0.0
        box = new_record(Box, edges)
    place = own.line, start + 1, own.line, end or own.end_column, own.page, box, own.unit
    unit = new_record(Unit, (0, new_record(Origin, place)))
    return new_record(BodyLine, (line.text[start:end], (unit,)))


def item(
    indent: str,
    marker: Marker | None,
    plain: BodyLine,
    code_spans: bool = False,
    ranges: Sequence[MarkedRange] = (),
) -> BodyLine:
    """A paragraph, with Markdown's marker in place of its own if it is a list item."""
    if not (marker and marker.markdown):
        return marked(indent, escaped(plain, code_spans=code_spans, ranges=ranges))
    text = plain.text[marker.length :].lstrip()
    cut = len(plain.text) - len(text)
    own = [unit for unit in plain.units if unit.offset < cut]
    units = tuple(Unit(max(unit.offset - cut, 0), unit.origin) for unit in plain.units[len(own) :])
    ranges = [
        r._replace(start=max(r.start - cut, 0), end=r.end - cut) for r in ranges if r.end > cut
    ]
    rest = escaped(BodyLine(text, units), code_spans=code_spans, ranges=ranges)
    return concatenated([BodyLine(indent + marker.markdown, tuple(own[:1])), rest])


def escaped(
    plain: BodyLine,
    opens_block: bool = True,
    code_spans: bool = False,
    ranges: Sequence[MarkedRange] = (),
) -> BodyLine:
    """Text as Markdown that shows it unchanged, with no more backslashes than that takes.

    With `code_spans`, what stands between backticks is code already, and is left as it is.
    `ranges` are the inline marks to write.
    """
    if not (ranges or opens_block or _SUSPECT.search(plain.text)):  # As in most cells.
        return plain
    plain, text = with_markup(plain, ranges) if ranges else (plain, plain.text)
    if code_spans:
        text = _CODE_SPAN.sub(lambda span: "'" * len(span[0]), text)
    places: set[int] = set()
    if ranges:
        is_struck = any(one.kind is InlineKind.STRUCK for one in ranges)
        places.update(match.start() for match in re.finditer("~", text) if is_struck)
        places.update(match.end() for match in _CALL_AS_NOTE.finditer(plain.text))
    if ranges or _SUSPECT.search(text):
        places.update(match.start() for match in _ALWAYS.finditer(text))
        for sign, (opener, closer, mark) in _PAIRED.items():
            if sign in text and (first := opener.search(text)) and closer.search(text, first.end()):
                places.update(match.start() for match in mark.finditer(text))
    if opens_block and (block := _OPENS_BLOCK.match(text)):
        places.add(0 if block["mark"] else block.end())
    return with_backslashes(plain, sorted(places)) if places else plain


def with_backslashes(plain: BodyLine, places: Sequence[int]) -> BodyLine:
    if not places:
        return plain
    parts = (plain.text[a:b] for a, b in zip([0, *places], [*places, None], strict=True))
    units = tuple(
        Unit(unit.offset + bisect_left(places, unit.offset), unit.origin) for unit in plain.units
    )
    return BodyLine("\\".join(parts), units)


def marked(before: str, inner: BodyLine, after: str = "") -> BodyLine:
    """A line between marks, which count with its first and its last source line."""
    units = inner.units
    if before and len(units) > 1:
        units = (
            units[0],
            *[new_record(Unit, (unit.offset + len(before), unit.origin)) for unit in units[1:]],
        )
    return new_record(BodyLine, (before + inner.text + after, units))


def with_line_break(row: BodyLine) -> list[BodyLine]:
    """A row and a line break; or a blank line, if a mark in it could pair with one in the next."""
    return [row, BLANK] if _MAY_PAIR.search(row.text) else [marked("", row, "  ")]


def concatenated(parts: Iterable[BodyLine], separator: str = "") -> BodyLine:
    texts: list[str] = []
    units: list[Unit] = []
    length = 0
    for part in parts:
        for unit in part.units:
            if not units or units[-1].origin != unit.origin:
                units.append(new_record(Unit, (unit.offset + length if units else 0, unit.origin)))
        texts.append(part.text)
        length += len(part.text) + len(separator)
    return new_record(BodyLine, (separator.join(texts), tuple(units)))


def heading(title: BodyLine, ranges: Sequence[MarkedRange] = ()) -> BodyLine:
    title = escaped(title, opens_block=False, ranges=ranges)
    if "#" in title.text and (closing := re.search(r"(?:^|(?<=\s))#+$", title.text)):
        title = with_backslashes(title, [closing.start()])
    return marked("# ", title)


def fenced(rows: Sequence[BodyLine], indent: str = "") -> list[BodyLine]:
    """A code block. Neither its first row nor its last is blank."""
    runs = [len(run) for row in rows if "```" in row.text for run in _BACKTICKS.findall(row.text)]
    fence = indent + "`" * (max(runs, default=2) + 1)
    return [
        body_line(fence, rows[0].units[0].origin),
        *(marked(indent, row) if row.text else row for row in rows),
        body_line(fence, rows[-1].units[-1].origin),
    ]
