"""Hand a source to its reader, and turn every failure into a coded rejection."""

from dataclasses import replace
from importlib import import_module
from pathlib import PurePath

from okf_core.extract.encoding import Decoded, decode, normalise
from okf_core.extract.formats import (
    PICTURE_SIGNATURES,
    READERS,
    UNSUPPORTED,
    ZIP,
    Reader,
    reader_for,
)
from okf_core.model import limits
from okf_core.model.errors import Rejected
from okf_core.model.extraction import Extraction

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_OTHER_CONTENT = (
    (b"%PDF-", "a PDF", "Rename it to end in .pdf."),
    (b"{\\rtf", "rich text", "Rename it to end in .rtf."),
    (ZIP, "a ZIP archive, such as .docx, .xlsx or .epub", "Give it its true extension."),
    (_COMPOUND_FILE, "an old Office file (.doc, .xls, .ppt)", "Save it in the current format."),
    (PICTURE_SIGNATURES, "a picture", "Rename it to end in .png, .jpg or .tif."),
    (b"\x1f\x8b", "compressed with gzip", "Unpack it."),
)


def extract(
    name: str, data: bytes, password: str | None = None, encoding: str | None = None
) -> Extraction:
    """Read a source by its name's extension. Raises only Rejected."""
    reader = _reader(name)
    if not reader.reading_view:
        decoded = _decoded(reader, data, encoding)
        return replace(
            extract_text(name, decoded.text), likelier_encoding=decoded.likelier_encoding
        )
    _check_content(reader, data)
    extraction = _run(reader, data, password) if reader.name == "pdf" else _run(reader, data)
    if reader.signature != ZIP:
        return extraction
    from okf_core.extract.archive import count_images

    return replace(extraction, image_files=count_images(data))


def extract_text(name: str, text: str) -> Extraction:
    """Read an editor's buffer, with the same result as for the saved file."""
    reader = _reader(name)
    if reader.reading_view:
        raise Rejected("unsupported-format", f"{reader.label} is read from disk. Save the file.")
    limits.check(len(text), limits.MAX_TEXT_BYTES, "characters")
    text = normalise(text)
    if not text or text.isspace():
        raise _empty()
    if (at := text.find("\0")) >= 0:
        line = text.count("\n", 0, at) + 1
        raise Rejected(
            "undecodable-text",
            f"Line {line} holds a NUL character. Delete it or, if the file is UTF-16 without a "
            "byte order mark, save it as UTF-8 or set the option encoding to utf-16-le.",
        )
    return _run(reader, text)


def source_text(name: str, data: bytes, encoding: str | None = None) -> str:
    """A text source as an editor shows it, line ends included. Raises Rejected."""
    return _decoded(_reader(name), data, encoding).text.removeprefix("\ufeff")


def _decoded(reader: Reader, data: bytes, encoding: str | None) -> Decoded:
    _check_content(reader, data)
    if reader.name not in ("html", "xml"):
        return Decoded(decode(data, encoding))
    from okf_core.extract.markup_encoding import decode_html, decode_xml

    is_html = reader.name == "html"
    return decode_html(data, encoding) if is_html else Decoded(decode_xml(data, encoding))


def _reader(name: str) -> Reader:
    if reader := reader_for(name):
        return reader
    extension = PurePath(name).suffix.lower()
    known = ", ".join(reader.extensions[0] for reader in READERS)
    remedy = UNSUPPORTED.get(extension, f"Convert it to one of {known}.")
    what = f"{extension} files" if extension else "Files without an extension"
    raise Rejected("unsupported-format", f"{what} can't be read. {remedy}")


def _check_content(reader: Reader, data: bytes) -> None:
    if not data:
        raise _empty()
    limit = limits.MAX_FILE_BYTES if reader.reading_view else limits.MAX_TEXT_BYTES
    limits.check(len(data), limit, "bytes")
    if data.startswith(b"version https://git-lfs"):
        raise Rejected("misnamed-file", "The file is a Git LFS pointer. Run `git lfs pull`.")
    if reader.signature and data.startswith(reader.signature):
        return
    if data.startswith(_COMPOUND_FILE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise Rejected(
            "password-required", "The file is encrypted. Save a copy without a password."
        )
    for signature, content, remedy in _OTHER_CONTENT:
        if data.startswith(signature):
            raise _misnamed(reader, content, remedy)
    is_further_on = isinstance(reader.signature, bytes) and reader.signature in data[:1024]
    if not is_further_on:
        if data.lstrip()[:14].lower().startswith((b"<!doctype html", b"<html")):
            raise _misnamed(reader, "a web page", "Download it again, or rename it to .html.")
        raise Rejected(
            "damaged-file",
            f"The file doesn't begin as {reader.label} files do. "
            "Get a whole copy, or give it its true extension.",
        )


def _misnamed(reader: Reader, content: str, remedy: str) -> Rejected:
    return Rejected("misnamed-file", f"The name says {reader.label}, but it is {content}. {remedy}")


def _empty() -> Rejected:
    return Rejected("empty-file", "The file holds no text. Fill it, delete it or exclude it.")


def _run(reader: Reader, *arguments: object) -> Extraction:
    module, _, function = reader.function.rpartition(".")
    read = getattr(import_module(f"{__package__}.{module}"), function)
    try:
        extraction: Extraction = read(*arguments)
    except Rejected:
        raise
    except RecursionError:
        raise Rejected("too-large", "The file nests too deeply. Flatten it.") from None
    except MemoryError:
        raise Rejected("too-large", "The file needs too much memory. Split it.") from None
    except Exception as error:
        # Parsers fail on damaged input in more ways than they document.
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise Rejected(
            "damaged-file",
            f"The file can't be read as {reader.label} ({cause}). "
            "Get a whole copy, or open it in its own program and save it again.",
        ) from error
    if not extraction.lines:
        raise _empty()
    return extraction
