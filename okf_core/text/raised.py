"""Raised and lowered text where no markup can be used, as in a title or a description."""

OVERBAR = "\u0305"  # It follows each character under a bar, since Markdown has no mark for that.

_LEVEL = "0123456789+-−–=()"
_RAISED = str.maketrans(_LEVEL, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾")
_LOWERED = str.maketrans(_LEVEL, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")


def without_tags(tag: str, text: str, before: str) -> str:
    """The text of a `sup` or `sub` that follows `before`, in a form that can't be misread.

    Unicode has small digits and signs. Other text follows `^` or `_` where it stands after a
    number, but for the ending of an ordinal, and is otherwise left as it is.
    """
    if not text.strip(_LEVEL):
        return text.translate(_RAISED if tag == "sup" else _LOWERED)
    if before[-1:].isdigit() and not (text.isalpha() and len(text) > 1):
        return ("^" if tag == "sup" else "_") + text
    return text
