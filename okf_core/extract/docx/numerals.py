"""A counter in the number styles that Word offers."""

import contextlib
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

_ROMAN = (
    (1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"),
    (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"),
)  # fmt: skip
_LARGEST_ROMAN = 3999
_LARGEST_SPELLED = 999_999
# After the last sign, each comes twice, and then three times.
_ALPHABETS = {
    "lowerLetter": "abcdefghijklmnopqrstuvwxyz",
    "upperLetter": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "russianLower": "абвгдежзиклмнопрстуфхцчшщыэюя",
    "russianUpper": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
    "chicago": "*†‡§",
}
# After the last sign come digits.
_SERIES = {
    "ganada": "가나다라마바사아자차카타파하",
    "chosung": "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
    "aiueoFullWidth": "アイウエオカキクケコサシスセソタチツテトナニヌネノ",
    "irohaFullWidth": "イロハニホヘトチリヌルヲワカヨタレソツネナラム",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "ideographZodiac": "子丑寅卯辰巳午未申酉戌亥",
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "decimalEnclosedCircleChinese": "①②③④⑤⑥⑦⑧⑨⑩",
    "decimalEnclosedParen": "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇",
    "decimalEnclosedFullstop": "⒈⒉⒊⒋⒌⒍⒎⒏⒐⒑⒒⒓⒔⒕⒖⒗⒘⒙⒚⒛",
}
_DIGITS = {
    "decimalFullWidth": "０１２３４５６７８９",
    "ideographDigital": "〇一二三四五六七八九",
    "koreanDigital": "영일이삼사오육칠팔구",
    "hindiNumbers": "०१२३४५६७८९",
    "thaiNumbers": "๐๑๒๓๔๕๖๗๘๙",
}
_FORMATS = {"none": "", "decimalZero": "{:02}", "hex": "{:X}", "numberInDash": "- {} -"}
# What follows the digits of an ordinal. Most other languages write a full stop.
_ORDINAL_ENDINGS = {"fr": "e", "nl": "e", "es": "º", "it": "º", "pt": "º", "ru": "-й"}
# The language, if the style fixes one, and the name of Unicode's rules for the words.
_SPELLED = {
    "cardinalText": (None, "spellout-numbering"),
    "ordinalText": (None, "spellout-ordinal"),
    "chineseCounting": ("zh", "spellout-numbering"),
    "chineseCountingThousand": ("zh", "spellout-numbering"),
    "chineseLegalSimplified": ("zh", "spellout-cardinal-financial"),
    "taiwaneseCounting": ("zh_Hant", "spellout-numbering"),
    "taiwaneseCountingThousand": ("zh_Hant", "spellout-numbering"),
    "ideographLegalTraditional": ("zh_Hant", "spellout-cardinal-financial"),
    "japaneseCounting": ("ja", "spellout-numbering"),
    "japaneseLegal": ("ja", "spellout-cardinal-financial"),
    "koreanCounting": ("ko", "spellout-cardinal-sinokorean"),
    "koreanLegal": ("ko", "spellout-cardinal-native"),
    "hindiCounting": ("hi", "spellout-numbering"),
    "thaiCounting": ("th", "spellout-numbering"),
    "vietnameseCounting": ("vi", "spellout-numbering"),
}


def numeral(number: int, style: str, language: str | None = None) -> str:
    """The counter as Word shows it. Digits stand in where a style or language has no form here."""
    if style in _FORMATS:
        return _FORMATS[style].format(number)
    if digits := _DIGITS.get(style):
        return str(number).translate(str.maketrans("0123456789", digits))
    if style == "ordinal":
        return _ordinal(number, _base_language(language))
    if style in _SPELLED and 0 <= number <= _LARGEST_SPELLED:
        fixed, rules = _SPELLED[style]
        return _spelled(number, fixed or _base_language(language), rules)
    if 0 < number <= len(_SERIES.get(style, "")):
        return _SERIES[style][number - 1]
    if not 0 < number <= _LARGEST_ROMAN:
        return str(number)
    if alphabet := _ALPHABETS.get(style):
        turns, place = divmod(number - 1, len(alphabet))
        return alphabet[place] * (turns + 1)
    if style in ("upperRoman", "lowerRoman"):
        return _roman(number) if style == "upperRoman" else _roman(number).lower()
    return str(number)


def _base_language(tag: str | None) -> str:
    base = (tag or "en").partition("-")[0].lower()
    return "no" if base == "nb" else base


def _ordinal(number: int, language: str) -> str:
    if language == "en":
        endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
        return f"{number}{endings.get(number % 10, 'th')}"
    if (language, number) == ("fr", 1):
        return "1er"
    return f"{number}{_ORDINAL_ENDINGS.get(language, '.')}"


def _spelled(number: int, language: str, rules: str) -> str:
    from unicode_rbnf.engine import NoRuleForNumberError

    # Word's forms are the masculine ones, where a language has several.
    for name in (f"{rules}-masculine", rules):
        if (engine := _engine(language)) and name in engine.rulesets:
            with contextlib.suppress(NoRuleForNumberError):
                words = engine.format_number(number, ruleset_names=[name]).text
                return words[0].upper() + words[1:].replace("\u200b", "")
    return _ordinal(number, language) if "ordinal" in rules else str(number)


@cache
def _engine(language: str) -> "RbnfEngine | None":
    from unicode_rbnf import RbnfEngine

    is_known = language in RbnfEngine.get_supported_languages()
    return RbnfEngine.for_language(language) if is_known else None


def _roman(number: int) -> str:
    letters = ""
    for worth, letter in _ROMAN:
        count, number = divmod(number, worth)
        letters += letter * count
    return letters
