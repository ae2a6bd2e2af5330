"""Checks on the values in a table that a person wrote."""

from collections.abc import Collection, Mapping

from okf_core.model.block import BlockKind
from okf_core.model.fix import KINDS, Action, ColumnName

_FARTHEST = 100_000  # Points or characters. No page is so wide.

Table = Mapping[str, object]


class BadValue(Exception):
    """The value of a key is wrong. The caller knows the file and can find the line."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(key, message)
        self.key = key
        self.message = message


def check_keys(table: Table, known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            raise BadValue(key, f"`{key}` is not a key here. {_advice(key, known)}")


def action_in(table: Table, allowed: Collection[Action]) -> Action:
    name = text_in(table, "action")
    if name is None:
        raise BadValue("action", f"`action` is missing. {_advice('', allowed)}")
    if name not in allowed:
        raise BadValue("action", f"`{name}` is not an action here. {_advice(name, allowed)}")
    return Action(name)


def text_in(table: Table, key: str) -> str | None:
    value = table.get(key)
    if value is None or isinstance(value, str):
        return value
    raise BadValue(key, f"`{key}` must be text in quotes.")


def number_in(table: Table, key: str, least: int = 1) -> int | None:
    value = table.get(key)
    if value is None or (type(value) is int and value >= least):
        return value
    raise BadValue(key, f"`{key}` must be a whole number from {least}, without quotes.")


def kind_in(table: Table) -> BlockKind | None:
    name = text_in(table, "kind")
    if name is not None and name not in KINDS:
        raise BadValue("kind", f"`{name}` is not a kind. {_advice(name, KINDS)}")
    return None if name is None else BlockKind(name)


def places_in(table: Table, key: str) -> tuple[float, ...] | None:
    """A list of distances from the left edge."""
    value = table.get(key)
    if value is None:
        return None
    if not isinstance(value, list | tuple) or not all(map(_is_place, value)):
        raise BadValue(key, f"`{key}` must be a list of numbers, as in `[120, 245.5]`.")
    return tuple(value)


def columns_in(table: Table) -> tuple[float, ...] | None:
    """The places at which a table divides, from the left."""
    places = places_in(table, "columns")
    return places and tuple(sorted({int(x) if x == int(x) else round(x, 1) for x in places}))


def names_in(table: Table) -> tuple[ColumnName, ...]:
    texts, lefts = table.get("names", []), places_in(table, "names_at") or ()
    if not isinstance(texts, list) or [type(text) for text in texts] != [str] * len(lefts):
        message = "`names` and `names_at` are not as okf wrote them. Restore or delete both."
        raise BadValue("names", message)
    return tuple(map(ColumnName, texts, lefts))


def _is_place(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < _FARTHEST


def _advice(word: str, known: Collection[str]) -> str:
    from difflib import get_close_matches

    if close := get_close_matches(word.lower(), list(known), 1):
        return f"Did you mean `{close[0]}`?"
    return f"Use one of: {', '.join(known)}."
