"""Titles that plain text underlines, or opens with a row of # or =."""

import re
from collections.abc import Iterator

from okf_core.model.extraction import Kind, Line
from okf_core.model.plan import Mark
from okf_core.segment.evidence import Evidence, Testimony, confidence

_RULE = re.compile(r"\s*([-=~*^+#\"'_.`─═])\1{2,}\s*")
_SIGNED = re.compile(r"(#{1,6}|={1,6}) +(\S.{0,150}?)(?: +\1)?\s*")
_FENCE = re.compile(r"```+|~~~+|-{4,}|\.{4,}")


def testify(evidence: Evidence) -> Testimony:
    if not evidence.layout.plain:
        return Testimony()
    lines = evidence.layout.lines
    underlined, signed = list(_underlined(lines)), list(_signed(lines))
    # A comment in a script starts with # too, but rarely shows a second level.
    if len(signed) <= len(underlined) or len({mark.depth for mark in signed}) < 2:
        signed = [mark for mark in signed if not underlined and mark.depth > 1]
    elif len(signed) > 3 * len(underlined):
        underlined = []  # Those rules frame listings.
    return Testimony(sorted({mark.start: mark for mark in (*signed, *underlined)}.values()))


def _is_blank(lines: tuple[Line, ...], index: int) -> bool:
    return not 0 <= index < len(lines) or lines[index].kind == Kind.BLANK


def _underlined(lines: tuple[Line, ...]) -> Iterator[Mark]:
    """As in reStructuredText, each kind of rule takes the next depth when it first appears."""
    depths: dict[tuple[str, bool], int] = {}
    for index, line in enumerate(lines[1:], 1):
        rule = _RULE.fullmatch(line.bare)
        if not rule or line.kind != Kind.TEXT or lines[index - 1].kind != Kind.TEXT:
            continue
        start, title = index - 1, lines[index - 1].bare.strip()
        if not title:
            continue
        over = start > 0 and lines[start - 1].bare.strip() == line.bare.strip()
        start -= over
        length = len(line.bare.strip())
        width = len(title) + sum(char > "\u2e7f" for char in title)
        fits = abs(length - width) <= 3 or (
            title[-1] not in ".:,;" and "   " not in title and (rule[1] == "=" or not over)
        )
        if fits and _is_blank(lines, start - 1) and any(map(str.isalnum, title)) and width < 160:
            depth = depths.setdefault((rule[1], over), len(depths) + 1)
            reason = f"underlined with {rule[1]}"
            title = " ".join(title.split())
            yield Mark(start, index + 1, title, depth, ("underline",), reason, confidence(8))


def _signed(lines: tuple[Line, ...]) -> Iterator[Mark]:
    fence = None
    for index, line in enumerate(lines):
        text = line.bare.rstrip()
        if fence:
            fence = None if text.startswith(fence) else fence
        elif (opening := _FENCE.match(text)) and (text[0] == "`" or _is_blank(lines, index - 1)):
            fence = None if _is_blank(lines, index + 1) else opening.group()[:4]
        elif (match := _SIGNED.fullmatch(text)) and any(map(str.isalnum, match[2])):
            apart = _is_blank(lines, index - 1) or lines[index - 1].bare.startswith("[")
            if apart:
                depth, reason = len(match[1]), f"opens with {match[1]}"
                yield Mark(index, index + 1, match[2], depth, ("underline",), reason, confidence(8))
