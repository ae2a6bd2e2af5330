"""Text in a symbol font, as the signs that it shows."""

from okf_core.extract.compose.components import Run
from okf_core.extract.symbol_fonts import PRIVATE_START, sign_of, signs_of

_UNKNOWN = "[symbol]"
_CODES = range(0x21, 0x100)


def in_font(run: Run, font: str, only_private: bool = False) -> Run:
    """A run with the signs that its font shows, such as "µ" for the "m" of Symbol."""
    if signs_of(font) is None:
        return run

    def shown(character: str) -> str:
        code = ord(character)
        is_own = code in _CODES and not (only_private or character.isspace())
        if is_own or code - PRIVATE_START in _CODES:
            return sign_of(font, code) or _UNKNOWN
        return " " if code - PRIVATE_START == ord(" ") else character

    text = "".join(map(shown, run.text))
    return run if text == run.text else run._replace(text=text, stored=run.text.strip())
