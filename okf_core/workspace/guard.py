"""The limits of a worker for a command that reads one source, without a second start-up."""

import contextlib
import gc
import os
import signal
import sys
from collections.abc import Callable

from okf_core.model.limits import MAX_MEMORY_BYTES, MAX_SECONDS
from okf_core.workspace.worker import cap_memory, crashed, die_with_parent, too_slow


def guarded(command: Callable[[], int], seconds: int = MAX_SECONDS) -> int:
    """Run a command in a fork and return its status, or raise Rejected if the fork dies.

    Call this before any thread or native library is started. The command must flush its output.
    """
    if sys.platform == "win32":
        return command()
    theirs, ours = os.pipe()
    child = os.fork()
    if not child:
        status = 1
        try:
            os.close(ours)
            _limit(seconds, theirs)
            status = command()
        except SystemExit as leaving:
            status = int(leaving.code or 0)
        except BaseException:
            sys.excepthook(*sys.exc_info())
        finally:
            os._exit(status)  # Freeing a long document line by line would only waste time.

    def pass_on(number: int, _: object) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.kill(child, number)

    passed = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    for number in passed:
        signal.signal(number, pass_on)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if -status in passed:
        return 128 - status
    if status < 0:
        raise too_slow(seconds) if -status == signal.SIGXCPU else crashed()
    return status


def _limit(seconds: int, lifeline: int) -> None:
    """Processor time, since the command may wait for a password or a pager as long as it likes."""
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    soft, hard = resource.getrlimit(resource.RLIMIT_CPU)
    if soft == resource.RLIM_INFINITY or soft > seconds:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, hard))
    cap_memory(MAX_MEMORY_BYTES)
    die_with_parent(lifeline, os.getpid())
    signal.signal(signal.SIGINT, _interrupt_once)
    gc.disable()


def _interrupt_once(*_: object) -> None:
    """Ctrl+C reaches the fork twice: from the terminal, and through its parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    raise KeyboardInterrupt
