"""A project's settings, and where they apply."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from okf_core.model.options import Options
from okf_core.text.globs import matcher
from okf_core.workspace.files import absolute

if TYPE_CHECKING:
    from okf_core.model.payload import QueryOptions

CONFIG_NAME = "okf.toml"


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

        options = QueryOptions(**self.consume)
        folder = self.root / options.model.replace("\\", "/")
        is_folder = options.model.startswith(".") or ("model" in self.consume and folder.is_dir())
        return replace(options, model=str(absolute(folder))) if is_folder else options

    def options(self, source: str) -> Options:
        options = Options()
        for globs, values in self.layers:
            if matcher(globs)(source):
                severity = dict(options.severity + values.get("severity", ()))
                rules = options.rules + values.get("rules", ())
                summed = {"severity": tuple(severity.items()), "rules": rules}
                options = replace(options, **{**values, **summed})
        return options
