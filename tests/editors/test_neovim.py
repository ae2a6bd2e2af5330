"""Headless Neovim, driven through its own remote interface by the keys that the docs name."""

import json
import shutil
import subprocess

import docx
import pytest

from support.commands import okf_json, wait_until, write_files
from support.lsp import line_of, write_manual


class Neovim:
    def __init__(self, program, socket):
        self.remote = [program, "--clean", "--headless", "--server", str(socket)]

    def keys(self, keys):
        subprocess.run([*self.remote, "--remote-send", keys], check=True, timeout=60)

    def lua(self, expression):
        call = f"luaeval({json.dumps(f'vim.json.encode({{{expression}}})')})"
        done = subprocess.run(
            [*self.remote, "--remote-expr", call], capture_output=True, text=True, timeout=60
        )
        assert not done.returncode, done.stderr
        return next(iter(json.loads(done.stdout)), None)

    def until(self, expression, holds=bool):
        last = []

        def check():
            last[:] = [self.lua(expression)]
            return holds(last[0])

        try:
            wait_until(check)
        except AssertionError:
            messages = self.lua("vim.fn.execute('messages')")
            pytest.fail(f"{expression} is {last}\n{messages}")
        return last[0]

    def showing(self, ending):
        self.until("vim.api.nvim_buf_get_name(0)", lambda name: name.endswith(ending))
        self.until("#vim.lsp.get_clients({bufnr = 0}) == 1")

    def edit(self, name, ending=None):
        self.keys(f":edit {name}<CR>")
        self.showing(ending or name)

    def findings(self, *codes):
        found = "vim.tbl_map(function(d) return d.code end, vim.diagnostic.get(0))"
        self.until(found, lambda have: list(have) == list(codes))

    def line(self, words):
        self.until("vim.fn.getline('.')", lambda line: words in line)

    def outline(self):
        self.lua("vim.fn.setloclist(0, {}, 'f')")
        self.keys("gO")
        self.until("vim.bo.buftype == 'quickfix'")
        items = self.lua("vim.fn.getloclist(0)")
        self.keys(":lclose<CR>")
        self.until("vim.bo.buftype == ''")
        return [item["text"].removeprefix("[String] ").partition(" in ")[0] for item in items]

    def choose(self, words):
        """Pick a code action. The menu is replaced, as picker plugins replace it."""
        self.lua(
            "rawset(vim.ui, 'select', function(items, options, pick) pick(vim.iter(items):find("
            f"function(item) return options.format_item(item):find('{words}', 1, true) end)) end)"
            " and true"
        )
        self.keys("gra")


@pytest.fixture
def start(program, project, tmp_path_factory):
    processes = []

    def start(file):
        socket = tmp_path_factory.mktemp("nvim") / "socket"
        command = [program("nvim"), "--headless", "-n", "--listen", socket, file]
        processes.append(subprocess.Popen(command, cwd=project, stdin=subprocess.DEVNULL))
        wait_until(socket.exists)
        return Neovim(program("nvim"), socket)

    yield start
    for process in processes:
        process.terminate()
        process.wait()


def test_from_a_pdf_to_a_fix_a_concept_and_a_payload(start, project):
    nvim = start("manual.pdf")
    nvim.showing("manual.pdf.okftext")
    nvim.findings("missed-boundary")
    assert nvim.outline() == ["1 Lamps", "1.1 Lenses", "1.3 Oil", "2 Fog signals", "2.1 Horns"]
    nvim.until("#vim.lsp.inlay_hint.get({bufnr = 0}) == 3")
    nvim.until("#vim.lsp.codelens.get({bufnr = 0}) == 6")

    nvim.keys("]d")
    nvim.line("1.2 Wicks")
    nvim.choose("Start a section")
    nvim.findings()
    assert "1.2 Wicks" in nvim.outline()
    nvim.choose("Undo")
    nvim.findings("missed-boundary")
    nvim.keys(":OkfRedo<CR>")
    nvim.findings()

    concept = "bundle/manual/1-lamps/1-2-wicks.md"
    nvim.keys(":OkfBuild<CR>")
    nvim.until("vim.fn.execute('messages')", lambda said: "Built 6 concepts" in said)
    nvim.edit(concept)
    nvim.keys("G?at step 4<CR><C-]>")
    nvim.showing("manual.pdf.okftext")
    nvim.line("at step 4.")

    nvim.edit("questions.jsonl")
    nvim.until("vim.inspect(vim.lsp.inlay_hint.get({bufnr = 0}))", lambda hints: "rank 1" in hints)
    nvim.choose("payload")
    nvim.showing(".okfpayload")
    nvim.keys("/at step 4<CR><C-]>")
    nvim.showing("manual.pdf.okftext")

    nvim.keys(":OkfAsk fog horns<CR>")
    nvim.line("fog horns")


def test_a_new_edition_is_reloaded_and_other_sources_open(start, project):
    nvim = start("manual.pdf")
    nvim.showing("manual.pdf.okftext")
    nvim.findings("missed-boundary")
    write_manual(project / "manual.pdf", last="2 Bells")
    nvim.until("vim.fn.search('2 Bells', 'n') > 0")
    assert "2 Bells" in nvim.outline()

    report = docx.Document()
    report.add_heading("Årsrapport", 1)
    report.add_paragraph("All is well.")
    report.save(project / "Report.DOCX")
    nvim.edit("Report.DOCX", ".okftext")
    assert nvim.outline() == ["Årsrapport"]

    write_files(project, {"notes.md": "# Tides\r\n\r\nTwice a day.\r\n"})
    nvim.edit("notes.md")
    nvim.keys("Go<CR># Winds<CR><CR>Westerly.<Esc>")
    assert nvim.outline() == ["Tides", "Winds"]
    nvim.keys("Go<CR>Gales<CR><CR>In winter.<Esc>kk")
    nvim.choose("Write the heading")
    nvim.line("# Gales")


def test_a_password_is_asked_for_and_a_rejection_shown(start, project):
    write_manual(project / "locked.pdf", encrypt="lantern")
    nvim = start("okf.toml")
    nvim.lua("rawset(vim.fn, 'inputsecret', function() return 'lantern' end) and true")
    nvim.edit("locked.pdf", "locked.pdf.okftext")
    nvim.line("1 Lamps")

    write_files(project, {"empty.pdf": b""})
    nvim.keys(":edit empty.pdf<CR>")
    nvim.line("holds no text")


def test_a_real_pdf_has_an_outline_and_its_concepts_lead_back(start, project, corpus):
    source = shutil.copy(corpus / "awkward/made-base.pdf", project / "real.pdf")
    sections = okf_json("plan", source)["sections"]
    nvim = start("real.pdf")
    nvim.showing("real.pdf.okftext")
    assert len(nvim.outline()) == len(sections) > 5

    nvim.keys(":OkfBuild<CR>")
    nvim.until("vim.fn.execute('messages')", lambda said: "Built" in said)
    section = sections[len(sections) // 2]
    concept = f"bundle/{section['id']}.md"
    nvim.edit(concept)
    nvim.keys(f"{line_of(project / concept, '# ' + section['title']) + 1}G<C-]>")
    nvim.showing("real.pdf.okftext")
    assert nvim.lua("vim.fn.line('.')") == section["line"]
