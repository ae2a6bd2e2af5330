"""How list items begin, and how sentences end."""

import re
from typing import NamedTuple

BULLETS = "•◦▪▫‣●○■□◆◇►▸▶➢➤⁃∙"
_MARKER = re.compile(
    rf"(?P<bullet>[{BULLETS}]\s*|[-–—−*+·∗]\s+)(?=\S)|(?P<number>\d{{1,3}}[.)])\s+(?=\S)"
    r"|(?:\((?:\d{1,3}[a-z]?|[A-Za-z]{1,2}|[ivx]{3,5})\)|(?:[A-Za-z]|[ivx]{2,5}|\d{1,3}[a-z])[.)]"
    r"|[a-z]{2}\)|\[[\w.+/-]{1,24}\]|\d{1,3}(?:\.\d{1,3})+\.?)\s|（\d{1,3}）|\d{1,3}、"
)
_ENDS_SENTENCE = re.compile(r"[.!?:。！？：][\"'”’»)\]]*(?:(?<=\D[.”\"])\s?\d{1,3})?$")


class Marker(NamedTuple):
    length: int  # Of what Markdown's own marker replaces.
    markdown: str  # Empty for a label that Markdown lacks, such as "(a)".
    certain: bool = False  # Whether no wrapped line would begin like this.


def marker_of(text: str) -> Marker | None:
    if not (match := _MARKER.match(text)):
        return None
    if match["bullet"]:
        return Marker(1, "- ", text[0] in BULLETS)
    return Marker(match.end("number"), f"{match['number']} ") if match["number"] else Marker(0, "")


def ends_sentence(text: str) -> bool:
    return bool(_ENDS_SENTENCE.search(text[-12:]))


def ends_clause(text: str) -> bool:
    """Whether a list item may follow."""
    return ends_sentence(text) or text.endswith((";", "—", "；", "; and", "; or", ", and", ", or"))
