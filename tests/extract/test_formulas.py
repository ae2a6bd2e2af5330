"""A formula that a file declares is LaTeX between dollar signs."""

import pytest
from lxml import etree

from support.bundles import written
from support.office import docx, para, pptx, run
from support.reading import needs_pandoc, outline_of, read, texts

MATH = "http://schemas.openxmlformats.org/officeDocument/2006/math"
ROOT = "<math><mi>v</mi><mo>=</mo><msqrt><mn>2</mn><mi>g</mi></msqrt></math>"


def omml(tag, settings="", **parts):
    inside = "".join(f"<m:{name}>{math_run(part)}</m:{name}>" for name, part in parts.items())
    return f"<m:{tag}><m:{tag}Pr>{settings}</m:{tag}Pr>{inside}</m:{tag}>"


def math_run(text):
    return text if text.startswith("<") else f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.mark.parametrize(
    ("formula", "tex"),
    [
        (omml("nary", sub="0", sup="T", e="q"), r"\int_{0}^{T}q"),
        (omml("nary", '<m:chr m:val="∑"/>', sub="i=1", sup="n", e="w"), r"\sum_{i=1}^{n}w"),
        (omml("rad", "<m:degHide/>", deg="", e="2gh"), r"\sqrt{2gh}"),
        (omml("rad", deg="3", e="x"), r"\sqrt[3]{x}"),
        (omml("sSup", e="10", sup="−6"), "10^{-6}"),
        (omml("sSup", e=omml("sSup", e="2", sup="3"), sup="4"), "{2^{3}}^{4}"),
        (omml("sPre", sub="6", sup="14", e="C"), "{}_{6}^{14}C"),
        (omml("d", '<m:begChr m:val="["/>', e="0,1"), r"\left[0,1\right)"),
        (omml("func", fName="sin", e="αx"), r"\sin\alpha x"),
        (omml("acc", e="x"), r"\hat{x}"),
        (omml("f", '<m:type m:val="noBar"/>', num="n", den="k"), r"{n \atop k}"),
        (math_run("5%") + f"<w:del>{math_run('9')}</w:del>", r"5\%"),
    ],
    ids=lambda value: "" if value.startswith("<") else value,
)
def test_word(formula, tex):
    content = f"{run('So ')}<m:oMath>{formula}</m:oMath>"
    assert texts(read("a.docx", docx(para(content)))) == [f"So ${tex}$"]


@pytest.mark.parametrize(
    ("formula", "tex"),
    [
        ("<mfrac><mn>1</mn><mn>2</mn></mfrac>", r"\frac{1}{2}"),
        ("<munderover><mo>∑</mo><mi>i</mi><mi>n</mi></munderover>", r"\sum_{i}^{n}"),
        ("<msub><mi>V</mi><mi>DD</mi></msub>", r"V_{\mathrm{DD}}"),
        ("<mover><mi>x</mi><mo>¯</mo></mover>", r"\overline{x}"),
        ("<mfenced><mi>a</mi><mi>b</mi></mfenced>", r"\left(a,b\right)"),
        ("<mn>12</mn><mn>34</mn>", r"12\,34"),
        ("<mn>2</mn><mo>&#x2062;</mo><mn>3</mn>", r"2\,3"),
        ("<mtext>5 $ each</mtext>", r"\text{5 \$ each}"),
        (
            "<mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>2</mn></mtd></mtr></mtable>",
            r"\begin{matrix} 1 & 2 \end{matrix}",
        ),
        (
            '<semantics><mi>x</mi><annotation encoding="application/x-tex">\\xi</annotation>'
            "</semantics>",
            r"\xi",
        ),
    ],
    ids=lambda value: "" if value.startswith("<") else value,
)
def test_mathml(formula, tex):
    assert texts(read("a.html", f"So <math>{formula}</math>")) == [f"So ${tex}$"]


SOURCES = {
    "katex.html": f'So <span class="katex"><span>{ROOT}</span><span>v=2g</span></span> holds.',
    "sphinx.html": r'So <span class="math">\(v=\sqrt{2g}\)</span> holds.',
    "script.html": r'So <script type="math/tex">v=\sqrt{2g}</script> holds.',
    "typed.html": r'<script src="mathjax.js"></script>So \(v=\sqrt{2g}\) holds.',
    "mathml.xml": f"<article><p>So <inline-formula>{ROOT}</inline-formula> holds.</p></article>",
    "tex.xml": r"<article><p>So <inline-formula><tex-math>\documentclass{minimal}\begin{document}"
    r"$$v=\sqrt{2g}$$\end{document}</tex-math></inline-formula> holds.</p></article>",
    "a.rst": r"So :math:`v=\sqrt{2g}` holds.",
    "latex.adoc": r"So latexmath:[v=\sqrt{2g}] holds.",
    "ascii.adoc": "So stem:[v=sqrt(2g)] holds.",
}


@pytest.mark.parametrize("name", SOURCES)
def test_a_formula_in_a_sentence_is_written_once(tmp_path, name):
    assert written(tmp_path, name, SOURCES[name])[0].body == r"So $v=\sqrt{2g}$ holds."


DISPLAYED = {
    "a.docx": docx(
        para(f"<m:oMathPara><m:oMath>{omml('f', num='a', den='b')}</m:oMath></m:oMathPara>")
    ),
    "a.html": '<math display="block"><mfrac><mi>a</mi><mi>b</mi></mfrac></math>',
    "a.rst": ".. math::\n   :label: ratio\n\n   \\frac{a}{b}\n",
    "a.adoc": "[stem]\n++++\na/b\n++++\n",
}


@pytest.mark.parametrize("name", DISPLAYED)
def test_a_displayed_formula_stands_alone(tmp_path, name):
    assert written(tmp_path, name, DISPLAYED[name])[0].body == r"$$\frac{a}{b}$$"


def test_a_slide_has_its_formula_and_not_the_picture_of_it():
    def add(slides):
        formula = f'<m:oMath xmlns:m="{MATH}">{omml("sSup", e="2", sup="7")}</m:oMath>'
        slides[0].placeholders[1].text_frame.paragraphs[0]._p.append(etree.fromstring(formula))

    assert texts(read("a.pptx", pptx([("Jets", ["Use "])], add)))[-1] == "- Use $2^{7}$"


@needs_pandoc
def test_rich_text_has_words_formulas_as_groups():
    formula = r"{\mnary{\mnaryPr{\mchr \u8721?}}{\msub{\mr i}}{\msup{\mr n}}{\me{\i{\mr\msty2 w}}}}"
    text = rf"{{\rtf1 So {{\mmath{{\*\moMath {formula}}}{{\mmathPict 00ff}}}} holds.\par}}"
    assert texts(read("a.rtf", text)) == [r"So $\sum_{i}^{n}w$ holds."]


def test_a_price_beside_a_formula_opens_none():
    assert texts(read("a.html", f"For $5, {ROOT}")) == [r"For \$5, $v=\sqrt{2g}$"]


def test_a_bar_in_a_formula_ends_no_cell():
    table = "<table><tr><td>A<td>B<tr><td><math><mo>|</mo><mi>x</mi><mo>|</mo></math><td>1</table>"
    assert texts(read("a.html", table))[-1] == r"| $\vert x\vert$ | 1 |"


def test_the_lines_of_a_formula_in_markdown_make_no_heading():
    assert outline_of(read("a.md", "# Sum\n\n$$\na\n=\nb\n$$\n")) == [(1, "Sum")]
