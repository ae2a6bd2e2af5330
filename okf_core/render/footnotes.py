"""Tie a footnote to the raised number that calls it. In the text, that is just a number."""

import re
from collections.abc import Sequence

from okf_core.model.concept import Passage, Unit


def call(rows: list[Passage], among: Sequence[int], number: str, page: int | None) -> bool:
    """Turn the call into `[^number]`, if exactly one place on the page reads like it."""
    # After a word or its punctuation, and not as part of a figure such as 1.12 or ISO12.
    glued = r"(?:(?<=[a-zà-ÿ]{2})|(?<=[^\d\s][.,;:?!])|(?<=[)”’\"]))(?<!\bpp\.)(?<!\b[pv]\.)"
    after_stop = r"(?:(?<=[a-z]{4}[.,;”])|(?<=[.,][”\"]))\s"
    for before in (glued, rf"(?<=\d[.,;]|[A-Z]{{2}})|{after_stop}"):
        pattern = re.compile(rf"(?:{before}){number}(?![\w%-]|[.,]\d)")
        found = [
            (place, match)
            for place in among
            if number in rows[place].text
            for match in pattern.finditer(rows[place].text)
            if _page_at(rows[place], match.end() - 1) == page
        ]
        if len(found) == 1 and not _is_decimal(found[0][1]):
            place, match = found[0]
            rows[place] = _replaced(rows[place], match, f"[^{number}]")
            return True
        if found:
            break
    return False


def _is_decimal(match: re.Match[str]) -> bool:
    """A year may end a sentence, but any other figure before the stop makes it one number."""
    before = match.string[max(match.start() - 6, 0) : match.start()]
    return bool(re.search(r"\d[.,]$", before)) and not re.search(r"\b(?:19|20)\d\d[.,]$", before)


def _page_at(row: Passage, offset: int) -> int | None:
    return [unit for unit in row.units if unit.offset <= offset][-1].origin.page


def _replaced(row: Passage, match: re.Match[str], text: str) -> Passage:
    start, end = match.span()
    growth = len(text) - (end - start)
    units = tuple(Unit(at + growth if at >= end else at, origin) for at, origin in row.units)
    return Passage(row.text[:start] + text + row.text[end:], units)
