"""Bytes as text, and text as the lines that an editor shows."""

import codecs
import contextlib
from typing import NamedTuple

from okf_core.model import limits
from okf_core.model.errors import Rejected

_AS_IN_BROWSERS = "whatwg-"  # These codecs write U+FFFD where others raise.


class Decoded(NamedTuple):
    text: str
    likelier_encoding: str | None = None  # If the one that was used is only a default.


def decode(data: bytes, encoding: str | None = None) -> str:
    """A text file's characters. `encoding` is the user's option, which serves what is not UTF-8.

    So one option can stand for a whole folder. Bytes that are all ASCII say nothing either way.
    """
    if encoding and not data.isascii():
        with contextlib.suppress(UnicodeDecodeError):
            return data.decode()
    return decode_as(data, encoding or "utf-8")


def decode_as(data: bytes, encoding: str) -> str:
    """The bytes in this encoding, unless a byte order mark says otherwise. Raises Rejected."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif data.startswith(codecs.BOM_UTF8):
        encoding = "utf-8"
    if not (codec := codec_of(encoding)):
        message = f"The file declares the unknown encoding {encoding!r}. Save it as UTF-8."
        raise Rejected("undecodable-text", message)
    try:
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise _undecodable(f"Byte 0x{data[error.start]:02X} on line {line}", encoding) from None
    if codec.startswith(_AS_IN_BROWSERS) and (at := text.find("\ufffd")) >= 0:
        line = text.count("\n", 0, at) + 1
        raise _undecodable(f"A byte on line {line}", encoding)
    return text


def codec_of(encoding: str) -> str | None:
    """The codec for an encoding's name, or None. Latin-1 is windows-1252, as in browsers."""
    with contextlib.suppress(LookupError, ValueError):
        encoding = codecs.lookup(encoding).name
        if encoding.startswith("utf-"):
            return encoding
    import turbohtml.detect  # noqa: F401 (it registers the codecs)

    for codec in (_AS_IN_BROWSERS + encoding, encoding):
        with contextlib.suppress(LookupError, ValueError):
            b"text".decode(codec, "ignore")  # Not every codec is one for text.
            return codec
    return None


def _undecodable(what: str, encoding: str) -> Rejected:
    return Rejected(
        "undecodable-text",
        f"{what} is not valid {encoding.upper()}. Save the file as UTF-8, or name its encoding "
        'with --encoding or in okf.toml, such as encoding = "windows-1252".',
    )


def normalise(text: str) -> str:
    """No byte order mark, and LF for each of the three line ends that LSP counts."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def split_lines(text: str) -> list[str]:
    limits.check(text.count("\n"), limits.MAX_LINES, "lines")
    lines = text.removesuffix("\n").split("\n")
    check_length(max(map(len, lines)))
    return lines


def check_length(length: int) -> None:
    limits.check(length, limits.MAX_LINE_LENGTH, "characters in one line", "Break that line up.")
