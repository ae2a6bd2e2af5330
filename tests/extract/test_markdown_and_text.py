import pytest

from okf_core.model.extraction import Kind
from support.reading import MARKDOWN, line_with, outline_of, read, set_aside


@pytest.mark.parametrize("fence", ["```", "~~~"])
def test_a_comment_in_a_fence_is_no_heading(fence):
    extraction = read("a.md", f"# One\n\n{fence}sh\n# comment\n{fence}\n\n# Two\n")
    assert outline_of(extraction) == [(1, "One"), (1, "Two")]
    assert line_with(extraction, "# comment").kind is Kind.CODE


def test_underlined_titles_are_one_heading_each():
    extraction = read("a.md", "Kilns\n=====\n\nText\n\nFiring\n------\n")
    assert extraction.headings == ((0, 2, "Kilns", 1), (5, 7, "Firing", 2))


@pytest.mark.parametrize("separator", ["\f", "\u2028", "\x85", "\x0b"])
def test_only_the_line_ends_of_an_editor_end_lines(separator):
    extraction = read("a.md", f"one{separator}two\r\rthree\r\n\r\n# Title\n")
    assert extraction.lines[extraction.headings[0].start].origin.line == 5


def test_a_half_typed_heading_has_no_title_and_is_left_out():
    assert outline_of(read("a.md", "# One\n\n##\n\n## Two\n")) == [(1, "One"), (2, "Two")]


def test_a_title_has_no_marks_anchors_or_badges():
    source = "# The *hot* `kiln` ![build](b.svg) [¶](#k) {#kiln}\n"
    assert outline_of(read("a.md", source)) == [(1, "The hot kiln")]


@pytest.mark.parametrize(
    "front", ["---\ntitle: Uuni\nlang: no\n---\n", '+++\ntitle = "Uuni"\nlang = "no"\n+++\n']
)
def test_front_matter_is_set_aside_and_gives_the_title(front):
    extraction = read("a.md", f"{front}# One\n")
    assert (extraction.title, extraction.language) == ("Uuni", "no")
    assert outline_of(extraction) == [(1, "One")]
    assert extraction.asides == ((0, 4, "front matter"),)


def test_prose_between_two_rules_is_not_front_matter():
    assert set_aside(read("a.md", "---\nA thought.\n\n---\n")) == []


def test_corpus_headings_are_those_of_a_second_parser(corpus):
    paths = sorted((corpus / "markdown").glob("*.md"))
    assert paths
    for path in paths:
        extraction = read(path.name, path.read_bytes())
        first = extraction.asides[0].end if extraction.asides else 0
        tokens = MARKDOWN.parse("\n".join(line.text for line in extraction.lines[first:]))
        expected = [(t.map[0] + first, int(t.tag[1])) for t in tokens if t.type == "heading_open"]
        assert [(heading.start, heading.level) for heading in extraction.headings] == expected


def test_form_feeds_number_the_pages_of_a_text():
    lines = read("a.txt", "one\n\ftwo\nend\f\nthree\n").lines
    assert [line.origin.page for line in lines] == [1, 2, 2, 3]
    assert read("a.txt", "one\n").lines[0].origin.page is None


def test_a_grid_in_a_text_is_a_table_and_a_shell_pipe_is_not():
    lines = read("a.txt", "+---+\n| 1.1 A |\n+---+\n\nls | wc\ncat a | less\n").lines
    assert [line.kind for line in lines] == [*[Kind.TABLE] * 3, Kind.BLANK, Kind.TEXT, Kind.TEXT]
