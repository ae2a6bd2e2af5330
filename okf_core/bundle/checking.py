"""Check any bundle against OKF, and ours against its own records too."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from okf_core import disk
from okf_core.bundle import layout
from okf_core.bundle.indexes import targets
from okf_core.bundle.stored import Stored
from okf_core.model.figure import concept_of_picture
from okf_core.model.violation import Violation

RULES = {
    "bundle-exists": "The folder holds a concept, or a root index that declares `okf_version`.",
    "bundle-finished": "No build of the bundle is under way or was interrupted.",
    "front-matter": "Each file is UTF-8, and its front matter is a YAML mapping with unique keys.",
    "required-keys": "A concept that okf wrote has its `type`. Other missing keys are warnings.",
    "reserved-files": "In OKF 0.3, no `log.md` has front matter, and no `index.md` but the root's.",
    "distinct-paths": "No two paths differ only by case.",
    "index-links": "In a bundle that okf wrote, every entry of an index leads to a file.",
    "picture-links": "Each picture that okf wrote for a concept is beside it.",
    "body-unedited": "The body of a concept that okf wrote is as it was written.",
    "source-units": "A concept that okf wrote records its source, and the units of each line.",
}

_IMAGE_TARGET = re.compile(r"^ *!\[[^\]\n]*\]\(([^)\n]+)\)$", re.MULTILINE)

# OKF §11.2: an entry without these is ignored with a warning, and the bundle stays conformant.
_REQUIRED_IN_ENTRY = {"sources": ("resource",), "generated": ("by",), "verified": ("by", "at")}


class Checked(NamedTuple):
    violations: list[Violation]
    warnings: list[Violation]


def check_bundle(root: Path) -> Checked:
    if not root.is_dir():
        return Checked([Violation("bundle-exists", str(root), "There is no such folder.")], [])
    names = sorted(layout.markdown_files(root))
    index = Stored.read(root, layout.INDEX) if layout.INDEX in names else Stored(layout.INDEX, "")
    ours = bool(index.fields.text(layout.FORMAT_KEY))
    version = index.fields.text("okf_version")
    exists = bool(version)
    violations = list(_clashes(names))
    warnings: list[Violation] = []
    if (root / layout.UNFINISHED).exists():
        violations.append(Violation("bundle-finished", layout.UNFINISHED, "Run `okf build` again."))
    for name in names:
        stored = Stored.read(root, name)
        exists = exists or stored.is_concept
        faults = list(_faults(stored, version))
        if ours and posixpath.basename(name) == layout.INDEX:
            faults += _broken_entries(root, stored)
        faults += _missing_pictures(root, stored)
        violations += (Violation(rule, name, message) for rule, message in faults)
        warnings += _incomplete_entries(stored)
    if not exists:
        violations.append(Violation("bundle-exists", str(root), "The folder holds no concepts."))
    return Checked(violations, warnings)


def _faults(stored: Stored, version: str | None) -> Iterator[tuple[str, str]]:
    fields = stored.fields
    if stored.problem:
        yield "front-matter", f"The front matter can't be read: {stored.problem}."
    for key in sorted({key for key in fields.keys if fields.keys.count(key) > 1}):
        yield "front-matter", f"The key {key} stands twice."
    if posixpath.basename(stored.name) in layout.RESERVED:
        if (
            stored.front is not None
            and stored.name != layout.INDEX
            and version == layout.OKF_VERSION
        ):
            yield "reserved-files", "This file is never a concept, and must have no front matter."
        return
    if stored.recorded and not stored.is_concept:
        yield "required-keys", "It has lost its `type`, so it is no concept any more."
    if not stored.is_concept:
        return
    if stored.ours and stored.edited:
        yield "body-unedited", "The body was edited by hand, so its lines have lost their origins."
    elif stored.ours and not (stored.rows and fields.text(layout.HASH_KEY)):
        yield "source-units", "Its record of its source is damaged. Run `okf build`."


def _incomplete_entries(stored: Stored) -> Iterator[Violation]:
    for family, keys in _REQUIRED_IN_ENTRY.items() if stored.is_concept else ():
        for key in keys:
            if not all(entry.text(key) for entry in stored.fields.mappings(family)):
                message = f"An entry of `{family}` has no `{key}`, so readers ignore it."
                yield Violation("required-keys", stored.name, message)


def _broken_entries(root: Path, index: Stored) -> Iterator[tuple[str, str]]:
    for target in targets(index.body):
        folder = "" if target.startswith("/") else posixpath.dirname(index.name)
        path = posixpath.normpath(posixpath.join(folder, unquote(target.partition("#")[0])))
        is_local = ":" not in path and not path.startswith("..")
        if is_local and not disk.exists(root / path.lstrip("/")):
            yield "index-links", f"{target} is missing. Run `okf build`."


def _missing_pictures(root: Path, stored: Stored) -> Iterator[tuple[str, str]]:
    for target in _IMAGE_TARGET.findall(stored.body) if stored.ours else ():
        name = posixpath.join(posixpath.dirname(stored.name), target)
        if concept_of_picture(name) == stored.id and not disk.exists(root / name):
            yield "picture-links", f"{target} is missing. Run `okf build --figures`."


def _clashes(names: list[str]) -> Iterator[Violation]:
    paths = set(names)
    for name in names:
        paths.update(name[: slash.start()] for slash in re.finditer("/", name))
    first: dict[str, str] = {}
    for path in sorted(paths):
        if (other := first.setdefault(path.casefold(), path)) != path:
            yield Violation("distinct-paths", path, f"It differs from {other} only by case.")
