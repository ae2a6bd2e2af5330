"""The sidecar as a file: a person's own, and never harmed."""

import os
import subprocess
import sys
import tomllib

import pytest

from okf_core.model.errors import FileError, OkfError
from okf_core.workspace import check_sidecar

NAMES = ["Clay", "Glaze", "Kiln", "Wheel", "Slip", "Grog"]
TEXT = "".join(f"# {name}\n\nAll about {name.lower()} and its use.\n\n" for name in NAMES)
BY_HAND = """\
# Ask Pat before changing this.
format=1

[[fix]]   # first
action='title'
text  = "Kiln"  # it was "Oven # 2"
title = '''
[[fix]]
# Firing'''

# The wheel is no topic of its own.
[[ fix ]]
action = "merge"
text = "Wheel"
# The end."""
POSIX = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and signals")


@pytest.fixture
def page(document):
    return document(TEXT)


def okf_process(page, *arguments, prelude=""):
    script = f"{prelude}\nimport sys; from okf_core.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", script, "fix", page.path, *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


@pytest.mark.parametrize(("mark", "ending"), [("", "\n"), ("\ufeff", "\r\n")])
def test_what_a_person_wrote_keeps_its_bytes(page, mark, ending):
    own = (mark + BY_HAND.replace("\n", ending)).encode()
    page.sidecar.write_bytes(own)
    page.fix("merge", "Grog")
    written = page.sidecar.read_bytes()
    assert written.startswith(own)
    assert written.count(b"\n") == written.count(ending.encode())
    assert page.outline == ["Clay", "Glaze", "[[fix]] # Firing", "Slip"]
    page.editor.undo(page.path)
    assert page.sidecar.read_bytes() == own


def test_a_changed_entry_keeps_its_place_and_its_comments(page):
    page.sidecar.write_text(BY_HAND)
    page.fix("title", "Kiln", title="Heat")
    text = page.sidecar.read_text()
    assert '# first\n# it was "Oven # 2"\n[[fix]]' in text
    assert text.endswith(BY_HAND[BY_HAND.index("\n\n# The wheel") :] + "\n")
    assert [fix["action"] for fix in tomllib.loads(text)["fix"]] == ["title", "merge"]


@pytest.mark.parametrize("title", ['"', "a\\b", "it's \\d", "\x00\x7f\x1b", "'''", "[[fix]]", "🔥"])
def test_a_title_stays_text(page, title):
    page.fix("title", "Kiln", title=title)
    assert page.outline[2] == title


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("format = 2", 1, "later okf"),
        ("format = true", 1, "must be 1"),
        ("\n[[fixes]]\n", 2, "Did you mean `fix`"),
        ("\n[fix]\naction = 'merge'", 2, "[[fix]]"),
        ("fix = [{action = 'merge', text = 'a'}]", 1, "[[fix]]"),
        ("[[fix]]\ntext = 'a'\naction = 'spilt'", 3, "Did you mean `split`"),
        ("[[fix]]\naction = 'merge'\ntext = 'a'\n[[fix]]\naction = 'merge'", 4, "`text`"),
        ("[[fix]]\naction = 'depth'\ntext = 'a'\ndepth = '2'", 4, "whole number"),
        ("[[fix]]\naction = 'title'\ntext = 'a'", 2, "needs a `title`"),
        ("[[fix]]\naction = 'merge'\ntext = 'a'\nline = 3", 4, "`line` is not a key"),
        ("[[fix]]\naction = 'merge'\ntext = 'a'\nseen = {twin = [3, 2]}", 4, "`seen`"),
        ("[[fix]]\naction = 'merge'\ntext = “a”", 3, "not TOML"),
        ("[[rule]]\naction = 'split'", 2, "`style`"),
        ("[[rule]]\naction = 'split'\nstyle = 'bold huge'", 3, "`huge`"),
        ("[[rule]]\naction = 'split'\npattern = '('", 3, "regular expression"),
        ('[[rule]]\naction = "split"\npattern = "\\d"', 3, "single quotes"),
        ('[[rule]]\naction = "split"\npattern = "a\\b"', 3, "single quotes"),
        ("format = 1\n<<<<<<< HEAD\n=======\n>>>>>>> main\n", 2, "unfinished merge"),
    ],
)
def test_an_error_is_on_its_line_and_names_its_cause(page, text, line, words):
    with pytest.raises(FileError) as error:
        check_sidecar(page.sidecar, text)
    assert error.value.line == line
    assert words in error.value.message


