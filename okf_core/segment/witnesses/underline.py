"""Titles that plain text underlines, or opens with a row of # or =."""

from collections.abc import Iterator

from okf_core.model.extraction import Kind, Line
from okf_core.model.plan import Mark
from okf_core.segment.evidence import Evidence, Testimony, confidence
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.scripts import width_in_letters

_RULE = lazy_pattern(r"\s*([-=~*^+#\"'_.`─═])\1{2,}\s*")
_SIGNED = lazy_pattern(r"(#{1,6}|={1,6}) +(\S.{0,150}?)(?: +\1)?\s*")
_FENCE = lazy_pattern(r"```+|~~~+|-{4,}|\.{4,}")

_POINTS = 8
_RULE_SLACK = 3  # Signs by which a rule may be longer or shorter than its title.
_LONGEST_TITLE = 159
_MOSTLY_SIGNED = 3  # Signed titles for each underlined one, at which the rules frame listings.


def testify(evidence: Evidence) -> Testimony:
    if not evidence.geometry.plain:
        return Testimony()
    lines = evidence.geometry.lines
    underlined, signed = list(_underlined(lines)), list(_signed(lines))
    # A comment in a script starts with # too, but rarely shows a second level.
    if len(signed) <= len(underlined) or len({mark.depth for mark in signed}) <= 1:
        signed = [mark for mark in signed if not underlined and mark.depth > 1]
    elif len(signed) > _MOSTLY_SIGNED * len(underlined):
        underlined = []
    return Testimony(sorted({mark.start: mark for mark in (*signed, *underlined)}.values()))


def _is_blank(lines: tuple[Line, ...], index: int) -> bool:
    return not 0 <= index < len(lines) or lines[index].kind == Kind.BLANK


def _underlined(lines: tuple[Line, ...]) -> Iterator[Mark]:
    """The underlined titles. Each kind of rule takes the next depth when it first appears."""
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
        width = width_in_letters(title)
        fits = abs(length - width) <= _RULE_SLACK or (
            title[-1] not in ".:,;" and "   " not in title and (rule[1] == "=" or not over)
        )
        if (
            fits
            and _is_blank(lines, start - 1)
            and any(map(str.isalnum, title))
            and width <= _LONGEST_TITLE
        ):
            depth = depths.setdefault((rule[1], over), len(depths) + 1)
            reason = f"underlined with {rule[1]}"
            title = " ".join(title.split())
            yield Mark(start, index + 1, title, depth, ("underline",), reason, confidence(_POINTS))


def _signed(lines: tuple[Line, ...]) -> Iterator[Mark]:
    """The titles that open with signs, outside of listings."""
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
                yield Mark(
                    index, index + 1, match[2], depth, ("underline",), reason, confidence(_POINTS)
                )
