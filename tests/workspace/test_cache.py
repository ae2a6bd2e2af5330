import os
import random

import pytest

from okf_core.workspace import Workspace
from okf_core.workspace.cache import disk_cache
from okf_core.workspace.workers import reading
from support.commands import EXAMPLES

MANUAL = EXAMPLES / "kiln-manual.pdf"


def entries():
    return sorted((disk_cache.cache_dir() / "entries").iterdir())


def test_a_second_run_neither_reads_nor_weighs_again(monkeypatch):
    cold = Workspace.open(MANUAL).analyse(MANUAL)
    monkeypatch.delattr(reading, "read")
    monkeypatch.delattr(reading, "weigh")
    assert Workspace.open(MANUAL).analyse(MANUAL) == cold


def test_blocks_are_the_same_after_a_run_that_needed_only_the_outline(tmp_path, monkeypatch):
    Workspace.open(MANUAL).analyse(MANUAL)
    outline_only = entries()
    later = list(Workspace.open(MANUAL).draft(MANUAL).blocks)
    assert len(entries()) == len(outline_only) + 1
    with monkeypatch.context() as patch:
        patch.setattr(reading, "lay_out_blocks", lambda _: [])
        assert list(Workspace.open(MANUAL).draft(MANUAL).blocks) == later
    monkeypatch.setenv("OKF_CACHE_DIR", str(tmp_path / "another"))
    with Workspace.open(MANUAL, isolate=True) as workspace:
        assert list(workspace.draft(MANUAL).blocks) == later != []


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"Cooling", b"Heating")],
    ids=["emptied", "truncated", "altered"],
)
def test_a_corrupt_cache_is_rebuilt_silently(damage, capfd):
    cold = Workspace.open(MANUAL).analyse(MANUAL)
    sound = {entry: entry.read_bytes() for entry in entries()}
    for entry, data in sound.items():
        entry.write_bytes(damage(data))
    assert any(entry.read_bytes() != data for entry, data in sound.items())
    assert Workspace.open(MANUAL).analyse(MANUAL) == cold
    assert all(disk_cache.get(entry.name) for entry in sound)
    assert capfd.readouterr() == ("", "")


def test_everything_works_where_no_cache_can_be_written(tmp_path, monkeypatch):
    expected = Workspace.open(MANUAL).analyse(MANUAL)
    (tmp_path / "file").touch()
    monkeypatch.setenv("OKF_CACHE_DIR", str(tmp_path / "file"))
    assert Workspace.open(MANUAL).analyse(MANUAL) == expected


def test_the_cache_keeps_to_its_bound_by_dropping_what_was_used_longest_ago(monkeypatch):
    monkeypatch.setenv("OKF_CACHE_MEGABYTES", "1")
    foreign = disk_cache.cache_dir().with_name("someone-else's.txt")
    foreign.write_text("x")
    data = random.Random(0).randbytes(100_000)
    disk_cache.put("favourite", data)
    for number in range(40):
        disk_cache.put(f"entry-{number}", data)
        os.utime(disk_cache.cache_dir() / "entries" / f"entry-{number}", (number, number))
        assert disk_cache.get("favourite") == data
        assert sum(entry.stat().st_size for entry in entries()) <= 1024 * 1024
    assert disk_cache.get("entry-39") == data
    assert disk_cache.get("entry-0") is None
    assert foreign.exists()
