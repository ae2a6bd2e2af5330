"""Regular expressions for rules: "all lines that are numbered like this one"."""

import re

_SPECIAL = re.compile(r"[\\.^$*+?{}\[\]|()]")
_DOTTED = re.compile(r"(?:\d+|[A-Z](?=\.\d))((?:\.\d+)*)([.)]?)(?= |$)")
_NAMED = re.compile(r"([^\W\d]+\.? ?|§+ ?)(?:\d+((?:\.\d+)*)|([IVXLC]+|[A-Z])\b)")
_OUTLINE = (
    r"[IVXLC]+\. ",
    r"[A-Z][.)] ",
    r"[a-z][.)] ",
    r"\(\d+\) ",
    r"\([a-z]+\) ",
    r"\([A-Z]\) ",
)


def numbered_like(text: str) -> tuple[str, str] | None:
    """A pattern for numbers of the shape that opens the text, and the same in words."""
    if match := _DOTTED.match(text):
        first = r"[A-Z\d]+" if match[1] else r"\d+"
        parts = r"\.\d+" * match[1].count(".")
        pattern = rf"^{first}{parts}{escape(match[2])}( |$)"
    elif match := _NAMED.match(text):
        parts = r"\.\d+" * (match[2] or "").count(".")
        number = r"([IVXLC]+|[A-Z])\b" if match[3] else rf"\d+{parts}(?!\.?\d)"
        pattern = f"^{escape(match[1])}{number}"
        if match[3] and not match[1].endswith(" "):
            return None
    else:
        pattern = next((f"^{shape}" for shape in _OUTLINE if re.match(shape, text)), "")
        match = re.match(pattern, text) if pattern else None
    return (pattern, f"numbered like “{match[0].strip()}”") if match else None


def escape(text: str) -> str:
    """Text as a pattern. Unlike `re.escape`, it leaves spaces and hyphens readable."""
    return _SPECIAL.sub(r"\\\g<0>", text)
