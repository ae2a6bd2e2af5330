"""The files of a bundle that no source of this build accounts for: to keep, or to remove."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from okf_core import disk
from okf_core.bundle import layout
from okf_core.bundle.concept_file import has_additions
from okf_core.bundle.indexes import IndexEntry, document_entry
from okf_core.bundle.layout import Stamp
from okf_core.bundle.ownership import is_abandoned_index
from okf_core.bundle.pictures import is_our_picture
from okf_core.bundle.staging import EDITED, BuildTarget, Conflict
from okf_core.bundle.stored import Stored
from okf_core.model.concept import Concept
from okf_core.model.figure import concept_of_picture


@dataclass
class Leftovers:
    kept: dict[str, tuple[IndexEntry, int]] = field(
        default_factory=dict
    )  # With a count, by source.
    others: dict[str, IndexEntry] = field(default_factory=dict)  # Other people's, at the top.
    removals: dict[str, Stamp] = field(default_factory=dict)
    conflicts: list[Conflict] = field(default_factory=list)
    annotated: set[str] = field(default_factory=set)  # Removals with keys that others added.


def sort_out(
    target: BuildTarget,
    files: Mapping[str, Stamp],
    documents: Collection[str],
    keeps: Callable[[str], bool],
) -> Leftovers:
    """`keeps` tells by a source's name whether its concepts, and their pictures, stay."""
    result = Leftovers()
    kept: defaultdict[str, list[Concept]] = defaultdict(list)
    pictures = {name: id_ for name in files if (id_ := concept_of_picture(name))}
    for name in sorted(files.keys() - pictures.keys()):
        if posixpath.basename(name) == layout.INDEX and is_abandoned_index(target.root, name):
            result.removals[name] = files[name]
        if posixpath.basename(name) in layout.RESERVED:
            continue
        stored = Stored.read(target.root, name)
        if not stored.ours:
            top = stored.id.partition("/")[0]
            if stored.is_concept and top not in documents:
                entry = _foreign_entry(stored, files)
                result.others[entry.target] = entry
        elif keeps(stored.source):
            kept[stored.source].append(stored.concept())
        elif stored.edited and not target.force:
            result.conflicts.append(Conflict(name, EDITED))
        else:
            result.removals[name] = files[name]
            if has_additions(stored):
                result.annotated.add(name)
    for source, concepts in kept.items():
        result.kept[source] = document_entry(concepts, source), len(concepts)
    kept_ids = {concept.id for concepts in kept.values() for concept in concepts}
    alive = set(map(posixpath.dirname, kept_ids))
    for folder in {posixpath.dirname(name) for name in result.removals} - alive:
        if (index := f"{folder}/{layout.INDEX}") in files:
            result.removals[index] = files[index]
    for name, id_ in pictures.items():
        if id_ not in kept_ids and is_our_picture(name, disk.read(target.root / name)):
            result.removals[name] = files[name]
    return result


def _foreign_entry(stored: Stored, files: Collection[str]) -> IndexEntry:
    folder = stored.name.partition("/")[0]
    if f"{folder}/{layout.INDEX}" in files:
        return IndexEntry(folder, f"{folder}/{layout.INDEX}")
    concept = stored.concept()
    return IndexEntry(concept.title, stored.name, concept.description)
