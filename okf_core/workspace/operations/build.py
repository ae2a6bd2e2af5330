"""Build the bundle, redoing only the sources that have changed."""

import errno
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from okf_core import disk
from okf_core.bundle import layout
from okf_core.bundle.carrying import carry_keys
from okf_core.bundle.indexes import IndexEntry, root_index
from okf_core.bundle.leftovers import Leftovers, sort_out
from okf_core.bundle.ownership import require_same_project
from okf_core.bundle.staging import BuildTarget, Staged, Write, stage_document, stage_file
from okf_core.bundle.stored import Stored
from okf_core.bundle.transaction import claimed, commit
from okf_core.fixes.sidecar import SUFFIX, source_of_sidecar
from okf_core.model.analysis import Analysis
from okf_core.model.errors import OkfError, Rejected
from okf_core.model.report import BuildReport, LeftOut, Notice, Rejection, skipped_words
from okf_core.workspace.cache import disk_cache
from okf_core.workspace.files import absolute
from okf_core.workspace.project.discovery import Survey
from okf_core.workspace.project.workspace import AnyPath, Workspace

Progress = Callable[[int, int, str], None]

# Findings which mean that the bundle may be wrong. The others are for `okf lint`.
_NOTICED = {
    "stale-fix": "stale fix",
    "unreadable-page": "unreadable page",
    "ocr-layer": "layer of OCR",
    "doubtful-encoding": "doubtful encoding",
}


class _Built(NamedTuple):
    """What the cache remembers of a source. The bundle itself needs none of it."""

    inputs: object
    staged: Staged
    notices: tuple[Notice, ...]
    left_out: LeftOut | None


def build(
    workspace: Workspace,
    out: AnyPath | None = None,
    *,
    only: Iterable[AnyPath] = (),
    force: bool = False,
    strict: bool = False,
    progress: Progress | None = None,
) -> BuildReport:
    """Bring the bundle up to date with the sources, or with `only` these files and folders.

    With `strict`, nothing is built while a sidecar has lost its source.
    `progress(done, total, source)` may raise to cancel, which leaves the bundle as it was.
    """
    root = absolute(out or workspace.config.bundle)
    target = BuildTarget(root, layout.way_to_sources(root, workspace.root), force)
    scope = [absolute(path) for path in only] or [workspace.root]
    if missing := [path for path in scope if not disk.exists(path)]:
        raise OkfError("not-found", f"There is no file or folder {missing[0]}.")
    if (root / layout.UNFINISHED).exists() and any(root.glob("[!.]*/")):
        scope.append(workspace.root)  # Any source may have been half committed.
    if workspace.root.is_relative_to(root):
        raise OkfError("not-our-bundle", f"{root} holds the sources. Choose another with --out.")
    survey = workspace.survey(*scope)
    paths = [path for path in survey.sources if not path.is_relative_to(root)]
    if not paths:
        others = f", only {skipped_words(survey.skipped)}" if survey.skipped else ""
        message = f"There are no documents in {scope[0]}{others}. Nothing was changed."
        raise OkfError("no-sources", message)
    orphans = tuple(_orphan_notices(workspace, scope, survey))
    skipped = dict(survey.skipped.most_common())
    if strict and orphans:
        return BuildReport(root, len(paths), 0, 0, (), orphans, 0, 0, skipped, stopped=True)
    progress = progress or (lambda *_: None)

    def check() -> None:
        if not force:
            require_same_project(root, workspace.root, partial(_hash_of, workspace))

    try:
        with claimed(target, lambda: progress(0, len(paths), "waiting for another build"), check):
            report = _Build(workspace, target, scope, paths).run(progress)
        return replace(report, notices=(*orphans, *report.notices), skipped=skipped)
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        remedy = "Free some space" if full else f"Check {error.filename or root}"
        raise OkfError(
            "disk-full" if full else "write-failed",
            f"The bundle can't be written: {error.strerror}. {remedy}, and build again.",
        ) from error


