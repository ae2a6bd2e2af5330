import gc
import io
import os
import stat
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from okf_core.model.errors import OkfError, Rejected
from okf_core.workspace import Pool, Workspace
from okf_core.workspace.cache import disk_cache, editions, reading_views
from support import mishaps
from support.commands import EXAMPLES, write_files
from support.pdfs import HEIGHT, WIDTH, Text, heading, prose, write_pdf

MANUAL = EXAMPLES / "kiln-manual.pdf"


def titles(analysis):
    return [section.title for section in analysis.plan.sections]


def chapter(path, title, **options):
    return write_pdf(path, [[heading(title, bookmark=1), prose()]], **options)


def cached_bytes():
    return b"".join(
        path.read_bytes() for path in disk_cache.cache_dir().rglob("*") if path.is_file()
    )


def test_an_analysis_is_kept_until_its_source_changes_even_behind_an_old_date(tmp_path):
    path = write_files(tmp_path, {"a.md": "# One\n\nx\n"}) / "a.md"
    os.utime(path, (1, 1))
    workspace = Workspace.open(tmp_path)
    first = workspace.analyse(path)
    assert workspace.analyse(path) is first
    path.write_text("# Other\n\nx\n")
    os.utime(path, (1, 1))
    assert titles(workspace.analyse(path)) == ["Other"]


def test_a_changed_size_limit_applies_to_a_document_that_was_already_planned(tmp_path):
    paragraphs = [prose(seed=seed) for seed in range(8)]
    path = write_pdf(tmp_path / "a.pdf", [[heading("1 Lamps", bookmark=1), *paragraphs]])
    small, large, again = (
        titles(Workspace.open(path, max_section_bytes=limit).analyse(path))
        for limit in (600, 1200, 600)
    )
    assert len(small) > len(large) > 1
    assert again == small


def test_unsaved_text_is_planned_here_and_in_workers_and_never_cached(tmp_path):
    path = write_files(tmp_path, {"a.md": "# Saved\n\nx\n"}) / "a.md"
    with Workspace.open(tmp_path) as workspace:
        workspace.set_text(path, "# Typed\n\n" + "Many words.\n" * 5000)
        assert titles(workspace.analyse(path)) == ["Typed"]
        assert list(workspace.map(mishaps.titles_or_crash, [path])) == [(path, ["Typed"])]
        assert b"Typed" not in cached_bytes()
        workspace.set_text(path, None)
        assert titles(workspace.analyse(path)) == ["Saved"]


def test_a_buffer_that_equals_its_file_is_that_file(tmp_path):
    path = write_files(tmp_path, {"a.md": "\ufeff# One\r\n\r\nx"}) / "a.md"
    workspace = Workspace.open(tmp_path)
    closed = workspace.analyse(path)
    workspace.set_text(path, "# One\n\nx\n")
    assert workspace.analyse(path) is closed


@pytest.mark.parametrize("changed", ["a.md", "a.md.okf.toml", "titles.txt", "okf.toml"])
def test_the_fingerprint_follows_all_that_a_plan_depends_on(tmp_path, changed):
    config = "[options]\nreference = 'titles.txt'\n"
    write_files(tmp_path, {"a.md": "# One", "titles.txt": "One", "okf.toml": config})

    def fingerprint():
        return Workspace.open(tmp_path).fingerprint(tmp_path / "a.md")

    before = fingerprint()
    write_files(tmp_path, {"unrelated.md": "# Two"})
    assert fingerprint() == before
    write_files(tmp_path, {changed: config + "max_depth = 1"})
    assert fingerprint() != before


def test_a_missing_reference_is_named(tmp_path):
    path = write_files(tmp_path, {"a.md": "# One"}) / "a.md"
    with pytest.raises(Rejected, match=r"gone\.xml") as raised:
        Workspace.open(tmp_path, reference=tmp_path / "gone.xml").analyse(path)
    assert raised.value.code == "bad-reference"


def test_threads_that_want_one_source_share_one_analysis():
    with Workspace.open(MANUAL, isolate=True) as workspace, ThreadPoolExecutor(4) as threads:
        analyses = list(threads.map(workspace.analyse, [MANUAL] * 4))
    assert all(analysis is analyses[0] for analysis in analyses)


def test_sources_used_longest_ago_leave_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(editions, "_KEPT_BYTES", 700_000)
    write_files(tmp_path, {f"{n}.md": f"# {n}\n" + "\nx\n" * 150 for n in range(10)})
    workspace = Workspace.open(tmp_path)
    extractions = [weakref.ref(workspace.analyse(p).plan.extraction) for p in workspace.sources()]
    gc.collect()
    assert [kept() is not None for kept in extractions] == [False] * 7 + [True] * 3


def test_a_long_pdf_is_shared_out_and_reads_the_same(tmp_path, monkeypatch):
    pages = [[heading(f"Day {n}", bookmark=1), Text(f"Lamp {n} is lit.")] for n in range(901)]
    path = write_pdf(tmp_path / "log.pdf", pages)
    alone = Workspace.open(path, jobs=1).extract(path)
    monkeypatch.setenv("OKF_CACHE_DIR", str(tmp_path / "cold"))
    helped, run = [], Pool.run
    monkeypatch.setattr(Pool, "run", lambda *arguments: helped.append(1) or run(*arguments))
    assert Workspace.open(path, jobs=3).extract(path) == alone
    assert len(helped) == 2


def test_a_reading_view_is_read_only_keeps_its_path_and_knows_its_source(tmp_path):
    path = chapter(tmp_path / "ré #1.pdf", "First")
    workspace = Workspace.open(tmp_path)
    view = workspace.reading_view(workspace.analyse(path))
    assert (view.name, reading_views.source_of_view(view)) == ("ré #1.pdf.okftext", path)
    assert not view.stat().st_mode & stat.S_IWUSR
    chapter(path, "Second")
    assert workspace.reading_view(workspace.analyse(path)) == view
    assert view.read_text() == workspace.extract(path).text
    assert view.read_text().startswith("Second\n")


def test_a_file_outside_the_cache_is_no_reading_view(tmp_path):
    write_files(tmp_path, {"a.pdf.okftext": "x", "source": str(MANUAL)})
    assert reading_views.source_of_view(tmp_path / "a.pdf.okftext") is None


def test_a_password_is_asked_for_until_it_is_right_and_nothing_of_it_stays(tmp_path):
    path = chapter(tmp_path / "a.pdf", "Secret plans", encrypt="sesame")
    answers = ["sesame", "wrong"]
    with Workspace.open(tmp_path, ask_password=lambda _: answers.pop()) as workspace:
        assert list(workspace.map(mishaps.titles_or_crash, [path])) == [(path, ["Secret plans"])]
        assert "Secret" in workspace.reading_view(workspace.analyse(path)).read_text()
    assert b"Secret" not in cached_bytes()
    assert b"sesame" not in cached_bytes()
    with pytest.raises(Rejected, match="needs a password"):
        Workspace.open(tmp_path).analyse(path)


def test_a_page_image_has_the_shape_of_the_page(tmp_path):
    path = chapter(tmp_path / "a.pdf", "First")
    workspace = Workspace.open(tmp_path)
    image = Image.open(io.BytesIO(workspace.page_image(path, 1, 2))).convert("L")
    assert image.size == (WIDTH * 2, HEIGHT * 2)
    box = workspace.extract(path).lines[0].origin.box
    assert image.crop([edge * 2 for edge in box]).getextrema() == (0, 255)
    with pytest.raises(OkfError, match="no page 2"):
        workspace.page_image(path, 2, 1)
