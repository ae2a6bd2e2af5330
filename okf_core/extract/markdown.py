"""Markdown, line for line, with CommonMark's idea of a heading."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

import pyromark

from okf_core.extract.encoding import split_lines
from okf_core.extract.front_matter import front_matter
from okf_core.model.extraction import Aside, Extraction, Flow, Heading, Kind, Line, Origin, Style
from okf_core.text.titles import PERMALINK_SIGNS, clean_title

Events = Iterator[tuple[Any, Any]]

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
_KINDS = {"CodeBlock": Kind.CODE, "Table": Kind.TABLE, "List": Kind.ITEM, "BlockQuote": Kind.ITEM}
_ANCHOR = re.compile(r"\{:? ?#[^{}]*\}\s*$")
_BOLD_OPENING = re.compile(r"(\*\*|__)([^*_]+)\1")


def read_markdown(text: str) -> Extraction:
    rows = split_lines(text)
    return read_rows(rows, rows, ())


def read_body(body: str) -> Extraction:
    """A concept's body: Markdown without front matter, in which only a line feed ends a line."""
    rows = body.split("\n")
    kinds, headings = _blocks(rows, 0)
    return Extraction(
        "markdown", Flow.MARKDOWN, tuple(_lines(rows, kinds)), headings=tuple(headings)
    )


def read_rows(rows: list[str], seen: list[str], asides: Sequence[Aside]) -> Extraction:
    """`seen` are the same rows as CommonMark must see them, where a dialect differs from it."""
    front = front_matter(rows)
    kinds, headings = _blocks(seen, front.end)
    opening = [Aside(0, front.end, "front matter")] if front.end else []
    lines = _lines(rows, kinds)
    for index, row in enumerate(rows):
        if row.startswith(("**", "__")) and kinds[index] is Kind.TEXT:
            lines[index] = _with_bold_opening(lines[index])
    for heading in headings:
        lines[heading.start] = lines[heading.start]._replace(plain=heading.title, lead=0)
    return Extraction(
        "markdown",
        Flow.MARKDOWN,
        tuple(lines),
        title=front.title,
        language=front.language,
        headings=tuple(headings),
        asides=(*opening, *(aside for aside in asides if aside.start >= front.end)),
    )


def _lines(rows: list[str], kinds: list[Kind]) -> list[Line]:
    return [
        Line(
            row,
            Origin(number, 1, number, len(row) or 1),
            kind if kind is Kind.CODE or row.strip() else Kind.BLANK,
        )
        for number, (row, kind) in enumerate(zip(rows, kinds, strict=True), 1)
    ]


def _blocks(rows: list[str], first: int) -> tuple[list[Kind], list[Heading]]:
    """The kind of each line and the headings, with the lines before `first` read as blank."""
    body = "\n".join([""] * first + rows[first:]).encode(errors="replace")
    starts = [0, *accumulate(len(row) + 1 for row in body.split(b"\n"))]
    kinds = [Kind.TEXT] * len(rows)
    headings = []
    listed = 0  # Where the outermost list or quotation ends.
    events: Events = pyromark.events_with_range(body.decode(), options=_OPTIONS)
    for event, span in events:
        tag = event.get("Start") if type(event) is dict else None
        if type(tag) is not dict:
            continue
        (name,) = tag
        if name != "Heading" and name not in _KINDS:
            continue
        kind = _KINDS.get(name, Kind.TEXT)
        if kind is Kind.ITEM:
            if span["start"] < listed:
                continue
            listed = span["end"]
        # A list's span can run into the indentation of the line after it.
        last = span["start"] + len(body[span["start"] : span["end"]].rstrip())
        start, end = bisect_right(starts, span["start"]) - 1, bisect_right(starts, last - 1)
        kinds[start:end] = [kind] * (end - start)
        if name == "Heading" and (title := _title(events)):
            headings.append(Heading(start, end, title, int(tag[name]["level"][1])))
    return kinds, headings


def _title(events: Events) -> str:
    """Consume a heading's inline events."""
    words: list[str] = []
    pictured: list[str] = []
    into, link = words, 0
    for event, _ in events:
        match event:
            case {"End": {"Heading": _}}:
                break
            case {"Text": text} | {"Code": text}:
                into.append(text)
            case "SoftBreak" | "HardBreak" | {"InlineHtml": "<br>" | "<br/>" | "<br />"}:
                into.append(" ")
            case {"Start": {"Image": _}}:
                into = pictured
            case {"End": "Image"}:
                into = words
            case {"Start": {"Link": _}}:
                link = len(words)
            case {"End": "Link"} if "".join(words[link:]).strip() in PERMALINK_SIGNS:
                del words[link:]
    return clean_title(_ANCHOR.sub("", "".join(words))) or clean_title("".join(pictured))


def _with_bold_opening(line: Line) -> Line:
    """Writers use a bold line for a heading, and a rule can pick such lines by their style."""
    if not (match := _BOLD_OPENING.match(line.text)):
        return line
    rest = line.text[match.end() :].rstrip()
    lead = len(match[2]) if rest else 0
    return line._replace(style=Style(bold=True), lead=lead, plain=match[2] + rest)
