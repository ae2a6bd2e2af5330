import docx as python_docx
import pytest

from okf_core.model.extraction import Kind
from support.office import docx, outline, para, run, saved
from support.reading import line_with, outline_of, read, set_aside, texts

GERMAN = '<w:rPr><w:lang w:val="de-DE"/></w:rPr>'
NO_RESTART = '<w:lvlRestart w:val="0"/>'


def word(*paragraphs, **parts):
    return read("a.docx", docx("".join(paragraphs), **parts))


def style(key, properties="", base=None, name=None):
    based = f'<w:basedOn w:val="{base}"/>' if base else ""
    return (
        f'<w:style w:type="paragraph" w:styleId="{key}"><w:name w:val="{name or key}"/>{based}'
        f"<w:pPr>{properties}</w:pPr></w:style>"
    )


def numbering(*levels, more=""):
    defined = "".join(
        f'<w:lvl w:ilvl="{index}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{pattern}"/>{"".join(rest)}</w:lvl>'
        for index, (form, pattern, *rest) in enumerate(levels)
    )
    return (
        f'<w:abstractNum w:abstractNumId="7">{defined}</w:abstractNum>'
        f'<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>{more}'
    )


def listed(level, key=1):
    return f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{key}"/></w:numPr>'


def table(*rows):
    cells = ("".join(f"<w:tc>{cell}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def field(step):
    return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'


def test_an_outline_level_makes_a_heading_whatever_the_style_is_called():
    styles = (
        style("Otsikko", outline(2))
        + style("Liite", base="Otsikko")
        + style("Leipä", outline(10), base="Otsikko")
        + style("Loop", base="Loop")
    )
    paragraphs = [para(name, name) for name in ("Otsikko", "Liite", "Leipä", "Loop")]
    extraction = word(*paragraphs, styles=styles)
    assert outline_of(extraction) == [(2, "Otsikko"), (2, "Liite")]
    assert line_with(extraction, "Leipä").origin.unit == "paragraph 3"


def test_automatic_numbers_are_in_the_titles():
    styles = style("A", outline(1) + listed(0)) + style(
        "B", outline(2) + '<w:numPr><w:numId w:val="1"/></w:numPr>'
    )
    levels = numbering(("decimal", "%1"), ("decimal", "%1.%2", '<w:pStyle w:val="B"/>'))
    paragraphs = [para("T", key) for key in "ABAB"] + [para("Index", "A", listed(0, key=0))]
    titles = [title for _, title in outline_of(word(*paragraphs, styles=styles, numbering=levels))]
    assert titles == ["1 T", "1.1 T", "2 T", "2.1 T", "Index"]


@pytest.mark.parametrize(
    ("levels", "expected"),
    [
        ([("upperRoman", "%1."), ("lowerLetter", "(%2)")], ["I.", "(a)", "II.", "(a)"]),
        ([("upperRoman", "%1"), ("decimal", "%1.%2", "<w:isLgl/>")], ["I", "1.1", "II", "2.1"]),
        ([("decimalZero", "%1"), ("ordinal", "%2", NO_RESTART)], ["01", "1st", "02", "2nd"]),
        ([("ordinalText", "%1"), ("cardinalText", "%2")], ["First", "One", "Second", "One"]),
        ([("ordinalText", "%1", GERMAN), ("hex", "%2")], ["Erste", "1", "Zweite", "1"]),
        ([("chineseLegalSimplified", "%1"), ("chicago", "%2")], ["壹", "*", "贰", "*"]),
        ([("chineseCounting", "第%1章"), ("upperLetter", "%2")], ["第一章", "A", "第二章", "A"]),
    ],
)  # fmt: skip
def test_numbers_have_the_form_that_word_shows(levels, expected):
    paragraphs = [para("T", None, outline(1) + listed(level)) for level in (0, 1, 0, 1)]
    extraction = word(*paragraphs, numbering=numbering(*levels))
    assert [title.removesuffix(" T") for _, title in outline_of(extraction)] == expected


def test_numbers_are_spelled_out_however_large():
    paragraphs = [para("T", None, outline(1) + listed(0))] * 121
    titles = outline_of(word(*paragraphs, numbering=numbering(("ordinalText", "%1"))))
    assert [titles[n - 1][1] for n in (13, 121)] == ["Thirteenth T", "One hundred twenty-first T"]


def test_lists_nest_count_on_and_restart():
    restart = (
        '<w:num w:numId="2"><w:abstractNumId w:val="7"/><w:lvlOverride w:ilvl="0">'
        '<w:startOverride w:val="1"/></w:lvlOverride></w:num>'
    )
    levels = numbering(("decimal", "%1."), ("lowerLetter", "%2)"), ("bullet", "o"), more=restart)
    items = [listed(0), listed(1), listed(2), "", listed(0), listed(0, 2), listed(0, 2)]
    extraction = word(*(para("x", None, item) for item in items), numbering=levels)
    assert texts(extraction) == ["1. x", "   - a) x", "     - x", "x", "2. x", "1. x", "2. x"]


def test_a_bold_numbered_line_is_left_to_the_witnesses():
    bold = run("Scope", '<w:b/><w:sz w:val="28"/>')
    extraction = word(para(bold, None, listed(0)), numbering=numbering(("decimal", "%1.")))
    (line,) = extraction.lines
    assert (line.bare, line.kind, line.style[1:3]) == ("1. Scope", Kind.TEXT, (14.0, True))
    assert extraction.headings == ()


def test_a_long_clause_with_an_outline_level_is_titled_by_its_opening():
    clause = " The buyer pays for each firing." * 10
    extraction = word(
        para(run("Price.", "<w:b/>") + run(clause), None, outline(2)),
        para(clause, None, outline(2)),
    )
    assert texts(extraction) == ["## Price.", clause.strip(), clause.strip()]


def test_tracked_changes_read_as_accepted():
    changed = (
        f"{run('Fire ')}<w:del><w:r><w:delText>fast</w:delText></w:r></w:del>"
        f"<w:ins>{run('slowly')}</w:ins><w:moveFrom>{run(' moved')}</w:moveFrom>"
    )
    gone_row = f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{para('gone')}</w:tc></w:tr></w:tbl>"
    joined = para(changed, None, "<w:rPr><w:del/></w:rPr>")
    assert texts(word(joined, para(" today"), gone_row)) == ["Fire slowly today"]


def test_a_text_box_is_read_once_with_its_repeated_lines():
    box = f"<w:txbxContent>{para('Yes')}{para('No')}{para('Yes')}</w:txbxContent>"
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    anchor = f"{run('Vote')}<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>"
    assert texts(word(para(anchor))) == ["Vote", "Yes", "No", "Yes"]


def test_content_controls_links_and_formulas_keep_their_text():
    inline = (
        f"<w:sdt><w:sdtContent>{run('See ')}</w:sdtContent></w:sdt>"
        f'<w:hyperlink r:id="hyperlink">{run("this")}</w:hyperlink>{run("x", "<w:vanish/>")}'
        f"{run(' ')}<m:oMath><m:f><m:num>{run('a')}</m:num><m:den>{run('b')}</m:den></m:f>"
        "</m:oMath>"
        '<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>'
    )
    extraction = word(f"<w:sdt><w:sdtContent>{para(inline)}</w:sdtContent></w:sdt>")
    assert texts(extraction) == [r"See [this](https://example.org/kiln) $\frac{a}{b}$≤"]


def test_a_footnote_follows_the_paragraph_that_cites_it():
    cited = run("Cones") + '<w:r><w:footnoteReference w:id="5"/></w:r>'
    notes = f'<w:footnote w:id="5">{para("They bend.")}</w:footnote>'
    extraction = word(para(cited, None, outline(1)), para("Next"), footnotes=notes)
    assert texts(extraction) == ["# Cones[^1]", "[^1]: They bend.", "Next"]
    assert outline_of(extraction) == [(1, "Cones")]


def test_generated_contents_are_set_aside_and_other_fields_are_text():
    def opened(code):
        return f"{field('begin')}<w:r><w:instrText>{code}</w:instrText></w:r>{field('separate')}"

    extraction = word(
        para(opened(" TOC \\o ") + run("Loading 1"), None, outline(1)),
        para(run("Firing 2") + field("end")),
        para(run("See ") + opened("REF a") + run("2.1") + field("end")),
    )
    assert set_aside(extraction) == [("contents", "Loading 1"), ("contents", "Firing 2")]
    assert (extraction.headings, texts(extraction)[-1]) == ((), "See 2.1")


def test_a_heading_across_a_table_divides_it():
    rows = [[para("a"), para("b")], [para("c") + para("d"), para("e")]]
    extraction = word(table(*rows, [para("Part", None, outline(1))], *rows))
    grid = ["| a | b |", "| --- | --- |", "| c<br>d | e |"]
    assert texts(extraction) == [*grid, "# Part", *grid]


def test_fixed_width_paragraphs_are_code_unless_all_are():
    mono = '<w:rFonts w:ascii="Consolas"/>'
    listing = para(run("if hot:", mono)) + para(run("  wait()", mono))
    prose = para(run("Then call ") + run("cool", mono))
    assert texts(word(listing, prose)) == ["```", "if hot:", "  wait()", "```", "Then call `cool`"]
    assert texts(word(listing)) == ["if hot:", "wait()"]


def test_a_file_from_another_writer():
    document = python_docx.Document()
    document.add_heading("Kilns", 0)
    document.add_heading("Loading", 1)
    document.add_paragraph("Shelves", "List Bullet")
    document.add_paragraph("Plates", "List Number")
    extraction = read("a.docx", saved(document))
    assert (extraction.title, extraction.language) == ("Kilns", "en-US")
    assert texts(extraction) == ["Kilns", "# Loading", "- Shelves", "1. Plates"]
