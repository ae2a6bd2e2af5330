"""EPUB, and the formats that pandoc reads."""

import sys

import pytest

from okf_core.model import limits
from support.office import epub, odt
from support.reading import line_with, needs_pandoc, outline_of, read, rejection, texts
from support.samples import sample


def test_a_book_is_read_in_spine_order():
    chapters = {
        "z one.xhtml": '<h1>One</h1>\n<p><a href="a.xhtml">On</a> <a href="https://e.org">web</a></p>',
        "a.xhtml": "<h1>Two</h1>",
    }
    extraction = read("a.epub", epub(chapters))
    assert texts(extraction) == ["# One", "On [web](https://e.org)", "# Two"]
    assert (extraction.title, extraction.language) == ("Kilns", "en")
    assert line_with(extraction, "web").origin.unit == "book/z one.xhtml, line 2"


def test_only_a_file_without_headings_is_titled_by_the_contents():
    contents = (
        '<ol><li><a href="a.xhtml">Listed</a><ol><li><a href="b.xhtml#top">Night</a></ol></ol>'
    )
    book = epub({"a.xhtml": "<h1>Own</h1>", "b.xhtml": "<p>It was dark.</p>"}, contents)
    assert outline_of(read("a.epub", book)) == [(1, "Own"), (2, "Night")]


def test_locked_text_is_rejected_and_a_locked_font_is_not():
    def locked(name):
        listing = f'<encryption><CipherReference URI="book/{name}"/></encryption>'
        return epub({"a.xhtml": "Text"}, **{"META-INF/encryption.xml": listing})

    assert rejection("a.epub", locked("a.xhtml")).code == "password-required"
    assert texts(read("a.epub", locked("font.otf"))) == ["Text"]


@needs_pandoc
def test_an_odt_note_stays_in_the_section_that_cites_it():
    note = "<text:note><text:note-body><text:p>They bend.</text:p></text:note-body></text:note>"
    heading = '<text:h text:outline-level="2">Next</text:h>'
    extraction = read("a.odt", odt(f"<text:p>Cones{note}</text:p>{heading}"))
    assert texts(extraction) == ["Cones[^1]", "[^1]: They bend.", "## Next"]
    assert line_with(extraction, "Cones").origin.unit == "paragraph 1"


@pytest.mark.parametrize("extension", ["odt", "rtf"])
def test_without_pandoc_the_rejection_says_how_to_get_it(extension, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    rejected = rejection(f"a.{extension}", sample(extension))
    assert (rejected.code, "install pandoc" in rejected.message) == ("pandoc-required", True)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for pandoc is a script")
def test_a_pandoc_that_hangs_is_stopped(monkeypatch, tmp_path):
    (tmp_path / "pandoc").write_text(f"#!{sys.executable}\nimport signal\nsignal.pause()\n")
    (tmp_path / "pandoc").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(limits, "MAX_PANDOC_SECONDS", 0.2)
    assert rejection("a.rtf", sample("rtf")).code == "time-limit"


@needs_pandoc
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"it\u8217?s \u-10179?\u-8704? \\u65", "it’s 😀 \\u65"),
        (r"\ansicpg1251 {\b\'cf\'e5\'f7\'fc} \'3cb>", "Печь <b>"),
        (r"{\fonttbl{\f1\fnil\fcharset128 A;}}{\f1\'83K\'83\'58} \'e9", "ガス é"),
        (r"{\uc0\u233 a}{\uc2\u31407\'e2\'7b b}", "éa窯 b"),
    ],
)
def test_rich_text_keeps_its_characters(body, expected):
    assert read("a.rtf", r"{\rtf1\ansi " + body + "}").lines[0].bare == expected
