"""JSON as sections, lists and tables, with each member's place in the file as its origin."""

import json
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from okf_core.extract.compose.components import (
    Component,
    Container,
    Grid,
    GridRow,
    Place,
    heading,
    plain,
)
from okf_core.extract.compose.writer import compose
from okf_core.model import limits
from okf_core.model.errors import Rejected
from okf_core.model.extraction import Extraction

_TOKEN = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"|[{}\[\]]|[^\s,:{}\[\]]+')
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")
_TITLE_KEYS = ("title", "name", "label", "heading", "topic", "question", "term")
_NUMBER_KEYS = ("number", "id", "code", "key")
_SECTION_SIZE = 1500  # Characters of keys and values, from which a member is a section.
_ITEM_SIZE = 200  # The same for the average item of such an array.
_DEEP_FACTOR = 4  # Further down, a member without a title must be this much larger.
_LONGEST_TITLE = 120


class _Node(NamedTuple):
    key: str | None  # None in an array.
    place: Place
    size: int
    text: str = ""
    members: tuple["_Node", ...] = ()


def read_json(text: str) -> Extraction:
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        raise Rejected(
            "damaged-file",
            f"The JSON is wrong at line {error.lineno}, column {error.colno}: {error.msg}. "
            "Correct it there.",
        ) from None
    tokens = _TOKEN.finditer(text)
    first = next(tokens)
    root = _node(None, first.start(), first, tokens, 0)
    blocks = _body(root, 1) if root.members else _items(root, ())
    return compose("json", list(blocks), text, title=_field(root, _TITLE_KEYS))


def _node(
    key: str | None, start: int, token: re.Match[str], tokens: Iterator[re.Match[str]], depth: int
) -> _Node:
    """Read one value of JSON that is known to be valid. Numbers stay as they are written."""
    if token[0] not in ("{", "["):
        text = _scalar(token[0])
        return _Node(key, Place(start, token.end()), len(key or "") + len(text), text)
    limits.check(depth + 1, limits.MAX_NESTING, "levels of nesting", "Flatten it.")
    members = []
    while (first := next(tokens))[0] not in ("}", "]"):
        name, value = (_scalar(first[0]), next(tokens)) if token[0] == "{" else (None, first)
        members.append(_node(name, first.start(), value, tokens, depth + 1))
    size = len(key or "") + sum(member.size for member in members)
    empty = "" if members else token[0] + first[0]
    return _Node(key, Place(start, first.end()), size, empty, tuple(members))


def _scalar(token: str) -> str:
    if token[0] != '"':
        return token
    return _UNWRITABLE.sub("\ufffd", json.loads(token)) if "\\" in token else token[1:-1]


def _body(node: _Node, level: int) -> Iterator[Component]:
    if columns := _columns(node):
        yield _table(node, columns)
        return
    roomy = node.size >= max(_SECTION_SIZE, _ITEM_SIZE * len(node.members))
    under_child = False
    for number, member in enumerate(node.members, 1):
        inner = _unwrapped(member)
        is_record = member.key is None and (level <= 2 or bool(_field(inner, _TITLE_KEYS)))
        large = member.size >= _SECTION_SIZE * (1 if level <= 2 else _DEEP_FACTOR)
        opens = bool(member.members) and (large or (roomy and is_record))
        # What follows a section would otherwise seem to belong to it.
        if opens or under_child:
            yield heading(_title(member, node.key, number), level, _opening(member))
        if opens and inner is not member:
            yield plain(f"{inner.key}:", _opening(inner))
        yield from _body(inner, level + 1) if opens else _items(member, ())
        under_child = opens


def _unwrapped(node: _Node) -> _Node:
    """Take the one named object out of an item that holds nothing else."""
    wraps = node.key is None and len(node.members) == 1
    return node.members[0] if wraps and node.members[0].key and node.members[0].members else node


def _items(node: _Node, nest: tuple[Container, ...]) -> Iterator[Component]:
    nest = (*nest, Container("- "))
    members = node.members
    if not members:
        yield plain(_pair(node), node.place, nest)
        return
    if node.key is None and not members[0].members:
        # An item of an array has no name, so its first members share its line.
        leading = list(takewhile(lambda m: not m.members and m.size < _ITEM_SIZE, members[1:]))
        place = Place(node.place.start, members[len(leading)].place.end)
        yield plain("; ".join(map(_pair, (members[0], *leading))), place, nest)
        members = members[len(leading) + 1 :]
    else:
        yield plain(_pair(node), _opening(node), nest)
    for member in members:
        yield from _items(member, nest)


def _pair(node: _Node) -> str:
    return node.text if node.key is None else f"{node.key}: {node.text}"


def _opening(node: _Node) -> Place:
    return Place(node.place.start, node.members[0].place.start if node.members else node.place.end)


def _title(node: _Node, parent: str | None, number: int) -> str:
    if node.key:
        return node.key
    node = _unwrapped(node)
    title = " ".join(filter(None, (_field(node, _NUMBER_KEYS), _field(node, _TITLE_KEYS))))
    title = title or f"{parent or 'Item'} {number}"
    return title if len(title) <= _LONGEST_TITLE else f"{title[:_LONGEST_TITLE].rsplit(' ', 1)[0]}…"


def _field(node: _Node, keys: tuple[str, ...]) -> str:
    fields = {member.key.lower(): member.text for member in node.members if member.key}
    return next((fields[key] for key in keys if fields.get(key)), "")


def _columns(node: _Node) -> list[str]:
    """The keys, if this is an array of short, flat records that mostly share them."""
    records = node.members
    if len(records) < 2 or node.size >= _ITEM_SIZE * len(records):
        return []
    if any(record.key is not None or not record.members for record in records):
        return []
    fields = [field for record in records for field in record.members]
    if any(field.members or field.key is None for field in fields):
        return []
    keys = list(dict.fromkeys(field.key or "" for field in fields))
    distinct = sum(len({field.key for field in record.members}) for record in records)
    return keys if len(keys) > 1 and len(fields) == distinct > len(keys) * len(records) / 2 else []


def _table(node: _Node, columns: list[str]) -> Component:
    rows = [GridRow(columns, _opening(node.members[0]))]
    for record in node.members:
        texts = {field.key: field.text for field in record.members}
        rows.append(GridRow([texts.get(key, "") for key in columns], record.place))
    return Component(Grid(rows))
