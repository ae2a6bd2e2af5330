"""A heading's title as clean text, whatever format it was written in."""

import re

# What sites put in a link beside a heading, for copying its address.
PERMALINK_SIGNS = frozenset(("¶", "§", "#", "🔗", "⚓", "∞", "↩", "¤"))

_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff\ue000-\uf8ff]")


def clean_title(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split()).removesuffix("¶").rstrip()
