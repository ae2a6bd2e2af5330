"""Words with raised or lowered parts, spelled in the ways in which people ask for them."""

import re
from itertools import pairwise

from okf_core.text.note_calls import NOTE_CALL

_STRUCK = re.compile(r"(?<!\\)<(del|s|strike)>(.*?)</\1>")
_OVERLINED = re.compile(r'<span style="text-decoration:overline">(.*?)</span>')
_SCRIPT = re.compile(r"<su[bp]>((?:\\.|[^<\\\n]|<(?!/?su[bp]>))*)</su[bp]>")
_MARKED_WORD = re.compile(rf"(?<![^\W_])(?:[^\W_]*+\**+(?<!\\){_SCRIPT.pattern})+[^\W_]*")
_FORMULA = re.compile(r"(?<!\\)\$(?=\S)[^$\n]+(?<=\S)\$(?!\d)")
_TEX_LAYOUT = re.compile(
    r"\\(?:(?:begin|end)\{\w+\*?\}|(?:left|right|[dt]?frac|text|math[a-z]+|operatorname)(?![a-z]))"
)
_TEX_SCRIPT = re.compile(r"[_^](?:\{+([^\W_]+)\}+|([^\W_]))")


def spelled_out(markdown: str) -> str:
    """Text without the names of marks, and with each marked word both whole and in its parts.

    `V<sub>DD</sub>` becomes "VDD V DD", and so does `$V_{DD}$`. Two numbers are never joined, so
    `10<sup>6</sup>` is only "10 6".
    """
    text = NOTE_CALL.sub(" ", markdown) if "[^" in markdown else markdown
    if "$" in text:
        text = _FORMULA.sub(_with_tags, text)
    if "</" not in text:
        return text
    text = _STRUCK.sub(r" \2 ", _OVERLINED.sub(r"\1", text))
    return _MARKED_WORD.sub(_spellings, text)


def _with_tags(formula: re.Match[str]) -> str:
    return _TEX_SCRIPT.sub(r"<sub>\1\2</sub>", _TEX_LAYOUT.sub("", formula[0]))


def _spellings(word: re.Match[str]) -> str:
    parts = [part for part in _SCRIPT.split(word[0].replace("*", "")) if part]
    whole = "".join(parts)
    joins_numbers = any(one[-1].isdigit() and other[0].isdigit() for one, other in pairwise(parts))
    is_one_word = len(parts) > 1 and whole.isalnum() and not joins_numbers
    return " ".join(["", *[whole] * is_one_word, *parts, ""])
