import pytest

from okf_core.model.extraction import Flow, Kind
from support.reading import line_with, outline_of, read, set_aside, texts


def page(markup):
    return read("a.html", markup)


def test_markdown_and_html_give_the_same_headings():
    markdown = read("a.md", "# Kilns & *fire*\n\n### The `cone` [chart](c)\n\n###### Last\n")
    html = page(
        "<h1>Kilns &amp; <em>fire</em></h1><h3>The <code>cone</code>\n <a href=c>chart</a></h3>"
        "<h6>Last</h6>"
    )
    assert outline_of(html) == outline_of(markdown)
    assert outline_of(html) == [(1, "Kilns & fire"), (3, "The cone chart"), (6, "Last")]
    assert texts(html) == ["# Kilns & fire", "### The `cone` chart", "###### Last"]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<div>a<div>b</div>c</div>", "a\n\nb\n\nc\n"),
        ("<p>a<br>b<br><br>c", "a  \nb\n\nc\n"),
        ("in<span>line</span> <b>bold</b>, <i>it</i>", "inline **bold**, *it*\n"),
        ("m<sup>2</sup>", "m<sup>2</sup>\n"),
        ("<ul><li>a<ol><li>b<li>c</ol><li><p>d<p>e</ul>", "- a\n  1. b\n  2. c\n- d\n\n  e\n"),
        ("<ol start=4><li>a<li value=9>b<li>c</ol>", "4. a\n9. b\n10. c\n"),
        ("<blockquote><p>a<p>b</blockquote>", "> a\n>\n> b\n"),
        ("<pre class=language-sh>\n# a\n\n  ```</pre>", "````sh\n# a\n\n  ```\n````\n"),
        ("<a href='a b(1).html'>x]</a>", "[x\\]](a%20b%281%29.html)\n"),
        ("<a href=https://example.org>https://example.org</a>", "<https://example.org>\n"),
        ("<a href='javascript:go()'>x</a>", "x\n"),
        ("a <img src=k.png alt='A kiln'><img src=line.gif>", "a ![A kiln](k.png)\n"),
        ("<p>a<script>b</script><style>c</style><noscript>d</noscript><!--e-->", "ad\n"),
        ("<p># a<p>1. b", "\\# a\n\n1\\. b\n"),
        ("snake_case 2 < 3 &amp; [4]", "snake_case 2 < 3 & [4]\n"),
    ],
)  # fmt: skip
def test_elements_keep_their_shape(markup, expected):
    assert page(markup).text == expected


def test_spanning_cells_keep_the_columns_in_line():
    table = page(
        "<table><caption>Cones</caption><tr><th>A<th colspan=2>B|C"
        "<tr><td rowspan=2>1<td><p>2<p>3<td>4<tr><td>5<td>6</table>"
    )
    assert texts(table) == [
        "Cones",
        "| A | B\\|C | B\\|C |",
        "| --- | --- | --- |",
        "| 1 | 2<br>3 | 4 |",
        "| 1 | 5 | 6 |",
    ]
    assert {line.kind for line in table.lines[2:]} == {Kind.TABLE}


@pytest.mark.parametrize(("sign", "row"), [("$", "| Clay | $40 |"), ("kg", "| Clay | kg | 40 |")])
def test_only_a_column_of_signs_joins_its_figures(sign, row):
    table = f"<table><tr><td>Item<td colspan=2>Cost<tr><td>Clay<td>{sign}<td>40</table>"
    assert texts(page(table))[-1] == row


def test_a_table_that_lays_out_a_page_yields_its_blocks():
    extraction = page("<table><tr><td>Menu<td><h2>Firing</h2><p>Slowly<tr><td>a<td>b</table>")
    assert texts(extraction) == ["Menu", "## Firing", "Slowly", "a", "b"]


def test_a_number_beside_its_heading_is_one_bold_line():
    (line,) = page("<table><tr><td><p><b>Item 1.</b><td><p><b>Business</b></table>").lines
    assert (line.bare, line.kind, line.style.bold) == ("Item 1. Business", Kind.TEXT, True)


def test_a_minified_page_has_a_column_for_each_block():
    extraction = page("<h1>🔥 A</h1><p>one<br>two</p><ul><li>x<li>y</ul>")
    spans = [(line.origin.column, line.origin.end_column) for line in extraction.lines if line.bare]
    assert spans == [(1, 12), (13, 18), (23, 29), (34, 38), (39, 48)]


def test_each_line_of_a_listing_has_its_own_line():
    extraction = page("<p>a\nb</p>\n<pre>\none <b\n>x</b>\n\ntwo&#10;three</pre>")
    assert line_with(extraction, "a b").origin[:4] == (1, 1, 2, 5)
    assert [line_with(extraction, w).origin.line for w in ("one", "two", "three")] == [4, 7, 7]


