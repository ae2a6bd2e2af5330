"""The formulas of web pages, books and articles, which are MathML."""

import re

from turbohtml import Element

from okf_core.extract.formulas import latex

_TEX = re.compile(r"(?i)(?:application/x-)?(?:la)?tex")
_TOKENS = ("mi", "mn", "mo", "mtext", "ms", "ci", "cn", "csymbol")
_UNSEEN = ("annotation", "annotation-xml", "mphantom", "none")
_NO_BAR = re.compile(r"0+(?:\.0+)?[a-z]*")
_PLAIN_SIGNS = {"msup": "^", "msub": "_", "mfrac": "/", "msubsup": "_^", "munderover": "_^"}
_INFIX = {
    "plus": "+", "minus": "-", "times": "×", "eq": "=", "neq": "≠", "lt": "<", "gt": ">",
    "leq": "≤", "geq": "≥", "approx": "≈",
}  # fmt: skip


def local_name(element: Element) -> str:
    return element.tag.rpartition(":")[2]


def latex_of(math: Element) -> str:
    """The LaTeX that the formula was made from if it tells, and else its elements as LaTeX."""
    whole = [child for child in _children(math) if local_name(child) == "semantics"]
    for note in _children(whole[0]) if len(whole) == len(_children(math)) == 1 else ():
        if _TEX.fullmatch(note.attr("encoding") or "") and (tex := latex.typed(note.text)):
            return tex
    return latex.finished(_part(math))


def plain_text(element: Element) -> str:
    """The formula's characters, with a sign between numbers that stand at different heights."""
    name, children = local_name(element), _children(element)
    if name in _UNSEEN or not children:
        return "" if name in _UNSEEN else element.text.strip()
    signs = ["", *_PLAIN_SIGNS.get(name, ""), *[""] * len(children)]
    text = "".join(sign + plain_text(child) for sign, child in zip(signs, children, strict=False))
    return f"√{text}" if name == "msqrt" else f"{text} " if name == "mtd" else text


def _children(element: Element) -> list[Element]:
    return [child for child in element if isinstance(child, Element)]


def _part(element: Element) -> str:
    name, children = local_name(element), _children(element)
    if name in _UNSEEN:
        return ""
    if name in _TOKENS:
        return _token(element, name)
    if name == "mtable":
        return latex.matrix(_cells(row) for row in children)
    if name == "apply" and children:
        return _applied(local_name(children[0]), children[0], list(map(_part, children[1:])))
    parts = list(map(_part, children))
    base, second, third = [*parts, "", "", ""][:3]
    match name:
        case "semantics" | "maction":
            return base
        case "mspace":
            return r"\,"
        case "mfrac":
            return latex.fraction(
                base, second, not _NO_BAR.fullmatch(element.attr("linethickness") or "")
            )
        case "msqrt":
            return latex.root(latex.joined(parts))
        case "mroot":
            return latex.root(base, second)
        case "msub" | "msubsup":
            return latex.scripted(base, second, third)
        case "msup":
            return latex.scripted(base, raised=second)
        case "munder" | "mover" | "munderover" if len(parts) > 1:
            is_under = name != "mover"
            accented = not third and latex.accented(base, children[1].text.strip(), is_under)
            return accented or latex.stacked(base, *((second, third) if is_under else ("", second)))
        case "mmultiscripts":
            return _with_many_scripts(children, parts)
        case "mfenced":
            return _fenced(element, parts)
        case "menclose":
            return _enclosed(element.attr("notation") or "", latex.joined(parts))
    if not children:
        return latex.characters(element.text.strip())
    return latex.in_alphabet(element.attr("mathvariant") or "", _row(children, parts))


def _token(element: Element, name: str) -> str:
    if name in ("mtext", "ms"):
        return latex.prose(element.text)
    text = element.text.strip()
    if len(text) == 1 and not text.isascii():  # Such a letter has its alphabet in it.
        return latex.characters(text)
    return latex.in_alphabet(element.attr("mathvariant") or "", latex.name(text))


def _row(children: list[Element], parts: list[str]) -> str:
    """Parts side by side. Brackets around a table grow with it, and numbers stay apart."""
    names = list(map(local_name, children))
    if names[:2] == ["mo", "mtable"] and names[2:] in ([], ["mo"]):
        closing = children[2].text.strip() if names[2:] else ""
        return latex.fenced(children[0].text.strip(), parts[1], closing)
    spaced: list[str] = []
    for place, part in enumerate(parts):
        # Some converters give each digit of a number an element of its own.
        is_digit = len(part) == 1 and names[place - 1 : place + 1] == ["mn", "mn"]
        if spaced and spaced[-1][-1].isdigit() and part[:1].isdigit() and not is_digit:
            spaced.append(r"\,")
        spaced += filter(None, [part])
    return latex.joined(spaced)


def _cells(row: Element) -> list[str]:
    cells = list(map(_part, _children(row)))
    # A row's number comes first in the file, and last on the page.
    return cells[1:] + cells[:1] if local_name(row) == "mlabeledtr" else cells


def _with_many_scripts(children: list[Element], parts: list[str]) -> str:
    names = list(map(local_name, children))
    split = names.index("mprescripts") if "mprescripts" in names else len(names)
    after, before = parts[1:split], parts[split + 1 :]
    left = latex.scripted("", latex.joined(before[::2]), latex.joined(before[1::2]))
    right = latex.scripted("".join(parts[:1]), latex.joined(after[::2]), latex.joined(after[1::2]))
    return left + right if before else right


def _fenced(element: Element, parts: list[str]) -> str:
    opening, closing, between = (
        default if (given := element.attr(name)) is None else "".join(given.split())
        for name, default in (("open", "("), ("close", ")"), ("separators", ","))
    )
    signs = ["", *between, *between[-1:] * len(parts), *[""] * len(parts)]
    inner = (
        piece
        for sign, part in zip(signs, parts, strict=False)
        for piece in (latex.characters(sign), part)
    )
    return latex.fenced(opening, latex.joined(inner), closing)


def _enclosed(notation: str, inner: str) -> str:
    commands = {"strike": "cancel", "radical": "sqrt", "top": "overline", "bottom": "underline"}
    command = next((command for name, command in commands.items() if name in notation), "boxed")
    return rf"\{command}{{{inner}}}"


def _applied(name: str, operator: Element, operands: list[str]) -> str:
    """Content MathML, which names an operation in place of showing it."""
    if name == "divide" and len(operands) == 2:
        return latex.fraction(operands[0], operands[1])
    if name == "power" and len(operands) == 2:
        return latex.scripted(operands[0], raised=operands[1])
    if name not in _INFIX:
        return f"{_part(operator) or latex.name(name)}({', '.join(operands)})"
    sign = latex.characters(_INFIX[name])
    text = f" {sign} ".join(operands) if len(operands) > 1 else sign + "".join(operands)
    return f"({text})" if name in ("plus", "minus") else text
