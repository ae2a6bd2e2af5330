"""Worker processes, where a crash or a hang costs one rejection.

A worker is a new interpreter. Unlike multiprocessing's, it doesn't import the caller's main module,
so a script needs no `__main__` guard.
"""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, Self, TypeVar, cast

from okf_core.model.errors import OkfError, Rejected
from okf_core.model.limits import MAX_MEMORY_BYTES, MAX_SECONDS
from okf_core.workspace.workers.process import (
    cores,
    crashed,
    receive,
    send,
    serve_at_once,
    too_slow,
)

Item = TypeVar("Item")
Result = TypeVar("Result")

_IDLE_SECONDS = 30.0
_WATCH_SECONDS = 0.05
# On Windows, no window opens for a worker, and Ctrl+C reaches only its parent.
_OWN_HIDDEN_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_AHEAD = 16  # Results for each worker that may wait behind a slow one.


class Pool:
    """At most `jobs` workers, started when needed and ended when idle. Safe across threads."""

    def __init__(
        self,
        jobs: int | None = None,
        seconds: float = MAX_SECONDS,
        memory: int = MAX_MEMORY_BYTES,
        quick_start: bool = False,
    ) -> None:
        """With `quick_start`, a worker keeps this interpreter's modules where that is safe.

        That is on Linux, before any thread has started. No native library may be in use.
        """
        self._quick_start = quick_start and sys.platform == "linux"
        self.jobs = jobs or cores()
        self._seconds = seconds
        self._memory = memory
        self._places = threading.Semaphore(self.jobs)
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._closed = False

    def run(
        self,
        function: Callable[..., Result],
        *arguments: object,
        cancel: threading.Event | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> Result:
        """Call a module-level function in a worker. It raises nothing but an OkfError.

        `progress` gets what the function gives `tell_progress`, and may raise to end the worker.
        """
        request = pickle.dumps((function, arguments))
        with self._places:
            if cancel and cancel.is_set():
                raise _cancelled()
            worker = self._take()
            try:
                done, outcome = worker.call(request, self._seconds, cancel, progress)
            finally:
                self._give_back(worker)
        if not done:
            raise outcome
        return cast(Result, outcome)

    def map(
        self, function: Callable[[Item, threading.Event], Result], items: Iterable[Item]
    ) -> Iterator[tuple[Item, Result | Rejected]]:
        """Keep every worker busy, and yield each item with its result or rejection, in order.

        The function runs in a thread, and hands its event to `run`: it is set when the caller
        stops iterating.
        """
        abandoned = threading.Event()

        def attempt(item: Item) -> tuple[Item, Result | Rejected]:
            try:
                return item, function(item, abandoned)
            except Rejected as rejection:
                return item, rejection

        from concurrent.futures import Future, ThreadPoolExecutor

        threads = ThreadPoolExecutor(self.jobs, "okf-pool")
        waiting: deque[Future[tuple[Item, Result | Rejected]]] = deque()
        try:
            for item in items:
                waiting.append(threads.submit(attempt, item))
                if len(waiting) > self.jobs * _AHEAD:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            abandoned.set()
            threads.shutdown(wait=False, cancel_futures=True)

    def close(self) -> None:
        """End every worker now. Calls under way, and later ones, fail as `cancelled`."""
        with self._lock:
            self._closed = True
            idle, self._idle = self._idle, []
            for worker in self._busy:
                worker.kill(_cancelled())
        for worker in idle:
            worker.end()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _take(self) -> "_Worker":
        with self._lock:
            if self._closed:
                raise _cancelled()
            while self._idle and not self._idle[-1].alive:
                self._idle.pop().end()
            worker = self._idle.pop() if self._idle else _Worker(self._memory, self._quick_start)
            self._busy.add(worker)
            return worker

    def _give_back(self, worker: "_Worker") -> None:
        with self._lock:
            self._busy.remove(worker)
            if worker.alive:
                self._idle.append(worker)
                worker.watch(_IDLE_SECONDS, lambda: self._retire(worker))
                return
        worker.end()

    def _retire(self, worker: "_Worker") -> None:
        with self._lock:
            if worker not in self._idle:
                return
            self._idle.remove(worker)
        worker.end()


class _Watch(NamedTuple):
    deadline: float
    action: Callable[[], None]
    cancel: threading.Event | None


class _Worker:
    def __init__(self, memory: int, quick_start: bool) -> None:
        is_quick = quick_start and threading.active_count() == 1
        # Nothing is ever written to the lifeline: the worker ends when our end of it closes.
        theirs, self._lifeline = os.pipe()
        try:
            self._process = subprocess.Popen(
                # -P keeps the current folder, which may be anybody's, off the module path.
                [
                    sys.executable,
                    "-P",
                    "-m",
                    "okf_core.workspace.workers.process",
                    str(memory),
                    str(theirs),
                ],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None if os.environ.get("OKF_DEBUG") else subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                pass_fds=[theirs] if os.name == "posix" else [],
                start_new_session=True,
                preexec_fn=partial(serve_at_once, memory, theirs) if is_quick else None,
                creationflags=_OWN_HIDDEN_CONSOLE,
            )
        except OSError:
            os.close(self._lifeline)
            raise
        finally:
            os.close(theirs)
        self._killed: OkfError | None = None
        self._watch: _Watch | None = None
        self._watching = threading.Lock()
        self._ended = threading.Event()
        threading.Thread(target=self._keep_watch, name="okf-watch", daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._killed is None and self._process.poll() is None

    def call(
        self,
        request: bytes,
        seconds: float,
        cancel: threading.Event | None,
        progress: Callable[[int, int], None] | None,
    ) -> tuple[bool, Any]:
        """Whether the function returned, and its result or its error."""
        assert self._process.stdin and self._process.stdout
        watch = partial(self.watch, seconds, lambda: self.kill(too_slow(seconds)), cancel)
        watch()
        try:
            send(self._process.stdin, request)
            while True:
                done, outcome = pickle.loads(receive(self._process.stdout))
                if done is not None:
                    return done, outcome
                watch()
                if progress:
                    progress(*outcome)
        except (EOFError, OSError):
            self.kill(crashed())
            return False, self._killed
        except BaseException:
            self.kill(_cancelled())
            raise

    def watch(
        self, seconds: float, action: Callable[[], None], cancel: threading.Event | None = None
    ) -> None:
        """Act after some time, unless another watch has replaced this one."""
        with self._watching:
            self._watch = _Watch(time.monotonic() + seconds, action, cancel)

    def _keep_watch(self) -> None:
        while not self._ended.wait(_WATCH_SECONDS):
            with self._watching:  # Or a late cancellation could end the next caller's work.
                watch = self._watch
                if watch and watch.cancel and watch.cancel.is_set():
                    self.kill(_cancelled())
            if watch and time.monotonic() > watch.deadline:
                watch.action()

    def kill(self, why: OkfError) -> None:
        if self._killed:
            return
        self._killed = why
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            elif self._process.returncode is None:
                os.killpg(self._process.pid, signal.SIGKILL)  # With any converter that it runs.

    def end(self) -> None:
        self._ended.set()
        self.kill(_cancelled())
        with contextlib.suppress(OSError), self._process:
            os.close(self._lifeline)
        self._process.wait()


def _cancelled() -> OkfError:
    return OkfError("cancelled", "The work was cancelled.")
