"""Every default, once."""

import re
from dataclasses import dataclass

from okf_core.model.finding import Severity
from okf_core.model.fix import Rule

LANGUAGES_WORDS = 'Tesseract\'s names of languages, such as ["eng", "deu"]'

_LANGUAGE = r"(?a)[A-Za-z][\w-]*(/\w+)?"  # Such as "chi_sim" or "script/Latin".


def languages_in(value: object) -> tuple[str, ...]:
    """Those of a list, or of a text such as "eng+deu". Empty if it is neither."""
    names = re.split("[+, ]+", value) if isinstance(value, str) else value
    if not isinstance(names, list | tuple):
        return ()
    is_right = all(isinstance(name, str) and re.fullmatch(_LANGUAGE, name) for name in names)
    return tuple(names) if is_right else ()


@dataclass(frozen=True)
class Options:
    """How one source is planned."""

    max_depth: int | None = None
    max_section_bytes: int | None = None
    reference: str | None = None
    pdf_outline: bool | None = None
    encoding: str | None = None
    figures: bool = False
    ocr: bool | None = None  # Unset, it is on for picture files alone.
    ocr_languages: tuple[str, ...] = ("eng",)
    severity: tuple[tuple[str, Severity], ...] = ()
    rules: tuple[Rule, ...] = ()
