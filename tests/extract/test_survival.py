"""Apart from our marks, a page's characters come out exactly as a second parser finds them."""

import re
import unicodedata
from html import escape
from html.parser import HTMLParser

from hypothesis import given, settings
from hypothesis import strategies as st

from okf_core.extract import source_text
from okf_core.model.extraction import Flow
from support.reading import MARKDOWN, assert_sound, read

REWRITTEN = re.compile(r"(?i)(?:col|row)span=|font-family: ?Symbol|type=.?(?:checkbox|radio)")


class Characters(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.found = []
        self.feed(markup)
        self.close()

    def handle_data(self, data):
        if self.cdata_elem not in ("script", "style"):
            self.found += data.split()


def characters(markup):
    return "".join(Characters(markup).found)


def surviving(extraction):
    if extraction.flow is Flow.PLAIN:
        return "".join(extraction.text.split())
    return characters(MARKDOWN.render(extraction.text))


def letters(text):
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))


def own_text(line, headings):
    """Without repeated cells, but with a note's label and what stands beside a heading's title."""
    label = line.text.partition(":")[0] if line.text.startswith("[^") else ""
    return line.text if line in headings else label + line.bare


def test_every_corpus_page_keeps_its_characters(corpus):
    """Merged cells are repeated, notes get labels, and symbol fonts give way to their signs.

    Of a page with those, the letters and digits must still all be there, in their order.
    """
    pages = sorted(corpus.rglob("*.htm*"))
    assert len(pages) > 30
    for path in pages:
        data = path.read_bytes()
        extraction, source = read(path.name, data), source_text(path.name, data)
        assert_sound(extraction)
        if "[^" in extraction.text or REWRITTEN.search(source):
            headings = {extraction.lines[heading.start] for heading in extraction.headings}
            kept = iter(letters("".join(own_text(line, headings) for line in extraction.lines)))
            same = all(letter in kept for letter in letters(characters(source)))
        else:
            same = surviving(extraction) == characters(source)
        assert same, path.name


PIECES = [*"*_`[]()<>!#|~&\\-+=:.é ", "1", "a", "b c", "&amp;", "<b>", "1. ", "---", "```", "a@b.c"]
words = st.lists(st.sampled_from(PIECES), max_size=5).map("".join).map(escape)


def wrapped(tags, content):
    return st.builds(lambda t, c: f"<{t}>{c}</{t.split()[0]}>", st.sampled_from(tags), content)


def several(content):
    return st.lists(content, min_size=1, max_size=4).map("".join)


def marked(*tags):
    return st.recursive(
        words | st.just("<br>"), lambda inner: several(inner | wrapped(tags, inner)), max_leaves=8
    )


inline = marked("b", "i", "code", "s", "sup", "a href=x", "span")
listing = wrapped(["pre"], marked("b", "i", "code", "a href=x"))  # It spells other marks out.
table = wrapped(["table"], several(wrapped(["tr"], several(wrapped(["td"], inline)))))
blocks = st.recursive(
    wrapped(["p", "h2"], inline) | listing | table,
    lambda inner: several(
        inner | wrapped(["blockquote"], inner) | wrapped(["ul", "ol"], wrapped(["li"], inner))
    ),
    max_leaves=4,
)


@settings(max_examples=300)
@given(blocks)
def test_text_that_looks_like_markup_stays_text(markup):
    markup += "<p>end</p>"
    extraction = read("a.html", markup)
    assert_sound(extraction)
    assert surviving(extraction) == characters(markup)
