"""Raised, lowered and struck text comes out alike, whatever the format."""

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from support.bundles import written
from support.commands import okf, okf_json
from support.office import docx, epub, outline, para, pptx, run, xlsx
from support.reading import needs_pandoc, outline_of, read, texts

PARTS = [
    ("Set V", ""), ("DD", "sub"), (" for 10", ""), ("6", "sup"), (" cycles in ", ""),
    ("ninety", "struck"), (" thirty days.", ""),
]  # fmt: skip
SENTENCE = "Set V<sub>DD</sub> for 10<sup>6</sup> cycles in ~~ninety~~ thirty days."
RAISED, LOWERED = '<w:vertAlign w:val="superscript"/>', '<w:vertAlign w:val="subscript"/>'


def typed(sub, sup, struck):
    forms = {"": "%s", "sub": sub, "sup": sup, "struck": struck}
    return "".join(forms[mark] % text for text, mark in PARTS)


def styled(*styles):
    return typed(*(f'<span style="{style}">%s</span>' for style in styles))


def in_word(sub, sup, struck):
    forms = {"": "", "sub": sub, "sup": sup, "struck": struck}
    return docx(para("".join(run(text, forms[mark]) for text, mark in PARTS)))


def on_slide(slides):
    settings = {"sub": {"baseline": "-25000"}, "sup": {"baseline": "30000"}}
    line = slides[0].placeholders[1].text_frame.paragraphs[0]
    for text, mark in PARTS:
        part = line.add_run()
        part.text = text
        part.font._element.attrib.update(
            {"strike": "sngStrike"} if mark == "struck" else settings.get(mark, {})
        )


def in_cell():
    heights = {"sub": "subscript", "sup": "superscript"}
    fonts = [InlineFont(vertAlign=heights.get(mark), strike=mark == "struck") for _, mark in PARTS]
    return CellRichText(
        [TextBlock(font, text) for font, (text, _) in zip(fonts, PARTS, strict=True)]
    )


TAGGED = typed("<sub>%s</sub>", "<sup>%s</sup>", "<strike>%s</strike>")
SOURCES = {
    "tags.html": TAGGED,
    "aligned.html": styled(
        "vertical-align:sub", "vertical-align:super", "text-decoration:line-through"
    ),
    "moved.html": styled(
        "font-size:70%%;position:relative;top:3pt",
        "font-size:70%%;position:relative;top:-4pt",
        "text-decoration-line:line-through",
    ),
    "a.epub": epub({"a.xhtml": TAGGED}),
    "a.xml": f"<article><body><p>{TAGGED}</p></body></article>",
    "named.docx": in_word(LOWERED, RAISED, "<w:strike/>"),
    "moved.docx": in_word('<w:position w:val="-6"/>', '<w:position w:val="8"/>', "<w:dstrike/>"),
    "a.pptx": pptx([("Supply", [])], on_slide),
    "a.xlsx": xlsx({"Supply": [[in_cell()]]}),
    "a.md": SENTENCE,
    "a.qmd": typed("~%s~", "^%s^", "~~%s~~"),
    "a.rst": typed(r"\ :sub:`%s`", r"\ :sup:`%s`", ":strike:`%s`"),
    "a.adoc": typed("~%s~", "^%s^", "[.line-through]#%s#"),
    "a.rtf": r"{\rtf1 " + typed(r"{\sub %s}", r"{\super %s}", r"{\strike %s}") + r"\par}",
}


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[needs_pandoc] * n.endswith("rtf")) for n in SOURCES]
)
def test_each_format_gives_the_same_sentence(tmp_path, name):
    assert written(tmp_path, name, SOURCES[name])[-1].body.endswith(SENTENCE)


def test_a_lowered_name_is_found_as_people_type_it(tmp_path):
    names = {"named.docx", "tags.html", "a.rst", "a.xlsx"}
    for name in names:
        written(tmp_path, name, SOURCES[name])
    (tmp_path / "other.md").write_text("Set the kiln for thirty days.")
    okf("build", ".", "--out", "bundle", cwd=tmp_path)
    payload = okf_json("consume", "bundle", "VDD", cwd=tmp_path)
    assert {excerpt["source"] for excerpt in payload["excerpts"]} == names


def test_text_that_is_both_struck_and_raised_keeps_both():
    content = run("10", "<w:strike/>") + run("6", RAISED + "<w:strike/>") + run(" 12")
    assert texts(read("a.docx", docx(para(content)))) == ["~~10<sup>6</sup>~~ 12"]


def test_tags_stand_in_where_markdown_would_not_read_tildes():
    assert texts(read("a.html", "a<s>(b)</s>c")) == ["a<del>(b)</del>c"]


def test_a_whole_paragraph_that_is_moved_is_not_raised():
    moved = para(run("Cone 6", '<w:position w:val="8"/>'))
    assert texts(read("a.docx", docx(moved))) == ["Cone 6"]


def test_a_listing_spells_its_marks_out():
    assert texts(read("a.html", "<p>So:<pre>2<sup>7</sup> <s>9</s>8</pre>" + "<p>Text." * 9))[
        2
    ] == ("2<sup>7</sup> ~~9~~8")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<h1>After 10<sup>6</sup> cycles</h1>"),
        ("a.md", "# After 10<sup>6</sup> cycles"),
        ("a.qmd", "# After 10^6^ cycles"),
        ("a.adoc", "= After 10^6^ cycles"),
        ("a.rst", "After 10\\ :sup:`6` cycles\n=========================="),
        ("a.docx", docx(para(run("After 10") + run("6", RAISED) + run(" cycles"), "", outline(1)))),
    ],
    ids=lambda value: value if str(value).startswith("a.") else "",
)
def test_a_title_keeps_its_numbers_apart(name, content):
    assert outline_of(read(name, content)) == [(1, "After 10⁶ cycles")]


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.adoc", "Type `a^2^` in ~/a or ~/b."), ("a.qmd", "Type `a^2^` or $b^2+c^2$.")],
)
def test_signs_in_code_paths_and_formulas_are_no_marks(tmp_path, name, text):
    assert "<su" not in written(tmp_path, name, text)[0].body


def test_a_symbol_font_gives_the_sign_that_it_shows():
    micro = run("5 ") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("A")
    for extraction in (
        read("a.docx", docx(para(micro))),
        read("a.html", "5 <font face=Symbol>m</font>A"),
    ):
        assert texts(extraction)[0] in ("5 µA", "5 μA")
        assert extraction.lines[0].bare == "5 mA"  # What stored fixes are anchored to.
