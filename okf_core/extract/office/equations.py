"""The formulas of an Office file as runs of text."""

from xml.etree.ElementTree import Element

from okf_core.extract.compose.components import Run
from okf_core.extract.formulas import omml


def formula_runs(element: Element, look: Run) -> list[Run]:
    """An `oMath` as one run, or each formula of an `oMathPara` on a line of its own."""
    displayed = element.tag == "oMathPara"
    runs: list[Run] = []
    for formula in element.iter("oMath"):
        if tex := omml.as_latex(formula):
            text = omml.as_text(formula)
            run = Run(text, look.style, struck=look.struck, tex=tex, displayed=displayed)
            runs += [Run("\n"), run] if runs else [run]
    return runs
