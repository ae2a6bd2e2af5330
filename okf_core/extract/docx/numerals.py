"""A counter in the number styles that Word offers."""

_ROMAN = (
    (1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"),
    (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"),
)  # fmt: skip
_ALPHABETS = {
    "lowerLetter": "abcdefghijklmnopqrstuvwxyz",
    "upperLetter": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "russianLower": "абвгдежзиклмнопрстуфхцчшщыэюя",
    "russianUpper": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
    "ganada": "가나다라마바사아자차카타파하",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
}
_WORDS = "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve"
_HAN = " 一二三四五六七八九"


def numeral(number: int, style: str) -> str:
    """Digits for a style or a number that has no other form here."""
    if style == "none":
        return ""
    if style == "decimalZero":
        return f"{number:02}"
    if not 0 < number < 4000:
        return str(number)
    if alphabet := _ALPHABETS.get(style):
        turns, place = divmod(number - 1, len(alphabet))
        return alphabet[place] * (turns + 1)
    if style in ("upperRoman", "lowerRoman"):
        return _roman(number) if style == "upperRoman" else _roman(number).lower()
    if style == "ordinal":
        endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
        return f"{number}{endings.get(number % 10, 'th')}"
    if style == "cardinalText" and number <= 12:
        return _WORDS.split()[number - 1]
    if style.startswith(("chineseCounting", "japaneseCounting", "taiwaneseCounting")):
        tens, ones = divmod(number, 10)
        if tens < 10:
            return f"{_HAN[tens] if tens > 1 else ''}{'十' if tens else ''}{_HAN[ones]}".strip()
    return str(number)


def _roman(number: int) -> str:
    letters = ""
    for worth, letter in _ROMAN:
        count, number = divmod(number, worth)
        letters += letter * count
    return letters
