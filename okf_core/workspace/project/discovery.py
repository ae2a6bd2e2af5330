"""Which files are sources, and what each is called in the bundle."""

import os
import posixpath
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from okf_core import disk
from okf_core.extract import UNSUPPORTED, reader_for
from okf_core.fixes.sidecar import SUFFIX
from okf_core.render.ids import document_ids, slug
from okf_core.text.globs import matcher
from okf_core.workspace.files import absolute
from okf_core.workspace.project.config import CONFIG_NAME, Config

_NEVER = re.compile(r"\.|~\$|(node_modules|__pycache__|__MACOSX)$")  # ~$ starts an Office lock.
_BUNDLE_MARK = re.compile(rb"^[\"']?okf_version[\"']? *:", re.MULTILINE)
_SKILL_MARK = re.compile(rb"^ +generator: okf-lsp\b", re.MULTILINE)
_LISTING_SECONDS = 1.0
_KEPT_TIMES_COST = 50


@dataclass
class Survey:
    """What some files and folders hold."""

    sources: list[Path] = field(default_factory=list)
    sidecars: list[Path] = field(default_factory=list)
    # The files that no reader takes, by extension. Those that okf.toml leaves out don't count.
    skipped: Counter[str] = field(default_factory=Counter)


class Discovery:
    def __init__(self, config: Config, reference: str | None = None) -> None:
        self._root = config.root
        self._prefix = os.path.join(config.root, "")  # noqa: PTH118
        self._included = matcher(config.include)
        self._excluded = matcher(config.exclude)
        self._may_return = any(glob.startswith("!") for glob in config.exclude)
        self._include = config.include
        references = [reference, *(values.get("reference") for _, values in config.layers)]
        ours = [config.bundle, config.questions, *filter(None, references)]
        self._ours = {self.name(absolute(config.root / path)) for path in ours}
        self._listing: _Listing | None = None

    def name(self, path: Path) -> str:
        name = str(path)
        if name.startswith(self._prefix):
            name = name.removeprefix(self._prefix)
        elif path.drive.lower() == self._root.drive.lower():
            name = os.path.relpath(path, self._root)
        return name.replace(os.sep, "/")

    def survey(self, named: Iterable[Path]) -> Survey:
        """Sort the files in the named folders. A file that is named is always a source."""
        self._listing = None
        sources: set[str] = set()
        files: set[str] = set()
        for path in named:
            if disk.reachable(path).is_dir():
                files.update(self._walk("" if path == self._root else f"{self.name(path)}/"))
            else:
                sources.add(self.name(path))
        survey = Survey()
        for name in sorted(files - sources):
            if self._wanted(name):
                sources.add(name.rstrip("/"))
            elif name.endswith(SUFFIX) and not self._is_left_out(name.removesuffix(SUFFIX)):
                survey.sidecars.append(absolute(self._root / name))
            elif self._is_skipped(name):
                survey.skipped[_extension(name)] += 1
        survey.sources = [absolute(self._root / name) for name in sorted(sources)]
        return survey

    def is_source(self, path: Path) -> bool:
        if not path.is_relative_to(self._root) or path == self._root:
            return False
        steps = self.name(path).split("/")
        folders = ("/".join(steps[:end]) for end in range(1, len(steps)))
        return self._wanted("/".join(steps)) and all(map(self._entered, folders))

    def document_id(self, name: str) -> str:
        """Only sources that start with the same word can clash, so only those are looked for."""
        listing = self._listing
        if listing is None or listing.expired:
            listing = self._listing = _Listing(self._root)
        word = _first_word(name)
        if word not in listing.ids:
            started, entries = time.monotonic(), listing.entries[word] + listing.entries[""]
            wanted = filter(self._wanted, self._among("", entries))
            listing.ids[word] = document_ids(name.rstrip("/") for name in wanted)
            listing.paid_since(started)
        ids = listing.ids[word]
        return ids.get(name) or document_ids([*ids, name])[name]

    def _walk(self, folder: str) -> Iterator[str]:
        """Every file below a folder. One that can't be listed comes itself, ending in a slash."""
        try:
            with os.scandir(disk.reachable(self._root / folder)) as entries:
                listed = list(entries)
        except OSError:
            yield folder or "/"
        else:
            yield from self._among(folder, listed)

    def _among(self, folder: str, entries: list[os.DirEntry[str]]) -> Iterator[str]:
        for entry in entries:
            name = folder + entry.name
            if entry.is_dir(follow_symlinks=False):
                if self._entered(name):
                    yield from self._walk(f"{name}/")
            else:
                yield name

    def _entered(self, folder: str) -> bool:
        return not (
            _NEVER.match(folder.rpartition("/")[2])
            or folder in self._ours
            or (not self._may_return and self._excluded(f"{folder}/"))
            or os.path.exists(f"{self._prefix}{folder}/pyvenv.cfg")  # noqa: PTH110
            or self._marked(f"{folder}/index.md", _BUNDLE_MARK)
        )

    def _wanted(self, name: str) -> bool:
        base = name.rpartition("/")[2]
        if not base:
            return True  # A folder to be rejected, so that its files aren't silently missing.
        if _NEVER.match(base) or name in self._ours:
            return False
        reader = reader_for(base)
        extension = _extension(base)
        if reader and not reader.discovered:
            naming = tuple(glob for glob in self._include if glob.lower().endswith(extension))
            if not matcher(naming)(name):
                return False
        elif not reader and extension not in UNSUPPORTED:
            return False
        if base == "SKILL.md" and self._marked(name, _SKILL_MARK):
            return False
        return self._included(name) and not self._excluded(name)

    def _is_left_out(self, name: str) -> bool:
        return bool(_NEVER.match(name.rpartition("/")[2])) or self._excluded(name)

    def _is_skipped(self, name: str) -> bool:
        """Whether a file that is no source might have been meant as one."""
        base = name.rpartition("/")[2]
        is_ours = name in self._ours or base.endswith((CONFIG_NAME, "SKILL.md"))
        return not is_ours and self._included(name) and not self._is_left_out(name)

    def _marked(self, name: str, mark: re.Pattern[bytes]) -> bool:
        """Whether a Markdown file has the mark in its front matter."""
        path = disk.reachable(self._root / name)
        try:
            if not path.is_file():
                return False
            with path.open("rb") as file:
                start = file.read(16384).removeprefix(b"\xef\xbb\xbf")
        except OSError:
            return False
        return start.startswith(b"---") and bool(mark.search(start.partition(b"\n---")[0]))


class _Listing:
    """The top of the sources folder by first word, kept briefly: an editor asks at every key."""

    def __init__(self, root: Path) -> None:
        started = time.monotonic()
        self.entries: defaultdict[str, list[os.DirEntry[str]]] = defaultdict(list)
        self.ids: dict[str, dict[str, str]] = {}
        if os.access(root, os.R_OK) and root.is_dir():
            with os.scandir(root) as entries:
                for entry in entries:
                    self.entries[_first_word(entry.name)].append(entry)
        self._until = started + _LISTING_SECONDS
        self.paid_since(started)

    def paid_since(self, started: float) -> None:
        """What took long is kept for longer, or a large project would do little else."""
        now = time.monotonic()
        self._until = max(self._until, now + _KEPT_TIMES_COST * (now - started))

    @property
    def expired(self) -> bool:
        return time.monotonic() > self._until


def _extension(name: str) -> str:
    return posixpath.splitext(name)[1].lower()


def _first_word(name: str) -> str:
    return slug(name).partition("-")[0][:16]
