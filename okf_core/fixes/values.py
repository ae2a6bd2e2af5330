"""Checks on the values in a table that a person wrote."""

from collections.abc import Collection, Mapping

from okf_core.model.fix import Action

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


def _advice(word: str, known: Collection[str]) -> str:
    from difflib import get_close_matches

    if close := get_close_matches(word.lower(), list(known), 1):
        return f"Did you mean `{close[0]}`?"
    return f"Use one of: {', '.join(known)}."