class _Build:
    def __init__(
        self, workspace: Workspace, target: BuildTarget, scope: list[Path], paths: list[Path]
    ) -> None:
        self._workspace = workspace
        self._target = target
        self._whole = workspace.root in scope
        self._scope = [workspace.name(path) for path in scope]
        self._names = {path: workspace.name(path) for path in paths}
        self._documents = workspace.document_ids(paths)
        if not self._whole:
            among_all = {path: workspace.document_id(path) for path in paths}
            if len(set(among_all.values())) == len(paths):
                self._documents = among_all
        self._files = layout.stamps(target.root)
        self._index = Stored.read(target.root, layout.INDEX)
        self._built: dict[str, _Built] = {}
        self._rejected: dict[str, Rejected] = {}

    def run(self, progress: Progress) -> BuildReport:
        key = disk_cache.cache_key("build", str(self._target.root), self._target.sources)
        data = disk_cache.get(key)
        remembered: dict[str, _Built] = pickle.loads(data) if data else {}
        redone = self._stage(remembered, progress)
        staged = [built.staged for built in self._built.values()]
        accounted = {layout.INDEX}.union(*(one.files for one in staged))
        unaccounted = {name: was for name, was in self._files.items() if name not in accounted}
        left = sort_out(self._target, unaccounted, set(self._documents.values()), self._keeps)
        carried = carry_keys(self._target, staged, left)
        writes = [write for one in staged for write in one.writes] + self._stage_root(left)
        conflicts = [conflict for one in staged for conflict in one.conflicts] + left.conflicts
        commit(self._target.root, writes, left.removals, conflicts)
        if redone or left.removals:
            remembered = {name: remembered[name] for name in left.kept if name in remembered}
            for name, built in self._built.items():
                remembered[name] = built._replace(staged=replace(built.staged, writes=[]))
            disk_cache.put(key, pickle.dumps(remembered))
        return self._report(left, len(writes), carried)

    def _stage(self, remembered: dict[str, _Built], progress: Progress) -> int:
        """Take each source from memory, or have a worker stage it. Returns how many they did."""
        outdated: list[tuple[Path, str, BuildTarget]] = []
        for path, name in self._names.items():
            if any("\ud800" <= char <= "\udfff" for char in name):
                self._rejected[name] = Rejected("bad-name", "The name is not UTF-8. Rename it.")
            elif name in remembered and self._holds(remembered[name], path):
                self._built[name] = remembered[name]
            else:
                outdated.append((path, self._documents[path], self._target))
        total = len(self._names)
        done = total - len(outdated)
        progress(done, total, self._names[outdated[0][0]] if outdated else "")

        def at_page(path: Path, read: int, pages: int) -> None:
            progress(done, total, f"{self._names[path]}, OCR of {read:,} of {pages:,} pages")

        outcomes = self._workspace.map(_stage_source, outdated, at_page) if outdated else ()
        for (path, _, _), outcome in outcomes:
            if isinstance(outcome, OSError):
                raise outcome
            if isinstance(outcome, Rejected):
                self._rejected[self._names[path]] = outcome
            else:
                self._built[self._names[path]] = outcome
            done += 1
            awaited = outdated[done - total][0] if done < total else path
            progress(done, total, self._names[awaited])
        return len(outdated)

    def _holds(self, built: _Built, path: Path) -> bool:
        return (
            built.inputs == (self._workspace.fingerprint(path), self._documents[path])
            and built.staged.files.items() <= self._files.items()
            and not (self._target.force and built.staged.edited)
        )

    def _keeps(self, source: str) -> bool:
        """Whether a source that wasn't built keeps its concepts.

        A source's concepts stay if it, or its folder, can't be read or wasn't asked for.
        """
        steps = source.split("/")
        within = {"/".join(steps[:end]) for end in range(1, len(steps) + 1)}
        failing = not within.isdisjoint(self._rejected) and source not in self._built
        return failing or not (self._whole or within.intersection(self._scope))

    def _stage_root(self, left: Leftovers) -> list[Write]:
        entries: dict[str, IndexEntry | None] = {name: kept[0] for name, kept in left.kept.items()}
        entries |= {name: built.staged.entry for name, built in self._built.items()}
        documents = filter(None, (entries[name] for name in sorted(entries)))
        text = root_index(self._index.front, self._target.sources, documents, left.others.values())
        new = Stored(layout.INDEX, text)
        if (new.front, new.body) == (self._index.front, self._index.body):
            return []
        data, before = text.encode(errors="replace"), self._files.get(layout.INDEX)
        return [stage_file(self._target.root, layout.INDEX, data, before)[0]]

    def _report(self, left: Leftovers, written: int, carried: list[Notice]) -> BuildReport:
        kept = {name: count for name, (_, count) in left.kept.items()}
        notices = [notice for built in self._built.values() for notice in built.notices]
        return BuildReport(
            self._target.root,
            found=len(self._names),
            built=len(self._built),
            concepts=sum(b.staged.concepts for b in self._built.values()) + sum(kept.values()),
            rejected=tuple(
                Rejection(name, error.code, error.message, kept.get(name, 0))
                for name, error in sorted(self._rejected.items())
            ),
            notices=tuple(sorted([*notices, *carried])),
            written=written,
            removed=len(left.removals),
            skipped={},
            left_out=tuple(
                one for name in sorted(self._built) if (one := self._built[name].left_out)
            ),
        )


