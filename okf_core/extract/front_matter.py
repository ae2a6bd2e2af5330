"""The YAML or TOML block that may open a Markdown file."""

import re
import tomllib
from typing import NamedTuple

_LONGEST_PARSED = 100_000
_KEY_OR_COMMENT = re.compile(r"""#|\[|["']?[\w$@][\w .$@-]*["']?\s*(?::(?:\s|$)|=)""")


class FrontMatter(NamedTuple):
    end: int = 0  # The number of its lines.
    title: str | None = None
    language: str | None = None


def front_matter(rows: list[str]) -> FrontMatter:
    fence = rows[0].rstrip()
    if fence not in ("---", "+++"):
        return FrontMatter()
    closers = (fence, "...") if fence == "---" else (fence,)
    end = next((n for n in range(1, len(rows)) if rows[n].rstrip() in closers), 0)
    if not end:
        return FrontMatter()
    fields = _parse("\n".join(rows[1:end]), fence)
    # A half-typed block is still front matter, but prose between two rules is not.
    half_typed = fields is None and _KEY_OR_COMMENT.match(rows[1]) and rows[1][0] != "#"
    if not (fields or half_typed or end == 1):
        return FrontMatter()
    texts = {k: " ".join(v.split()) for k, v in (fields or {}).items() if isinstance(v, str)}
    language = texts.get("lang") or texts.get("language")
    return FrontMatter(end + 1, texts.get("title") or None, language or None)


def _parse(block: str, fence: str) -> dict[str, object] | None:
    from okf_core.text.yaml_mapping import parse_mapping  # Slow to import, and seldom needed.

    if len(block) > _LONGEST_PARSED:
        return None
    try:
        if fence == "+++":
            return tomllib.loads(block)
        mapping = parse_mapping(block)
    except (ValueError, RecursionError):
        return None
    return None if mapping is None else {str(k.value): v.value for k, v in mapping.value}
