"""The pieces of LaTeX that formulas are put together from, whatever their notation."""

import re
import unicodedata
from collections.abc import Iterable, Sequence


def _commands(table: str) -> dict[str, str]:
    return {entry[0]: f"\\{entry[1:]}" for entry in table.split()}


# Any other sign stays as it is, which KaTeX, MathJax and unicode-math all read.
_LARGE = _commands(
    "∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ⋃bigcup ⋂bigcap ⋁bigvee ⋀bigwedge ⨁bigoplus "
    "⨂bigotimes"
)
_SIGNS = (
    _LARGE
    | _commands(
        "αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa "
        "λlambda μmu µmu νnu ξxi πpi ρrho σsigma ςvarsigma τtau υupsilon ϕphi φvarphi χchi ψpsi "
        "ωomega ΓGamma ΔDelta ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega "
        "±pm ∓mp ×times ÷div ·cdot ⋅cdot ∙cdot ∘circ ∗ast ⊕oplus ⊗otimes ≤le ≥ge ≠ne ≈approx "
        "≡equiv ∼sim ≃simeq ≅cong ∝propto ≪ll ≫gg ∈in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq "
        "⊇supseteq ∪cup ∩cap ∖setminus ∅emptyset ∀forall ∃exists ¬neg ∧wedge ∨vee ⊥perp ⊤top "
        "∥parallel ∣mid ∠angle →to ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow "
        "⇔Leftrightarrow ↦mapsto ∞infty ∂partial ∇nabla ℏhbar ℓell …ldots ⋯cdots ⋮vdots ⋱ddots "
        "⟨langle ⟩rangle 〈langle 〉rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ‖| ~sim \\backslash "
        "{{ }} %% $$ ## && __"
    )
    | {"−": "-", "′": "'", "″": "''", "^": r"\hat{}", "°": r"{}^{\circ}", "<": "< ", "ⅆ": "d"}
    | dict.fromkeys("\u2061\u2062\u2063\u2064\u200b", "")  # Invisible operators.
    | dict.fromkeys("\u2005\u2006\u2009\u200a", r"\,")
    | dict.fromkeys("\u2001\u2003", r"\quad")
)
_ACCENTS = _commands(
    "^hat ˆhat \u0302hat ~tilde ˜tilde \u0303tilde ¯overline ‾overline ―overline _overline "
    "\u0304bar \u0305overline ˙dot .dot \u0307dot ¨ddot \u0308ddot \u20dbdddot →vec \u20d7vec "
    "\u20d6overleftarrow ˇcheck \u030ccheck ˘breve \u0306breve ´acute \u0301acute `grave "
    "\u0300grave \u030amathring ˚mathring ⏞overbrace"
)
_UNDER_ACCENTS = _commands("_underline ¯underline ‾underline \u0332underline ⏟underbrace")
_FUNCTIONS = re.compile(
    "a(?:rc(?:sin|cos|tan)|rg)|(?:sin|cos|tan|cot)h?|sec|csc|exp|log|ln|lg|lim(?:inf|sup)?"
    "|max|min|sup|inf|det|dim|gcd|ker|deg|Pr"
)
_TAKES_LIMITS = frozenset(
    (
        *_LARGE.values(),
        *(rf"\{name}" for name in ("lim", "liminf", "limsup", "max", "min", "sup", "inf")),
    )
)
_ALPHABETS = {
    "double-struck": "mathbb", "fraktur": "mathfrak", "script": "mathcal", "bold": "mathbf",
}  # fmt: skip
_FENCES = frozenset("()[]{}|‖⟨⟩〈〉⌊⌋⌈⌉/")
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")
_ATOM = re.compile(r"[^\\{}_^]*|\\[A-Za-z]+(?:\{[^{}]*\})?|\\left.*\\right\S{1,8}")
_SPECIAL_IN_TEXT = re.compile(r"[{}%$#&_]")
_COMMENT = re.compile(r"(\\.)|%.*")
_DELIMITED = re.compile(
    r"\$\$(.*)\$\$|\\\[(.*)\\\]|\$(.*)\$|\\\((.*)\\\)|\{\\(?:display|text)style\b(.*)\}"
    r"|\\begin\{(?:equation\*?|displaymath)\}(.*)\\end\{(?:equation\*?|displaymath)\}"
)
_DOCUMENT = re.compile(r"\\begin\{document\}(.*)\\end\{document\}", re.DOTALL)


