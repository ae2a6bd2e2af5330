"""A long PDF, read by several processes at once."""

from itertools import pairwise

from okf_core.extract.pdf.reader import Part, assemble, page_count, read_pages
from okf_core.model.extraction import Extraction
from okf_core.workspace.workers.packing import collector_paused
from okf_core.workspace.workers.process import cores

# Starting a helper and taking its lines back costs as much as reading half as many pages.
_PAGES_A_SHARE = 300
_MOST_SHARES = 8
_MOST_BYTES = 1024 * 1024 * 1024  # Every helper gets a copy of the file.


def read_in_shares(data: bytes, password: str | None, jobs: int | None) -> Extraction | None:
    """None if one process is as quick."""
    pages = page_count(data, password)
    shares = min(jobs or cores(), pages // _PAGES_A_SHARE, _MOST_SHARES, _MOST_BYTES // len(data))
    if shares < 2:
        return None

    from concurrent.futures import ThreadPoolExecutor

    from okf_core.workspace.workers.pool import Pool

    own, *others = pairwise(pages * share // shares for share in range(shares + 1))
    with ThreadPoolExecutor(len(others)) as threads, Pool(len(others)) as pool:
        helped = [threads.submit(pool.run, _read, data, password, *share) for share in others]
        return assemble([_read(data, password, *own), *(part.result() for part in helped)])


def _read(data: bytes, password: str | None, first: int, last: int) -> Part:
    with collector_paused():
        return read_pages(data, password, first, last)