@pytest.mark.parametrize("data", [b"[[fix]\n", "format = 1".encode("utf-16")])
def test_a_broken_sidecar_is_reported_and_never_written_over(page, data):
    offer = page.offers("Kiln")[0]
    page.sidecar.write_bytes(data)
    assert page.analysis.sidecar_error.code == "bad-sidecar"
    assert page.outline == NAMES
    with pytest.raises(FileError):
        page.take(offer)
    assert page.sidecar.read_bytes() == data


def test_a_fix_joins_a_change_made_meanwhile(page):
    analysis, offer = page.analysis, page.offers("Grog")[0]
    page.sidecar.write_text(BY_HAND)
    page.editor.apply(analysis, offer)
    assert page.sidecar.read_text().startswith(BY_HAND)


def test_undo_refuses_to_clobber_a_change_made_meanwhile(page):
    page.fix("merge", "Kiln")
    edited = page.sidecar.read_text() + "# Mine\n"
    page.sidecar.write_text(edited)
    assert page.editor.can_undo(page.path) is None
    with pytest.raises(OkfError) as refusal:
        page.editor.undo(page.path)
    assert refusal.value.code == "sidecar-changed"
    assert page.sidecar.read_text() == edited


def test_history_outlives_the_editor_and_a_new_fix_ends_redo(page, document):
    label = page.fix("merge", "Kiln").label
    later = document()
    assert later.editor.undo(page.path) == label
    assert later.editor.undo(page.path) is None
    assert later.editor.can_redo(page.path) == label
    later.fix("merge", "Slip")
    assert later.editor.redo(page.path) is None


def test_the_words_of_an_encrypted_source_stay_out_of_the_cache(document, tmp_path, monkeypatch):
    from support.pdfs import heading, prose, write_pdf

    write_pdf(tmp_path / "a.pdf", [[heading("Porcelain"), prose()]], encrypt="open")
    monkeypatch.setenv("OKF_PDF_PASSWORD", "open")
    page = document(name="a.pdf")
    page.fix("set-aside", "Porcelain")
    for folder, _, names in os.walk(os.environ["OKF_CACHE_DIR"]):
        assert not any(b"Porcelain" in tmp_path.joinpath(folder, n).read_bytes() for n in names)
    assert page.editor.undo(page.path)


@POSIX
def test_a_sidecar_keeps_its_link_and_its_mode(page, tmp_path):
    real = tmp_path / "kept-elsewhere"
    real.write_text("format = 1\n")
    real.chmod(0o660)
    page.sidecar.symlink_to(real)
    page.fix("merge", "Kiln")
    assert page.sidecar.is_symlink()
    assert real.stat().st_mode & 0o777 == 0o660
    real.chmod(0o440)
    with pytest.raises(OkfError, match="read-only"):
        page.fix("merge", "Slip")


def test_fixes_made_at_once_are_all_kept(page):
    runs = [okf_process(page, "title", f"Mine {n}", "--line", str(4 * n + 1)) for n in range(4)]
    assert [(run.communicate()[0], run.returncode)[1] for run in runs] == [0] * 4
    assert page.outline == ["Mine 0", "Mine 1", "Mine 2", "Mine 3", "Slip", "Grog"]


@POSIX
def test_a_full_disk_leaves_the_sidecar_as_it_was(page, tmp_path):
    page.sidecar.write_text(BY_HAND)
    limit = f"import resource as r; r.setrlimit(r.RLIMIT_FSIZE, ({len(BY_HAND) + 20},) * 2)"
    run = okf_process(page, "merge", "--line", "5", prelude=limit)
    assert "can't be written" in run.communicate()[0]
    assert run.returncode == 2
    assert page.sidecar.read_text() == BY_HAND
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.md", "a.md.okf.toml"]


@POSIX
def test_a_kill_in_mid_write_leaves_the_sidecar_whole_and_unlocked(page):
    page.sidecar.write_text(BY_HAND)
    die = "import os; os.fsync = lambda _: os.kill(os.getpid(), 9)"
    run = okf_process(page, "merge", "--line", "5", prelude=die)
    run.communicate()
    assert run.returncode != 0
    assert page.sidecar.read_text() == BY_HAND
    page.fix("merge", "Glaze")
    assert "Glaze" not in page.outline
