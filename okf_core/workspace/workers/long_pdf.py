"""A long PDF, read by several processes at once."""

from itertools import pairwise

from okf_core.extract.pdf.reader import Part, page_count, read_pages
from okf_core.workspace.workers.packing import collector_paused, pack_lines, unpack_lines
from okf_core.workspace.workers.process import cores

# Starting a helper and taking its lines back costs as much as reading half as many pages.
_PAGES_A_SHARE = 300
_MOST_SHARES = 8
_MOST_BYTES = 1024 * 1024 * 1024  # Every helper gets a copy of the file.


def read_in_shares(
    data: bytes, password: str | None, jobs: int | None, closely: bool
) -> list[Part]:
    """The pages in one part, if one process is as quick."""
    jobs = jobs or cores()
    pages = 0 if jobs == 1 else page_count(data, password)
    shares = min(jobs, pages // _PAGES_A_SHARE, _MOST_SHARES, _MOST_BYTES // len(data))
    if shares < 2:
        return [_read(data, password, 0, None, closely)]

    from concurrent.futures import ThreadPoolExecutor

    from okf_core.workspace.workers.pool import Pool

    own, *others = pairwise(pages * share // shares for share in range(shares + 1))
    with ThreadPoolExecutor(len(others)) as threads, Pool(len(others)) as pool:
        helped = [
            threads.submit(pool.run, _read_packed, data, password, first, last, closely)
            for first, last in others
        ]
        return [
            _read(data, password, *own, closely),
            *(_unpacked(*part.result()) for part in helped),
        ]


def _read(data: bytes, password: str | None, first: int, last: int | None, closely: bool) -> Part:
    with collector_paused():
        return read_pages(data, password, first, last, closely)


def _read_packed(
    data: bytes, password: str | None, first: int, last: int, closely: bool
) -> tuple[Part, list[bytes]]:
    """A share without its lines, and those of each page, which pickle several times as slowly."""
    part = _read(data, password, first, last, closely)
    packed = [pack_lines(page.lines) if page.lines else b"" for page in part.pages]
    return part._replace(pages=[page._replace(lines=()) for page in part.pages]), packed


def _unpacked(part: Part, packed: list[bytes]) -> Part:
    pages = [
        page._replace(lines=tuple(unpack_lines(own))) if own else page
        for page, own in zip(part.pages, packed, strict=True)
    ]
    return part._replace(pages=pages)
