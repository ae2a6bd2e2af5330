"""The `index.md` of each folder."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote

from okf_core.bundle import layout
from okf_core.bundle.front import FrontMatterEditor
from okf_core.model.concept import BodyLine, Concept
from okf_core.render.body_lines import escaped, heading

_ENTRY = re.compile(r"^\* \[(?:\\.|[^\]\\])*\]\(([^()\s]*)\)", re.MULTILINE)
_COUNTED = re.compile(r"^\* \[.*\]\(([^()\s/]+)/index\.md\) - \d+ sections?(?: from .+)?$", re.M)
_BRACKET = re.compile(r"\\.|[\[\]]")


class IndexEntry(NamedTuple):
    title: str
    target: str  # Relative to the index.
    description: str | None = None


def folder_indexes(concepts: Sequence[Concept]) -> dict[str, str]:
    """The indexes of one document, by their paths. Entries stand in document order."""
    by_id = {concept.id: concept for concept in concepts}
    children: defaultdict[str, list[Concept]] = defaultdict(list)
    for concept in concepts:
        if folder := posixpath.dirname(concept.id):
            children[folder].append(concept)
    indexes = {}
    for folder, held in children.items():
        own = by_id.get(folder)
        entries = [_entry(own, "../")] if own else []
        entries += map(_entry, held)
        below = [
            IndexEntry(
                c.title, f"{posixpath.basename(c.id)}/{layout.INDEX}", _count(children[c.id])
            )
            for c in held
            if c.id in children
        ]
        title = own.title if own and "/" in folder else held[0].headings[0]
        indexes[f"{folder}/{layout.INDEX}"] = _groups((title, entries), ("Subsections", below))
    return indexes


def document_entry(concepts: Sequence[Concept], source: str) -> IndexEntry:
    """How the root index lists a document."""
    first = concepts[0]
    document = first.id.partition("/")[0]
    title = first.headings[0] if first.headings else first.title
    if not any("/" in concept.id for concept in concepts):
        return IndexEntry(title, f"{first.id}.md", first.description or f"From {source}.")
    return IndexEntry(title, f"{document}/{layout.INDEX}", f"{_count(concepts)} from {source}.")


def root_index(
    front: str | None, sources: str, documents: Iterable[IndexEntry], others: Iterable[IndexEntry]
) -> str:
    editor = FrontMatterEditor(front or "")
    editor.set("okf_version", layout.OKF_VERSION)
    editor.set(layout.FORMAT_KEY, layout.FORMAT)
    editor.set(layout.SOURCES_KEY, sources)
    body = _groups(("Documents", list(documents)), ("Other concepts", list(others)))
    return f"---\n{editor.text}---\n\n{body}"


def targets(index: str) -> list[str]:
    """Where the entries of an index lead, as they are written."""
    return _ENTRY.findall(index)


def counted_folders(index: str) -> set[str]:
    """The folders that an index lists as a build does: with the number of their sections."""
    return set(map(unquote, _COUNTED.findall(index)))


def _entry(concept: Concept, folder: str = "") -> IndexEntry:
    return IndexEntry(
        concept.title, f"{folder}{posixpath.basename(concept.id)}.md", concept.description
    )


def _count(concepts: Sequence[Concept]) -> str:
    return f"{len(concepts)} section{'' if len(concepts) == 1 else 's'}"


def _groups(*groups: tuple[str, Sequence[IndexEntry]]) -> str:
    return "\n".join(
        f"{heading(_text(title)).text}\n\n{''.join(map(_item, entries))}"
        for place, (title, entries) in enumerate(groups)
        if entries or not place
    )


def _item(entry: IndexEntry) -> str:
    # Escaped as one line, since a mark in the title could pair with one in the description.
    line = BodyLine(f"{_text(entry.title).text}\n{_text(entry.description or '').text}")
    title, description = escaped(line, opens_block=False).text.split("\n")
    title = _BRACKET.sub(lambda mark: mark[0].rjust(2, "\\"), title)
    if (len(title) - len(title.rstrip("\\"))) % 2:
        title += "\\"
    link = f"* [{title}]({quote(entry.target, errors='surrogateescape')})"
    return f"{link} - {description}\n" if description else f"{link}\n"


def _text(text: str) -> BodyLine:
    return BodyLine(" ".join(text.split()))
