"""The bytes of HTML and XML as text, in the encoding that a browser would use."""

import re

import turbohtml
from turbohtml.detect import detect

from okf_core.extract.encoding import Decoded, decode, decode_as

_XML_DECLARATION = re.compile(rb"""\s*<\?xml\b[^<>]*?\bencoding\s*=\s*["']([\w.:-]+)""")


def decode_html(data: bytes, encoding: str | None) -> Decoded:
    """`encoding` serves a page that is not UTF-8 and declares none."""
    if _XML_DECLARATION.match(data):  # An HTML parser passes over it.
        return Decoded(decode_xml(data, encoding))
    page = turbohtml.parse(data, positions=False)
    if page.encoding_confidence != "certain" and encoding:
        return Decoded(decode(data, encoding))
    text = decode_as(data, str(page.encoding))
    if page.encoding_confidence == "certain" or page.encoding == "UTF-8":
        return Decoded(text)
    likeliest = detect(data)
    is_same = not likeliest.codec or data.decode(likeliest.codec, "replace") == text
    return Decoded(text, None if is_same else likeliest.encoding)


def decode_xml(data: bytes, encoding: str | None) -> str:
    if not (declared := _XML_DECLARATION.match(data)):
        return decode(data, encoding)
    label = declared[1].decode()
    # A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    return decode_as(data, "utf-8" if label.lower().startswith("utf-16") else label)
