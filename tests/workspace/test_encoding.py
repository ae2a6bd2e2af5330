"""The option `encoding`, for text that is not UTF-8."""

import pytest

from okf_core import Project
from support.commands import okf, okf_json, write_files
from support.lsp import started

TEXT = "# “Crème” glaze\n\nIt costs €5.\n"
LONG = TEXT + "Stir it well.\n" * 3000  # Long enough to be cached.


def title(path, *flags):
    return okf_json("plan", path, *flags)["sections"][0]["title"]


@pytest.mark.parametrize("name", ["windows-1252", "cp1252", "latin-1", "ISO-8859-1"])
def test_the_flag_reads_a_legacy_file(tmp_path, name):
    path = write_files(tmp_path, {"a.md": TEXT.encode("cp1252")}) / "a.md"
    assert okf("extract", path, "--encoding", name).stdout == TEXT
    with Project(tmp_path, encoding=name) as project:
        assert project.extract("a.md") == TEXT


def test_one_option_serves_a_folder_that_also_has_utf_8_and_declarations(tmp_path):
    files = {
        "old.md": TEXT.encode("cp1252"),
        "new.md": TEXT,
        "wide.md": TEXT.encode("utf-16"),
        "said.html": "<meta charset=koi8-r><h1>Печь</h1>".encode("koi8-r"),
        "ru/unsaid.html": "<h1>Печь</h1>".encode("cp1251"),
        "okf.toml": "[options]\nencoding = 'cp1252'\n"
        "[[overrides]]\nmatch = 'ru/*'\nencoding = 'cp1251'\n",
    }
    report = okf_json("build", write_files(tmp_path, files))
    assert (report["built"], report["notices"]) == (5, [])
    assert {title(tmp_path / name) for name in [*files][:3]} == {"“Crème” glaze"}
    assert {title(tmp_path / name) for name in [*files][3:5]} == {"Печь"}


def test_another_encoding_is_not_served_from_the_cache(tmp_path):
    path = write_files(tmp_path, {"a.md": LONG.encode("cp1252")}) / "a.md"
    titles = [title(path, "--encoding", name) for name in ("cp1252", "cp1251")]
    assert titles == ["“Crème” glaze", "“Crиme” glaze"]


@pytest.mark.parametrize("name", ["runes", "rot13", ""])
def test_an_unknown_encoding_is_refused(tmp_path, name):
    path = write_files(tmp_path, {"a.md": TEXT}) / "a.md"
    assert "bad-option" in okf("plan", path, "--encoding", name, status=2).stderr
    write_files(tmp_path, {"okf.toml": f"[options]\nencoding = '{name}'\n"})
    assert "okf.toml:2" in okf("plan", path, status=2).stderr


def test_a_page_that_may_be_in_another_encoding_says_so(tmp_path):
    pages = {
        "ru.html": "<h1>Печь</h1><p>Не открывайте дверь до конца обжига.".encode("cp1251"),
        "fr.html": "<h1>Le four</h1><p>La crème est déjà prête.".encode("cp1252"),
    }
    (notice,) = okf_json("build", write_files(tmp_path, pages))["notices"]
    assert (notice["source"], notice["code"]) == ("ru.html", "doubtful-encoding")
    assert 'encoding = "windows-1251"' in notice["message"]


async def test_the_editor_follows_the_option(tmp_path):
    path = write_files(tmp_path, {"a.md": TEXT.encode("cp1252"), "okf.toml": ""}) / "a.md"
    async with started(tmp_path / ".cache", folder=tmp_path) as editor:
        await editor.diagnostics(editor.open(path, TEXT), ["undecodable-text"])
        write_files(tmp_path, {"okf.toml": "[options]\nencoding = 'cp1252'\n"})
        await editor.diagnostics(path, [])
