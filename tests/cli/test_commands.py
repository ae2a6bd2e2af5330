import os
import pty
import signal
import subprocess
import sys

import pytest

from okf_core.cli import COMMANDS, main
from support.commands import EXAMPLES, OKF, okf, okf_json, write_files
from support.pdfs import heading, prose, write_pdf

GUIDE = "Before.\n\n# Lamps\n\nText.\n\n## Wicks\n\nMore text.\n"
GAPPED = "Lamps\n  Wicks\n  Oil\n"


def modules_loaded_by(*arguments):
    report = okf(*arguments, PYTHONPROFILEIMPORTTIME="1", OKF_DEBUG="1").stderr  # Workers too.
    return {line.rpartition("|")[2].strip() for line in report.splitlines()}


def test_help_loads_nothing_of_the_engine():
    ours = {name for name in modules_loaded_by("--help") if name.startswith("okf_")}
    assert ours == {"okf_core", "okf_core.cli"}


def test_planning_a_pdf_loads_no_other_parser(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", [[heading("Lamps"), prose()]])
    loaded = modules_loaded_by("plan", path)
    assert "pypdfium2" in loaded
    heavy = {"pdfplumber", "markdown_it", "turbohtml", "tomlkit", "yaml", "pptx", "pathspec", "PIL"}
    assert not loaded & heavy


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_describes_itself(command, capsys):
    with pytest.raises(SystemExit) as leaving:
        main([command, "--help"])
    assert leaving.value.code == 0
    assert capsys.readouterr().out.startswith(f"usage: okf {command} ")


def test_init_makes_a_project_once(tmp_path):
    write_files(tmp_path, {"docs/a.md": GUIDE})
    assert "1 source." in okf("init", "docs", cwd=tmp_path).stdout
    assert "exists already" in okf("init", "docs", cwd=tmp_path, status=2).stderr


def test_plan_gives_the_documented_json(tmp_path):
    write_files(tmp_path, {"okf.toml": "", "in/a.md": GUIDE})
    report = okf_json("plan", "a.md", cwd=tmp_path / "in")
    assert (report["format"], report["source"], report["findings"]) == (1, "in/a.md", [])
    keys = ("id", "depth", "page", "line", "column", "end_line", "witnesses")
    assert [tuple(map(section.get, keys)) for section in report["sections"]] == [
        ("in-a", 0, None, 1, 1, 2, []),
        ("in-a/lamps", 1, None, 3, 1, 6, ["markup"]),
        ("in-a/lamps/wicks", 2, None, 7, 1, 9, ["markup"]),
    ]


def test_the_lines_of_a_plan_are_those_of_the_extracted_text():
    manual = EXAMPLES / "kiln-manual.pdf"
    lines = okf("extract", manual).stdout.split("\n")
    sections = [section for section in okf_json("plan", manual)["sections"] if section["depth"]]
    assert len(sections) == 11
    assert [lines[section["line"] - 1] for section in sections] == [s["title"] for s in sections]


def test_plan_shows_a_tree_and_a_comparison_with_a_reference(tmp_path):
    write_files(tmp_path, {"a.md": GUIDE, "titles.txt": GAPPED})
    shown = okf("plan", "a.md", "--reference", "titles.txt", cwd=tmp_path).stdout
    assert "     3  Lamps  (" in shown
    assert "     7    Wicks  (" in shown
    rows = [line.split() for line in shown.splitlines()]
    assert ["depth", "found", "missed", "extra"] in rows
    assert ["2", "1", "1", "0"] in rows


def test_a_title_can_not_steer_the_terminal(tmp_path):
    write_files(tmp_path, {"a\x1b[2J.md": "# Red \x1b[31m\u202e\n\nx\n"})
    shown = okf("plan", "a\x1b[2J.md", cwd=tmp_path).stdout
    assert "Red" in shown
    assert not {"\x1b", "\u202e"} & set(shown)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["plan", "gone.pdf"], "gone.pdf: There is no such file"),
        (["plan", "."], "[not-a-file]"),
        (["extract", "empty.md"], "[empty-file]"),
        (["plan", "old.doc"], "Save it as .docx"),
        (["plan", "broken.pdf"], "[damaged-file]"),
        (["plan", "bad/a.md"], "okf.toml:2: "),
        (["plan", "fixed.md"], "fixed.md.okf.toml:1: "),
        (["plan", "empty.md", "--max-depth", "0"], "above 0"),
        (["lint", "gone"], "[not-found]"),
        (["lint", "nothing"], "[no-sources]"),
        (["init", "old.doc"], "old.doc"),
        ([], "usage: okf"),
    ],
)
def test_a_failure_is_a_message_and_status_2(tmp_path, arguments, message):
    files = {"empty.md": "", "old.doc": "x", "broken.pdf": "%PDF-1.7", "nothing/a.png": "x"}
    files |= {"bad/okf.toml": "\nbundle = 3", "bad/a.md": GUIDE}
    files |= {"fixed.md": GUIDE, "fixed.md.okf.toml": "not toml"}
    done = okf(*arguments, cwd=write_files(tmp_path, files), status=2)
    assert message in done.stderr
    assert done.stdout == ""


def test_a_reader_that_stops_early_causes_no_complaint(tmp_path):
    write_files(tmp_path, {"a.txt": "A line of text.\n" * 20_000})
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*OKF, "extract", tmp_path / "a.txt"], **pipes) as process:
        assert process.stdout.readline() == b"A line of text.\n"
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("line", ['exec "$@" >&-', 'exec "$@" <&- 2>&-', 'rmdir "$PWD"; exec "$@"'])
def test_a_closed_stream_or_a_deleted_folder_is_no_failure(tmp_path, line):
    command = ["sh", "-c", line, "sh", *OKF, "plan", EXAMPLES / "studio-rules.md"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_an_interruption_ends_quietly(tmp_path):
    write_files(tmp_path, {"a.txt": "A line of text.\n" * 20_000})
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell has its background jobs ignore the signal, and these tests may be one.
    heeding = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen([*OKF, "extract", tmp_path / "a.txt"], **pipes, **heeding) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == b""
    assert process.returncode == 130


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_to_a_full_disk_is_a_failure(tmp_path):
    write_files(tmp_path, {"a.md": GUIDE})
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run([*OKF, "plan", tmp_path / "a.md"], stdout=full, stderr=-1, text=True)
    assert (done.returncode, done.stderr) == (2, "okf: No space left on device.\n")


def test_a_password_comes_from_the_environment_or_a_prompt(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", [[heading("Secret"), prose()]], encrypt="sesame")
    assert "[password-required]" in okf("extract", path, status=2).stderr
    assert okf("extract", path, OKF_PDF_PASSWORD="sesame").stdout.startswith("Secret\n")

    ours, terminal = pty.openpty()
    streams = {"stdin": terminal, "stderr": terminal, "stdout": subprocess.PIPE}
    with subprocess.Popen([*OKF, "extract", path], start_new_session=True, **streams) as process:
        os.close(terminal)
        assert os.read(ours, 1000).startswith(b"Password for ")
        os.write(ours, b"sesame\n")
        assert process.stdout.readline() == b"Secret\n"
        assert b"sesame" not in os.read(ours, 1000)
    os.close(ours)
