"""Carry RTF's characters through pandoc.

Some versions take every byte for Western European, lose emoji, and drop the letter that follows a
Unicode character. So all but ASCII goes in as hexadecimal between two markers, and is put back.
"""

import codecs
import re
from html import escape

_BYTE = rb"\\'[0-9a-fA-F]{2}"
_TOKEN = re.compile(
    rb"[{}]|\\[\\{}]|\\(uc|u|f|plain)(?![a-z])(-?\d{1,6})? ?|((?:%b|[\x80-\xff])+)" % _BYTE
)
_ONE_BYTE = re.compile(rb"[\r\n]*(%b|\\[\\{}]|[^\\{}])" % _BYTE)
_FONT = re.compile(rb"\\f(\d{1,6})(?!\d)[^;{}]{0,80}?\\fcharset(\d{1,3})")
_CODE_PAGE = re.compile(rb"\\ansicpg([1-9]\d{2,4})")
_CHARSETS = {
    77: "mac-roman", 128: "cp932", 129: "cp949", 134: "gbk", 136: "cp950", 161: "cp1253",
    162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251",
    222: "cp874", 238: "cp1250",
}  # fmt: skip
_OPEN, _CLOSE = "zqjx", "xjqz"
_HIDDEN = re.compile(f"{_OPEN}((?:[0-9a-f]{{4}})*){_CLOSE}")


def hide_characters(data: bytes) -> bytes:
    page = _CODE_PAGE.search(data)
    usual = f"cp{int(page[1])}" if page else "cp1252"
    fonts = {int(font): _CHARSETS.get(int(number), usual) for font, number in _FONT.findall(data)}
    groups = [(usual, 1)]  # The codec, and how many bytes stand in for a Unicode character.
    parts = []
    at = 0
    while token := _TOKEN.search(data, at):
        parts.append(data[at : token.start()])
        at, text, number = token.end(), token[0], int(token[2] or 0)
        codec, stand_ins = groups[-1]
        if text == b"{":
            groups.append(groups[-1])
        elif text == b"}":
            groups = groups[:-1] or groups
        elif token[1] == b"u":
            for _ in range(min(stand_ins, 4)):
                at = skipped.end() if (skipped := _ONE_BYTE.match(data, at)) else at
            text = _hidden(chr(number % 0x10000))
        elif token[1] == b"uc":
            groups[-1] = codec, number
        elif token[1]:
            groups[-1] = fonts.get(number, usual), stand_ins
        elif token[3]:
            decoder = codecs.getincrementaldecoder(codec)()
            characters = decoder.decode(_unescaped(text))
            # The second byte of a character may be written as the letter that it is in ASCII.
            if decoder.getstate()[0] and (rest := _ONE_BYTE.match(data, at)):
                characters, at = characters + decoder.decode(_unescaped(rest[1])), rest.end()
            text = _hidden(characters)
        parts.append(text)
    return b"".join((*parts, data[at:]))


def restore_characters(markup: str) -> str:
    def restored(match: re.Match[str]) -> str:
        return escape(bytes.fromhex(match[1]).decode("utf-16-be", "replace"))

    return _HIDDEN.sub(restored, markup.replace(_CLOSE + _OPEN, ""))


def _unescaped(text: bytes) -> bytes:
    return b"".join(
        bytes.fromhex(byte[2:].decode()) if len(byte) == 4 else byte[-1:]
        for byte in _ONE_BYTE.findall(text)
    )


def _hidden(text: str) -> bytes:
    return f"{{{_OPEN}{text.encode('utf-16-be', 'surrogatepass').hex()}{_CLOSE}}}".encode()
