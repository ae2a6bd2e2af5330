"""A cell's number as Excel shows it, with English names and separators."""

import re
from datetime import datetime, timedelta
from functools import lru_cache

from okf_core.extract.office.figures import Tokens, figure, general, literal

_DATE, _CLOCK, _CLOCK_WITH_SECONDS = "yyyy-mm-dd", "h:mm", "h:mm:ss"
# These are a time of day in Chinese Excel, and a date in Japanese and Korean. The value must tell.
_DATE_OR_CLOCK = {"date or h:mm": _CLOCK, "date or h:mm:ss": _CLOCK_WITH_SECONDS}
# Excel shows 14 and 22, and the Asian dates, in the reader's own order. ISO's is unambiguous.
BUILT_IN = {
    1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00",
    12: "# ?/?", 13: "# ??/??", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM", 37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)",
    40: "#,##0.00;(#,##0.00)", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0",
    59: "0", 60: "0.00", 61: "#,##0", 62: "#,##0.00", 67: "0%", 68: "0.00%", 69: "# ?/?",
    70: "# ??/??", 78: "mm:ss", 79: "[h]:mm:ss", 80: "mm:ss.0",
    **dict.fromkeys((14, *range(27, 32), 36, *range(50, 55), 57, 58, *range(71, 75), 81), _DATE),
    **dict.fromkeys((20, 32, 75), _CLOCK),
    **dict.fromkeys((21, 33, 76), _CLOCK_WITH_SECONDS),
    **dict.fromkeys((22, 77), f"{_DATE} {_CLOCK}"),
    **dict.fromkeys((34, 55), "date or h:mm"),
    **dict.fromkeys((35, 56), "date or h:mm:ss"),
}  # fmt: skip

_TOKEN = re.compile(
    r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm|a/p|上午/下午|e[+-]|y+|m+|d+|h+|s+|.',
    re.IGNORECASE | re.DOTALL,
)
_TIME_PART = re.compile(
    r"y+|m+|d+|h+|s+|\[(?:h+|m+|s+)\]|am/pm|a/p|上午/下午", re.IGNORECASE
).fullmatch
_CONDITION = re.compile(r"\[([<>=]{1,2})(-?\d+(?:\.\d+)?)\]")
# Years of the Japanese, Taiwanese and Thai eras, which would read as wrong ones without their era.
_ERA_YEAR = re.compile(r"(?i)[ebg]").fullmatch
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_LAST_DAY = 2_957_000


def shown(number: float, code: str, from_1904: bool = False) -> str:
    if clock := _DATE_OR_CLOCK.get(code):
        code = clock if number < 1 else f"{_DATE} {clock}" if number % 1 else _DATE
    sections = _sections(code)
    tokens, is_signed = _section(number, sections)
    if any(map(_TIME_PART, tokens)):
        if not 0 <= number < _LAST_DAY:
            return general(number)
        return _moment(
            number, _sections(_DATE)[0] if any(map(_ERA_YEAR, tokens)) else tokens, from_1904
        )
    text = figure(abs(number), tokens).strip() or "0"
    if number >= 0 or not re.search("[1-9]", text):
        return text
    # A section for negative numbers may mark them by colour alone, and text has none.
    is_unmarked = text == figure(-number, _section(-number, sections)[0]).strip()
    return f"-{text}" if (is_signed or is_unmarked) and text[0] != "-" else text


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
    """The part of the format for this number, and whether it serves positive ones too."""
    conditions = [_CONDITION.search("".join(tokens)) for tokens in sections]
    if not any(conditions):
        index = 1 if number < 0 else 2 if number == 0 else 0
        # An empty section hides the number, which must not be lost.
        if 0 < index < len(sections) and sections[index]:
            return sections[index], False
        return sections[0] or ("General",), True
    # A section without a condition keeps its usual one, unless it is the last.
    tests = [(found[1], float(found[2])) if found else None for found in conditions]
    for index, usual in enumerate([(">", 0.0), ("<", 0.0)][: len(tests) - 1]):
        tests[index] = tests[index] or usual
    chosen = _first_met(number, tests)
    if chosen is None or not any(map(_shows_something, sections[chosen])):
        return ("General",), True
    bounds = [abs(test[1]) for test in tests if test]
    probes = [bound + step for bound in (0, *bounds) for step in (-1e-9, 0, 1e-9)]
    return sections[chosen], any(_first_met(p, tests) == chosen for p in probes if p > 0)


def _first_met(number: float, tests: list[tuple[str, float] | None]) -> int | None:
    for index, test in enumerate(tests):
        if not test or ("<" if number < test[1] else ">" if number > test[1] else "=") in test[0]:
            return index
    return None


def _shows_something(token: str) -> bool:
    return token[0] != "[" or bool(_TIME_PART(token))


def _moment(serial: float, tokens: Tokens, from_1904: bool) -> str:
    # Excel counts a 29 February 1900 that never was.
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if serial < 60 else 30)
    decimals = tokens[tokens.index(".") :].count("0") if "." in tokens else 0
    seconds = round(serial * 86400, decimals)
    moment = epoch + timedelta(seconds=seconds)
    parts = {index: token.lower() for index, token in enumerate(tokens) if _TIME_PART(token)}
    letters = " " + "".join(part.strip("[")[0] for part in parts.values()).replace("上", "a") + " "
    hour = (moment.hour % 12 or 12) if "a" in letters else moment.hour
    texts = [literal(token) for token in tokens]
    for position, (index, part) in enumerate(parts.items(), 1):
        letter, width = letters[position], len(part.strip("[]"))
        is_minutes = letters[position - 1] == "h" or letters[position + 1] == "s"
        if part[0] == "[":
            texts[index] = f"{int(seconds // {'h': 3600, 'm': 60, 's': 1}[letter]):0{width}}"
        elif letter == "a":
            texts[index] = part.upper().split("/")[moment.hour >= 12]
        elif letter == "y":
            texts[index] = str(moment.year)[-2 if width < 3 else 0 :]
        elif width > 2 and letter in "md":
            names, at = (_MONTHS, moment.month - 1) if letter == "m" else (_DAYS, moment.weekday())
            texts[index] = names.split()[at][: {3: 3, 5: 1}.get(width)]
        else:
            month = moment.minute if is_minutes else moment.month
            count = {"m": month, "d": moment.day, "h": hour, "s": moment.second}[letter]
            texts[index] = f"{count:0{min(width, 2)}}"
    text = "".join(texts)
    return text.replace("." + "0" * decimals, f".{moment:%f}"[: decimals + 1]) if decimals else text