@pytest.mark.parametrize(
    "markup",
    [
        "<nav><h2>Site</h2></nav>",
        "<div role=navigation><h2>Site</h2></div>",
        "<footer><h2>Site</h2></footer>",
        "<div role=contentinfo>Site</div>",
        "<div id=footer>Site</div>",
        "<div class='x sidebar'><a href=/>Site</a></div>",
    ],
)
def test_site_navigation_is_set_aside_and_opens_no_section(markup):
    extraction = page(f"<h1>Kilns</h1><p>Text</p>{markup}")
    assert outline_of(extraction) == [(1, "Kilns")]
    assert set_aside(extraction) == [("site navigation", "Site")]


@pytest.mark.parametrize(
    "markup",
    [
        "<article><footer>By the potter</footer></article>",
        "<div class=sidebar>A boxed remark, with <a href=/>one</a> link.</div>",
        "<header><h1>Kilns</h1></header><main>Text</main>",
        "<nav><main>The tag before was never closed.</main>",
    ],
)
def test_the_pages_own_text_is_not_navigation(markup):
    assert set_aside(page(markup)) == []


def test_the_header_around_a_titled_main_is_the_sites():
    extraction = page("<header><h1>Shop</h1></header><main><h1>Kilns</h1></main><p>Notes")
    assert set_aside(extraction) == [("site navigation", "Shop")]


def test_the_title_and_generated_contents_are_set_aside():
    extraction = page("<html lang=fi><title>Uuni</title><p class=MsoToc1><a href=#a>One 3</a>")
    assert (extraction.title, extraction.language) == ("Uuni", "fi")
    assert set_aside(extraction) == [("page title", "Uuni"), ("contents", "One 3")]


def test_page_numbers_and_the_permalinks_of_terms_are_set_aside():
    extraction = page(
        "<dl><dt>kiln<a href=#k>¶</a></dl><p>See <a href=#s>§</a> 4<p>7<p>Text</p>"
        "<p>- 12 -</p> <hr style='page-break-after: always'>"
    )
    assert set_aside(extraction) == [("permalink", "¶"), ("page number", "- 12 -")]


@pytest.mark.parametrize(("written", "title"), [("q3_2021.htm", None), ("Node.js", "Node.js")])
def test_a_file_name_is_no_title(written, title):
    assert page(f"<title>{written}</title>Text").title == title


def test_a_change_of_style_inside_a_word_ends_no_lead():
    assert page("<b>A<small>NNUAL</small> R<small>EPORT</small></b>").lines[0].lead == 0


def test_a_title_leaves_out_permalinks_and_edit_buttons():
    extraction = page(
        "<h2>A<a href=#a>¶</a></h2><h2>B<span class=mw-editsection>[edit]</span></h2>"
        "<h2><a href=#c>C #</a></h2><h2> </h2><h2><img src=d alt=D></h2>"
        "<p role=heading aria-level=3>E"
    )
    assert outline_of(extraction) == [(2, "A"), (2, "B"), (2, "C #"), (2, "D"), (3, "E")]


def test_styles_come_from_sheets_attributes_and_tags():
    extraction = page(
        "<style><!-- p.big {font: bold 20px Arial} p {font-size: 9pt; color: #f00}"
        "a:odd {color: red} --></style><p class=big>Sheet"
        "<div style='font-size:150%'><font face=Courier>Own</font> x"
        "</div><p><b>Run in.</b> Text goes on<div><b style='font-weight:normal'>Docs</b></div>"
    )
    assert line_with(extraction, "Sheet").style == ("Arial", 15.0, True, False, False, 0xFF0000)
    assert line_with(extraction, "Own").style == ("Courier", 18.0, False, False, True, 0)
    assert line_with(extraction, "Run in").lead == len("Run in.")
    assert not line_with(extraction, "Docs").style.bold


def test_a_heading_survives_hundreds_of_unclosed_tags():
    assert outline_of(page("<div>x" * 450 + "<h2>Deep</h2>")) == [(2, "Deep")]


def test_only_a_heading_without_an_end_tag_ends_at_a_block():
    assert texts(page("<h1>A<p>Text</p><h2>B<div>C</div></h2>")) == ["# A", "Text", "## B C"]


def test_a_self_closed_script_in_xhtml_hides_nothing():
    extraction = read("a.xhtml", '<?xml version="1.0"?><script src="a"/><h1>Kept</h1>')
    assert line_with(extraction, "Kept").origin.column == 39


def test_a_page_that_is_one_typed_text_is_plain():
    body = "1.  Scope\n\n" + "   The kiln is *fired* slowly.\n" * 100
    assert texts(page(f"<pre>{body}</pre>"))[:2] == ["1.  Scope", "   The kiln is *fired* slowly."]
    assert page(f"<h1>A</h1><h2>B</h2><pre>{body}</pre>").flow is Flow.MARKDOWN
