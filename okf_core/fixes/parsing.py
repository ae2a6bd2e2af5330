"""A sidecar's text as entries, with every error on its line."""

import re
import tomllib
import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from okf_core.fixes.entries import Fix, parse_fix
from okf_core.fixes.rules import parse_rule
from okf_core.fixes.sidecar import BAD
from okf_core.fixes.values import BadValue, Table, check_keys
from okf_core.model.errors import FileError
from okf_core.model.fix import Rule

FORMAT = 1

_PARSERS: dict[str, Callable[[Table], Fix | Rule]] = {"fix": parse_fix, "rule": parse_rule}
_HEADER = re.compile(r"""\s*\[\[\s*["']?(fix|rule)["']?\s*\]\]\s*(?:#.*)?""")
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\r\n]*''', re.DOTALL
)
_CONFLICT = re.compile(r"^<{7,} ", re.MULTILINE)
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


class Entry(NamedTuple):
    """A fix or a rule, and the 1-based lines of its table."""

    value: Fix | Rule
    first: int
    last: int

    @property
    def key(self) -> str:
        """Names the entry however the file around it changes."""
        return f"{zlib.crc32(ascii(self.value).encode()):08x}"


def comments_in(text: str) -> dict[int, str]:
    """The comment on each 1-based line that has one."""
    found, line, at = {}, 1, 0
    for match in _STRING_OR_COMMENT.finditer(text):
        if match[0][0] == "#":
            line, at = line + text.count("\n", at, match.start()), match.start()
            found[line] = match[0]
    return found


def has_conflict(text: str) -> bool:
    """Whether git has left its conflict markers in a sidecar's text."""
    return _CONFLICT.search(text.removeprefix("\ufeff")) is not None


@lru_cache(maxsize=16)
def parse_sidecar(path: Path, text: str) -> tuple[Entry, ...]:
    """The entries in their order. Raises FileError."""
    text = text.removeprefix("\ufeff")
    document = _load(path, text)
    rows = _without_long_strings(text).split("\n")
    blocks = list(_blocks(rows))
    try:
        _check_top(document, [kind for kind, _, _ in blocks])
    except BadValue as bad:
        raise FileError(BAD, bad.message, path, _line_of(rows, bad.key, 1, len(rows))) from None
    tables = {kind: iter(found) for kind, found in document.items() if isinstance(found, list)}
    entries = []
    for kind, first, last in blocks:
        try:
            entries.append(Entry(_PARSERS[kind](next(tables[kind])), first, last))
        except BadValue as bad:
            raise FileError(BAD, bad.message, path, _line_of(rows, bad.key, first, last)) from None
    return tuple(entries)


def _load(path: Path, text: str) -> Table:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise FileError(BAD, "The file nests too deeply.", path) from None
    except ValueError as error:
        if conflict := _CONFLICT.search(text):
            message = (
                "This is an unfinished merge. Keep both sides' fixes with `okf fix FILE resolve` "
                "or the editor's quick fix. Deleting the markers would run two fixes together."
            )
            raise FileError(BAD, message, path, text.count("\n", 0, conflict.start()) + 1) from None
        place = _POSITION.search(str(error))
        line = int(place[1]) if place and place[1] else text.rstrip().count("\n") + 1
        message = f"This is not TOML: {_POSITION.sub('', str(error))}."
        if "\\" in message:
            message += " Write a pattern in single quotes."
        elif "overwrite" in message:
            message += (
                " If a merge has run two fixes together, bring its markers back with "
                "`git checkout --merge`, and run `okf fix FILE resolve`."
            )
        raise FileError(BAD, message, path, line) from None


def _check_top(document: Table, kinds: list[str]) -> None:
    version = document.get("format", FORMAT)
    if type(version) is int and version > FORMAT:
        raise BadValue("format", f"Format {version} is from a later okf. Upgrade okf-lsp.")
    if type(version) is not int or version != FORMAT:
        raise BadValue("format", f"`format` must be {FORMAT}.")
    check_keys(document, ("format", *_PARSERS))
    for kind in _PARSERS.keys() & document.keys():
        tables = document[kind]
        if not tables or not isinstance(tables, list) or len(tables) != kinds.count(kind):
            raise BadValue(kind, f"Start each {kind} with a line that says [[{kind}]].")


def _without_long_strings(text: str) -> str:
    """So that no line inside a string is taken for a header or a comment."""
    if '"""' not in text and "'''" not in text:
        return text
    return _STRING_OR_COMMENT.sub(lambda match: match[0].replace("\n", "\n'"), text)


def _blocks(rows: list[str]) -> Iterator[tuple[str, int, int]]:
    """The kind and lines of each table, without the comments and blank lines after it."""
    headers = [(at, match[1]) for at, row in enumerate(rows) if (match := _HEADER.fullmatch(row))]
    for (at, kind), (end, _) in zip(headers, [*headers[1:], (len(rows), "")], strict=False):
        while rows[end - 1].lstrip()[:1] in ("", "#"):
            end -= 1
        yield kind, at + 1, end


def _line_of(rows: list[str], key: str, first: int, last: int) -> int:
    opening = re.compile(rf"""\s*\[*\s*(?:\w+\.)?["']?{re.escape(key)}["']?\s*[=.\]]""")
    return next((at for at in range(first, last + 1) if opening.match(rows[at - 1])), first)
