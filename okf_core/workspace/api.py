"""The public Python API. Each method returns what its command prints with `--json`."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, Self

from okf_core.model.errors import OkfError, Rejected
from okf_core.model.fix_request import FixRequest
from okf_core.model.payload import Payload, QueryOptions
from okf_core.workspace.files import absolute
from okf_core.workspace.operations import provenance
from okf_core.workspace.operations.blocks_json import blocks_json
from okf_core.workspace.operations.build import build
from okf_core.workspace.operations.consume import Asker
from okf_core.workspace.operations.lint import lint_json, lint_paths
from okf_core.workspace.operations.plan_json import plan_json
from okf_core.workspace.project.cell_findings import with_cell_findings
from okf_core.workspace.project.workspace import AnyPath, Workspace

__all__ = ["Bundle", "OkfError", "Project", "Rejected"]


class _Asked:
    def __init__(self, asker: Asker) -> None:
        self._asker = asker
        self._held = contextlib.ExitStack()
        self._held.enter_context(asker)

    def consume(self, question: str, *, why: str | None = None, **options: Any) -> Payload:
        """The payload for a question. The options are the keys of okf.toml's `[consume]`."""
        known = [field.name for field in fields(QueryOptions)]
        if unknown := options.keys() - known:
            message = f"There is no option {min(unknown)}. Use one of: {', '.join(known)}."
            raise OkfError("bad-option", message)
        return self._asker.consume(question, replace(self._asker.defaults, **options), why)

    def close(self) -> None:
        """Free the index, and end any worker processes."""
        self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Project(_Asked):
    """The sources in the nearest folder with an okf.toml at or above `folder`, else in `folder`.

    Sources are named relative to `root`. Each call sees the sources and fixes as they are then.
    """

    def __init__(
        self,
        folder: AnyPath = ".",
        *,
        max_depth: int | None = None,
        max_section_bytes: int | None = None,
        reference: AnyPath | None = None,
        pdf_outline: bool | None = None,
        encoding: str | None = None,
        figures: bool | None = None,
        ocr: bool | None = None,
        ocr_languages: Sequence[str] | None = None,
        password: str | None = None,
        jobs: int | None = None,
    ) -> None:
        if not Path(folder).is_dir():
            raise OkfError("not-found", f"There is no folder {absolute(folder)}.")
        self._workspace = Workspace.open(
            folder,
            isolate=True,
            jobs=jobs,
            ask_password=lambda path: None if self._tried(path, password) else password,
            max_depth=max_depth,
            max_section_bytes=max_section_bytes,
            reference=reference,
            pdf_outline=pdf_outline,
            encoding=encoding,
            figures=figures,
            ocr=ocr,
            ocr_languages=ocr_languages,
        )
        super().__init__(Asker.of_project(self._workspace))
        self._held.enter_context(self._workspace)

    @property
    def root(self) -> Path:
        return self._workspace.root

    def sources(self) -> list[str]:
        return [self._workspace.name(path) for path in self._workspace.sources()]

    def extract(self, source: AnyPath) -> str:
        """The text whose lines a binary source's plan counts. Raises Rejected."""
        return self._workspace.extract(self.root / source).text

    def plan(self, source: AnyPath, *, blocks: bool = False) -> dict[str, Any]:
        """The sections and findings of a source, and its `blocks` if asked. Raises Rejected."""
        analysis = self._workspace.analyse(self.root / source, for_bodies=True)
        report = plan_json(with_cell_findings(self._workspace, analysis))
        return {**report, "blocks": blocks_json(self._workspace, analysis)} if blocks else report

    def lint(self, *sources: AnyPath, fix: bool = False) -> dict[str, Any]:
        """The findings of these files and folders, or of all. `fix` stores the safe fixes."""
        paths = [absolute(self.root / source) for source in sources] or [self.root]
        return lint_json(list(lint_paths(self._workspace, paths, fix)))

    def fix(
        self,
        source: AnyPath,
        action: str,
        value: str | int | Sequence[float] | None = None,
        *,
        line: int | None = None,
        column: int | None = None,
        end_line: int | None = None,
        depth: int | None = None,
        title: str | None = None,
        like: bool = False,
    ) -> dict[str, Any]:
        """Store a fix as `okf fix` does, as in `fix("a.pdf", "columns", [120, 245], line=63)`."""
        from okf_core.workspace.operations.fix_request import carry_out

        request = FixRequest(action, value, line, column, end_line, depth, title, like)
        request.check(lambda name: f"`{name}`")
        return carry_out(self._workspace, self.root / source, request).report

    def locate(self, concept: AnyPath, line: int, column: int | None = None) -> dict[str, Any]:
        """Where a line of a concept in the project's bundle came from; see `Bundle.locate`."""
        return _locate(self._workspace.config.bundle, self.root, concept, line, column)

    def build(self, out: AnyPath | None = None, *, force: bool = False) -> dict[str, Any]:
        """Bring the project's bundle, or the one in `out`, up to date."""
        return build(self._workspace, out, force=force).as_json()

    def _tried(self, path: Path, password: str | None) -> bool:
        return self._workspace.password(path) == password


class Bundle(_Asked):
    """An Open Knowledge Format bundle by any producer. Open it again after a build."""

    def __init__(self, folder: AnyPath) -> None:
        self._root = absolute(folder)
        super().__init__(Asker.of_bundle(self._root))

    def export(
        self, *, max_tokens: int | None = None, tokenizer: AnyPath | None = None
    ) -> Iterator[dict[str, Any]]:
        """Each concept with its provenance, or its passages of at most `max_tokens`.

        `tokenizer` is the path of a model's tokenizer.json. Without it, tokens are estimated.
        """
        if not isinstance(tokenizer, str | os.PathLike | None):
            raise OkfError("bad-option", "`tokenizer` is the path of a tokenizer.json.")
        return provenance.export(self._root, max_tokens, Path(tokenizer) if tokenizer else None)

    def locate(self, concept: AnyPath, line: int, column: int | None = None) -> dict[str, Any]:
        """Where a line of a concept's file came from. `concept` is its id, or its file's path."""
        return _locate(self._root, Path(), concept, line, column)


def _locate(
    bundle: Path, folder: Path, concept: AnyPath, line: int, column: int | None
) -> dict[str, Any]:
    """A relative path starts at the bundle, or else at `folder`."""
    numbers = (line,) if column is None else (line, column)
    if any(type(number) is not int or number < 1 for number in numbers):
        raise OkfError("bad-argument", "`line` and `column` are whole numbers from 1.")
    paths = (bundle / f"{os.fspath(concept)}.md", bundle / concept, folder / concept)
    path = next((path for path in paths if path.is_file()), None)
    if path is None:
        raise OkfError("not-found", f"There is no concept {os.fspath(concept)} in {bundle}.")
    return provenance.locate_json(path, line, column)[0]