def typed(source: str) -> str:
    """LaTeX that an author typed, on one line and without its comments and delimiters."""
    if document := _DOCUMENT.search(source):
        source = document[1]
    tex = " ".join(_COMMENT.sub(r"\1", source).split())
    while delimited := _DELIMITED.fullmatch(tex):
        tex = delimited[delimited.lastindex or 0].strip()
    return finished(tex)


def finished(tex: str) -> str:
    """A whole formula, which may end in neither a space nor the backslash of one."""
    tex = " ".join(tex.split())
    return f"{tex} {{}}" if (len(tex) - len(tex.rstrip("\\"))) % 2 else tex


def without_bars(tex: str) -> str:
    """For a table's cell, where a bar must be escaped, which in LaTeX makes it a double one."""
    return tex.replace("\\|", "\\Vert ").replace("|", "\\vert ").rstrip()


def joined(parts: Iterable[str]) -> str:
    """Parts in a row, with a space where a letter would lengthen the name of a command."""
    tex: list[str] = []
    for part in filter(None, parts):
        if tex and part[0].isalpha() and _ENDS_IN_COMMAND.search(tex[-1]):
            tex.append(" ")
        tex.append(part)
    return "".join(tex)


def characters(text: str) -> str:
    return joined(map(_character, text))


def _character(character: str) -> str:
    if character in _SIGNS:
        return _SIGNS[character]
    if not unicodedata.decomposition(character).startswith("<font>"):
        return character
    name = unicodedata.name(character).lower()
    return in_alphabet(name, _character(unicodedata.normalize("NFKC", character)))


def in_alphabet(variant: str, tex: str) -> str:
    """Letters in the alphabet that a variant names, where that changes their meaning."""
    command = next((command for name, command in _ALPHABETS.items() if name in variant), "")
    return rf"\{command}{{{tex}}}" if command and tex else tex


def name(text: str) -> str:
    """An upright word, such as the name of a function or a unit."""
    if _FUNCTIONS.fullmatch(text):
        return rf"\{text}"
    is_word = len(text) > 1 and text.isascii() and text.isalpha()
    return rf"\mathrm{{{text}}}" if is_word else characters(text)


def prose(text: str) -> str:
    if not text.strip():
        return characters(text)
    parts = (_SPECIAL_IN_TEXT.sub(r"\\\g<0>", part) for part in re.split(r"([\\^~])", text))
    return joined(
        _SIGNS.get(part, part) if place % 2 else part and rf"\text{{{part}}}"
        for place, part in enumerate(parts)
    )


def scripted(base: str, lowered: str = "", raised: str = "") -> str:
    base = base if base and _ATOM.fullmatch(base) else f"{{{base}}}"
    return base + (lowered and f"_{{{lowered}}}") + (raised and f"^{{{raised}}}")


def stacked(base: str, under: str = "", over: str = "") -> str:
    """A base with something right under or over it."""
    if base in _TAKES_LIMITS or base.startswith((r"\underbrace", r"\overbrace")):
        return base + (under and f"_{{{under}}}") + (over and f"^{{{over}}}")
    base = rf"\underset{{{under}}}{{{base}}}" if under else base
    return rf"\overset{{{over}}}{{{base}}}" if over else base


def accented(base: str, sign: str, is_under: bool = False) -> str | None:
    """None if the sign is no accent."""
    command = (_UNDER_ACCENTS if is_under else _ACCENTS).get(sign)
    return command and f"{command}{{{base}}}"


def fraction(above: str, below: str, has_bar: bool = True) -> str:
    return rf"\frac{{{above}}}{{{below}}}" if has_bar else rf"{{{above} \atop {below}}}"


def root(base: str, degree: str = "") -> str:
    return rf"\sqrt[{degree}]{{{base}}}" if degree else rf"\sqrt{{{base}}}"


def fenced(opening: str, inner: str, closing: str) -> str:
    """Between brackets, either of which may be missing."""
    if not _FENCES.issuperset(opening + closing) or max(len(opening), len(closing)) > 1:
        return joined((characters(opening), inner, characters(closing)))
    left, right = (characters(sign) or "." for sign in (opening, closing))
    return joined((rf"\left{left}", inner, rf"\right{right}"))


def matrix(rows: Iterable[Sequence[str]], environment: str = "matrix") -> str:
    body = r" \\ ".join(" & ".join(row) for row in rows)
    return rf"\begin{{{environment}}} {body} \end{{{environment}}}"
