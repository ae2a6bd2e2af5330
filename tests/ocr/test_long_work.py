"""OCR takes minutes, so it reports, can be stopped, and does no page twice."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from okf_core.model.errors import OkfError
from okf_core.workspace import Pool, Workspace, build
from support.pdfs import heading, prose
from support.scans import pictures_of, write_scan

pytestmark = pytest.mark.skipif(
    not shutil.which("tesseract") or sys.platform == "win32", reason="needs Tesseract and a shell"
)

PAGES = [[heading(title), prose(3, seed)] for seed, title in enumerate(("Lamps", "Horns", "Oil"))]


@pytest.fixture
def readings(tmp_path_factory, monkeypatch):
    """A log that has a + when Tesseract starts on a page, and a - when it is done."""
    folder = tmp_path_factory.mktemp("bin")
    log, program = folder / "log", folder / "tesseract"
    real = shutil.which("tesseract")
    program.write_text(
        f'#!/bin/sh\ncase "$*" in *"--psm 3"*) ;; *) exec "{real}" "$@";; esac\n'
        f'printf + >>"{log}"; sleep "${{PAUSE:-0}}"; "{real}" "$@"; printf - >>"{log}"\n'
    )
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    return log


def test_cancelled_work_goes_on_from_the_page_that_it_reached(tmp_path, readings):
    scan = write_scan(tmp_path / "a.pdf", pictures_of(tmp_path, PAGES))
    told = []

    def stop_after_two(path, done, total):
        told.append((path, done, total))
        if done == 2:
            raise OkfError("cancelled", "Enough.")

    with Workspace.open(tmp_path, isolate=True, jobs=1, ocr=True) as workspace:
        with pytest.raises(OkfError, match="Enough"):
            workspace.analyse(scan, progress=stop_after_two)
        assert told[0] == (scan, 0, 3)
        readings.write_text("")
        assert len(workspace.analyse(scan).plan.sections) == 3
    assert readings.read_text() == "+-"


def test_a_new_edition_has_only_its_new_pages_read(tmp_path, readings):
    pictures = pictures_of(tmp_path, PAGES)
    with Workspace.open(tmp_path, ocr=True) as workspace:
        workspace.extract(write_scan(tmp_path / "a.pdf", pictures[:2]))
        workspace.extract(write_scan(tmp_path / "b.pdf", pictures))
    assert readings.read_text().count("+") == 3


def test_a_scan_among_other_sources_has_all_jobs_and_two_scans_share_them(
    tmp_path, readings, monkeypatch
):
    monkeypatch.setenv("PAUSE", "2")
    pictures, messages = pictures_of(tmp_path, [*PAGES, [prose(3, 5)]]), []
    (tmp_path / "notes.md").write_text("# Notes\n\nText.\n")
    write_scan(tmp_path / "a.pdf", pictures[:2])
    with Workspace.open(tmp_path, isolate=True, jobs=2, ocr=True) as workspace:
        build(workspace, progress=lambda done, total, message: messages.append(message))
        assert readings.read_text() == "++--"
        assert "a.pdf, OCR of 2 of 2 pages" in messages
        readings.write_text("")
        write_scan(tmp_path / "b.pdf", pictures[2:])
        write_scan(
            tmp_path / "c.pdf",
            [picture.rotate(0, translate=(9, 9), fillcolor=255) for picture in pictures[2:]],
        )
        build(workspace)
    log = readings.read_text()
    assert max(2 * log[:end].count("+") - end for end in range(len(log))) == 2


def test_the_time_limit_is_for_a_worker_that_gives_no_sign_of_life(tmp_path, readings, monkeypatch):
    monkeypatch.setenv("PAUSE", "9")
    scan = write_scan(tmp_path / "a.pdf", pictures_of(tmp_path, PAGES[:1]))
    with (
        Pool(seconds=8) as pool,
        Workspace.open(tmp_path, isolate=True, pool=pool, ocr=True) as workspace,
    ):
        assert workspace.extract(scan).text.startswith("Lamps\n")


def test_nothing_of_a_protected_scan_is_cached(tmp_path, monkeypatch):
    scan = write_scan(tmp_path / "a.pdf", pictures_of(tmp_path, PAGES[:1]), encrypt="secret")
    monkeypatch.setenv("OKF_PDF_PASSWORD", "secret")
    with Workspace.open(tmp_path, ocr=True) as workspace:
        assert workspace.extract(scan).text.startswith("Lamps\n")
    cached = [path for path in Path(os.environ["OKF_CACHE_DIR"]).rglob("*") if path.is_file()]
    assert not any(b"Lamps" in path.read_bytes() for path in cached)
