import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from okf_core.model.errors import OkfError, Rejected
from okf_core.workspace import Pool, Workspace
from support import mishaps
from support.commands import wait_until, write_files

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits and /proc")

GIGABYTE = 1024**3


def script(code):
    prelude = "from support import mishaps; from okf_core.workspace import Pool\n"
    environment = {**os.environ, "PYTHONPATH": str(Path(mishaps.__file__).parents[1])}
    command = [sys.executable, "-c", prelude + code]
    return subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize(
    ("call", "code"),
    [
        ((mishaps.crash,), "reader-crashed"),
        ((sys.exit,), "reader-crashed"),
        ((bytearray, GIGABYTE), "memory-limit"),
        ((int, "a bug"), "internal-error"),
    ],
)
def test_a_mishap_costs_one_coded_rejection(call, code):
    with Pool(1, memory=GIGABYTE // 2) as pool:
        with pytest.raises(Rejected) as raised:
            pool.run(*call)
        assert raised.value.code == code
        assert pool.run(len, "next") == 4


def test_a_hang_ends_at_the_time_limit():
    with Pool(1, seconds=0.3) as pool, pytest.raises(Rejected) as raised:
        pool.run(mishaps.hang)
    assert raised.value.code == "time-limit"


def test_a_worker_is_reused_and_what_it_prints_is_no_answer():
    with Pool(1) as pool:
        first = pool.run(os.getpid)
        assert pool.run(os.write, 1, b"noise") == 5
        assert pool.run(os.getpid) == first != os.getpid()
    assert not mishaps.is_running(first)


def test_cancelling_ends_the_worker_and_spares_the_pool(tmp_path):
    cancel = threading.Event()
    with ThreadPoolExecutor() as threads, Pool(1) as pool:
        call = threads.submit(pool.run, mishaps.hang, tmp_path / "pid", cancel=cancel)
        pid = wait_until(lambda: mishaps.pid_in(tmp_path / "pid"))
        cancel.set()
        error = call.exception(60)
        assert (type(error), error.code) == (OkfError, "cancelled")
        assert not mishaps.is_running(pid)
        assert pool.run(len, "next") == 4


@pytest.mark.parametrize("quick", [False, True])
def test_a_crash_is_a_rejection_however_the_worker_started(quick):
    with script(f"Pool(1, quick_start={quick}).run(mishaps.crash)") as parent:
        assert "Rejected: The reader crashed" in parent.stderr.read()


@pytest.mark.parametrize("quick", [False, True])
def test_nothing_outlives_a_killed_parent(tmp_path, quick):
    pid_file = str(tmp_path / "pid")
    with script(f"Pool(1, quick_start={quick}).run(mishaps.hang, {pid_file!r})") as parent:
        pid = wait_until(lambda: mishaps.pid_in(tmp_path / "pid"))
        parent.kill()
    wait_until(lambda: not mishaps.is_running(pid))


def test_the_other_sources_are_planned_around_a_crash(tmp_path):
    write_files(tmp_path, {"a.md": "# A\n\nx", "crash.md": "# B\n\nx", "d.md": "# D\n\nx"})
    with Workspace.open(tmp_path, jobs=2) as workspace:
        a, crashed, d = dict(workspace.map(mishaps.titles_or_crash, workspace.sources())).values()
    assert (a, crashed.code, d) == (["A"], "reader-crashed", ["D"])


def test_a_worker_imports_nothing_from_the_folder_of_the_sources(tmp_path, monkeypatch):
    write_files(tmp_path, {"pickle.py": "raise SystemExit"})
    monkeypatch.chdir(tmp_path)
    with Pool(1) as pool:
        assert pool.run(len, "safe") == 4
