"""A concept's description: its first sentence, as plain text."""

import re
from collections.abc import Iterator

from okf_core.text.raised import without_tags

_LONGEST = 200
_SHORTEST_WITHOUT_STOP = 60  # Characters. Less is a label, and no sentence.
_LINES_READ = 40
_NOT_PROSE = re.compile(
    r"\s{4}|\s*(?:[#|>]|\$\$|<(?!su[bp]>)[!/a-zA-Z]|[-+*]\s|\d+[.)]\s|!?\[[^\]]*\]:|\[?!\[)"
)
_FENCES = ("```", "~~~")
_MARKS = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])|`+(?P<code>[^`]*)`+|\[\^[^\]\s]*\]"
    r"|(?P<formula>\$(?=\S)[^$]*[\\^_][^$]*(?<=\S)\$(?!\d))"
    r"|<(?P<tag>su[bp])>(?P<script>.*?)</(?P=tag)>"
    # What is struck no longer holds, so the sentence is given without it.
    r"|~~(?=\S)(?:\\.|[^\\])*?(?:~~|$)|<(?P<struck>del|s|strike)>.*?(?:</(?P=struck)>|$)"
    r"|!?\[(?P<link>(?:\\.|[^\[\]\\])*)\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])"
    r"|</?[a-z][a-z0-9]*(?:\s[^<>]*)?/?>|\*+(?=\S)|(?<=\S)\*+|(?<!\w)_+(?=\w)|(?<=[^\s_])_+(?!\w)"
)
_OPENS_MARK = re.compile(r"[\\`\[$<~*_]")  # Far quicker to look for, and most text has none.
# Not after an initial or a short abbreviation, and not before a small letter or a number.
_SENTENCE_END = re.compile(
    r"(?<!\b\w)(?<!\b[A-Z][a-z])[.!?][\"'”’)]?(?=\s+[^a-zà-ÿ\d\s(]|$)|[。！？]"
)


def describe(body: str) -> str | None:
    for paragraph in _paragraphs(body):
        text = " ".join(_plain(paragraph[: 10 * _LONGEST]).split())
        if end := _SENTENCE_END.search(text, 20):
            text = text[: end.end()]
        elif len(text) < _SHORTEST_WITHOUT_STOP:
            continue
        if len(text) > _LONGEST:
            start = text[:_LONGEST]
            return (start.rpartition(" ")[0] or start[:-1]).rstrip(",;:") + "…"
        return text
    return None


def _paragraphs(body: str) -> Iterator[str]:
    rows: list[str] = []
    fenced = skipping = False
    for row in [*body.split("\n", _LINES_READ)[:_LINES_READ], ""]:
        if row.lstrip().startswith(_FENCES):
            fenced = not fenced
        elif not row.strip():
            skipping = False
        elif not (fenced or skipping or (skipping := bool(_NOT_PROSE.match(row)))):
            rows.append(row)
            continue
        skipping = skipping and not row.startswith("#")
        if rows:
            yield " ".join(rows)
            rows = []


def _plain(markdown: str) -> str:
    return _MARKS.sub(_unmarked, markdown) if _OPENS_MARK.search(markdown) else markdown


def _unmarked(mark: re.Match[str]) -> str:
    if mark["tag"]:
        before = mark.string[: mark.start()].rstrip("*_")
        return without_tags(mark["tag"], _plain(mark["script"]), before)
    return mark["escaped"] or mark["code"] or mark["formula"] or _plain(mark["link"] or "")
