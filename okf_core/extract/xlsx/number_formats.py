"""A cell's number as Excel shows it, with English names and separators."""

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

# Excel shows 14 and 22, and the East Asian dates, in the reader's own order. ISO's is unambiguous.
BUILT_IN = {
    1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00",
    12: "# ?/?", 13: "# ??/??", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm",
    37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)",
    45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0",
    **dict.fromkeys((14, *range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
}  # fmt: skip

_TOKEN = re.compile(
    r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|.',
    re.IGNORECASE | re.DOTALL,
)
_TIME_PART = re.compile(r"y+|m+|d+|h+|s+|\[(?:h+|m+|s+)\]|am/pm|a/p", re.IGNORECASE).fullmatch
_CONDITION = re.compile(r"\[([<>=]{1,2})(-?\d+(?:\.\d+)?)\]")
_DIGITS = frozenset("0#?")
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_LAST_DAY = 2_957_000
_EXACT = Context(prec=700, rounding=ROUND_HALF_UP)

Tokens = tuple[str, ...]


def shown(number: float, code: str, from_1904: bool = False) -> str:
    tokens, signed = _section(number, _sections(code))
    if any(map(_TIME_PART, tokens)):
        if 0 <= number < _LAST_DAY:
            return _moment(number, tokens, from_1904)
        return _general(number)
    text = _figure(abs(number), tokens).strip() or "0"
    return f"-{text}" if signed and number < 0 and re.search("[1-9]", text) else text


def _general(number: float) -> str:
    return f"{number:.15g}".upper()


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[Tokens]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append("General" if token == "@" else token)
    return [tuple(section) for section in sections[:3]]


def _section(number: float, sections: list[Tokens]) -> tuple[Tokens, bool]:
    """The part of the format for this number, and whether a minus sign is still to be added."""
    conditions = [_CONDITION.search("".join(tokens)) for tokens in sections]
    if any(conditions):
        for tokens, condition in zip(sections, conditions, strict=True):
            bound = float(condition[2]) if condition else number
            relation = "<" if number < bound else ">" if number > bound else "="
            if not condition or relation in condition[1]:
                return tokens, True
        return ("General",), True
    index = 1 if number < 0 else 2 if number == 0 else 0
    # An empty section hides the number, which must not be lost.
    if index < len(sections) and sections[index]:
        return sections[index], False
    return sections[0] or ("General",), True


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": " ", "[": ""}.get(token[0], token)


def _figure(number: float, tokens: Tokens) -> str:
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        return "".join(_general(number) if t.lower() == "general" else _literal(t) for t in tokens)
    first, end = places[0], places[-1] + 1
    first -= tokens[first - 1 : first] == (".",)
    exact = Decimal(_general(number)).scaleb(2 * tokens.count("%"))
    while tokens[end : end + 1] == (",",):
        exact, end = exact.scaleb(-3), end + 1
    core = tuple(token for token in tokens[first:end] if token != ",")
    if "/" in core:
        text = _fraction(number, core)
    elif marks := [index for index, token in enumerate(core) if token.lower() in ("e+", "e-")]:
        text = f"{number:.{max(marks[0] - core.index('.') - 1, 0) if '.' in core else 0}E}"
    else:
        text = _decimal(exact, core, grouped="," in tokens[first : places[-1]])
    return "".join((*map(_literal, tokens[:first]), text, *map(_literal, tokens[end:])))


def _decimal(number: Decimal, core: Tokens, grouped: bool) -> str:
    point = core.index(".") if "." in core else len(core)
    decimals = [token for token in core[point:] if token in _DIGITS]
    rounded = _EXACT.quantize(number, Decimal(1).scaleb(-len(decimals)))
    whole, _, part = f"{rounded:f}".partition(".")
    whole = whole.lstrip("0").zfill(core[:point].count("0"))
    part = part.rstrip("0").ljust(decimals.count("0"), "0")
    if grouped and whole:
        whole = f"{int(whole):,}"
    else:
        # Digits fill their places from the right, around the dashes of a telephone number.
        digits, filled = list(whole), []
        for token in reversed(core[:point]):
            filled += (digits and [digits.pop()]) if token in _DIGITS else [_literal(token)]
        whole = "".join((*digits, *reversed(filled)))
    return f"{whole}.{part}" if part else whole


def _fraction(number: float, core: Tokens) -> str:
    largest = 10 ** (len(core) - core.index("/") - 1) - 1
    whole, part = divmod(Fraction(number).limit_denominator(largest), 1)
    return " ".join(str(term) for term in (whole, part) if term) or "0"


def _moment(serial: float, tokens: Tokens, from_1904: bool) -> str:
    # Excel counts a 29 February 1900 that never was.
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if serial < 60 else 30)
    decimals = tokens[tokens.index(".") :].count("0") if "." in tokens else 0
    seconds = round(serial * 86400, decimals)
    moment = epoch + timedelta(seconds=seconds)
    parts = {index: token.lower() for index, token in enumerate(tokens) if _TIME_PART(token)}
    letters = " " + "".join(part.strip("[")[0] for part in parts.values()) + " "
    hour = (moment.hour % 12 or 12) if "a" in letters else moment.hour
    texts = [_literal(token) for token in tokens]
    for position, (index, part) in enumerate(parts.items(), 1):
        letter, width = letters[position], len(part.strip("[]"))
        is_minutes = letters[position - 1] == "h" or letters[position + 1] == "s"
        if part[0] == "[":
            texts[index] = f"{int(seconds // {'h': 3600, 'm': 60, 's': 1}[letter]):0{width}}"
        elif letter == "a":
            texts[index] = "AM" if moment.hour < 12 else "PM"
        elif letter == "y":
            texts[index] = str(moment.year)[-2 if width < 3 else 0 :]
        elif width > 2 and letter in "md":
            names, at = (_MONTHS, moment.month - 1) if letter == "m" else (_DAYS, moment.weekday())
            texts[index] = names.split()[at][: 3 if width == 3 else None]
        else:
            month = moment.minute if is_minutes else moment.month
            count = {"m": month, "d": moment.day, "h": hour, "s": moment.second}[letter]
            texts[index] = f"{count:0{min(width, 2)}}"
    text = "".join(texts)
    return text.replace("." + "0" * decimals, f".{moment:%f}"[: decimals + 1]) if decimals else text
