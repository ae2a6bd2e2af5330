"""The waits of an editor's user, timed at the client's end of a real `okf-lsp`.

    python benchmarks/server.py CORPUS [outline busy edit fix tables memory]

Each figure stands beside its floor: the same messages about a file that the server leaves alone.
"""

import argparse
import compileall
import itertools
import json
import math
import os
import queue
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

ROOT = Path(__file__).parents[1]
CAPABILITIES = {
    "textDocument": {
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
        "hover": {"contentFormat": ["markdown"]},
    }
}
IGNORED = "untitled:floor"


class Server:
    """A client that adds nothing to the time but parsing JSON."""

    def __init__(self, folder: Path) -> None:
        environment = {**os.environ, "OKF_CACHE_DIR": str(folder / ".cache")}
        self.process = subprocess.Popen(
            [Path(sys.executable).with_name("okf-lsp")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
        )
        self.published: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
        self._answers: dict[int, Future[Any]] = {}
        self._ids = itertools.count()
        threading.Thread(target=self._listen, daemon=True).start()
        self.ask("initialize", capabilities=CAPABILITIES, rootUri=folder.as_uri(), processId=None)
        self.tell("initialized")

    def tell(self, method: str, **params: object) -> None:
        self._send({"method": method, "params": params})

    def start(self, method: str, **params: object) -> Future[Any]:
        answer = self._answers[number := next(self._ids)] = Future()
        self._send({"id": number, "method": method, "params": params})
        return answer

    def ask(self, method: str, **params: object) -> Any:
        return self.start(method, **params).result()

    def command(self, name: str, **argument: object) -> Future[Any]:
        return self.start("workspace/executeCommand", command=name, arguments=[argument])

    def about(self, feature: str, uri: str, line: int = 0) -> Any:
        at = {"line": line, "character": 0}
        place = {"position": at, "range": {"start": at, "end": at}, "context": {"diagnostics": []}}
        return self.ask(f"textDocument/{feature}", textDocument={"uri": uri}, **place)

    def open(self, uri: str, text: str | None = None) -> str:
        text = path_of(uri).read_text(encoding="utf-8") if text is None else text
        item = {"uri": uri, "languageId": "", "version": 0, "text": text}
        self.tell("textDocument/didOpen", textDocument=item)
        return uri

    def view(self, source: Path) -> str:
        return self.open(self.command("okf.open", uri=source.as_uri()).result()["uri"])

    def edit(self, uri: str, version: int, text: str) -> None:
        document = {"uri": uri, "version": version}
        self.tell("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])

    def diagnostics(self, uri: str, version: int = 0) -> None:
        """Wait for the next ones."""
        while (found := self.published.get())["uri"] != uri or found.get("version") != version:
            pass

    def status(self, key: str) -> float:
        """Megabytes, from Linux's /proc."""
        rows = Path(f"/proc/{self.process.pid}/status").read_text().splitlines()
        return next(int(row.split()[1]) / 1024 for row in rows if row.startswith(key))

    def cpu(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(") ")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def _send(self, message: dict[str, object]) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def _listen(self) -> None:
        stream = self.process.stdout
        assert stream
        while header := stream.readline():
            while stream.readline().strip():
                pass
            message = json.loads(stream.read(int(header.split()[1])))
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published.put(message["params"])
            elif "error" in message:
                self._answers.pop(message["id"]).set_exception(RuntimeError(message["error"]))
            elif "method" not in message:
                self._answers.pop(message["id"]).set_result(message["result"])


class Clock:
    """Wall times, and the server's own CPU time, which a busy machine distorts less."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._walls: list[float] = []
        self._cpu = 0.0

    @contextmanager
    def timing(self, server: Server) -> Iterator[None]:
        cpu, started = server.cpu(), time.perf_counter()
        yield
        self._walls.append(1000 * (time.perf_counter() - started))
        self._cpu += 1000 * (server.cpu() - cpu)

    def show(self) -> None:
        walls, count = sorted(self._walls), len(self._walls)
        figures = statistics.median(walls), walls[math.ceil(0.95 * count) - 1], self._cpu / count
        print(f"  {self._label:<44}{count:>6}" + "".join(f"{value:>10.1f}" for value in figures))


@contextmanager
def serving(folder: Path) -> Iterator[Server]:
    server = Server(folder)
    try:
        yield server
    finally:
        server.process.terminate()
        server.process.wait()


def path_of(uri: str) -> Path:
    return Path(unquote(urlsplit(uri).path))


def count_symbols(symbols: list[dict[str, Any]]) -> int:
    return sum(1 + count_symbols(symbol.get("children", [])) for symbol in symbols)


def outline(corpus: Path, folder: Path) -> None:
    manual = Path(shutil.copy(corpus / "pdf/r-refman.pdf", folder))
    cold, warm = Clock("open to outline, cold cache"), Clock("open to outline, warm cache")
    floor = Clock("floor: the same text, left alone")
    for run in range(6):
        with serving(folder) as server:
            with (warm if run else cold).timing(server):
                symbols = server.about("documentSymbol", view := server.view(manual))
            server.diagnostics(view)
            with floor.timing(server):
                server.about("documentSymbol", server.open(IGNORED, path_of(view).read_text()))
    print(f"{manual.name}, {count_symbols(symbols):,} sections; a new server each time")
    for clock in (cold, warm, floor):
        clock.show()


def busy(corpus: Path, folder: Path) -> None:
    source = Path(shutil.copy(corpus / "pdf/bgb-law-de.pdf", folder))
    chance = random.Random(1)
    with serving(folder) as server:
        bundle = path_of(server.command("okf.build").result()["bundle"])
        view = server.view(source)
        lines = path_of(view).read_text().count("\n")
        files = chance.sample(sorted(p for p in bundle.rglob("*.md") if p.name != "index.md"), 10)
        concepts = [
            (server.open(path.as_uri()), path.read_text().split("\n---\n")[0].count("\n") + 3)
            for path in files
        ]
        requests: dict[str, Callable[[], object]] = {
            "hover": lambda: server.about("hover", view, chance.randrange(lines)),
            "definition": lambda: server.about("definition", *chance.choice(concepts)),
            "floor": lambda: server.about("hover", IGNORED) is None,
        }
        manual = Path(shutil.copy(corpus / "pdf/r-refman.pdf", folder))
        clocks = {name: Clock(name) for name in requests}
        reading = server.command("okf.open", uri=manual.as_uri())
        while not reading.done():
            for name, request in requests.items():
                with clocks[name].timing(server):
                    assert request()
                time.sleep(0.01)
    print(f"{source.name} and its concepts, while {manual.name} is read")
    for clock in clocks.values():
        clock.show()


def edit(corpus: Path, folder: Path) -> None:
    samples = [path.read_text(encoding="utf-8") for path in sorted(corpus.glob("markdown/*.md"))]
    text = ("\n\n".join(samples) * 1000)[:1_000_000]
    (source := folder / "large.md").write_text(text, encoding="utf-8")
    published, outlined = Clock("edit to diagnostics"), Clock("edit to outline")
    floor, middle = Clock("floor: the same edit, left alone"), text.index("\n\n#", len(text) // 2)
    with serving(folder) as server:
        server.open(IGNORED, text)
        server.diagnostics(uri := server.open(source.as_uri()))
        for version in range(1, 21):
            edited = f"{text[:middle]}\n\n# Edit {version}{text[middle:]}"
            with outlined.timing(server):
                with published.timing(server):
                    server.edit(uri, version, edited)
                    server.diagnostics(uri, version)
                symbols = server.about("documentSymbol", uri)
            assert f"Edit {version}" in [symbol["name"] for symbol in symbols]
            with floor.timing(server):
                server.edit(IGNORED, version, edited)
                server.about("documentSymbol", IGNORED)
    print(f"1,000,000 characters of Markdown, {count_symbols(symbols):,} sections")
    for clock in (published, outlined, floor):
        clock.show()


def fix(corpus: Path, folder: Path) -> None:
    source = Path(shutil.copy(corpus / "pdf/bgb-law-de.pdf", folder))
    offered, fixed = Clock("code actions at a line"), Clock("fix to fresh diagnostics")
    undone, floor = Clock("undo to fresh diagnostics"), Clock("floor: an empty request")
    with serving(folder) as server:
        server.diagnostics(view := server.view(source))
        sections = server.command("okf.plan", uri=view).result()["sections"]
        long = [section for section in sections if section["end_line"] > section["line"] + 4]
        for number, section in enumerate(random.Random(1).sample(long, 30)):
            words, line = [("Merge", section["line"]), ("Start", section["end_line"])][number % 2]
            with offered.timing(server):
                actions = server.about("codeAction", view, line)
            chosen = next(action for action in actions if action["title"].startswith(words))
            with fixed.timing(server):
                server.command("okf.fix", **chosen["command"]["arguments"][0]).result()
                server.diagnostics(view)
            with floor.timing(server):
                server.about("hover", IGNORED)
        for _ in range(10):
            with undone.timing(server):
                assert server.command("okf.undo", uri=view).result()["done"]
                server.diagnostics(view)
    print(f"{source.name}, {len(sections):,} sections; merges and splits that add up")
    for clock in (offered, fixed, undone, floor):
        clock.show()


def tables(corpus: Path, folder: Path) -> None:
    for name in ("ibm-a2-interface-framemaker", "erlang-otp-system"):
        source = Path(shutil.copy(corpus / f"pdf/{name}.pdf", folder))
        first, floor = Clock("outline to the first page's blocks"), Clock("floor: an empty request")
        fixed = Clock("table fix to its page and its preview")
        with serving(folder) as server:
            view = server.view(source)
            with first.timing(server):
                server.command("okf.blocks", uri=view, page=1).result()
            count = len(server.command("okf.plan", uri=view).result()["pages"])
            pages = [server.command("okf.blocks", uri=view, page=n + 1) for n in range(count)]
            found = [(one["page"], t) for one in map(Future.result, pages) for t in one["tables"]]
            found = [(page, table) for page, table in found if not table["continues"]]
            found = [(page, table) for page, table in found if table["columns"]]
            for page, table in random.Random(1).sample(found, min(20, len(found))):
                at = {"uri": view, "line": table["line"]}
                before = server.command("okf.concept", **at).result()
                with fixed.timing(server):
                    fewer = table["columns"][1:]
                    server.command("okf.fix", **at, action="columns", columns=fewer).result()
                    server.command("okf.plan", uri=view).result()
                    drawn = server.command("okf.page", uri=view, page=page, image=False)
                    cells = server.command("okf.blocks", uri=view, page=page)
                    assert server.command("okf.concept", **at).result() != before
                    assert drawn.result() and any(t["fixed"] for t in cells.result()["tables"])
                with floor.timing(server):
                    server.about("hover", IGNORED)
        print(f"{source.name}, {count} pages; two columns joined, in fixes that add up")
        for clock in (first, fixed, floor):
            clock.show()


def memory(corpus: Path, folder: Path) -> None:
    patterns = ("pdf/*.pdf", "markdown/*.md", "html/*.html")
    samples = [path for pattern in patterns for path in sorted(corpus.glob(pattern))]
    samples = [path for path in samples if path.stat().st_size < 1_000_000]
    marks = []
    with serving(folder) as server:
        for number in range(200):
            sample = samples[number % len(samples)]
            source = Path(shutil.copy(sample, folder / f"{number}-{sample.name}"))
            shown = server.command("okf.open", uri=source.as_uri()).result()["uri"]
            view = server.open(shown, path_of(shown).read_text("utf-8", errors="replace"))
            assert server.about("documentSymbol", view)
            server.diagnostics(view)
            server.tell("textDocument/didClose", textDocument={"uri": view})
            if number % 50 == 49 or not number:
                marks.append(f"{number + 1}: {server.status('VmRSS'):.0f} MB")
    print(f"The server's memory as copies of {len(samples)} documents are opened and closed")
    print(f"  after {', '.join(marks)}")


PARTS = {part.__name__: part for part in (outline, busy, edit, fix, tables, memory)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    args = parser.parse_args()
    if unknown := set(args.parts) - PARTS.keys():
        parser.error(f"there is no part {unknown.pop()}")
    for package in ("okf_core", "server"):  # As an installed copy would be.
        compileall.compile_dir(ROOT / package, quiet=2)
    print(f"{'':<46}{'runs':>6}{'median ms':>10}{'p95 ms':>10}{'CPU ms':>10}")
    for name in args.parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[name](args.corpus.resolve(), Path(folder))


if __name__ == "__main__":
    main()
