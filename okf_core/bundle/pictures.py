"""The pictures of a bundle. Each carries a seal, by which a later build knows it for its own."""

import zlib
from hashlib import sha256

from okf_core.bundle.layout import SEAL_KEY

# A PNG is a row of chunks: length, type, data and checksum. The seal is the last but one.
_SEAL_OPENING = b"tEXt" + SEAL_KEY.encode() + b"\0"
_DIGITS = 16
_FIELD = 4  # Bytes of a chunk's length, and of its type and its checksum.
_END = 3 * _FIELD  # Bytes of the last chunk, which has no data.
_SEAL_BYTES = _FIELD + len(_SEAL_OPENING) + _DIGITS + _FIELD


def sealed(name: str, png: bytes) -> bytes:
    """The PNG with a digest of itself and of its name in the bundle."""
    digest = sha256(name.encode(errors="replace") + png).hexdigest()[:_DIGITS]
    chunk = _SEAL_OPENING + digest.encode()
    seal = (len(chunk) - _FIELD).to_bytes(_FIELD) + chunk + zlib.crc32(chunk).to_bytes(_FIELD)
    return png[:-_END] + seal + png[-_END:]


def is_our_picture(name: str, data: bytes) -> bool:
    """Whether a build wrote exactly these bytes, under this name."""
    return data == sealed(name, data[: -_SEAL_BYTES - _END] + data[-_END:])


def has_seal(data: bytes) -> bool:
    return _SEAL_OPENING in data
