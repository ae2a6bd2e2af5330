"""Changes to sidecars on disk: whole or not at all, never over another's, and undoable."""

import json
import os
import shutil
import stat
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from okf_core import disk
from okf_core.fixes.parsing import has_conflict as has_conflict
from okf_core.fixes.sidecar import SUFFIX, is_name_too_long, read_sidecar
from okf_core.fixes.sidecar import sidecar_path as sidecar_path
from okf_core.fixes.sidecar import source_of_sidecar as source_of_sidecar
from okf_core.model.errors import OkfError
from okf_core.workspace.cache import disk_cache
from okf_core.workspace.files import write_atomically

_MOST_STEPS = 200
_LOCK = ".okf-fixes-lock"


class UndoStep(NamedTuple):
    """From `at` on, `old` became `new`. A hash is None where there was no file."""

    label: str
    at: int
    old: str
    new: str
    old_hash: str | None
    new_hash: str | None

    def reversed(self) -> "UndoStep":
        return UndoStep(self.label, self.at, self.new, self.old, self.new_hash, self.old_hash)

    def applied(self, text: str | None) -> str | None:
        text = text or ""
        return self.new_hash and text[: self.at] + self.new + text[self.at + len(self.old) :]


class History(NamedTuple):
    """The steps that would undo and redo, the next one last."""

    back: list[UndoStep]
    forward: list[UndoStep]

    def steps(self, forward: bool) -> list[UndoStep]:
        return self.forward if forward else self.back


class Sidecars:
    """History lives in the cache, so the command line and an editor share it."""

    def __init__(self) -> None:
        self._histories: dict[Path, History] = {}
        self._secret: set[Path] = set()
        self._lock = threading.Lock()

    def change(
        self, path: Path, label: str, edit: Callable[[str | None], str | None], secret: bool
    ) -> None:
        """Edit the file's current text. Text that is `secret` stays out of the cache."""
        with self._alone(path):
            old = read_sidecar(path)
            new = edit(old)
            if new != old:
                _write(path, old, new)
                self._secret.update([path] if secret else [])
                back = [*self._history(path).back[-_MOST_STEPS:], _step(label, new, old)]
                self._remember(path, History(back, []))

    def next_step(self, path: Path, forward: bool) -> str | None:
        """The label of the step that `travel` would take."""
        steps = self._history(path).steps(forward)
        with suppress(OkfError):
            if steps and steps[-1].old_hash == _hash(read_sidecar(path)):
                return steps[-1].label
        return None

    def travel(self, path: Path, forward: bool) -> str | None:
        """Undo or redo one step and return its label, if there is one."""
        with self._alone(path):
            history = self._history(path)
            if not history.steps(forward):
                return None
            step, text = history.steps(forward)[-1], read_sidecar(path)
            if step.old_hash != _hash(text):
                raise _changed(path)
            _write(path, text, step.applied(text))
            history.steps(not forward).append(history.steps(forward).pop().reversed())
            self._remember(path, history)
            return step.label

    def move(self, old: Path, new: Path) -> None:
        """Give a sidecar another name, and its history with it."""
        with self._alone(old):
            if disk.exists(new) and not disk.reachable(new).samefile(disk.reachable(old)):
                raise OkfError("sidecar-changed", f"{new.name} exists. Join the two files by hand.")
            history = self._history(old)
            try:
                shutil.move(disk.reachable(old), disk.reachable(new))
            except OSError as error:
                raise _unwritable(new, error) from None
            self._secret.update([new] if old in self._secret else [])
            self._remember(new, history)

    @contextmanager
    def _alone(self, path: Path) -> Iterator[None]:
        """Keep all other writers out. The lock is beside the file, since caches may differ."""
        with self._lock, ExitStack() as stack:
            try:
                stack.enter_context(disk.locked(disk.resolved(path).with_name(_LOCK)))
            except OSError as error:
                raise _unwritable(path, error) from None
            yield

    def _history(self, path: Path) -> History:
        stored = None if path in self._secret else disk_cache.get(_key(path))
        if stored is None:
            return self._histories.get(path) or History([], [])
        return History(*([UndoStep(*step) for step in steps] for steps in json.loads(stored)))

    def _remember(self, path: Path, history: History) -> None:
        self._histories[path] = history
        if path not in self._secret:
            disk_cache.put(_key(path), json.dumps(history).encode())


def _key(path: Path) -> str:
    return disk_cache.content_hash(b"history 1 " + os.fsencode(disk.resolved(path)))


def _hash(text: str | None) -> str | None:
    return None if text is None else disk_cache.content_hash(text.encode())


def _step(label: str, old: str | None, new: str | None) -> UndoStep:
    hashes = _hash(old), _hash(new)
    old, new = old or "", new or ""
    at = _shared(old, new)
    tail = _shared(old[at:][::-1], new[at:][::-1])
    return UndoStep(label, at, old[at : len(old) - tail], new[at : len(new) - tail], *hashes)


def _shared(one: str, other: str) -> int:
    return len(os.path.commonprefix([one, other]))  # noqa: RUF071 (text, not paths)


def _write(path: Path, old: str | None, new: str | None) -> None:
    target = disk.reachable(disk.resolved(path))  # A link stays a link.
    try:
        mode = None if old is None else stat.S_IMODE(target.stat().st_mode)
        if mode is not None and not mode & stat.S_IWUSR:
            raise OkfError("unwritable-sidecar", f"{path.name} is read-only. Make it writable.")
        if read_sidecar(path) != old:
            raise _changed(path)
        if new is None:
            disk.remove(target)
            return
        write_atomically(target, new.encode(), mode or 0o666, durable=True)
        if mode is not None:
            target.chmod(mode)
    except OSError as error:
        raise _unwritable(path, error) from None


def _unwritable(path: Path, error: OSError) -> OkfError:
    message = f"{path.name} can't be written: {error.strerror}. It is as it was."
    if is_name_too_long(path, error):
        message = (
            f"The source's name is too long to have `{SUFFIX}` added, so its fixes can't be "
            "stored. Give it a shorter one."
        )
    return OkfError("unwritable-sidecar", message)


def _changed(path: Path) -> OkfError:
    message = f"{path.name} has been changed meanwhile, so it was left alone."
    return OkfError("sidecar-changed", message)
