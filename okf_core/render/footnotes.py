"""Tie a footnote to the raised number that calls it. In the text, that is just a number."""

import re
from collections.abc import Sequence

from okf_core.model.concept import BodyLine, Unit

# After a word, its punctuation or a year, and not as part of a figure such as 1.12 or p.12.
_LIKELY = (
    r"(?<=[a-zà-ÿ]{2}|[^\d\s][.,;:?!]|.[)”’\"])(?<!\bpp\.)(?<!\b[pv]\.)"
    r"|(?<=\b(?:19|20)\d\d[.,;])"
)
_POSSIBLE = r"(?<=[A-Z]{2})|(?<=\b(?:19|20)\d\d)|(?:(?<=[a-z]{4}[.,;”])|(?<=[.,][”\"]))\s"


def call(rows: list[BodyLine], among: Sequence[int], number: str, page: int | None) -> bool:
    """Turn the call into `[^number]`, if exactly one place on the page reads like it."""
    for before in (_LIKELY, _POSSIBLE):
        pattern = re.compile(rf"(?:{before}){number}(?![\w%-]|[.,]\d)")
        found = [
            (place, match)
            for place in among
            if number in rows[place].text
            for match in pattern.finditer(rows[place].text)
            if _page_at(rows[place], match.end() - 1) == page
        ]
        if len(found) == 1:
            place, match = found[0]
            rows[place] = _replaced(rows[place], match, f"[^{number}]")
        if found:
            return len(found) == 1
    return False


def _page_at(row: BodyLine, offset: int) -> int | None:
    return [unit for unit in row.units if unit.offset <= offset][-1].origin.page


def _replaced(row: BodyLine, match: re.Match[str], text: str) -> BodyLine:
    start, end = match.span()
    growth = len(text) - (end - start)
    units = tuple(Unit(at + growth if at >= end else at, origin) for at, origin in row.units)
    return BodyLine(row.text[:start] + text + row.text[end:], units)
