"""Put the true sign for each code that is no character, and for each letter that is none."""

import re
from collections.abc import Callable, Iterator, Sequence

from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.extract.pdf.signs.fonts import DoubtedFont
from okf_core.extract.pdf.signs.tex import tex_sign
from okf_core.extract.symbol_fonts import (
    ADOBE_SIGNS,
    PRIVATE_START,
    UNKNOWN_SIGN,
    sign_of,
    signs_of,
)
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.mathematics import ROOT, ROOT_END

_PRIVATE_LETTER = re.compile(r"(?<=[a-z])[\ue000-\uefff]|[\ue000-\uefff]+[a-z]")
CODE = re.compile(r"[\x01-\x08\x0e-\x1b\x7f-\x9f\ue000-\uf8ff\ufffd]")
_BEFORE_WORDS = re.compile(r"[ \t]+[^\s\d\uf020-\uf0ff]")
# These say something even where they open a line of words. Other signs there are bullets.
_NO_BULLETS = lazy_pattern(r"[ \w≤≥<>=≠≈±×°′″©®∞(\[.☐☑☒✗✘⎛-⎮˜˙…⋮-⋱]")
_ALWAYS_BULLETS = lazy_pattern(r"[•·⋅■-◿★❍-❖➔-➾⧫⬥⬧]")  # Even where nothing follows.
# Copies of TeX's font have roots at these codes, and the pieces of their bar at that of "ffi".
_SPELLED_ROOT, _SPELLED_BAR = re.compile("[p-s]"), re.compile("(?:ffi){2,}")
_SOFT_HYPHEN = lazy_pattern(r"(?<![-‐])\xad(?=[^-‐\r\n])")  # One glyph may be given as three.
_SPECK = 0.2  # Type sizes.
_SYMBOL_BULLET = "\uf0b7"  # So common that it isn't looked up where it opens a line.


def name_signs(
    text: str, glyphs: Glyphs, index: Callable[[int], int], doubted: Sequence[DoubtedFont]
) -> str:
    """The text at the same length. A code that is no known sign is left for a row's cleaning."""
    signs = dict(_for_codes(text, glyphs, index))
    for font in doubted:
        signs.update(_for_letters(text, glyphs, index, font))
    if not signs:
        return text
    chars = list(text)
    for at, sign in signs.items():
        is_bullet = (
            _opens_line(text, at)
            and not _NO_BULLETS.match(sign)
            and not tex_sign(glyphs, index(at))
            and (_ALWAYS_BULLETS.match(sign) or _BEFORE_WORDS.match(text, at + 1))
        )
        chars[at] = _SYMBOL_BULLET if is_bullet else sign
    return "".join(chars)


def name_soft_hyphens(text: str, glyphs: Glyphs, index: Callable[[int], int]) -> str:
    """The text at the same length, with a hyphen for each soft one that a line shows."""

    def named(match: re.Match[str]) -> str:
        own = index(match.start())
        is_printed = glyphs.code(own) == ord(match[0]) and glyphs.box(own).area > 0
        gap = glyphs.origin(index(match.end()))[0] - glyphs.origin(own)[0]
        return "-" if is_printed and gap > _SPECK * glyphs.style(own).size else match[0]

    return _SOFT_HYPHEN.sub(named, text)


def name_roots(text: str, glyphs: Glyphs, index: Callable[[int], int]) -> str:
    """The text at the same length, without the letters that a root and its bar can pass for."""
    fonts = {glyphs.font(index(bar.start())) for bar in _SPELLED_BAR.finditer(text)}
    text = _SPELLED_BAR.sub(lambda bar: ROOT_END + ROOT_END.rjust(len(bar[0]) - 1), text)
    return _SPELLED_ROOT.sub(
        lambda sign: ROOT if glyphs.font(index(sign.start())) in fonts else sign[0], text
    )


def _opens_line(text: str, at: int) -> bool:
    return not text[text.rfind("\n", 0, at) + 1 : at].strip()


def _for_codes(text: str, glyphs: Glyphs, index: Callable[[int], int]) -> Iterator[tuple[int, str]]:
    """The signs at private codes, at control codes and at U+FFFD."""
    by_shape: dict[object, str | None] = {}
    for match in CODE.finditer(text):
        at, char = match.start(), match[0]
        is_private, opens = PRIVATE_START < ord(char) < ord(UNKNOWN_SIGN), _opens_line(text, at)
        if opens and char == _SYMBOL_BULLET:
            continue
        own = index(at)
        sign = sign_of(glyphs.style(own).font, ord(char)) if is_private else None
        sign = sign or ADOBE_SIGNS.get(ord(char)) or tex_sign(glyphs, own)
        if not sign and not (is_private and opens and _BEFORE_WORDS.match(text, at + 1)):
            key = glyphs.font(own), glyphs.code(own), round(glyphs.box(own).height, 1)
            if key not in by_shape:
                from okf_core.extract.pdf.signs.recognising import sign_by_shape

                by_shape[key] = sign_by_shape(glyphs, own) or _as_dot(glyphs, own)
            sign = by_shape[key]
        if not sign and opens and _is_repeated_bullet(text, at):
            sign = "•"
        if not sign and _PRIVATE_LETTER.match(text, at):
            sign = UNKNOWN_SIGN  # A private code shows as nothing, and the word would seem whole.
        if sign:
            yield at, sign


def _is_repeated_bullet(text: str, at: int) -> bool:
    """Whether the unknown sign that opens this line of words opens another one too."""
    is_before_words = not text[at].isprintable() and _BEFORE_WORDS.match(text, at + 1)
    return bool(is_before_words) and text.count(f"\n{text[at]} ") > 1


def _as_dot(glyphs: Glyphs, index: int) -> str | None:
    """A speck on the baseline is a full stop, whatever its shape. Leaders often have no code."""
    ink, size = glyphs.box(index), glyphs.style(index).size
    is_speck = 0 < min(ink.width, ink.height) <= max(ink.width, ink.height) < _SPECK * size
    return "." if is_speck and abs(ink.bottom - glyphs.origin(index)[1]) < ink.height / 2 else None


def _for_letters(
    text: str, glyphs: Glyphs, index: Callable[[int], int], font: DoubtedFont
) -> Iterator[tuple[int, str]]:
    """The signs that a font of signs gives as letters, digits or punctuation."""
    for claim in font.claims:
        places = (match.start() for match in re.finditer(re.escape(claim), text))
        own = (at for at in places if glyphs.font(index(at)) == font.address)
        if (first := next(own, None)) is not None and (
            sign := _sign_for(claim, glyphs, index(first), font)
        ):
            yield from ((at, sign) for at in (first, *own))


def _sign_for(claim: str, glyphs: Glyphs, index: int, font: DoubtedFont) -> str | None:
    """None if the claim stands."""
    is_mapped = not glyphs.unmapped(index)
    if font.is_tex and is_mapped:
        return None
    if sign := tex_sign(glyphs, index):
        return sign
    if signs_of(font.name) is not None and (is_mapped or not font.size):
        # These fonts have no letters. Symbol has digits and punctuation at their usual codes.
        is_symbol = sign_of(font.name, ord("0")) == "0"
        if is_symbol and not claim.isalpha():
            return None
        return sign_of(font.name, ord(claim)) or UNKNOWN_SIGN
    from okf_core.extract.pdf.signs.recognising import sign_by_shape

    return sign_by_shape(glyphs, index, must_be_like_claim=font.has_signs or not is_mapped)
