"""The signs of mathematics, by the part that they play in a formula."""

from okf_core.text.lazy_patterns import lazy_pattern

OPENING = "([{⟨〈⌊⌈"
CLOSING = ")]}⟩〉⌋⌉"
LARGE_OPERATORS = "∑∏∐∫∬∭∮⋀⋁⋂⋃⨀⨁⨂⨄⨆"
ROOT = "√"
ROOT_END = "‾"  # Each end of the bar of a root, if that is printed as glyphs.

# A bracket that is taller than any glyph is printed in pieces, one above the other.
BUILT_FROM = {
    "(": "⎛⎜⎝",
    ")": "⎞⎟⎠",
    "[": "⎡⎢⎣",
    "]": "⎤⎥⎦",
    "{": "⎧⎨⎩",
    "}": "⎫⎬⎭",
    "∫": "⌠⎮⌡",
    "√": "⎷",
    "‖": "\u20e6∥‖",
    "|": "⏐\u20d2⎪∣|",  # Braces are lengthened with one of these too.
}
PIECES = "".join(BUILT_FROM.values()).translate(dict.fromkeys(map(ord, "|‖∣∥")))
FIRST_PIECES, LAST_PIECES = "⎛⎞⎡⎤⎧⎫⌠", "⎷⎝⎠⎣⎦⎩⎭⌡"

# Each accent that may be printed as a glyph of its own, and the form that joins its letter.
_SPACING = "´ˆ˜¯ˉ˘˙¨˚ˇ"
_JOINING = "\u0301\u0302\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030c"
ACCENTS = dict(zip(_SPACING, _JOINING, strict=True)) | {
    accent: accent for accent in f"{_JOINING}\u0305\u20d7"
}

RELATION = lazy_pattern("[=≤≥≈≡≠∝≃≅⩽⩾≔≜](?<![<>!:=]=)(?!(?<==)[=>])")
