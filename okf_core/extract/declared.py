"""The encoding that an HTML or XML file declares."""

import re

import webencodings

_DECLARATION = re.compile(
    rb"""<!--.*?-->|<(?:meta\b[^<>]*?\bcharset|\?xml\b[^<>]*?\bencoding)\s*=\s*["']?([\w.:-]+)""",
    re.IGNORECASE | re.DOTALL,
)


def declared_encoding(data: bytes) -> str:
    """The name of a Python codec. Labels mean what they do in browsers: Latin-1 is cp1252."""
    labels = (match[1] for match in _DECLARATION.finditer(data, 0, 8192) if match[1])
    label = next(labels, b"utf-8").decode()
    encoding = webencodings.lookup(label)
    if encoding is None:
        return label
    # A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    return "utf-8" if encoding.name.startswith("utf-16") else str(encoding.codec_info.name)
