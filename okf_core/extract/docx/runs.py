"""The text of a paragraph, with tracked changes accepted and fields as they were last shown."""

import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from okf_core.extract.archive import Relation
from okf_core.extract.compose.components import Run
from okf_core.extract.docx.numerals import numeral
from okf_core.extract.docx.styles import RunFormat, Styles

_UNREAD = frozenset(("del", "moveFrom", "pPr", "rPr", "sdtPr", "rt"))
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_HYPERLINK = re.compile(r'\s*HYPERLINK\s+"([^"]+)"')
# The letters and signs of the Symbol font, and the boxes and ticks of Wingdings.
_SYMBOLS = {
    "Symbol": dict(
        zip(
            "abcdefghiklmnopqrstuwxyzDFGLPQSWXY£³¹±´®¬°¥·»",
            "αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ≤≥≠±×→←°∞•≈",
            strict=True,
        )
    ),
    "Wingdings": dict(zip("o¨þýüûàè", "☐☐☑☒✓✗→→", strict=True)),
}
# How the parts of a formula are written in one line.
_FORMULA = {
    "num": ("(", ")/"),
    "den": ("(", ")"),
    "sup": ("^(", ")"),
    "sub": ("_(", ")"),
    "rad": ("√(", ")"),
    "d": ("(", ")"),
}


@dataclass
class ParagraphContent:
    runs: list[Run] = field(default_factory=list)
    boxes: list[Element] = field(default_factory=list)  # Text boxes that are anchored here.
    notes: list[tuple[str, str, str]] = field(default_factory=list)  # Kind, id and mark.
    in_contents: bool = False


@dataclass
class _Field:
    code: str = ""
    shown: bool = False  # Whether its result has begun.


class RunReader:
    """Reads paragraphs in order, since fields span them and notes are counted through them."""

    def __init__(self, styles: Styles, relations: dict[str, Relation]) -> None:
        self._styles = styles
        self._relations = relations
        self._fields: list[_Field] = []
        self._notes = {"footnote": 0, "endnote": 0}

    def read(
        self, parent: Element, look: RunFormat, into: ParagraphContent, link: str = ""
    ) -> None:
        for child in parent:
            match child.tag:
                case "r":
                    self.read(child, self._styles.run(look, child.find("rPr")), into, link)
                case "t":
                    self._add(child.text or "", look, into, link)
                case tag if tag in _UNREAD:
                    pass
                case tag if tag in _CHARACTERS:
                    turns_page = child.get("type") in ("page", "column")
                    self._add(" " if turns_page else _CHARACTERS[tag], look, into, link)
                case "sym":
                    code = chr(int(child.get("char", "20"), 16) & 0xFF)
                    self._add(
                        _SYMBOLS.get(child.get("font", ""), {}).get(code, ""), look, into, link
                    )
                case "hyperlink":
                    relation = self._relations.get(child.get("r:id", ""))
                    anchor = f"#{child.get('anchor')}" if child.get("anchor") else ""
                    self.read(child, look, into, relation.target + anchor if relation else link)
                case "fldChar" | "instrText":
                    self._field(child)
                case "footnoteReference" | "endnoteReference":
                    self._note(child, into)
                case "txbxContent":
                    into.boxes.append(child)
                case "AlternateContent":
                    # Each choice holds the same content, for programs of different ages.
                    for choice in child[:1]:
                        self.read(choice, look, into, link)
                case tag:
                    opening, closing = _FORMULA.get(tag, ("", ""))
                    self._add(opening, look, into, link)
                    self.read(child, look, into, link)
                    self._add(closing, look, into, link)

    def _add(self, text: str, look: RunFormat, into: ParagraphContent, link: str) -> None:
        if not text or look.hidden:
            return
        for open_field in self._fields:
            if not open_field.shown:
                return
            if open_field.code.split()[:1] == ["TOC"]:
                into.in_contents = True
            elif match := _HYPERLINK.match(open_field.code):
                link = match[1]
        into.runs.append(Run(text, look.run.style, False, link, look.run.effect))

    def _field(self, part: Element) -> None:
        step = part.get("fldCharType")
        if step == "begin":
            self._fields.append(_Field())
        elif self._fields and step == "end":
            self._fields.pop()
        elif self._fields and step == "separate":
            self._fields[-1].shown = True
        elif self._fields:
            self._fields[-1].code += part.text or ""

    def _note(self, reference: Element, into: ParagraphContent) -> None:
        kind = reference.tag.removesuffix("Reference")
        self._notes[kind] += 1
        mark = f"[{numeral(self._notes[kind], 'decimal' if kind == 'footnote' else 'lowerRoman')}]"
        into.notes.append((kind, reference.get("id", ""), mark))
        style = into.runs[-1].style if into.runs else Run("").style
        into.runs.append(Run(mark, style, ornament=True))
