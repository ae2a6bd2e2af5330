"""The formulas of Word and PowerPoint, which are Office Math Markup."""

from xml.etree.ElementTree import Element

from okf_core.extract.archive import is_on, value
from okf_core.extract.formulas import latex

_UNREAD = ("del", "moveFrom")
# What stands around the parts of a formula where it is plain text, as in a title.
_PLAIN = {
    "num": ("(", ")/"),
    "den": ("(", ")"),
    "sup": ("^(", ")"),
    "sub": ("_(", ")"),
    "rad": ("√(", ")"),
    "d": ("(", ")"),
}


def as_latex(formula: Element) -> str:
    """An `oMath` as LaTeX, which is empty if it holds nothing."""
    return latex.finished(_row(formula))


def as_text(formula: Element) -> str:
    """An `oMath` as plain text, for where there can be no LaTeX."""
    return " ".join(_plain(formula).split())


def _plain(element: Element) -> str:
    if element.tag == "t":
        return element.text or ""
    opening, closing = _PLAIN.get(element.tag, ("", ""))
    return opening + "".join(_plain(part) for part in element if part.tag not in _UNREAD) + closing


def _row(parent: Element | None, aligns: bool = False) -> str:
    """The children of an element. In a row that `aligns` with others, `&` marks where."""
    return latex.joined(_part(child, aligns) for child in (() if parent is None else parent))


def _part(element: Element, aligns: bool) -> str:
    tag = element.tag
    if tag in _UNREAD or tag.endswith("Pr"):
        return ""
    if tag == "r":
        return _run(element, aligns)

    def part(name: str) -> str:
        return _row(element.find(name))

    def setting(name: str, default: str = "") -> str:
        found = value(element, f"{tag}Pr/{name}")
        return default if found is None else found

    def unless_hidden(name: str) -> str:
        return "" if is_on(value(element, f"{tag}Pr/{name}Hide")) else part(name)

    match tag:
        case "f":
            return latex.fraction(part("num"), part("den"), has_bar=setting("type") != "noBar")
        case "sSub" | "sSup" | "sSubSup":
            return latex.scripted(part("e"), part("sub"), part("sup"))
        case "sPre":
            return latex.scripted("", part("sub"), part("sup")) + part("e")
        case "rad":
            return latex.root(part("e"), unless_hidden("deg"))
        case "nary":
            sign = latex.characters(setting("chr") or "∫")
            limited = latex.scripted(sign, unless_hidden("sub"), unless_hidden("sup"))
            return latex.joined((limited, part("e")))
        case "d":
            inner = f" {latex.characters(setting('sepChr', '|'))} ".join(
                map(_row, element.iterfind("e"))
            )
            return latex.fenced(setting("begChr", "("), inner, setting("endChr", ")"))
        case "m":
            return latex.matrix(
                list(map(_row, row.iterfind("e"))) for row in element.iterfind("mr")
            )
        case "eqArr":
            return latex.matrix(([_row(row, True)] for row in element.iterfind("e")), "aligned")
        case "limLow":
            return latex.stacked(part("e"), under=part("lim"))
        case "limUpp":
            return latex.stacked(part("e"), over=part("lim"))
        case "acc":
            return _marked(part("e"), setting("chr") or "\u0302", is_under=False)
        case "bar":
            return _marked(part("e"), "¯", is_under=setting("pos") != "top")
        case "groupChr":
            return _marked(part("e"), setting("chr") or "⏟", is_under=setting("pos") != "top")
        case "borderBox":
            is_struck = any(
                is_on(line.get("val", ""))
                for line in element.iterfind("borderBoxPr/*")
                if line.tag.startswith("strike")
            )
            return rf"\{'cancel' if is_struck else 'boxed'}{{{part('e')}}}"
        case "phant" if not is_on(setting("show", "on")):
            return ""
        case "fName" if len(element) == 1 and element[0].tag == "r":
            return latex.name(_plain(element).strip())
    return _row(element, aligns)


def _marked(base: str, sign: str, is_under: bool) -> str:
    if accented := latex.accented(base, sign, is_under):
        return accented
    mark = latex.characters(sign)
    return latex.stacked(base, under=mark) if is_under else latex.stacked(base, over=mark)


def _run(run: Element, aligns: bool) -> str:
    text = _plain(run)
    if is_on(value(run, "rPr/nor")):
        return latex.prose(text)
    style = value(run, "rPr/sty") or ""
    write = latex.name if style == "p" else latex.characters
    tex = "&".join(map(write, text.split("&"))) if aligns else write(text)
    return latex.in_alphabet(value(run, "rPr/scr") or ("bold" if "b" in style else ""), tex)
