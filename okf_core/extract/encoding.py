"""Bytes as text, and text as the lines that an editor shows."""

import codecs

from okf_core.model import limits
from okf_core.model.errors import Rejected


def decode(data: bytes, declared: str = "utf-8") -> str:
    """A byte order mark outranks the encoding that the file declares."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        declared = "utf-16"
    elif data.startswith(codecs.BOM_UTF8):
        declared = "utf-8"
    try:
        return data.decode(declared)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Rejected(
            "undecodable-text",
            f"Byte 0x{data[error.start]:02X} on line {line} is not valid {declared.upper()}. "
            "Save the file as UTF-8.",
        ) from None
    except LookupError:
        raise Rejected(
            "undecodable-text",
            f"The file declares the unknown encoding {declared!r}. Save it as UTF-8.",
        ) from None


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
