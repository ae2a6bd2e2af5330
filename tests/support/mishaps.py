"""What a reader can do to the process that it runs in. Workers import this module by name."""

import ctypes
import os
import signal
from pathlib import Path


def crash():
    os.kill(os.getpid(), signal.SIGSEGV)


def hang(pid_file=None):
    """In native code that keeps the interpreter lock."""
    if pid_file:
        Path(pid_file).write_text(f"{os.getpid()}\n")
    ctypes.PyDLL(None).sleep(600)


def titles_or_crash(workspace, path):
    if "crash" in path.name:
        crash()
    return [section.title for section in workspace.analyse(path).plan.sections]


def pid_in(pid_file):
    text = pid_file.read_text() if pid_file.exists() else ""
    return int(text) if text.endswith("\n") else None


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False
