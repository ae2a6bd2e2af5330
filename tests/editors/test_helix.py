"""Helix in a terminal of tmux, driven by the keys that the docs name."""

import subprocess

import pytest

from support.commands import wait_until


class Terminal:
    def __init__(self, tmux, socket):
        self.tmux = [tmux, "-u", "-f", "/dev/null", "-S", str(socket)]

    def run(self, *arguments):
        return subprocess.check_output([*self.tmux, *arguments], encoding="utf-8", timeout=60)

    def type(self, text, *keys):
        self.run("send-keys", "-l", text)
        for key in keys:
            self.run("send-keys", key)

    def screen(self):
        return self.run("capture-pane", "-p")

    def until(self, *shown, gone=None):
        def holds():
            screen = self.screen()
            return all(words in screen for words in shown) and not (gone and gone in screen)

        try:
            wait_until(holds)
        except AssertionError:
            pytest.fail(f"Expected {shown} and not {gone!r} in:\n{self.screen()}")

    def dismiss(self, gone):
        self.run("send-keys", "Escape")
        self.until(gone=gone)

    def outline(self, count):
        self.type(" s")
        self.until(f"{count}/{count}")
        self.dismiss(f"{count}/{count}")


@pytest.fixture
def helix(program, project, tmp_path_factory):
    terminal = Terminal(program("tmux"), tmp_path_factory.mktemp("tmux") / "socket")
    size = ("-x", "200", "-y", "50")
    terminal.run("new-session", "-d", *size, "-c", project, program("hx"), "manual.pdf")
    yield terminal
    terminal.run("kill-server")


def test_from_a_pdf_to_a_fix_a_concept_and_a_payload(helix):
    view, warning = "manual.pdf.okftext", "no section starts here"
    helix.until(view, "● 1")
    helix.outline(5)
    helix.until("1 Lamps page 1")  # Helix asks for hints only after a key.
    helix.type("]d")
    helix.until(warning)
    helix.type(" a")
    helix.until("Start a section")
    helix.type("", "Enter")
    helix.until(gone="● 1")
    helix.outline(6)

    helix.type(" k")
    helix.until("manual/1-lamps/1-2-wicks", "page 2")
    helix.dismiss("manual/1-lamps/1-2-wicks")

    helix.type("; a")  # The jump selected the heading, for which more is offered than fits.
    helix.until("Undo: ")
    helix.type("", "Up", "Enter")
    helix.until("● 1")
    helix.type(" a")
    helix.until("Redo: ")
    helix.type("", "Up", "Enter")
    helix.until(gone="● 1")

    helix.type(":lsp-workspace-command okf.build", "Enter")
    helix.until("Built 6 concepts")
    helix.type(":open bundle/manual/1-lamps/1-2-wicks.md", "Enter")
    helix.until("# 1.2 Wicks")
    helix.type("/at step 4", "Enter")
    helix.type("gd")
    helix.until(view, " 24:")

    helix.type(":open questions.jsonl", "Enter")
    helix.until("rank 1")
    helix.type(" a")
    helix.until("Show the payload")
    helix.type("", "Enter")
    helix.until(".okfpayload", "1.2 Wicks")
    helix.type("/at step 4", "Enter")
    helix.type("gd")
    helix.until(view, " 19:")  # Where its paragraph starts.

    helix.type(" r")
    helix.until("rename-to:1.2 Wicks")
    helix.type(" and wool", "Enter")
    helix.until(gone="rename-to:")
    helix.type(" S")
    helix.type("wool")
    helix.until("1.2 Wicks and wool", "1/1")
    helix.dismiss("1/1")

    helix.type(':lsp-workspace-command okf.payloadPage {"question": "fog horns"}', "Enter")
    helix.until("# fog horns", "2.1 Horns")
