"""Concepts and bundles, as a test wants to look at them."""

import re
from collections import Counter

import yaml
from markdown_it import MarkdownIt

from okf_core.workspace import Workspace
from okf_core.workspace.project.concepts import concepts_of

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# With them goes what a note's label adds: a count, or the number that its text says again.
_TAG = re.compile(r"(?<!\\)</?(?:sup|sub|del|br)>|_\d+(?=\])|^\[\^\d+\]:(?= Note \d)")
_LABEL = re.compile(r"^ *> (?:Text in the figure|Parts of a formula[^:]*): ")
_REMARK = re.compile(r"^> Some cells of this table .*| \(a formula here could not be [^)]*\)")
# A table is written with one header, however many pages repeat it.
_HEADER = re.compile(r"(?m)^\|.*\n\| --- .*(?:\n[| ]+\*\*.*)*")


def concepts(path, **options):
    """A source's concepts, once every body line has been held against its source lines."""
    with Workspace.open(path, **options) as workspace:
        analysis = workspace.analyse(path)
        found = concepts_of(workspace, analysis)
    if analysis.plan.extraction.format in ("pdf", "text"):
        assert_faithful(analysis.plan, found)
    return found


def written(folder, name, content):
    """The concepts of a new source."""
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return concepts(folder / name)


def body(path, **options):
    return "\n\n".join(concept.body for concept in concepts(path, **options))


def assert_faithful(plan, found):
    """Each letter of a line that isn't set aside stands where a unit says that it does."""
    written, is_printed = {}, bool(plan.extraction.pages)
    for concept in found:
        for text, units in zip(concept.body.split("\n"), concept.units, strict=True):
            assert bool(units) == bool(text)
            ends = [unit.offset for unit in units[1:]] + [len(text)]
            for (offset, origin), end in zip(units, ends, strict=False):
                own = written.setdefault(origin.line, {})
                part = _TAG.sub("", _LABEL.sub("", _REMARK.sub("", text[offset:end])))
                # A merged cell stands in a row several times.
                for cell in part.split(" | ") if is_printed and text[0] == "|" else [part]:
                    own[origin] = _letters(cell) | own.get(origin, Counter())
    aside = {index for one in plan.asides for index in range(one.start, one.end)}
    headers = [_letters(text) for concept in found for text in _HEADER.findall(concept.body)]
    for index, line in enumerate(plan.extraction.lines):
        held = sum(written.get(index + 1, {}).values(), Counter())
        forms = (line.text, line.text.lstrip().removeprefix("o "))  # That one is a bullet.
        is_repeated = not held and any(_letters(line.text) <= header for header in headers)
        assert index in aside or is_repeated or held in map(_letters, forms), line


def _letters(text):
    return Counter(char for char in text if char.isalnum() and char not in "ˆˇˉ")  # Accents.


def shown_text(markdown):
    """What a reader sees of one paragraph, which must hold no markup."""
    tokens = MARKDOWN.parse(markdown)
    assert [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]
    assert {child.type for child in tokens[1].children} <= {"text"}
    return "".join(child.content for child in tokens[1].children)


def snapshot(folder):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def front_matter(path):
    return yaml.safe_load(path.read_text("utf-8").split("---\n")[1])


def line_of(path, words):
    rows = path.read_text("utf-8").split("\n")
    return max(number for number, row in enumerate(rows, 1) if words in row)


def change(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    before, _, after = text.rpartition(old)
    path.write_text(before + new + after, "utf-8")
