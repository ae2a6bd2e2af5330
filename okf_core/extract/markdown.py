"""Markdown, line for line, with CommonMark's idea of a heading."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

import pyromark

from okf_core.extract.compose.components import Run
from okf_core.extract.compose.inline import unmarked
from okf_core.extract.encoding import split_lines
from okf_core.extract.front_matter import front_matter
from okf_core.model.extraction import Aside, Extraction, Flow, Heading, Kind, Line, Origin, Style
from okf_core.text.titles import PERMALINK_SIGNS, clean_title

Events = Iterator[tuple[Any, Any]]

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_FOOTNOTES
)
_KINDS = {
    "CodeBlock": Kind.CODE,
    "Table": Kind.TABLE,
    "List": Kind.ITEM,
    "BlockQuote": Kind.ITEM,
    "FootnoteDefinition": Kind.NOTE,
}
_TAG = re.compile(r"<(/?)(su[bp]|del|s|strike)>")
# A formula between dollar signs on lines of its own, which its number or label may follow.
_FORMULA = re.compile(
    r"^ {0,3}\$\$(?:(?!\$\$|\n[ \t]*(?:\n|```|~~~)).)+\$\$[ .,;]*(?:[(\[{][^\n$]{1,40})?$",
    re.MULTILINE | re.DOTALL,
)
_NOTE_CALL = re.compile(r"(?<=\S) ?\[\^\w+\]")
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
    for place, heading in enumerate(headings):
        bare = heading.title.replace("~~", "")
        lines[heading.start] = lines[heading.start]._replace(plain=bare, lead=0)
        if "[^" in heading.title and (title := _NOTE_CALL.sub("", heading.title).strip()):
            headings[place] = heading._replace(title=title)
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
    text = "\n".join([""] * first + rows[first:])
    formulas = list(_formulas(text)) if "$$" in text else []
    if formulas:  # A line of one may look like a list item, or like the rule under a heading.
        text = _FORMULA.sub(lambda found: re.sub(r"(\n *).+", r"\1x", found[0]), text)
    body = text.encode(errors="replace")
    starts = [0, *accumulate(len(row) + 1 for row in body.split(b"\n"))]
    kinds = [Kind.TEXT] * len(rows)
    headings = []
    listed = noted = 0  # Where the outermost list or quotation ends, and where a note does.
    events: Events = pyromark.events_with_range(body.decode(), options=_OPTIONS)
    for event, span in events:
        tag = event.get("Start") if type(event) is dict else None
        if type(tag) is not dict:
            continue
        (name,) = tag
        if (name != "Heading" and name not in _KINDS) or span["start"] < noted:
            continue
        kind = _KINDS.get(name, Kind.TEXT)
        noted = span["end"] if kind is Kind.NOTE else noted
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
    for index in formulas:
        kinds[index] = Kind.FORMULA if kinds[index] is Kind.TEXT else kinds[index]
    return kinds, headings


def _formulas(text: str) -> Iterator[int]:
    """The lines of the formulas that stand on their own."""
    line = done = 0
    for found in _FORMULA.finditer(text):
        line, done = line + text.count("\n", done, found.start()), found.start()
        yield from range(line, line + found[0].count("\n") + 1)


def _title(events: Events) -> str:
    """Consume a heading's inline events."""
    words: list[Run] = []
    pictured: list[Run] = []
    into, link, look = words, 0, Run("")
    for event, _ in events:
        match event:
            case {"End": {"Heading": _}}:
                break
            case {"Text": text} | {"Code": text}:
                into.append(look._replace(text=text))
            case "SoftBreak" | "HardBreak" | {"InlineHtml": "<br>" | "<br/>" | "<br />"}:
                into.append(Run(" "))
            case {"InlineHtml": markup} if tag := _TAG.fullmatch(markup):
                if tag[2] in ("sup", "sub"):
                    look = look._replace(effect="" if tag[1] else tag[2])
                else:
                    look = look._replace(struck=not tag[1])
            case {"Start": "Strikethrough"} | {"End": "Strikethrough"}:
                look = look._replace(struck="Start" in event)
            case {"FootnoteReference": label}:
                into.append(Run(f"[^{label}]"))
            case {"Start": {"Image": _}}:
                into = pictured
            case {"End": "Image"}:
                into = words
            case {"Start": {"Link": _}}:
                link = len(words)
            case {"End": "Link"} if unmarked(words[link:]).strip() in PERMALINK_SIGNS:
                del words[link:]
    return clean_title(_ANCHOR.sub("", unmarked(words))) or clean_title(unmarked(pictured))


def _with_bold_opening(line: Line) -> Line:
    """Writers use a bold line for a heading, and a rule can pick such lines by their style."""
    if not (match := _BOLD_OPENING.match(line.text)):
        return line
    rest = line.text[match.end() :].rstrip()
    lead = len(match[2]) if rest else 0
    return line._replace(style=Style(bold=True), lead=lead, plain=match[2] + rest)
