"""Read okf.toml, and name the line of whatever is wrong in it."""

import contextlib
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from okf_core.extract.encoding import decode, normalise
from okf_core.fixes.values import BadValue, check_keys
from okf_core.model.errors import FileError, Rejected
from okf_core.model.finding import Severity
from okf_core.model.fix import Rule
from okf_core.model.options import languages_in
from okf_core.text.globs import matcher
from okf_core.workspace.files import absolute, read_source
from okf_core.workspace.project.settings import FORMAT, GLOBS, SETTINGS, SEVERITY, ValueType

Table = dict[str, Any]
Place = tuple[str | int, ...]  # The keys and list indexes that lead to a value.


class _Wrong(Exception):
    def __init__(self, place: Place, message: str) -> None:
        self.place = place
        self.message = message


def read_settings(path: Path, text: str | None) -> Table:
    """The fields of a Config that the file sets."""
    try:
        text = normalise(decode(read_source(path)) if text is None else text)
        return _fields(tomllib.loads(text), path.parent)
    except Rejected as rejection:
        raise FileError("bad-config", rejection.message, path) from None
    except tomllib.TOMLDecodeError as error:
        cause, _, where = str(error).rpartition(" (at ")
        found = re.match(r"line (\d+)", where)
        line = int(found[1]) if found else str(text).rstrip().count("\n") + 1
        raise FileError("bad-config", f"This is not valid TOML: {cause}.", path, line) from None
    except _Wrong as wrong:
        line = _line_of(str(text), wrong.place)
        raise FileError("bad-config", wrong.message, path, line) from None


def _fields(top: Table, root: Path) -> Table:
    if type(top.get("format")) is int and top["format"] > FORMAT:
        message = f"This okf reads format {FORMAT}, not {top['format']}. Upgrade okf-lsp."
        raise _Wrong(("format",), message)
    _check(top, ())
    fields: Table = {key: _globs(top[key]) for key in ("include", "exclude") if key in top}
    fields |= {f"{key}_name": _path(top[key]) for key in ("bundle", "questions") if key in top}
    if "bundle" in top and root.is_relative_to(absolute(root / fields["bundle_name"])):
        raise _Wrong(("bundle",), "The bundle needs a folder of its own, not one with the sources.")
    layers: list[tuple[tuple[str, ...], Table]] = []
    layers.append((("*",), _options(top.get("options", {}), ("options",))))
    for index, table in enumerate(top.get("overrides", ())):
        options = _options(table, ("overrides", index))
        if "match" not in options:
            raise _Wrong(("overrides", index), 'An override needs `match`, such as ["*.pdf"].')
        layers.append((_globs(options.pop("match")), options))
    consume = _checked(top.get("consume", {}), ("consume",), off="source_quota")
    return {**fields, "layers": tuple(layers), "consume": consume}


def _options(table: Table, place: Place) -> Table:
    options = _checked(table, place, off="max_depth max_section_bytes")
    if "reference" in table:
        options["reference"] = _path(table["reference"])
    if "ocr_languages" in table:
        options["ocr_languages"] = languages_in(table["ocr_languages"])
    if "severity" in table:
        options["severity"] = _severities(table["severity"], (*place, "severity"))
    rules = enumerate(table.get("rules", ()))
    options["rules"] = tuple(_rule(rule, (*place, "rules", index)) for index, rule in rules)
    return options


def _severities(table: Table, place: Place) -> tuple[tuple[str, Severity], ...]:
    from okf_core.lint import CODES

    with _at(place):
        check_keys(table, CODES)
    for code, severity in table.items():
        _check_value(severity, SEVERITY, (*place, code))
    return tuple((code, Severity(severity)) for code, severity in table.items())


def _rule(table: Table, place: Place) -> Rule:
    from okf_core.fixes.rules import parse_rule

    with _at(place):
        return parse_rule(table)


@contextlib.contextmanager
def _at(place: Place) -> Iterator[None]:
    try:
        yield
    except BadValue as bad:
        raise _Wrong((*place, bad.key), bad.message) from None


def _checked(table: Table, place: Place, off: str) -> Table:
    """The values of a table, once they are checked.

    TOML has no null, so false stands for it in the keys of `off`.
    """
    _check(table, place)
    return {key: (value or None) if key in off.split() else value for key, value in table.items()}


def _check(table: Table, place: Place) -> None:
    known = SETTINGS[".".join(key for key in place if isinstance(key, str))]
    for key, value in table.items():
        if key in known:
            _check_value(value, known[key].shape, (*place, key))
            continue
        for name, settings in SETTINGS.items():
            if key in settings and not name.endswith(".rules"):
                home = f"in `{name}`" if name else "at the top, before the first table"
                raise _Wrong((*place, key), f"`{key}` belongs {home}.")
    with _at(place):
        check_keys(table, known)


def _check_value(value: Any, shape: ValueType, place: Place) -> None:
    if not shape.fits(value):
        raise _Wrong(place, f"`{place[-1]}` must be {shape.words}.")
    if shape is GLOBS:
        try:
            matcher(_globs(value))
        except (ValueError, re.error):
            raise _Wrong(place, f"`{place[-1]}` holds a glob that can't be read.") from None


def _globs(value: str | list[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


def _path(value: str) -> str:
    """A path with forward slashes. A file written on Windows must work elsewhere."""
    return value.replace("\\", "/")


def _line_of(text: str, place: Place) -> int:
    """The line of a key.

    tomllib keeps no positions: find the shortest beginning of the text that has the place.
    """
    lines = text.split("\n")
    start = 1
    for end in range(1, len(lines) + 1):
        try:
            value: Any = tomllib.loads("\n".join(lines[:end]))
            for step in place:
                value = value[step]
        except tomllib.TOMLDecodeError:
            continue  # In the middle of a value of several lines.
        except LookupError:
            start = end + 1
        else:
            return start
    return _line_of(text, place[:-1])  # A key that is missing is blamed on its table.
