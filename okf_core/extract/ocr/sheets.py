"""The pages of a PDF, or of a PNG, JPEG or TIFF file, as pictures."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NoReturn, Protocol

from PIL import Image, ImageOps

from okf_core.extract.formats import PICTURE_SIGNATURES
from okf_core.model import limits
from okf_core.model.errors import Rejected

INCH = 72  # Points.

_FORMATS = ("PNG", "JPEG", "TIFF")
_SCREEN_DPI = 96  # Programs write this, or less, when they know no resolution.
_USUAL_INCHES = 11  # The long side of a sheet whose size is not known.
_ORIENTATION, _FIRST_SIDEWAYS = 0x112, 5  # The Exif tag, and where its quarter turns begin.
_DAMAGE = (
    OSError,
    RuntimeError,
    ValueError,
    SyntaxError,
    EOFError,
    TypeError,
    KeyError,
    IndexError,
)


class Sheets(Protocol):
    def __len__(self) -> int: ...

    def size(self, index: int) -> tuple[float, float]:
        """In points, as a viewer shows the page."""

    def picture(self, index: int, scale: float, mode: str) -> Image.Image:
        """At `scale` pixels a point, in Pillow's mode "L" or "RGB"."""

    def close(self) -> None: ...


def open_sheets(data: bytes, password: str | None) -> Sheets:
    return _Frames(data) if data.startswith(PICTURE_SIGNATURES) else _PdfPages(data, password)


def upright(picture: Image.Image, turn: int, skew: float) -> Image.Image:
    """A page's picture as its boxes assume it. `turn` and `skew` are as in `Page`."""
    picture = picture.rotate(-turn, expand=True) if turn else picture
    return picture.rotate(-skew, Image.Resampling.BILINEAR, fillcolor="white") if skew else picture


def read_picture(data: bytes) -> NoReturn:
    """The reader of a picture for which OCR is off."""
    _Frames(data).close()
    raise Rejected("no-text", "A picture can only be read with OCR. Give --ocr, or set ocr = true.")


class _PdfPages:
    def __init__(self, data: bytes, password: str | None) -> None:
        from okf_core.extract.pdf.document import open_pdf

        self._document = open_pdf(data, password)

    def __len__(self) -> int:
        return len(self._document)

    def size(self, index: int) -> tuple[float, float]:
        with _decoding(), closing(self._document[index]) as page:
            return page.get_width(), page.get_height()

    def picture(self, index: int, scale: float, mode: str) -> Image.Image:
        with _decoding(), closing(self._document[index]) as page:
            picture: Image.Image = page.render(scale, grayscale=mode == "L").to_pil()
            return picture.convert(mode)  # A copy, which PDFium doesn't own.

    def close(self) -> None:
        self._document.close()


class _Frames:
    """Only a TIFF has several pages. Further frames of the others are an animation or a preview."""

    def __init__(self, data: bytes) -> None:
        with _decoding():
            self._file = Image.open(io.BytesIO(data), formats=_FORMATS)
            self._count = getattr(self._file, "n_frames", 1) if self._file.format == "TIFF" else 1
        limits.check(self._count, limits.MAX_PAGES, "pages")

    def __len__(self) -> int:
        return self._count

    def size(self, index: int) -> tuple[float, float]:
        with _decoding():
            self._file.seek(index)
            width, height = self._file.size
            across, down = map(float, self._file.info.get("dpi", (0, 0)))
            if not (across > _SCREEN_DPI and down > 0):
                across = down = max(width / _USUAL_INCHES, height / _USUAL_INCHES, _SCREEN_DPI)
            size = width * INCH / across, height * INCH / down
            # Pillow turns a TIFF by itself.
            turned = 0 if self._file.format == "TIFF" else self._file.getexif().get(_ORIENTATION, 0)
            return (size[1], size[0]) if turned >= _FIRST_SIDEWAYS else size

    def picture(self, index: int, scale: float, mode: str) -> Image.Image:
        width, height = (max(round(side * scale), 1) for side in self.size(index))
        with _decoding():
            frame = _on_paper(ImageOps.exif_transpose(self._file)).convert(mode)
        return frame.resize((width, height), Image.Resampling.BICUBIC)

    def close(self) -> None:
        self._file.close()


def _on_paper(frame: Image.Image) -> Image.Image:
    """With 8 bits a colour, and white where it is transparent."""
    if frame.mode.startswith("I"):
        return frame.convert("I").point(lambda level: level / 256).convert("L")
    if frame.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", frame.size, "white"), frame.convert("RGBA"))
    return frame


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:
        message = "The picture has too many pixels. Save it at 300 dots an inch."
        raise Rejected("too-large", message) from None
    except _DAMAGE:
        message = "A page's picture is damaged or cut short. Get a whole copy, or save it again."
        raise Rejected("damaged-file", message) from None
