"""These tests run here, and start okf in the Windows Python that `make test-windows` sets up."""

import contextlib
import json
import os
import subprocess
from pathlib import Path

import pytest

from support.commands import copy_examples
from support.wire import RawClient

# As the installed okf.exe and okf-lsp.exe start them.
OKF = "import sys; from okf_core.cli import main; sys.exit(main())"
SERVER = "from okf_server import main; main()"
HOLDER = "import sys; file = open(sys.argv[1]); print('open', flush=True); sys.stdin.read()"


class Windows:
    def __init__(self, folder):
        self.python = str(folder / "run")
        self.environment = {**os.environ, "OKF_CACHE_DIR": self.path(os.environ["OKF_CACHE_DIR"])}

    @staticmethod
    def path(path):
        return "Z:" + str(path).replace("/", "\\")

    @staticmethod
    def uri(path):
        """As VS Code writes it."""
        return f"file:///z%3A{path.as_uri().removeprefix('file://')}"

    def start(self, *arguments, cwd=None):
        """Python can't start under Wine unless all three streams are pipes."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [self.python, *map(str, arguments)]
        return subprocess.Popen(command, cwd=cwd, env=self.environment, **pipes)

    def start_okf(self, *arguments, cwd):
        return self.start("-c", OKF, *arguments, cwd=cwd)

    @staticmethod
    def finish(process, status=0):
        """What it printed: its errors if it failed, else its output."""
        out, errors = process.communicate(timeout=300)
        assert process.returncode == status, (out + errors).decode(errors="replace")
        return (out if status != 2 else errors).decode()

    def okf(self, *arguments, cwd, status=0):
        return self.finish(self.start_okf(*arguments, cwd=cwd), status)

    def okf_json(self, *arguments, cwd):
        return json.loads(self.okf(*arguments, "--json", cwd=cwd))

    def server(self):
        return RawClient([self.python, "-c", SERVER], env=self.environment)

    @contextlib.contextmanager
    def holding(self, path):
        """Have a Windows program keep a file open, as a viewer or a virus scanner does."""
        holder = self.start("-c", HOLDER, self.path(path))
        assert holder.stdout.readline().strip() == b"open"
        try:
            yield holder
        finally:
            holder.communicate(timeout=60)


@pytest.fixture(scope="session")
def windows_folder():
    """Wine's server is kept running, or each command would wait for it to start and to end."""
    if not (folder := os.environ.get("OKF_WINDOWS")):
        pytest.skip("run `make test-windows`")
    script = "import sys; print(sys.platform, flush=True); sys.stdin.read()"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    keeper = subprocess.Popen([f"{folder}/run", "-c", script], **pipes)
    assert keeper.stdout.readline().strip() == b"win32"
    yield Path(folder)
    keeper.stdin.close()
    keeper.wait(60)


@pytest.fixture
def windows(windows_folder, private_cache):
    return Windows(windows_folder)


@pytest.fixture
def project(tmp_path):
    return copy_examples(tmp_path / "Töpferei & co")
