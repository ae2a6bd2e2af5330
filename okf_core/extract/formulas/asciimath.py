"""AsciiMath, in which AsciiDoc's formulas are typed unless the document says LaTeX."""

import re

from okf_core.extract.formulas import latex


def _pairs(table: str) -> dict[str, str]:
    names = table.split()
    return dict(zip(names[::2], names[1::2], strict=True))


_SIGNS = _pairs(
    "** ∗ * ⋅ // / xx × -: ÷ @ ∘ o+ ⊕ ox ⊗ ^^ ∧ vv ∨ nn ∩ uu ∪ != ≠ <= ≤ >= ≥ !in ∉ sub ⊂ sup ⊃ "
    "sube ⊆ supe ⊇ -= ≡ ~= ≅ ~~ ≈ prop ∝ not ¬ => ⇒ <=> ⇔ AA ∀ EE ∃ _|_ ⊥ del ∂ grad ∇ +- ± -+ ∓ "
    "O/ ∅ oo ∞ ... … -> → rarr → larr ← harr ↔ |-> ↦ CC ℂ NN ℕ QQ ℚ RR ℝ ZZ ℤ lt < gt >"
)
_COMMANDS = (
    "alpha beta gamma Gamma delta Delta epsilon varepsilon zeta eta theta Theta vartheta iota "
    "kappa lambda Lambda mu nu xi Xi pi Pi rho sigma Sigma tau upsilon phi Phi varphi chi psi Psi "
    "omega Omega sum prod int oint lim min max sin cos tan sec csc cot arcsin arccos arctan sinh "
    "cosh tanh exp log ln det dim gcd in le ge ne times div cdot cdots ldots pm to infty partial "
    "nabla approx equiv quad qquad"
)
_UNARY = _pairs(
    "sqrt sqrt hat hat bar overline ul underline vec vec dot dot ddot ddot tilde tilde bb mathbf "
    "bbb mathbb cc mathcal fr mathfrak cancel cancel"
)
_AROUND = {"abs": "||", "floor": "⌊⌋", "ceil": "⌈⌉", "norm": "‖‖"}
_BINARY = ("frac", "root", "overset", "stackrel", "underset")
_OPENING = {"(": "(", "[": "[", "{": "{", "(:": "⟨", "<<": "⟨", "{:": ""}
_CLOSING = {")": ")", "]": "]", "}": "}", ":)": "⟩", ">>": "⟩", ":}": ""}
_WORDS = {name: f"\\{name}" for name in _COMMANDS.split()} | {
    name: latex.characters(sign) for name, sign in _SIGNS.items()
}
_NAMES = sorted((*_WORDS, *_UNARY, *_AROUND, *_BINARY, *_OPENING, *_CLOSING), key=len)[::-1]
_TOKEN = re.compile(rf'"[^"]*"|text\([^)]*\)|\d+(?:\.\d+)?|{"|".join(map(re.escape, _NAMES))}|\S')
_DEEPEST = 100  # Brackets and commands inside one another.


class _Term:
    """A part of a formula. As an argument, it loses the brackets around it."""

    def __init__(self, tex: str, inside: "list[_Term] | None" = None) -> None:
        self.tex, self.inside = tex, inside

    @property
    def argument(self) -> str:
        return self.tex if self.inside is None else _tex(self.inside)


def latex_of_asciimath(source: str) -> str:
    if "\\" in source.replace("\\ ", ""):  # It is LaTeX after all.
        return latex.typed(source)
    tokens = _TOKEN.findall(source.replace("\\ ", " "))[::-1]
    terms = _row(tokens, 0)
    while tokens:  # A bracket that closes nothing.
        terms += [_Term(latex.characters(_CLOSING[tokens.pop()])), *_row(tokens, 0)]
    return latex.finished(_tex(terms))


def _tex(terms: list[_Term]) -> str:
    return latex.joined(term.tex for term in terms)


def _row(tokens: list[str], depth: int) -> list[_Term]:
    """Terms up to a closing bracket. The next token is the last."""
    terms: list[_Term] = []
    while tokens and tokens[-1] not in _CLOSING:
        term = _scripted(tokens, depth)
        if _takes(tokens, "/"):
            term = _Term(latex.fraction(term.argument, _scripted(tokens, depth).argument))
        terms.append(term)
    return terms


def _takes(tokens: list[str], token: str) -> bool:
    return tokens[-1:] == [token] and bool(tokens.pop())


def _scripted(tokens: list[str], depth: int) -> _Term:
    base = _simple(tokens, depth)
    lowered, raised = (_script(tokens, depth) if _takes(tokens, sign) else "" for sign in "_^")
    return _Term(latex.scripted(base.tex, lowered, raised)) if lowered or raised else base


def _script(tokens: list[str], depth: int) -> str:
    return "-" * _takes(tokens, "-") + _simple(tokens, depth).argument


def _simple(tokens: list[str], depth: int) -> _Term:
    if not tokens or tokens[-1] in _CLOSING:
        return _Term("")
    token = tokens.pop()
    if depth > _DEEPEST:
        return _Term(latex.characters(token))

    def argument() -> str:
        return _simple(tokens, depth + 1).argument

    if token in _OPENING:
        inside = _row(tokens, depth + 1)
        closing = _CLOSING[tokens.pop()] if tokens else ""
        return _Term(
            latex.fenced(_OPENING[token], _matrix(inside) or _tex(inside), closing), inside
        )
    if token in _UNARY:
        return _Term(f"\\{_UNARY[token]}{{{argument()}}}")
    if token in _AROUND:
        return _Term(latex.fenced(_AROUND[token][0], argument(), _AROUND[token][1]))
    if token in _BINARY:
        first, second = argument(), argument()
        return _Term(
            latex.root(second, first) if token == "root" else f"\\{token}{{{first}}}{{{second}}}"
        )
    if len(token) > 1 and token.startswith(('"', "text(")):
        return _Term(latex.prose(token.removeprefix("text")[1:-1]))
    return _Term(_WORDS.get(token) or latex.characters(token))


def _matrix(terms: list[_Term]) -> str:
    """Bracketed rows of one length between commas, as in `[[a,b],[c,d]]`; else nothing."""
    rows = terms[::2]
    if len(rows) < 2 or any(t.tex != "," for t in terms[1::2]) or not all(r.inside for r in rows):
        return ""
    cells = [
        "".join("\0" if term.tex == "," else f"{term.tex} " for term in row.inside or ()).split(
            "\0"
        )
        for row in rows
    ]
    return latex.matrix(cells) if len(set(map(len, cells))) == 1 else ""