def _stage_source(workspace: Workspace, item: tuple[Path, str, BuildTarget]) -> _Built | OSError:
    from okf_core.plan.left_out import left_out
    from okf_core.workspace.project.cell_findings import with_stale_table_fixes
    from okf_core.workspace.project.concepts import concepts_of
    from okf_core.workspace.project.pictures import pictures_of

    path, document, target = item
    fingerprint = workspace.fingerprint(path)
    analysis = workspace.analyse(path, document, for_bodies=True, codes=tuple(_NOTICED))
    concepts = concepts_of(workspace, analysis)
    pictures = pictures_of(workspace, analysis, concepts)
    try:
        staged = stage_document(target, concepts, pictures)
    except OSError as failure:  # The bundle's fault, and no reason to reject the source.
        return failure
    notices = _notices(with_stale_table_fixes(workspace, analysis), staged.edited)
    steady = workspace.fingerprint(path) == fingerprint
    missing = left_out(analysis.plan, len(pictures))
    return _Built(steady and (fingerprint, document), staged, notices, missing)


def _notices(analysis: Analysis, edited: Sequence[str]) -> tuple[Notice, ...]:
    source = analysis.plan.source
    notices = [
        Notice(source, "edited-concept", f"{name} was edited by hand, and is left as it is.")
        for name in edited
    ]
    for code, noun in _NOTICED.items():
        messages = [finding.message for finding in analysis.findings if finding.code == code]
        more = f" `okf lint` lists each {noun}: {len(messages)} in all." if messages[1:] else ""
        notices += [Notice(source, code, message + more) for message in messages[:1]]
    return tuple(notices)


def _hash_of(workspace: Workspace, name: str) -> str | None:
    path = absolute(workspace.root / name)
    try:
        return workspace.source_hash(path) if path.is_relative_to(workspace.root) else None
    except Rejected:
        return None


def _orphan_notices(workspace: Workspace, scope: list[Path], survey: Survey) -> Iterator[Notice]:
    """The sidecars that have lost their source, if their fixes may belong to this build."""
    sidecars = survey.sidecars
    if workspace.root not in scope:  # The source may have come from anywhere in the project.
        has_config = workspace.config.path
        around = workspace.survey().sidecars if has_config else workspace.root.glob(f"*{SUFFIX}")
        sidecars = sorted({*sidecars, *around})
    lost = [path for path in sidecars if not disk.exists(source_of_sidecar(path) or path)]
    if not lost:
        return
    from okf_core.workspace.operations.orphans import find_orphans  # It loads the whole engine.

    for orphan in find_orphans(workspace, lost):
        if (
            orphan.sidecar in survey.sidecars
            or not orphan.homes
            or set(orphan.homes) & set(survey.sources)
        ):
            yield Notice(
                workspace.name(orphan.sidecar), orphan.finding.code, orphan.finding.message
            )
