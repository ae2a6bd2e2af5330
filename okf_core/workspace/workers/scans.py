"""OCR of a source's pages: side by side, with progress, and cached one by one."""

import contextlib
import pickle
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from hashlib import sha256
from itertools import cycle

from filelock import FileLock, Timeout
from PIL import Image

from okf_core.extract.ocr.pages import as_read_pages
from okf_core.extract.ocr.recognising import ScannedPage, recognise, scale_for
from okf_core.extract.ocr.sheets import open_sheets
from okf_core.extract.ocr.tesseract import Segmenting, Tesseract
from okf_core.extract.pdf.page import ReadPage
from okf_core.extract.pdf.reader import Part
from okf_core.workspace.workers.ocr_settings import CacheAccess, OcrSettings
from okf_core.workspace.workers.process import cores
from okf_core.workspace.workers.progress import tell_progress

_SIGN_OF_LIFE_SECONDS = 1.0
_RETRY_SECONDS = 0.05


def read_picture_file(data: bytes, settings: OcrSettings) -> list[Part]:
    with closing(open_sheets(data, None)) as sheets:
        count = len(sheets)
    return [Part(_read_scans(data, None, range(count), settings))]


def with_scans_read(
    parts: list[Part], data: bytes, password: str | None, settings: OcrSettings
) -> list[Part]:
    """A PDF's pages, with OCR for those that lack text."""
    pages = [page for part in parts for page in part.pages]
    lacking = [index for index, page in enumerate(pages) if page.lacks_text]
    scans = _read_scans(data, password, lacking, settings)
    for index, scan in zip(lacking, scans, strict=True):
        # Bookmarks point into the PDF's own frame.
        frame, turned = pages[index].frame, scan.turn - pages[index].turn
        pages[index] = scan._replace(frame=frame._replace(turns=(frame.turns + turned // 90) % 4))
    return [parts[0]._replace(pages=pages)]


def _read_scans(
    data: bytes, password: str | None, indexes: Sequence[int], settings: OcrSettings
) -> list[ReadPage]:
    """These pages of a PDF or a picture file. Nothing is cached of a PDF that needs `password`."""
    jobs, languages, cache = settings.jobs or cores(), settings.languages, settings.cache
    tesseract = Tesseract(languages) if password else _RememberingTesseract(languages, cache)
    source = sha256(data).hexdigest(), tesseract.identity
    keys = {index: cache.key("scanned page", source, index) for index in indexes}
    done: dict[int, ScannedPage] = {}

    def read(index: int, picture: Image.Image, scale: float) -> None:
        with _a_core(jobs, cache):
            done[index] = recognise(picture, scale, tesseract)
        if not password:
            cache.put(keys[index], pickle.dumps(done[index]))

    def wait_for(running: set[Future[None]], most: int) -> None:
        while len(running) > most:
            tell_progress(len(done), len(indexes))
            for ended in wait(running, _SIGN_OF_LIFE_SECONDS, FIRST_COMPLETED).done:
                running.remove(ended)
                ended.result()

    running: set[Future[None]] = set()
    with closing(open_sheets(data, password)) as sheets, ThreadPoolExecutor(jobs) as threads:
        for index in indexes:
            if cached := cache.get(keys[index]):
                done[index] = pickle.loads(cached)
                continue
            scale = scale_for(*sheets.size(index))
            picture = sheets.picture(index, scale, "L")  # Here, since PDFium is not thread-safe.
            wait_for(running, jobs - 1)
            running.add(threads.submit(read, index, picture, scale))
        wait_for(running, 0)
    tell_progress(len(done), len(indexes))
    return as_read_pages([done[index] for index in indexes])


class _RememberingTesseract(Tesseract):
    """Its answers are cached by the picture, so they outlast a new release or edition."""

    def __init__(self, languages: Sequence[str], cache: CacheAccess) -> None:
        super().__init__(languages)
        self._cache = cache

    def hocr(self, picture: bytes, segmenting: Segmenting, dpi: int) -> bytes:
        about = self.identity, segmenting.value, dpi, sha256(picture).hexdigest()
        key = sha256(ascii(about).encode()).hexdigest()
        if not (answer := self._cache.get(key)):
            self._cache.put(key, answer := super().hocr(picture, segmenting, dpi))
        return answer


@contextlib.contextmanager
def _a_core(count: int, cache: CacheAccess) -> Iterator[None]:
    """Wait for one of `count` places, which all processes share.

    One scan among many sources then has all cores, and many scans don't each take them all.
    """
    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError):  # Without a cache folder there is no limit.
            folder = cache.folder("cores")
            for place in cycle(range(count)):
                with contextlib.suppress(Timeout):
                    held.enter_context(FileLock(folder / str(place), timeout=0))
                    break
                time.sleep(_RETRY_SECONDS / count)
        yield
