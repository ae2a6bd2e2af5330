"""Lines of signs that plain text and Markdown give a meaning: underlines and fences."""

from okf_core.text.lazy_patterns import lazy_pattern

_FENCE = lazy_pattern(r"\s*(`{3,}(?=[^`]*$)|~{3,})")


def is_underline(text: str) -> bool:
    """Whether a line is one sign, repeated."""
    text = text.strip()
    return text != "" and text[0] in "=-~^*_#+.\"'`─━═" and not text.strip(text[0])


def opening_fence(text: str) -> str:
    """The backticks or tildes with which a line opens a code block; empty if it opens none."""
    match = _FENCE.match(text)
    return match[1] if match else ""


def closes_fence(text: str, fence: str) -> bool:
    text = text.strip()
    return text.startswith(fence) and not text.strip(fence[0])
