"""Put the keys that others added into the staged files that have their text now."""

from collections.abc import Iterator, Sequence

from okf_core import disk
from okf_core.bundle import layout
from okf_core.bundle.concept_file import ConceptFile, additions
from okf_core.bundle.following import heirs
from okf_core.bundle.leftovers import Leftovers
from okf_core.bundle.staging import BuildTarget, Staged, Write
from okf_core.bundle.stored import Stored
from okf_core.model.report import Notice


def carry_keys(target: BuildTarget, documents: Sequence[Staged], left: Leftovers) -> list[Notice]:
    """Change the staged files, and say which keys have moved and which have lost their text."""
    fresh = {w.name: (w, staged) for staged in documents for w in staged.writes if w.new_text}
    annotated = left.annotated | {name for name, (w, _) in fresh.items() if w.displaces_keys}
    if not annotated:
        return []
    leaving = [*left.removals, *(name for name, (write, _) in fresh.items() if write.replaces)]
    before = [old for name in sorted(leaving) if (old := Stored.read(target.root, name)).ours]
    after = [_read_staged(target, write) for write, _ in fresh.values()]
    found = heirs(before, after, annotated)
    notices: list[Notice] = []
    for old in (old for old in before if old.name in annotated):
        if heir := found.get(old.name):
            file = ConceptFile(heir.concept(), target.sources)
            if data := file.over(old, _successor(old, heir, found)):
                _restage(target, *fresh[heir.name], data)
        notices += _notices(old, heir)
    return notices


def _read_staged(target: BuildTarget, write: Write) -> Stored:
    return Stored.decode(write.name, disk.read(target.root / layout.STAGING / write.staged))


def _restage(target: BuildTarget, write: Write, staged: Staged, data: bytes) -> None:
    path = disk.reachable(target.root / layout.STAGING / write.staged)
    path.write_bytes(data)
    staged.files[write.name] = layout.stamp(path.stat())


def _successor(old: Stored, heir: Stored, found: dict[str, Stored]) -> str | None:
    """The id that `superseded_by` must name now, if the link as it is would lead elsewhere."""
    if not old.successor or old.successor == old.fields.text("superseded_by"):
        return None  # There is none, or it lies outside the bundle.
    moved = found.get(f"{old.successor}.md")
    wanted = moved.id if moved else old.successor
    as_it_is = Stored(heir.name, f"---\n{old.front}---\n").successor
    return wanted if wanted != as_it_is else None


def _notices(old: Stored, heir: Stored | None) -> Iterator[Notice]:
    if heir is None:
        keys = f": {spelled}" if (spelled := additions(old)) else "."
        message = f"The text of {old.name} is gone, and with it what others added{keys}"
        yield Notice(old.source, "keys-removed", message)
    elif heir.name != old.name:
        message = f"The text of {old.name} is now {heir.name}, with the keys that others added."
        yield Notice(heir.source, "keys-moved", message)
