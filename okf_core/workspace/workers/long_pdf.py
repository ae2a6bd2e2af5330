"""A long PDF, read by several processes at once."""

from dataclasses import fields
from itertools import pairwise, starmap
from operator import attrgetter
from typing import Any, cast

from okf_core.extract.pdf.reader import Part, page_count, read_pages
from okf_core.extract.pdf.rows import PrintedLine
from okf_core.workspace.workers.packing import collector_paused
from okf_core.workspace.workers.process import cores

# Starting a helper and taking its lines back costs as much as reading half as many pages.
_PAGES_A_SHARE = 300
_MOST_SHARES = 8
_MOST_BYTES = 1024 * 1024 * 1024  # Every helper gets a copy of the file.


def read_in_shares(
    data: bytes, password: str | None, jobs: int | None, closely: bool
) -> list[Part]:
    """The pages in one part, if one process is as quick."""
    pages = 0 if jobs == 1 else page_count(data, password)
    shares = min(jobs or cores(), pages // _PAGES_A_SHARE, _MOST_SHARES, _MOST_BYTES // len(data))
    if shares < 2:
        return [_read(data, password, 0, None, closely)]

    from concurrent.futures import ThreadPoolExecutor

    from okf_core.workspace.workers.pool import Pool

    own, *others = pairwise(pages * share // shares for share in range(shares + 1))
    with ThreadPoolExecutor(len(others)) as threads, Pool(len(others)) as pool:
        helped = [
            threads.submit(pool.run, _read_plainly, data, password, first, last, closely)
            for first, last in others
        ]
        return [
            _read(data, password, *own, closely),
            *(_as_records(part.result()) for part in helped),
        ]


def _read(data: bytes, password: str | None, first: int, last: int | None, closely: bool) -> Part:
    with collector_paused():
        return read_pages(data, password, first, last, closely)


def _read_plainly(data: bytes, password: str | None, first: int, last: int, closely: bool) -> Part:
    """A share with its lines as plain tuples, which pickle several times as quickly."""
    part = _read(data, password, first, last, closely)
    plain: Any = attrgetter(*(field.name for field in fields(PrintedLine)))
    return part._replace(
        pages=[page._replace(rows=tuple(map(plain, page.rows))) for page in part.pages]
    )


def _as_records(part: Part) -> Part:
    pages = (
        page._replace(rows=tuple(starmap(PrintedLine, cast(Any, page.rows)))) for page in part.pages
    )
    return part._replace(pages=list(pages))
