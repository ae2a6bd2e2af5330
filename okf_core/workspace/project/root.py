"""The folder that is a project's root: finding it, reading its okf.toml, and making one."""

import os
from pathlib import Path

from okf_core.model.errors import OkfError
from okf_core.workspace.files import absolute, write_atomically
from okf_core.workspace.project.config import CONFIG_NAME, Config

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
    from okf_core.workspace.project.config_file import read_settings

    path = absolute(root) / CONFIG_NAME
    return Config(path.parent, path, **read_settings(path, text))


def write_config(folder: Path) -> Path:
    path = absolute(folder) / CONFIG_NAME
    if path.exists():
        raise OkfError("already-a-project", f"{path} exists already. Edit it instead.")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, _TEMPLATE.encode())
    return path
