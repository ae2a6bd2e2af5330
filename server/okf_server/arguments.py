"""The one object that a command takes."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from lsprotocol import types

from okf_core.model.errors import OkfError
from okf_core.model.payload import QueryOptions
from okf_server.projects import ServedProject
from okf_server.text import well_formed
from okf_server.uris import path_of

Value = TypeVar("Value")

_WORDS = {str: "a string", int: "a whole number", float: "a number", bool: "true or false"}
_QUERY_OPTIONS = {
    "k": int,
    "budget": int,
    "source_quota": int,
    "strict_quota": bool,
    "semantic": bool,
    "model": str,
}


class AskedQuestion(NamedTuple):
    project: ServedProject
    text: str
    given: dict[str, Any]  # The options that outrank the project's.
    why: str | None

    @property
    def options(self) -> QueryOptions:
        return replace(self.project.config.query, **self.given)


class Arguments:
    def __init__(self, values: Sequence[object] | None, token: types.ProgressToken | None) -> None:
        self.token = token
        given = values[0] if values else {}
        if len(values or ()) > 1 or not isinstance(given, dict):
            raise bad('The argument must be one object, such as {"uri": "file:///…"}.')
        self.values: dict[str, Any] = given

    def optional(self, key: str, kind: type[Value]) -> Value | None:
        value = self.values.get(key)
        if value is None or type(value) is kind or (kind is float and type(value) is int):
            return cast("Value | None", well_formed(value) if isinstance(value, str) else value)
        raise bad(f"`{key}` must be {_WORDS[kind]}, not {json.dumps(value)[:80]}.")

    def required(self, key: str, kind: type[Value]) -> Value:
        value = self.optional(key, kind)
        if value is None:
            raise bad(f"`{key}` is missing.")
        return value

    def path(self) -> Path:
        uri = self.required("uri", str)
        if path := path_of(uri):
            return path
        raise bad(f"`uri` must be a file: URI, not {uri!r}. Save the document first.")

    def question(self, project: ServedProject) -> AskedQuestion:
        given: dict[str, Any] = {
            key: self.optional(key, kind)
            for key, kind in _QUERY_OPTIONS.items()
            # Null turns the quota off. For the other keys it means the default.
            if self.values.get(key) is not None or (key == "source_quota" and key in self.values)
        }
        if (globs := self.values.get("source")) is not None:
            given["source"] = globs  # One or a list. The options check them.
        try:
            QueryOptions(**given)
        except OkfError as error:
            raise bad(error.message) from None
        return AskedQuestion(
            project, self.required("question", str), given, self.optional("why", str)
        )


def bad(message: str) -> OkfError:
    return OkfError("bad-argument", message)
