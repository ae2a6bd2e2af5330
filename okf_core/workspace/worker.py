"""The inside of a worker process: it answers one call at a time, and never outlives its parent."""

import contextlib
import os
import pickle
import queue
import sys
import threading
from typing import IO

from okf_core.model.errors import OkfError, Rejected

_HEADER = 8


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


def _die_with_parent(lifeline: int) -> None:
    """Have the kernel end our process group, even while native code holds the interpreter lock."""
    if sys.platform == "linux":
        import fcntl
        import signal

        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _listen(pipe: IO[bytes], requests: queue.SimpleQueue[bytes]) -> None:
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
    _die_with_parent(lifeline)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    cap_memory(memory)
    while True:
        send(outgoing, _answer(requests.get()))


if __name__ == "__main__":
    _serve(int(sys.argv[1]), int(sys.argv[2]))
