"""The text of a concept's file: new, or written over one that others have added to."""

import posixpath
from datetime import UTC, datetime
from urllib.parse import quote

from okf_core import __version__
from okf_core.bundle import layout, units
from okf_core.bundle.front import FrontMatterEditor, Value, entry
from okf_core.bundle.seal import Seal
from okf_core.bundle.stored import Stored
from okf_core.model.concept import BodyLine, Concept
from okf_core.model.extraction import new_record

TYPE = "Section"
_ACTOR = f"{layout.PRODUCER}/{__version__}"


class ConceptFile:
    def __init__(self, concept: Concept, sources: str) -> None:
        """`sources` leads from the bundle to the sources folder."""
        self.name = f"{concept.id}.md"
        self._concept = concept
        lines = zip(concept.body.split("\n"), concept.units, strict=False)
        rows = [new_record(BodyLine, line) for line in lines]
        if concept.definitions:
            rows += [BodyLine(""), *concept.definitions]
        self._body = "\n".join(row.text for row in rows)
        self.seal = Seal.of(concept.id, concept.title, concept.description, self._body)
        self._resource = _resource(concept, sources)
        self._own: dict[str, Value | None] = {
            layout.HEADINGS_KEY: concept.headings,
            layout.LANGUAGE_KEY: concept.language,
            layout.FILE_KEY: concept.source,
            layout.HASH_KEY: concept.source_hash,
            layout.OCR_KEY: concept.ocr,
            layout.LABELS_KEY: [f"{page}={label}" for page, label in concept.page_labels] or None,
            layout.UNITS_KEY: units.encode(rows),
            layout.REPEATED_KEY: concept.repeated or None,
            layout.DEFINITIONS_KEY: len(concept.definitions) or None,
            layout.SEAL_KEY: str(self.seal),
        }

    def new(self) -> bytes:
        concept = self._concept
        values = _common(concept.title, concept.description, self._resource, _ACTOR) | self._own
        return _file("".join(entry(k, v) for k, v in values.items() if v is not None), self._body)

    def over(self, old: Stored, successor: str | None = None) -> bytes | None:
        """With all that others added to the old front matter. None if nothing needs to change.

        `successor` is the id to which `superseded_by` must lead from now on.
        """
        if not has_additions(old):
            same = old.body == self._body and old.front == Stored.decode("", self.new()).front
            return None if same else self.new()
        assert old.front and old.recorded
        editor = FrontMatterEditor(old.front)
        if not old.fields.text("type"):
            editor.set("type", TYPE)
        if old.actual.title == old.recorded.title:
            editor.set("title", self._concept.title)
        if old.actual.description == old.recorded.description:
            editor.set("description", self._concept.description)
        self._set_source(editor, old)
        self._set_generated(editor, changed=old.actual.body != self.seal.body)
        if successor:
            editor.set("superseded_by", f"/{quote(successor)}.md")
        for key, value in self._own.items():
            editor.set(key, value)
        same = editor.text == old.front and old.body == self._body
        return None if same else _file(editor.text, self._body)

    def _set_source(self, editor: FrontMatterEditor, old: Stored) -> None:
        if not editor.fields.mappings("sources"):
            editor.set("sources", [{"resource": self._resource}])
        elif (place := old.own_resource) is not None:
            editor.set_within("sources", place, "resource", self._resource)

    def _set_generated(self, editor: FrontMatterEditor, changed: bool) -> None:
        if not any(item.keys for item in editor.fields.mappings("generated")[:1]):
            editor.set("generated", {"by": _ACTOR})
        editor.set_within("generated", 0, "by", _ACTOR)
        dated = editor.fields.mappings("generated")[0].text("at")
        # A verification counts until `generated.at` is later, so new text must move that.
        if changed and (dated or editor.fields.nodes("verified")):
            now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
            editor.set_within("generated", 0, "at", now)


def has_additions(old: Stored) -> bool:
    """Whether the front matter of a file of ours is more, or other, than what a build wrote."""
    if not old.recorded or old.recorded._replace(body=old.actual.body) != old.actual:
        return True
    fields = old.fields
    resource = next((item.text("resource") for item in fields.mappings("sources")), None)
    actor = next((item.text("by") for item in fields.mappings("generated")), None)
    values = _common(fields.text("title"), fields.text("description"), resource or "", actor or "")
    common = "".join(entry(key, value) for key, value in values.items() if value is not None)
    rest = (old.front or "").removeprefix(common).split("\n")[:-1]
    return not all(row.partition(": ")[0] in layout.CONCEPT_KEYS for row in rest)


def additions(old: Stored) -> str:
    """What others added to the front matter or changed in it, as YAML on one line."""
    assert old.recorded
    written = {"sources", "generated", *layout.CONCEPT_KEYS}
    written.update(["type"] if old.fields.text("type") == TYPE else [])
    written.update(["title"] if old.actual.title == old.recorded.title else [])
    written.update(["description"] if old.actual.description == old.recorded.description else [])
    editor = FrontMatterEditor(old.front or "")
    return "; ".join(editor.spelled(key) for key in editor.fields.keys if key not in written)


def _common(
    title: str | None, description: str | None, resource: str, actor: str
) -> dict[str, Value | None]:
    return {
        "type": TYPE,
        "title": title,
        "description": description,
        "sources": [{"resource": resource}],
        "generated": {"by": actor},
    }


def _resource(concept: Concept, sources: str) -> str:
    if sources.startswith("file:"):
        link = f"{sources}/{quote(concept.source)}"
    else:
        path = posixpath.join("../" * concept.id.count("/"), sources, concept.source)
        link = quote(posixpath.normpath(path), errors="surrogateescape")
    first = next((row[0].origin for row in concept.units if row), None)
    return f"{link}#page={first.page}" if first and first.box else link


def _file(front: str, body: str) -> bytes:
    text = f"---\n{front}---\n\n{body}\n" if body else f"---\n{front}---\n"
    return text.encode(errors="replace")
