"""Short ways to read a sample and to look at the result."""

import shutil

import pytest
from markdown_it import MarkdownIt

from okf_core.extract import extract
from okf_core.model.errors import Rejected
from support.samples import FORMATS

needs_pandoc = pytest.mark.skipif(not shutil.which("pandoc"), reason="pandoc is not installed")
every_format = pytest.mark.parametrize(
    "extension",
    [pytest.param(e, marks=[needs_pandoc] if e in ("odt", "rtf") else []) for e in FORMATS],
)
MARKDOWN = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])


def read(name, content):
    return extract(name, content.encode() if isinstance(content, str) else content)


def rejection(name, content):
    with pytest.raises(Rejected) as caught:
        read(name, content)
    return caught.value


def outline_of(extraction):
    return [(heading.level, heading.title) for heading in extraction.headings]


def texts(extraction):
    return [line.text for line in extraction.lines if line.text]


def set_aside(extraction):
    return [
        (reason, line.bare)
        for start, end, reason in extraction.asides
        for line in extraction.lines[start:end]
        if line.bare
    ]


def line_with(extraction, words):
    return next(line for line in extraction.lines if words in line.bare)


def assert_sound(extraction):
    """What every later step relies on."""
    starts = [line.origin[:2] for line in extraction.lines]
    assert starts == sorted(starts)
    for line in extraction.lines:
        assert (1, 1) <= line.origin[:2] <= line.origin[2:4]
        assert not {"\n", "\r", "\0"} & set(line.text)
    extraction.text.encode()
    for ranges in (extraction.headings, extraction.asides):
        edges = [edge for found in ranges for edge in found[:2]]
        assert edges == sorted(edges)
        assert all(0 <= found.start < found.end <= len(extraction.lines) for found in ranges)
    assert all(heading.title.strip() for heading in extraction.headings)
