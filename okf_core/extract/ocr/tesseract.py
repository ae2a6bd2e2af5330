"""Run Tesseract, and read its answers."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from okf_core.model import limits
from okf_core.model.errors import Rejected
from okf_core.model.extraction import Box

_INSTALL = (
    "`apt install tesseract-ocr`, `brew install tesseract` or "
    "`winget install UB-Mannheim.TesseractOCR`"
)
_OLDEST = 4  # Earlier versions have another kind of recogniser.
_VERSION = re.compile(r"tesseract v?(\d+)")
_TURN = re.compile(rb"^Rotate: (\d+)", re.MULTILINE)
_LINES = ("ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat")
_TALL = 2  # Times its width. Tesseract states no angle for a line that runs down the page.
_NO_WINDOW: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class Segmenting(IntEnum):
    """What Tesseract takes a picture for."""

    TURN_ONLY = 0
    PAGE = 3
    ONE_BLOCK = 6


class SeenWord(NamedTuple):
    """Places are in pixels."""

    text: str
    box: Box
    baseline: float
    confidence: float  # From 0 to 100.


class SeenLine(NamedTuple):
    words: list[SeenWord]
    height: float  # From its descenders to its ascenders.
    is_turned: bool


class Seen(NamedTuple):
    lines: list[SeenLine]
    photos: list[Box]


def find_program() -> str | None:
    """On Windows, its installer doesn't add it to the PATH."""
    folder = os.environ.get("PROGRAMFILES")
    usual = folder and shutil.which("tesseract", path=Path(folder, "Tesseract-OCR"))
    return shutil.which("tesseract") or usual or None


class Tesseract:
    """The program with some languages. Raises Rejected if either is missing."""

    def __init__(self, languages: Sequence[str]) -> None:
        if not (program := find_program()):
            raise Rejected("tesseract-required", f"OCR needs Tesseract. Install it: {_INSTALL}.")
        self._program, self._languages = program, "+".join(languages)
        version = _VERSION.match(about := self._run("--version").decode(errors="replace"))
        if not version or int(version[1]) < _OLDEST:
            message = f"OCR needs Tesseract {_OLDEST} or later. Install it: {_INSTALL}."
            raise Rejected("tesseract-required", message)
        _, *installed = self._run("--list-langs").decode(errors="replace").splitlines() or [""]
        if missing := [language for language in languages if language not in installed]:
            raise _no_language(missing[0], installed)
        self._tells_turns = "osd" in installed
        # All that its answers depend on, besides the picture.
        self.identity = about.splitlines()[0], self._languages, self._tells_turns

    def hocr(self, picture: bytes, segmenting: Segmenting, dpi: int) -> bytes:
        mode = ("--psm", str(segmenting.value), "--dpi", str(dpi), "-c", "tessedit_create_hocr=1")
        if answer := self._run("stdin", "stdout", "-l", self._languages, *mode, picture=picture):
            return answer
        message = "Tesseract failed on a page. Install it and its languages again."
        raise Rejected("ocr-failed", message)

    def turn(self, picture: bytes, dpi: int) -> int:
        """The degrees clockwise that would set a picture upright. 0 if that can't be told."""
        if not self._tells_turns:
            return 0
        mode = ("--psm", str(Segmenting.TURN_ONLY.value), "--dpi", str(dpi))
        few = ("-c", "min_characters_to_try=10")
        found = _TURN.search(self._run("stdin", "stdout", *mode, *few, picture=picture))
        return int(found[1]) if found else 0

    def _run(self, *arguments: str, picture: bytes = b"") -> bytes:
        """What the program prints, or nothing if it fails."""
        try:
            done = subprocess.run(
                (self._program, *arguments),
                input=picture,
                capture_output=True,
                timeout=limits.MAX_SECONDS,
                # Its own threads cost more than they gain when each core has a page.
                env={**os.environ, "OMP_THREAD_LIMIT": "1"},
                creationflags=_NO_WINDOW,
            )
        except subprocess.TimeoutExpired:
            message = f"OCR of one page took more than {limits.MAX_SECONDS} seconds. Leave it out."
            raise Rejected("time-limit", message) from None
        except OSError:
            return b""
        return b"" if done.returncode else done.stdout


def _no_language(language: str, installed: list[str]) -> Rejected:
    package = language.lower().replace("_", "-").replace("/", "-")
    have = ", ".join(name for name in installed if name != "osd") or "none"
    return Rejected(
        "language-required",
        f"Tesseract has no language {language}. Install it (`apt install tesseract-ocr-{package}`, "
        "`brew install tesseract-lang`, or tick it in the Windows installer), or set "
        f"ocr_languages to one that it has: {have}.",
    )


def parse_hocr(hocr: bytes) -> Seen:
    seen = Seen([], [])
    for element in ElementTree.fromstring(hocr).iter():
        if element.get("class") == "ocr_photo":
            seen.photos.append(Box(*_properties(element)["bbox"]))
        elif element.get("class") in _LINES and (words := list(_words(element))):
            about = _properties(element)
            box = Box(*about["bbox"])
            (height,) = about.get("x_size") or [box.height]
            runs_down = box.height > _TALL * box.width and (words[1:] or words[0].text[2:])
            seen.lines.append(SeenLine(words, height, "textangle" in about or bool(runs_down)))
    return seen


def _words(line: ElementTree.Element) -> Iterator[SeenWord]:
    about = _properties(line)
    around, (slope, offset) = Box(*about["bbox"]), about.get("baseline", (0, 0))
    for word in line:
        if text := "".join("".join(word.itertext()).split()):
            own = _properties(word)
            box = Box(*own["bbox"])
            baseline = around.bottom + offset + slope * ((box.left + box.right) / 2 - around.left)
            yield SeenWord(text, box, baseline, own["x_wconf"][0])


def _properties(element: ElementTree.Element) -> dict[str, list[float]]:
    """Those of a title such as "bbox 0 0 9 9; x_wconf 96"."""
    entries = map(str.split, element.get("title", "").split(";"))
    return {name: list(map(float, values)) for name, *values in entries}
