"""A project's settings, and where they apply."""

import functools
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from okf_core.model.errors import OkfError
from okf_core.model.options import Options

if TYPE_CHECKING:
    from okf_core.model.payload import QueryOptions

CONFIG_NAME = "okf.toml"

_TEMPLATE = """\
format = 1

# Globs are written as in .gitignore. JSON is a source only where one ends in .json.
include = ["*"]
exclude = []

bundle = "bundle"
questions = "questions.jsonl"

[options]
# max_depth = 3
# max_section_bytes = 8000

# [options.severity]
# doubtful-boundary = "off"

# [[overrides]]
# match = ["standards/*.pdf"]
# pdf_outline = true
"""


@dataclass(frozen=True)
class Config:
    root: Path  # The sources folder.
    path: Path | None = None  # Its okf.toml.
    include: tuple[str, ...] = ("*",)
    exclude: tuple[str, ...] = ()
    bundle_name: str = "bundle"
    questions_name: str = "questions.jsonl"
    # Fields of Options, each set for the sources that match its globs. Later ones win.
    layers: tuple[tuple[tuple[str, ...], Mapping[str, Any]], ...] = ()
    consume: Mapping[str, Any] = field(default_factory=dict)

    @property
    def bundle(self) -> Path:
        return absolute(self.root / self.bundle_name)

    @property
    def questions(self) -> Path:
        return absolute(self.root / self.questions_name)

    @property
    def query(self) -> "QueryOptions":
        from okf_core.model.payload import QueryOptions

        return QueryOptions(**self.consume)

    def options(self, source: str) -> Options:
        options = Options()
        for globs, values in self.layers:
            if matcher(globs)(source):
                severity = dict(options.severity + values.get("severity", ()))
                rules = options.rules + values.get("rules", ())
                summed = {"severity": tuple(severity.items()), "rules": rules}
                options = replace(options, **{**values, **summed})
        return options


def absolute(path: str | os.PathLike[str]) -> Path:
    """The path from the root. Links stay: a linked file is a source under its name here."""
    whole = os.path.abspath(path)  # noqa: PTH100
    # VS Code writes a drive's letter small, and a terminal writes it large.
    return Path(whole[0].upper() + whole[1:] if whole[1:2] == ":" else whole)


@functools.lru_cache(maxsize=1024)
def matcher(globs: tuple[str, ...]) -> Callable[[str], bool]:
    """Whether a source's name matches, as in .gitignore but whatever its case."""
    if globs in ((), ("*",)):
        return lambda _: bool(globs)
    from pathspec import GitIgnoreSpec

    spec = GitIgnoreSpec.from_lines(_folded(glob.removeprefix("./")) for glob in globs)
    return lambda name: spec.match_file(_folded(name))


def _folded(text: str) -> str:
    import unicodedata

    return unicodedata.normalize("NFC", text).lower()


def find_root(path: Path) -> Path | None:
    """The nearest folder with an okf.toml, at or above a path."""
    path = absolute(path)
    folders = (path, *path.parents)
    return next((at for at in folders if os.path.isfile(at / CONFIG_NAME)), None)  # noqa: PTH113


def config_for(path: Path) -> Config:
    """The settings of the project around a path, or the defaults for its folder."""
    if root := find_root(path):
        return load_config(root)
    path = absolute(path)
    return Config(path if os.path.isdir(path) else path.parent)  # noqa: PTH112


def load_config(root: Path, text: str | None = None) -> Config:
    """Read a folder's okf.toml, or its unsaved text. Raises FileError."""
    from okf_core.workspace.config_file import read_settings

    path = absolute(root) / CONFIG_NAME
    return Config(path.parent, path, **read_settings(path, text))


def write_config(folder: Path) -> Path:
    from okf_core.workspace.files import write_atomically

    path = absolute(folder) / CONFIG_NAME
    if path.exists():
        raise OkfError("already-a-project", f"{path} exists already. Edit it instead.")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, _TEMPLATE.encode())
    return path
