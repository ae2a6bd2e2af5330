"""The inside of a worker process: it answers one call at a time, and never outlives its parent."""

import contextlib
import os
import pickle
import sys
import threading
from queue import SimpleQueue
from typing import IO

from okf_core.model.errors import OkfError, Rejected
from okf_core.workspace.workers import progress

# Another try after one of these would be as slow, and end the same.
EXHAUSTED = ("time-limit", "memory-limit", "reader-crashed")

_HEADER = 8
_MOST_FILES = 65_536  # The system's own limit can be a billion, and slow to go through.
_FIRST_OWN_FILE = 3  # After standard input, output and error.


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(_HEADER))
    pipe.write(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(_HEADER))
    message = pipe.read(size)
    if not size or len(message) < size:
        raise EOFError
    return message


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def crashed() -> Rejected:
    return Rejected(
        "reader-crashed",
        "The reader crashed, or ran out of memory, on this file. It may be damaged: open it in "
        "the program that made it and save a new copy.",
    )


def too_slow(seconds: float) -> Rejected:
    return Rejected(
        "time-limit",
        f"Reading took more than {seconds:g} seconds. Split the file, or save a new copy of it.",
    )


def out_of_memory() -> Rejected:
    return Rejected(
        "memory-limit",
        "Reading needs more memory than one file may use. Split the file, or save a new copy.",
    )


def cap_memory(limit: int) -> None:
    """Only Linux enforces this. It counts memory in use, not address space merely reserved."""
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > limit:
            resource.setrlimit(resource.RLIMIT_DATA, (limit, hard))


def die_with_parent(lifeline: int, owner: int) -> None:
    """Have the kernel end a process, or a group if negative, even in the midst of native code."""
    if sys.platform == "linux":
        import fcntl
        import signal

        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, owner)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _listen(pipe: IO[bytes], requests: SimpleQueue[bytes]) -> None:
    """On every system, the end of the requests means that the parent is gone."""
    with contextlib.suppress(EOFError, OSError, MemoryError):
        while True:
            requests.put(receive(pipe))
    os._exit(0)


def _answer(request: bytes) -> bytes:
    failure: OkfError
    try:
        function, arguments = pickle.loads(request)
        return pickle.dumps((True, function(*arguments)))
    except OkfError as error:
        failure = error
    except MemoryError:
        failure = out_of_memory()
    except Exception as error:
        sys.excepthook(*sys.exc_info())  # Seen only with OKF_DEBUG.
        failure = Rejected(
            "internal-error", f"A bug in okf stopped this file ({error!r}). Please report it."
        )
    return pickle.dumps((False, failure))


def _serve(memory: int, lifeline: int) -> None:
    # Whatever a library prints must not land among the answers.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    progress.listener = lambda *counts: send(outgoing, pickle.dumps((None, counts)))
    die_with_parent(lifeline, -os.getpid())
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    cap_memory(memory)
    while True:
        send(outgoing, _answer(requests.get()))


def serve_at_once(memory: int, lifeline: int) -> None:
    """Be the worker in a process that was about to start a new interpreter. It never returns."""
    try:
        os.closerange(_FIRST_OWN_FILE, lifeline)
        os.closerange(lifeline + 1, _MOST_FILES)
        _serve(memory, lifeline)
    finally:
        os._exit(1)


if __name__ == "__main__":
    _serve(int(sys.argv[1]), int(sys.argv[2]))
