"""The text of a paragraph, with tracked changes accepted and fields as they were last shown."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element

from okf_core.extract.archive import Relation, integer, is_on, value
from okf_core.extract.compose.components import Run
from okf_core.extract.compose.notes import NoteLabels, note_call
from okf_core.extract.compose.symbols import in_font
from okf_core.extract.docx.numerals import numeral
from okf_core.extract.docx.styles import RunFormat, Styles
from okf_core.extract.office.equations import formula_runs
from okf_core.extract.office.graphics import PART_REFERENCES, picture_run

_UNREAD = frozenset(("del", "moveFrom", "pPr", "rPr", "sdtPr", "rt"))
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_HYPERLINK = re.compile(r'\s*HYPERLINK\s+"([^"]+)"')
# A drawing with one of these is read as text, and needs no placeholder.
_READABLE = frozenset(("txbxContent", *PART_REFERENCES))


class NoteCall(NamedTuple):
    kind: str  # "footnote" or "endnote".
    id: str
    run: Run


@dataclass
class ParagraphContent:
    runs: list[Run] = field(default_factory=list)
    # The text boxes, charts and SmartArt that are anchored here.
    anchored: list[Element] = field(default_factory=list)
    notes: list[NoteCall] = field(default_factory=list)
    shifts: dict[int, str] = field(default_factory=dict)  # Of runs that are moved up or down.
    in_contents: bool = False

    def with_shifts(self) -> list[Run]:
        """The runs. Those that are moved are raised or lowered, unless all are moved alike."""
        worded = (place for place, run in enumerate(self.runs) if run.text.strip())
        if not self.shifts or len({self.shifts.get(place) for place in worded}) < 2:
            return self.runs
        return [
            run._replace(effect=run.effect or self.shifts.get(place, ""))
            for place, run in enumerate(self.runs)
        ]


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
        self._labels = NoteLabels()
        self.in_table = False  # A picture in a cell is its value, and leaves a mark.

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
                    self._symbol(child, look, into, link)
                case "oMath" | "oMathPara":
                    apart = [Run("\n")] * (child.tag == "oMathPara")
                    for run in (*apart, *formula_runs(child, look.run), *apart):
                        self._append(run, look, into)
                case "drawing" | "pict" | "object" if self.in_table and not any(
                    part.tag in _READABLE for part in child.iter()
                ):
                    self._append(picture_run(child, self._relations), look, into)
                case "hyperlink":
                    relation = self._relations.get(child.get("r:id", ""))
                    anchor = f"#{child.get('anchor')}" if child.get("anchor") else ""
                    self.read(child, look, into, relation.target + anchor if relation else link)
                case "fldChar" | "instrText":
                    if (entry := _form_entry(child)) is not None:
                        self._append(Run(entry, look.run.style, stored=""), look, into)
                    self._field(child)
                case "footnoteReference" | "endnoteReference":
                    self._note(child, look, into)
                case tag if tag in _READABLE:
                    into.anchored.append(child)
                case "textpath":  # WordArt.
                    self._append(Run(f" {child.get('string', '')} ", stored=""), look, into)
                case "AlternateContent":
                    # Each choice holds the same content, for programs of different ages.
                    for choice in child[:1]:
                        self.read(choice, look, into, link)
                case _:
                    self.read(child, look, into, link)

    def _add(self, text: str, look: RunFormat, into: ParagraphContent, link: str) -> None:
        self._append(
            in_font(look.run._replace(text=text, link=link), look.run.style.font), look, into
        )

    def _symbol(self, symbol: Element, look: RunFormat, into: ParagraphContent, link: str) -> None:
        character = chr(int(symbol.get("char", "20"), 16))
        run = in_font(look.run._replace(text=character, link=link), symbol.get("font", ""))
        self._append(run._replace(stored=None), look, into)

    def _append(self, run: Run, look: RunFormat, into: ParagraphContent) -> None:
        if not (run.text or run.tex) or look.hidden:
            return
        for open_field in self._fields:
            if not open_field.shown:
                return
            if open_field.code.split()[:1] == ["TOC"]:
                into.in_contents = True
            elif match := _HYPERLINK.match(open_field.code):
                run = run._replace(link=match[1])
        # Word moves pictures and formulas to put them on the line.
        if look.rise and look.shift and not (run.tex or run.stored == ""):
            into.shifts[len(into.runs)] = look.shift
        into.runs.append(run)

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

    def _note(self, reference: Element, look: RunFormat, into: ParagraphContent) -> None:
        kind = reference.tag.removesuffix("Reference")
        mark = ""  # A note with a mark of its own isn't counted, and its mark follows as text.
        if not is_on(reference.get("customMarkFollows")):
            self._notes[kind] += 1
            mark = numeral(self._notes[kind], "decimal" if kind == "footnote" else "lowerRoman")
        beside = look.run._replace(style=into.runs[-1].style if into.runs else Run("").style)
        call = note_call(self._labels.new(mark), f"[{mark}]", beside)
        into.notes.append(NoteCall(kind, reference.get("id", ""), call))
        into.runs.append(call)


def _form_entry(start: Element) -> str | None:
    """What a check box or a drop-down list shows. Other fields have it as their result."""
    if (box := start.find("ffData/checkBox")) is not None:
        checked = value(box, "checked")
        return "☒" if is_on(value(box, "default") if checked is None else checked) else "☐"
    if (choice := start.find("ffData/ddList")) is not None:
        at = integer(value(choice, "result") or value(choice, "default"))
        return next((entry.get("val") for entry in choice.findall("listEntry")[at:]), None)
    return None
