"""Changes to a sidecar's text that leave every other byte, and every comment, as it was."""

from collections.abc import Collection, Mapping, Sequence

from okf_core.fixes.entries import Fix, fix_table
from okf_core.fixes.parsing import FORMAT, Entry, comments_in
from okf_core.model.fix import Rule

_OPENING = (
    "# How okf cuts the file beside this one, where a person decided. Your comments are kept.",
    f"format = {FORMAT}",
)
_ESCAPES = {code: f"\\u{code:04x}" for code in (*range(32), 0x7F, 0x85, 0x2028, 0x2029)}
_ESCAPES |= {ord('"'): '\\"', ord("\\"): "\\\\"} | dict.fromkeys(range(0xD800, 0xE000), "\ufffd")


def rewrite(
    text: str | None,
    replaced: Mapping[Entry, Fix | Rule],
    removed: Collection[Entry],
    added: Sequence[Fix | Rule],
) -> str | None:
    """The sidecar with some entries replaced, some gone and some added; None if nothing is left."""
    mark = "\ufeff" if text and text.startswith("\ufeff") else ""
    text = (text or "").removeprefix(mark)
    ending = "\r" if "\r\n" in text else ""
    rows = text.removesuffix("\n").split("\n") if text.strip() else [*_OPENING]
    if not text.endswith("\n") or not text.strip():
        rows[-1] += ending
    comments = comments_in(text) if replaced or removed else {}
    for entry in sorted({*replaced, *removed}, key=lambda entry: -entry.first):
        span = range(entry.first, entry.last + 1)
        new = [comments[line] for line in span if line in comments]
        new += _table(replaced[entry]) if entry in replaced else []
        first = entry.first - 1
        if not new and first and not rows[first - 1].strip():
            first -= 1
        rows[first : entry.last] = [row + ending for row in new]
    for value in added:
        gap = [""] if rows and rows[-1].strip() else []
        rows += [row + ending for row in (*gap, *_table(value))]
    if tuple(rows) == _OPENING:
        return None
    return mark + "".join(f"{row}\n" for row in rows)


def _table(value: Fix | Rule) -> list[str]:
    if isinstance(value, Fix):
        return ["[[fix]]", *(f"{key} = {_toml(item)}" for key, item in fix_table(value).items())]
    given = ((key, item) for key, item in value._asdict().items() if item is not None)
    return ["[[rule]]", *(f"{key} = {_toml(item)}" for key, item in given)]


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_toml(item)}' for key, item in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    if not isinstance(value, str):
        return str(value)
    if "\\" in value and "'" not in value and value.isprintable():
        return f"'{value}'"
    return f'"{value.translate(_ESCAPES)}"'
