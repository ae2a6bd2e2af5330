"""The ZIP archives of XML that Office, OpenDocument and EPUB files are."""

import posixpath
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import BadZipFile, ZipFile

from okf_core.model import limits
from okf_core.model.errors import Rejected

# A part that only one format has, and that format's extension.
_TELLTALES = {
    "word/document.xml": ".docx",
    "xl/workbook.xml": ".xlsx",
    "ppt/presentation.xml": ".pptx",
    "meta-inf/container.xml": ".epub",
}
_MEDIA_TYPES = {b"text": ".odt", b"spreadsheet": ".ods", b"presentation": ".odp"}
_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".svg", ".emf", ".wmf")


class Relation(NamedTuple):
    kind: str  # Such as "styles" or "hyperlink".
    target: str  # A part's name, or an address outside the file.


def count_images(data: bytes) -> int:
    """How many image files an archive holds, besides the thumbnail of the document."""
    names = (name.lower() for name in ZipFile(BytesIO(data)).namelist())
    return sum(name.endswith(_IMAGES) and "thumbnail" not in name for name in names)


class Archive:
    """Reads parts on demand, within the limit on unpacked size. Names in XML lose their
    namespaces, which differ between the strict and the usual form of Office files."""

    def __init__(self, data: bytes, extension: str) -> None:
        try:
            self._zip = ZipFile(BytesIO(data))
        except BadZipFile:
            raise Rejected(
                "damaged-file", "The file is cut short or damaged. Get a whole copy."
            ) from None
        self._parts = {part.filename.lower(): part for part in self._zip.infolist()}
        self._unpacked = 0
        if (found := self._extension() or extension) != extension:
            raise Rejected(
                "misnamed-file",
                f"The name ends in {extension}, but the content is {found}. Rename the file.",
            )

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def read(self, name: str) -> bytes:
        part = self._parts.get(name.lower())
        if part is None:
            raise Rejected(
                "damaged-file",
                f"The part {name!r} is missing. Get a whole copy, or correct the extension.",
            )
        if part.flag_bits & 1:
            raise Rejected(
                "password-required", "The file is encrypted. Save a copy without a password."
            )
        self._unpacked += part.file_size
        limits.check(self._unpacked, limits.MAX_UNPACKED_BYTES, "bytes when unpacked")
        with self._zip.open(part) as file:
            # Asking for the stated size keeps a false one from unpacking more.
            return file.read(part.file_size)

    def xml(self, name: str) -> Element:
        data = self.read(name)
        limits.check(data.count(b"<"), limits.MAX_TAGS, "tags")
        return _localised(fromstring(data))

    def stream(self, name: str, tags: tuple[str, ...]) -> Iterator[Element]:
        """The elements with these names, each emptied after its turn to keep memory flat."""
        for _, element in iterparse(BytesIO(self.read(name))):
            element.tag = _local(element.tag)
            if element.tag in tags:
                yield element
                element.clear()

    def relations(self, part: str = "") -> dict[str, Relation]:
        """By id. Those of the whole file if no part is named."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if part and listing not in self:
            return {}
        found = {}
        for entry in self.xml(listing):
            target = entry.get("Target", "")
            if entry.get("TargetMode") != "External":
                target = resolve(part, target)
            found[entry.get("Id", "")] = Relation(entry.get("Type", "").rpartition("/")[2], target)
        return found

    def related(self, relations: dict[str, Relation], kind: str) -> Element:
        """The part of this kind, or an empty element."""
        name = target_of(relations, kind)
        return self.xml(name) if name in self else Element(kind)

    def main_part(self) -> str:
        return target_of(self.relations(), "officeDocument")

    def title(self) -> str | None:
        return self.related(self.relations(), "core-properties").findtext("title")

    def _extension(self) -> str | None:
        if "mimetype" in self:
            kind = self.read("mimetype").strip().rpartition(b".")[2]
            if kind in _MEDIA_TYPES:
                return _MEDIA_TYPES[kind]
        return next((extension for part, extension in _TELLTALES.items() if part in self), None)


def target_of(relations: dict[str, Relation], kind: str) -> str:
    return next((relation.target for relation in relations.values() if relation.kind == kind), "")


def resolve(part: str, reference: str) -> str:
    path = posixpath.join("/", posixpath.dirname(part), unquote(reference.partition("#")[0]))
    return posixpath.normpath(path).lstrip("/")


def value(parent: Element | None, tag: str) -> str | None:
    """The `val` of a child, which is how Office files store most properties."""
    child = None if parent is None else parent.find(tag)
    return None if child is None else child.get("val", "")


def integer(text: str | None, default: int = 0) -> int:
    try:
        return int(text or "")
    except ValueError:
        return default


def is_on(text: str | None) -> bool:
    return text is not None and text not in ("0", "false", "off")


@lru_cache(maxsize=4096)
def _local(name: str) -> str:
    namespace, _, local = name.rpartition("}")
    # An element can have both an `id` and the id of a relation.
    return f"r:{local}" if namespace.endswith("/relationships") and local[0].islower() else local


def _localised(root: Element) -> Element:
    for element in root.iter():
        element.tag = _local(element.tag)
        if items := element.items():
            element.attrib = {_local(name): text for name, text in items}
    return root
