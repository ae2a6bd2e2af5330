"""A Markdown file of a bundle, as it stands on disk or in an editor."""

import posixpath
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from okf_core import disk
from okf_core.bundle import layout, units
from okf_core.bundle.front import Fields, split
from okf_core.bundle.seal import Seal
from okf_core.model.concept import BodyLine, Concept, Unit
from okf_core.model.extraction import Origin


class Stored:
    def __init__(self, name: str, text: str) -> None:
        self.name = name  # Relative to the bundle.
        self.id = name.removesuffix(".md")
        parts = split(text)
        self.front, self.body, self.body_line = parts.front, parts.body, parts.body_line
        self.problem: str | None = None  # Why its front matter can't be read.
        try:
            self.fields = Fields.parse(self.front)
        except ValueError as error:
            self.fields, self.problem = Fields(), str(error)

    @classmethod
    def decode(cls, name: str, data: bytes) -> "Stored":
        try:
            return cls(name, data.decode())
        except UnicodeDecodeError:
            stored = cls(name, "")
            stored.problem = "the file is not UTF-8"
            return stored

    @classmethod
    def read(cls, root: Path, name: str) -> "Stored":
        return cls.decode(name, disk.read(root / name))

    @property
    def is_concept(self) -> bool:
        return (
            bool(self.fields.text("type")) and posixpath.basename(self.name) not in layout.RESERVED
        )

    @cached_property
    def recorded(self) -> Seal | None:
        return Seal.recorded(self.fields)

    @cached_property
    def actual(self) -> Seal:
        return Seal.of(
            self.id, self.fields.text("title"), self.fields.text("description"), self.body
        )

    @property
    def ours(self) -> bool:
        """Whether a build wrote it, under this name."""
        return self.recorded is not None and self.recorded.id == self.actual.id

    @property
    def edited(self) -> bool:
        return self.recorded is not None and self.recorded.body != self.actual.body

    @property
    def source(self) -> str:
        return self.fields.text(layout.FILE_KEY) or ""

    @property
    def own_resource(self) -> int | None:
        """The place in `sources` of the link to the source. Others may have added more."""
        name = posixpath.basename(self.source)
        for place, item in enumerate(self.fields.mappings("sources")):
            link = (item.text("resource") or "").partition("#")[0]
            is_local = ":" not in link or link.startswith("file:")
            if is_local and posixpath.basename(unquote(link)) == name:
                return place
        return None

    def source_path(self, root: Path) -> Path | None:
        """Where the source was when the concept was written."""
        if (place := self.own_resource) is None:
            return None
        link = (self.fields.mappings("sources")[place].text("resource") or "").partition("#")[0]
        way = link if link.startswith("file:") else unquote(link, errors="surrogateescape")
        return layout.follow((root / self.name).parent, way)

    @cached_property
    def rows(self) -> list[BodyLine] | None:
        """The body's lines with their source units, if it has them and they still hold."""
        if self.recorded is None or self.edited or not self.source:
            return None
        try:
            return units.decode(self.fields.text(layout.UNITS_KEY) or "", self.body.split("\n"))
        except ValueError:
            return None

    def concept(self) -> Concept:
        fields = self.fields
        rows, definitions = self.rows or self._own_rows(), []
        if self.rows and (count := sum(self._numbers(layout.DEFINITIONS_KEY))):
            rows, definitions = rows[: -count - 1], rows[-count:]
        return Concept(
            self.id,
            fields.text("title") or posixpath.basename(self.id),
            "\n".join(row.text for row in rows),
            tuple(row.units for row in rows),
            self.source if self.rows else self.name,
            tuple(fields.texts(layout.HEADINGS_KEY) or self.id.split("/")[:-1]),
            fields.text(layout.HASH_KEY) if self.rows else None,
            fields.text("description"),
            fields.text(layout.LANGUAGE_KEY),
            fields.text("status") or "stable",
            fields.text("stale_after"),
            self.successor,
            self._numbers(layout.REPEATED_KEY) if self.rows else (),
            tuple(definitions),
            ocr=fields.text(layout.OCR_KEY),
            page_labels=self._page_labels() if self.rows else (),
        )

    def _page_labels(self) -> tuple[tuple[int, str], ...]:
        pairs = (text.partition("=") for text in self.fields.texts(layout.LABELS_KEY))
        return tuple((int(page), label) for page, _, label in pairs if page.isdecimal() and label)

    def _own_rows(self) -> list[BodyLine]:
        return [
            BodyLine(text, (Unit(0, Origin(line, 1, line, len(text))),) if text.strip() else ())
            for line, text in enumerate(self.body.split("\n"), self.body_line)
        ]

    def _numbers(self, key: str) -> tuple[int, ...]:
        return tuple(int(text) for text in self.fields.texts(key) if text.isdecimal())

    @property
    def successor(self) -> str | None:
        """The id that `superseded_by` names; the value itself if that lies outside the bundle."""
        target = self.fields.text("superseded_by")
        if not target or ":" in target:
            return target
        path = posixpath.join(posixpath.dirname(self.name), unquote(target.partition("#")[0]))
        path = posixpath.normpath(path.lstrip("/"))
        return target if path.startswith("../") else path.removesuffix(".md")
