"""Read any OKF bundle. Listing its files loads no YAML parser: a warm question needs none."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from okf_core.bundle import layout
from okf_core.model.concept import Concept
from okf_core.model.errors import OkfError

if TYPE_CHECKING:
    from okf_core.bundle.stored import Stored


def require_finished(root: Path) -> None:
    if (root / layout.UNFINISHED).exists():
        raise OkfError(
            "unfinished-bundle",
            f"A build of {root} is under way or was interrupted. Wait, or run `okf build` again.",
        )


def concept_files(root: Path) -> list[str]:
    """The relative paths of the files that may be concepts, in order."""
    if not root.is_dir():
        what = "is a file, not a bundle's folder" if root.exists() else "doesn't exist"
        raise OkfError("not-a-bundle", f"{root} {what}. `okf build` writes a bundle.")
    require_finished(root)
    names = layout.markdown_files(root)
    return sorted(name for name in names if name.rpartition("/")[2] not in layout.RESERVED)


def read_concept(root: Path, name: str) -> Concept | None:
    """None for a file that is no concept."""
    stored = _read(root, name)
    return stored.concept() if stored and stored.is_concept else None


def read_bundle(root: Path) -> Iterator[Concept]:
    empty = True
    for name in concept_files(root):
        if concept := read_concept(root, name):
            empty = False
            yield concept
    require_finished(root)
    if empty and not is_root(root):
        raise OkfError("not-a-bundle", f"{root} holds no concepts. `okf build` writes a bundle.")


def bundle_title(root: Path) -> str | None:
    index = _read(root, layout.INDEX)
    return index.fields.text("title") if index else None


def is_root(folder: Path) -> bool:
    index = _read(folder, layout.INDEX)
    return bool(index and index.fields.text("okf_version"))


def _read(root: Path, name: str) -> "Stored | None":
    from okf_core.bundle.stored import Stored

    try:
        return Stored.read(root, name)
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
        return None
