"""A file's YAML front matter: read as plain values, and changed without touching the rest."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import yaml

from okf_core.text.yaml_mapping import parse_mapping

Value = str | int | Sequence["Value"] | Mapping[str, "Value"]

_BLOCK = re.compile(r"---[ \t]*\n(.*?)^---[ \t]*(?:\n|\Z)", re.DOTALL | re.MULTILINE)
_NULL = ("", "~", "null", "Null", "NULL")
# JSON leaves these as they are, but YAML forbids them or takes them for line breaks.
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_as_json = json.JSONEncoder(ensure_ascii=False).encode


class SplitFile(NamedTuple):
    front: str | None  # Without its fences.
    body: str
    body_line: int  # Where the body starts in the file.


def split(text: str) -> SplitFile:
    """Part a file into its front matter and its body.

    The body comes without the blank lines around it. Any kind of line end gives the same.
    """
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    block = _BLOCK.match(text)
    rest = text[block.end() if block else 0 :]
    start = rest.rfind("\n", 0, len(rest) - len(rest.lstrip())) + 1
    end = rest.find("\n", len(rest.rstrip()))
    body = rest[start : end if end >= 0 else None] if rest.strip() else ""
    line = text.count("\n", 0, len(text) - len(rest) + start) + 1
    return SplitFile(block[1] if block else None, body, line)


class Fields:
    """A YAML mapping. Every scalar is a string, and null or empty is the same as absent."""

    def __init__(self, node: yaml.Node | None = None) -> None:
        pairs = node.value if isinstance(node, yaml.MappingNode) else []
        self.keys = [key.value for key, _ in pairs if isinstance(key, yaml.ScalarNode)]
        self.pairs: dict[str, tuple[yaml.Node, yaml.Node]] = {
            key.value: (key, value) for key, value in pairs if isinstance(key, yaml.ScalarNode)
        }

    @classmethod
    def parse(cls, front: str | None) -> "Fields":
        """Raises ValueError for what isn't a YAML mapping."""
        return cls(parse_mapping(front or ""))

    def text(self, key: str) -> str | None:
        return next(iter(self.texts(key)), None)

    def texts(self, key: str) -> list[str]:
        return [node.value for node in self.nodes(key) if isinstance(node, yaml.ScalarNode)]

    def mappings(self, key: str) -> list["Fields"]:
        return [Fields(node) for node in self.nodes(key)]

    def nodes(self, key: str) -> list[yaml.Node]:
        """The items under a key. One item is the same as a list of one."""
        if key not in self.pairs:
            return []
        node = self.pairs[key][1]
        nodes = node.value if isinstance(node, yaml.SequenceNode) else [node]
        return [n for n in nodes if n.value and (getattr(n, "style", "") or n.value not in _NULL)]


class FrontMatterEditor:
    """Sets and removes keys. Comments, order and the spelling of all else stay as they are."""

    def __init__(self, front: str) -> None:
        self.text = front
        self._reload()
        if self._root is not None and getattr(self._root, "flow_style", False):
            pairs = self.fields.pairs.values()
            self.text = "".join(f"{self._span(k)}: {self._span(v)}\n" for k, v in pairs)
            self._reload()

    def set(self, key: str, value: Value | None) -> None:
        if key not in self.fields.pairs:
            if value is not None:
                self._replace(len(self.text), len(self.text), entry(key, value))
            return
        if value is not None and _plain(self.fields.pairs[key][1]) == _as_strings(value):
            return
        name, old = self.fields.pairs[key]
        end = self.text.index("\n", max(name.end_mark.index, _end(old) - 1)) + 1
        self._replace(name.start_mark.index, end, "" if value is None else entry(key, value))

    def set_within(self, key: str, place: int, name: str, value: str) -> None:
        """Set one key of a mapping that is the value of `key`, or an item of it."""
        mapping = self.fields.nodes(key)[place]
        inner = Fields(mapping)
        if inner.text(name) == value:
            return
        if name in inner.pairs:
            label, old = inner.pairs[name]
            self._replace(label.end_mark.index, _end(old), f": {inline(value)}")
            return
        first = mapping.value[0][0].start_mark
        gap = ", " if getattr(mapping, "flow_style", False) else "\n" + " " * first.column
        self._replace(first.index, first.index, f"{name}: {inline(value)}{gap}")

    def spelled(self, key: str) -> str:
        """A key and its value as they are written, on one line."""
        name, value = self.fields.pairs[key]
        return " ".join(self.text[name.start_mark.index : _end(value)].split())

    def _span(self, node: yaml.Node) -> str:
        return self.text[node.start_mark.index : node.end_mark.index]

    def _replace(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self._reload()

    def _reload(self) -> None:
        self._root = parse_mapping(self.text)
        self.fields = Fields(self._root)


def entry(key: str, value: Value) -> str:
    """A top-level key with its value. Strings are always quoted, so every parser agrees."""
    if isinstance(value, str):
        return f"{key}: {inline(value)}\n"
    if isinstance(value, Mapping):
        return f"{key}:\n" + "".join(f"  {k}: {inline(v)}\n" for k, v in value.items())
    if isinstance(value, list) and value and isinstance(value[0], Mapping):
        items = ("\n    ".join(f"{k}: {inline(v)}" for k, v in item.items()) for item in value)
        return f"{key}:\n" + "".join(f"  - {item}\n" for item in items)
    return f"{key}: {inline(value)}\n"


def inline(value: Value) -> str:
    text = _as_json(value)
    return text if text.isprintable() else _UNPRINTABLE.sub(lambda c: f"\\u{ord(c[0]):04x}", text)


def _end(node: yaml.Node) -> int:
    """Where a value's own text ends. A block's mark lies past the comments that follow it."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return int(node.end_mark.index)


def _plain(node: yaml.Node) -> object:
    return (
        [item.value for item in node.value] if isinstance(node, yaml.SequenceNode) else node.value
    )


def _as_strings(value: Value) -> object:
    return [str(item) for item in value] if isinstance(value, list | tuple) else str(value)
