"""A footnote is linked, and stands in the concept that calls it."""

import pytest

from support.bundles import written
from support.office import docx, epub, outline, para, run
from support.reading import outline_of, read, texts

CALL = '<w:r><w:footnoteReference w:id="5"/></w:r>'
NOTE = f'<w:footnote w:id="5">{para("They bend.")}</w:footnote>'
PAGE = "<h1>Cones</h1><p>Watch them%s closely.</p><h1>Glaze</h1><p>Stir it.</p>%s"
ARTICLE = (
    "<article><body><sec><title>Cones</title><p>Watch them%s closely.</p></sec>"
    "<sec><title>Glaze</title><p>Stir it.</p></sec></body><back>%s</back></article>"
)
SOURCES = {
    "a.docx": docx(
        para("Cones", None, outline(1))
        + para(run("Watch them") + CALL + run(" closely."))
        + para("Glaze", None, outline(1)),
        footnotes=NOTE,
    ),
    "roles.html": PAGE
    % (
        '<a href="#n" id="c" role="doc-noteref"><sup>1</sup></a>',
        '<ol><li id="n"><p>They bend.<a href="#c" role="doc-backlink">↩</a></ol>',
    ),
    "from-word.html": PAGE
    % (
        '<a href="#_ftn1" name="_ftnref1">[1]</a>',
        '<div id="ftn1"><p><a href="#_ftnref1" name="_ftn1">[1]</a> They bend.</div>',
    ),
    "terms.html": PAGE
    % (
        '<a class="footnote-reference" href="#n" id="c">1</a>',
        '<dl><dt id="n"><a href="#c">1</a><dd><p>They bend.</dl>',
    ),
    "a.epub": epub(
        {
            "a.xhtml": PAGE % ('<a epub:type="noteref" href="b.xhtml#n">1</a>', ""),
            "b.xhtml": '<aside id="n"><p>They bend.</p></aside>',
        }
    ),
    "listed.xml": ARTICLE
    % (
        '<xref ref-type="fn" rid="n"><sup>1</sup></xref>',
        '<fn-group><fn id="n"><label>1</label><p>They bend.</p></fn></fn-group>',
    ),
    "inline.xml": ARTICLE % ("<fn><p>They bend.</p></fn>", ""),
    "a.md": "# Cones\n\nWatch them[^1] closely.\n\n# Glaze\n\nStir it.\n\n[^1]: They bend.\n",
    "a.rst": "Cones\n=====\n\nWatch them [#]_ closely.\n\nGlaze\n=====\n\n.. [#] They bend.\n",
    "a.adoc": "== Cones\n\nWatch themfootnote:[They bend.] closely.\n\n== Glaze\n\nStir it.\n",
}


@pytest.mark.parametrize("name", SOURCES)
def test_a_note_follows_the_text_that_calls_it(tmp_path, name):
    cones, glaze = written(tmp_path, name, SOURCES[name])
    assert cones.body == "# Cones\n\nWatch them[^1] closely.\n\n[^1]: They bend."
    assert glaze.title == "Glaze"


def test_a_note_from_another_section_counts_as_repeated_and_keeps_its_origin(tmp_path):
    cones, _ = written(tmp_path, "a.md", SOURCES["a.md"])
    assert cones.repeated == (4,)
    assert cones.units[4][0].origin.line == 9


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "# Cones[^1]\n\nText.\n\n# Glaze\n\n[^1]: They bend.\n"),
        ("a.adoc", "== Conesfootnote:[They bend.]\n\nText.\n"),
        ("a.rst", "Cones [1]_\n==========\n\nText.\n\n.. [1] They bend.\n"),
    ],
)
def test_a_heading_calls_a_note_that_its_title_leaves_out(tmp_path, name, text):
    cones = written(tmp_path, name, text)[0]
    assert (cones.title, cones.body) == ("Cones", "# Cones[^1]\n\nText.\n\n[^1]: They bend.")


def test_a_note_that_is_typed_over_two_lines_leaves_its_sentence_whole(tmp_path):
    text = "Watch the cones through the spy hole in the doorfootnote:[They\nbend.], and wait.\n"
    assert written(tmp_path, "a.adoc", text)[0].body.endswith(
        "door[^1], and wait.\n\n[^1]: They bend."
    )


def test_a_note_waits_for_the_end_of_a_list():
    call = '<a epub:type="noteref" href="#n">1</a>'
    book = epub(
        {"a.xhtml": f'<ul><li>Gas{call}</li><li>Wood</li></ul><p>End</p><p id="n">Dear</p>'}
    )
    assert texts(read("a.epub", book)) == ["- Gas[^1]", "- Wood", "[^1]: Dear", "End"]


def test_chapters_that_count_anew_get_labels_of_their_own():
    chapter = '<p>Cone<a epub:type="noteref" href="#n">1</a></p><p id="n">%s</p>'
    book = epub({"a.xhtml": chapter % "Soft", "b.xhtml": chapter % "Hard"})
    assert texts(read("a.epub", book)) == ["Cone[^1]", "[^1]: Soft", "Cone[^1-2]", "[^1-2]: Hard"]


def test_a_bold_note_is_no_heading(tmp_path):
    bold = f'<w:footnote w:id="5">{para(run("2 Firing", "<w:b/>"), None, outline(1))}</w:footnote>'
    body = para(run("Watch the cones closely.") + CALL) + para("Stir the glaze well.") * 9
    assert len(written(tmp_path, "a.docx", docx(body, footnotes=bold))) == 1


def test_an_exponent_that_is_raised_together_with_a_call_stays():
    page = '<p>2<sup>7<a class="footnote-ref" href="#n">5</a></sup><p id="n">Or less.'
    assert texts(read("a.html", page)) == ["2<sup>7</sup>[^5]", "[^5]: Or less."]


def test_a_numbered_link_to_a_section_is_no_note():
    page = read("a.html", '<p>See <a href="#s">2</a>.<h2 id="s">Glaze</h2><p>Stir it.')
    assert texts(page)[0] == "See [2](#s)."
    assert outline_of(page) == [(2, "Glaze")]


def test_text_that_only_looks_like_a_call_is_escaped():
    assert texts(read("a.html", "<p>Match [^a] here.")) == [r"Match \[^a] here."]
