"""An article's formulas, in the shape in which a web page has them."""

from turbohtml import Element, Text

from okf_core.extract.formulas import latex


def mark_formula(formula: Element, displayed: bool) -> None:
    """Make the element a formula to the HTML reader, which takes its TeX, or else its MathML.

    One that has neither, but ordinary marked text or only a picture, stays as it is.
    """
    typed = formula.select_one("[data-jats=tex-math]")
    tex = latex.typed(typed.text) if typed else ""
    if not (tex or formula.select_one("math")):
        return
    formula.attrs["class"] = "declared-formula display" if displayed else "declared-formula"
    if typed and tex:
        formula.attrs["data-tex"] = tex
        typed.clear()
        typed.append(Text(tex))  # Without the preamble of a document around it.
    for label in formula.select("[data-jats=label]"):
        label.attrs["class"] = "eqno"
