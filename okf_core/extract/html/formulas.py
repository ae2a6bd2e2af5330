"""The formulas of a page, each once, however many forms of it the page holds."""

import re
from collections.abc import Iterator

from turbohtml import Element

from okf_core.extract.compose.components import Run
from okf_core.extract.formulas import latex, mathml

# KaTeX, MathJax, MediaWiki, Sphinx, pandoc and our JATS reader put these around a formula.
_WRAPPERS = (
    ".katex-display, .katex, mjx-container, .mwe-math-element, .math, .MathJax, .MathJax_Display, "
    ".MathJax_SVG, .MathJax_SVG_Display, .MathJax_CHTML, .MathJax_Preview, .MJXc-display, "
    ".declared-formula"
)
_MATHML = r"math, m\:math, mml\:math"
_SOURCE = "script[type^='math/tex']"
_TYPESETTER = "script[src*=mathjax i], script[src*=katex i]"
_DISPLAYED = re.compile(r"(?<![\w-])(?:katex-display|display|mwe-math-element-block)(?![\w-])")
_DELIMITED = re.compile(r"\\\(.+?\\\)|\\\[.+?\\\]|\$\$.+?\$\$", re.DOTALL)
_ENVIRONMENT = re.compile(r"\\begin\{.+\}", re.DOTALL)


def find_formulas(root: Element) -> dict[Element, list[Run]]:
    """The runs that stand for each element that is a formula, or only another form of one."""
    found: dict[Element, list[Run]] = {}
    for element in root.select(f"{_WRAPPERS}, {_MATHML}, {_SOURCE}"):
        if element.tag == "script":
            displayed = "display" in (element.attr("type") or "")
            # MathJax 2 shows a formula in the elements before its source.
            for shown in element.previous_siblings:
                if not (isinstance(shown, Element) and shown.matches(_WRAPPERS)):
                    break
                found[shown] = [Run("", stored=shown.text)]
            run = _typed(element.text, displayed)
            found[element] = [run._replace(stored="")]
        elif runs := _formula(element):
            found[element] = runs
    return found


def _formula(element: Element) -> list[Run]:
    """The formula and its number; nothing if the element only looks like one."""
    classes = element.attr("class") or ""
    number = element.select_one(".eqno")
    label = number.text if number else ""
    source = " ".join(element.text.replace(label, "", 1).split())
    displayed = bool(_DISPLAYED.search(classes)) or element.tag == "div"
    inside = [element] if element.matches(_MATHML) else element.select(_MATHML)
    picture = element if element.tag == "img" else element.select_one("img")
    is_typed = _DELIMITED.match(source) or _ENVIRONMENT.match(source)
    if tex := element.attr("data-tex"):
        run = _typed(tex, displayed)
    elif len(inside) == 1 and ("math" not in classes.split() or inside[0].text == element.text):
        displayed = displayed or inside[0].attr("display") == "block"
        run = Run(mathml.plain_text(inside[0]), tex=mathml.latex_of(inside[0]), displayed=displayed)
    elif not source and picture:  # Its description is the LaTeX that it was made from.
        run = _typed(picture.attr("alt") or "", displayed)
    elif is_typed and is_typed.end() == len(source):
        run = _typed(source, displayed or source.startswith(r"\["))
    else:
        return []
    if not run.tex:
        return []
    shown = f" ({label.strip().rstrip('¶#').strip('()')})" if label.strip() else ""
    return [run._replace(stored=" ".join(element.text.split())), Run(shown, stored="")]


def _typed(source: str, displayed: bool) -> Run:
    tex = latex.typed(source)
    return Run(tex, tex=tex, displayed=displayed, stored=" ".join(source.split()))


def sets_typed_formulas(root: Element) -> bool:
    """Whether the page loads a script that turns the LaTeX in its text into formulas."""
    return root.select_one(_TYPESETTER) is not None


def with_typed_formulas(run: Run) -> Iterator[Run]:
    """The parts of a text on such a page."""
    done = 0
    for found in _DELIMITED.finditer(run.text):
        yield run._replace(text=run.text[done : found.start()])
        yield _typed(found[0], not found[0].startswith(r"\("))._replace(style=run.style)
        done = found.end()
    yield run._replace(text=run.text[done:])
