"""Properties of paragraphs and runs, through the styles that they inherit from."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from okf_core.extract.archive import integer, is_on, value
from okf_core.extract.compose.components import Run
from okf_core.extract.fonts import is_fixed_width
from okf_core.model.extraction import Style

# Built-in styles are stored under their English names in every language.
_BUILT_IN_HEADING = re.compile(r"heading ([1-9])")
_BODY_LEVEL = 9
_LEAST_RISE = 0.19  # Of the type's size. Text is moved by less only to align it.
_EFFECTS = {"superscript": "sup", "subscript": "sub"}


class RunFormat(NamedTuple):
    """What a run inherits."""

    run: Run = Run("", Style(size=10.0))
    hidden: bool = False
    rise: float = 0.0  # Points by which it is moved up, without being called a superscript.
    strikes: frozenset[str] = frozenset()  # The single and the double line are set apart.

    @property
    def shift(self) -> str:
        """The effect that its rise amounts to."""
        if abs(self.rise) < _LEAST_RISE * self.run.style.size:
            return ""
        return "sup" if self.rise > 0 else "sub"


class Format(NamedTuple):
    """A paragraph's properties."""

    name: str = ""  # Of its style, in lower case.
    level: int = 0  # Its outline level from 1, or 0 for body text.
    list_id: str = "0"
    list_level: int | None = None
    list_style: str = ""  # The id of the style that names the list.
    look: RunFormat = RunFormat()


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {style.get("styleId", ""): style for style in root.iter("style")}
        defaults = root.find("docDefaults/rPrDefault/rPr")
        self._base = Format(look=_with_run_properties(RunFormat(), defaults))
        self._default = next(
            (
                key
                for key, style in self._styles.items()
                if style.get("type") == "paragraph" and is_on(style.get("default"))
            ),
            "",
        )
        self._formats: dict[str, Format] = {}
        self._looks: dict[object, RunFormat] = {}
        self.language = value(defaults, "lang")

    def paragraph(self, properties: Element | None) -> Format:
        inherited = self.format(value(properties, "pStyle") or self._default)
        return _with_paragraph_properties(inherited, properties)

    def format(self, key: str) -> Format:
        if key not in self._formats:
            found = self._base
            for style in self._chain(key):
                found = found._replace(
                    name=(value(style, "name") or "").lower(),
                    look=_with_run_properties(found.look, style.find("rPr")),
                )
                if match := _BUILT_IN_HEADING.fullmatch(found.name):
                    found = found._replace(level=int(match[1]))
                if style.find("pPr/numPr") is not None:
                    found = found._replace(list_style=style.get("styleId", ""), list_level=None)
                found = _with_paragraph_properties(found, style.find("pPr"))
            self._formats[key] = found
        return self._formats[key]

    def run(self, inherited: RunFormat, properties: Element | None) -> RunFormat:
        if properties is None:
            return inherited
        key = (inherited, *((child.tag, *child.items()) for child in properties))
        if key not in self._looks:
            look = inherited
            for style in self._chain(value(properties, "rStyle") or ""):
                look = _with_run_properties(look, style.find("rPr"))
            self._looks[key] = _with_run_properties(look, properties)
        return self._looks[key]

    def _chain(self, key: str) -> list[Element]:
        """A style and those that it is based on, the most basic first."""
        chain: dict[str, Element] = {}
        while key in self._styles and key not in chain:
            chain[key] = self._styles[key]
            key = value(chain[key], "basedOn") or ""
        return list(reversed(chain.values()))


def _with_paragraph_properties(found: Format, properties: Element | None) -> Format:
    if (outline := value(properties, "outlineLvl")) is not None:
        level = integer(outline, _BODY_LEVEL)
        found = found._replace(level=level + 1 if 0 <= level < _BODY_LEVEL else 0)
    numbering = None if properties is None else properties.find("numPr")
    if (list_id := value(numbering, "numId")) is not None:
        found = found._replace(list_id=list_id)
    if (list_level := value(numbering, "ilvl")) is not None:
        found = found._replace(list_level=integer(list_level))
    return found


def _with_run_properties(look: RunFormat, properties: Element | None) -> RunFormat:
    style, effect, hidden = look.run.style, look.run.effect, look.hidden
    rise, strikes = look.rise, look.strikes
    for child in () if properties is None else properties:
        setting = child.get("val", "")
        match child.tag:
            case "b":
                style = style._replace(bold=is_on(setting))
            case "i":
                style = style._replace(italic=is_on(setting))
            case "sz":
                style = style._replace(size=integer(setting) / 2 or style.size)
            case "color":
                color = int(setting, 16) if re.fullmatch("[0-9a-fA-F]{6}", setting) else 0
                style = style._replace(color=color)
            case "rFonts" if font := child.get("asciiTheme") or child.get("ascii"):
                style = style._replace(font=font, mono=is_fixed_width(font))
            case "vertAlign":
                effect = _EFFECTS.get(setting, "")
            case "strike" | "dstrike":
                strikes = strikes | {child.tag} if is_on(setting) else strikes - {child.tag}
            case "position":
                rise = integer(setting.removesuffix("pt")) / (1 if setting.endswith("pt") else 2)
            case "vanish":
                hidden = is_on(setting)
    return RunFormat(Run("", style, effect=effect, struck=bool(strikes)), hidden, rise, strikes)
