"""Raised, lowered and struck text, formulas and notes, as reST, AsciiDoc and Quarto type them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from okf_core.extract.compose.components import Run
from okf_core.extract.compose.inline import unmarked

# Each group is named for its kind of mark, and `_2` for another way to type it. What has no group
# only keeps code and addresses from being searched. reST joins words with an escaped space.
_PATTERNS = {
    "rst": re.compile(
        r"``.+?``|(?:\\\s){0,2}(?:"
        r":sup(?:erscript)?:`(?P<sup>[^`]+)`|:sub(?:script)?:`(?P<sub>[^`]+)`"
        r"|:(?:strike|del|strikethrough):`(?P<struck>[^`]+)`|:math:`(?P<latex>[^`]+)`"
        r"|(?: |(?<!\w))\[(?P<call>\d+|#[\w.-]*|\*)\]_(?!\w)"
        r"|(?<![\w:`])`(?P<sup_2>[^`]+)`:sup(?:erscript)?:"
        r"|(?<![\w:`])`(?P<sub_2>[^`]+)`:sub(?:script)?:"
        r")(?:\\\s)?|`[^`]+`",
        re.DOTALL,
    ),
    "asciidoc": re.compile(
        r"\\.|`[^`\n]+`|(?<!\w)\+\S[^+\n]*\+(?!\w)|pass:\w*\[[^\]]*\]|(?:https?|link|image):[^\s\[]+"
        r"|latexmath:\[(?P<latex>(?:\\.|[^\]\\])+)\]|asciimath:\[(?P<asciimath>(?:\\.|[^\]\\])+)\]"
        r"|stem:\[(?P<stem>(?:\\.|[^\]\\])+)\]"
        r"|footnote:(?P<name>[\w-]*)\[(?P<note>(?:\\.|\[[^\[\]]*\]|[^\[\]\\])*)\]"
        r"|\[\.?line-through\](?P<sign>##?|\*\*?|__?)(?P<struck>\S.*?)(?P=sign)"
        r"|\^(?P<sup>[^\s^\[\]]+)\^|~(?P<sub>[^\s~/]+)~",
        re.DOTALL,
    ),
    "quarto": re.compile(
        r"\\.|`+[^`]+`+|\$\$?[^\s$][^$]*\$\$?|\[\^[^\]]*\]|\]\([^)]*\)|https?:\S+|~~+"
        r"|\^(?P<sup>[^\s^\[\]]+)\^|~(?P<sub>[^\s~]+)~(?!~)"
    ),
}
SCRIPTS = ("sup", "sub")


class TypedMark(NamedTuple):
    kind: str  # "sup", "sub", "struck", "latex", "asciimath", "stem", "call" or "note".
    span: tuple[int, int]  # With its signs.
    inner: tuple[int, int]
    name: str = ""  # Of a note that is called again by it.


def typed_marks(text: str, dialect: str) -> Iterator[TypedMark]:
    for found in _PATTERNS[dialect].finditer(text):
        if group := found.lastgroup:
            name = found["name"] if group == "note" else ""
            yield TypedMark(group.removesuffix("_2"), found.span(), found.span(group), name)


def without_marks(title: str, dialect: str) -> str:
    """A title without its notes, in which no number runs into a raised one and struck is struck."""
    runs, done = [], 0
    for mark in typed_marks(title, dialect):
        inner = title[slice(*mark.inner)]
        runs.append(Run(title[done : mark.span[0]]))
        if mark.kind not in ("call", "note"):
            effect = mark.kind if mark.kind in SCRIPTS else ""
            runs.append(Run(inner, effect=effect, struck=mark.kind == "struck"))
        done = mark.span[1]
    return unmarked([*runs, Run(title[done:])]) if runs else title
