"""The signs that the common symbol fonts have where other fonts have letters.

A file names such a sign by its code in the font: either as it is, so that µ reads as "m", or moved
into Unicode's private range.
"""

from functools import lru_cache

from okf_core.text.lazy_patterns import lazy_pattern

PRIVATE_START = 0xF000
UNKNOWN_SIGN = "\ufffd"
_NONE = "\0"


def from_codes(*runs: tuple[int, str]) -> dict[int, str]:
    """A table from runs of signs, each with its first code."""
    return {
        code: sign
        for first, signs in runs
        for code, sign in enumerate(signs, first)
        if sign != _NONE
    }


_SYMBOL = from_codes(
    (0x20, " !∀#∃%&∋()∗+,−./0123456789:;<=>?"),
    (0x40, "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"),
    (0x60, "‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"),
    (0xA0, "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵"),
    (0xC0, "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"),
    (0xE0, "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪\0⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"),
)
# Of the fonts of pictures, only what may mean something in a text: ticks, boxes, dots and arrows.
_WINGDINGS = from_codes(
    (0x20, " ✏✂✁\0\0\0\0☎✆✉✉"),
    (0x43, "👍👎☜☞☝☟\0☺😐☹\0☠"),
    (0x6C, "●❍■□□❑❒⬧⧫◆❖⬥⌧"),
    (0x80, "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"),
    (0x9E, "·•▪○○○◉◎○▪☐\0✦★"),
    (0xD7, "⮘➢"),
    (0xDF, "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳"),
    (0xFB, "✗✓☒☑"),
)
_WINGDINGS_2 = from_codes((0x20, " "), (0x4F, "✗✓☒☑☒☒"), (0x97, "•●"), (0xA1, "■■☐"))
_WEBDINGS = from_codes((0x20, " "), (0x61, "✓\0☐"), (0x67, "■"), (0x6E, "●"), (0x72, "✗"))
_ZAPF_DINGBATS = from_codes(
    (0x20, " ✁✂✃✄☎✆✇✈✉☛☞✌✍✎✏✐✑✒✓✔✕✖✗✘✙✚✛✜✝✞✟"),
    (0x48, "★"),
    (0x6C, "●❍■❏❐❑❒▲▼◆❖◗"),
    (0xA8, "♣♦♥♠①②③④⑤⑥⑦⑧⑨⑩❶❷❸❹❺❻❼❽❾❿"),
    (0xD4, "➔→↔↕➘➙➚➛➜➝➞➟➠➡➢➣➤"),
)
# The private codes that Adobe's list of glyph names gives, in any font: pieces of tall brackets,
# signs in two designs, old-style digits and small capitals.
ADOBE_SIGNS = from_codes(
    (0xF6D9, "©®™"),
    (0xF730, "0123456789"),
    (0xF761, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    (0xF8E5, "‾⏐⎯®©™⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭"),
)
# The signs that equation editors bring along.
_EQUATION_SIGNS = from_codes(
    (0x25, "˜˙"), (0x49, "∩"), (0x4B, "…⋯⋮⋰⋱"), (0x55, "∪"), (0x68, "ℏ"), (0x6C, "ℓ∓\0∘")
)
_TABLES = {
    "extra": _EQUATION_SIGNS,
    "euclidextra": _EQUATION_SIGNS,
    "euclidsymbol": _SYMBOL,
    "symbol": _SYMBOL,
    "standardsyml": _SYMBOL,
    "standardsymbols": _SYMBOL,
    "wingdings": _WINGDINGS,
    "wingdings2": _WINGDINGS_2,
    "wingdings3": {},
    "webdings": _WEBDINGS,
    "zapfdingbats": _ZAPF_DINGBATS,
    "dingbats": _ZAPF_DINGBATS,
    "monotypesorts": _ZAPF_DINGBATS,
}
_NO_PART_OF_FAMILY = lazy_pattern(r"[^a-z\d]|itc|mt|ps|std|regular|bold|italic|identity.*|\+.*")


@lru_cache(maxsize=256)
def signs_of(font: str) -> dict[int, str] | None:
    """A symbol font's signs by their code; None for any other font."""
    return _TABLES.get(_NO_PART_OF_FAMILY.sub("", font.lower()))


def sign_of(font: str, code: int) -> str | None:
    """The sign at a code, which may be in the private range; None if it isn't known."""
    signs = signs_of(font)
    return signs.get(code - PRIVATE_START if code > PRIVATE_START else code) if signs else None
