"""Concept ids: made from titles, unique, and safe as paths on Linux, macOS and Windows.

A slug never holds "_", so the names that do (namesakes and reserved words) can't meet a title's.
"""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from posixpath import splitext

from okf_core.extract import reader_for
from okf_core.model.plan import Plan

# Windows allows 260 characters, and the bundle's own folder needs some of them.
MAX_ID_LENGTH = 180
_LONGEST_NAME = 56
_SHORTEST_NAME = 10
_NAMESAKE_ROOM = len("_99999")
_DEVICES = r"con|prn|aux|nul|com\d|lpt\d"
_RESERVED = re.compile(f"index|log|{_DEVICES}")
_LATIN_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_ASCII_WORD = re.compile(r"[a-z0-9]+")


def document_ids(sources: Iterable[str]) -> dict[str, str]:
    """The first segment of each source's concept ids: the plainest that no other one wants."""
    sources = list(sources)
    yielding = {name for name in sources if (reader := reader_for(name)) and reader.yields_id}
    ids = _plainest((source for source in sources if source not in yielding), taken=set())
    return ids | _plainest(sorted(yielding), taken=set(ids.values()))


def _plainest(sources: Iterable[str], taken: set[str]) -> dict[str, str]:
    choices = {source: _document_names(source) for source in sources}
    while True:
        wanted = Counter([*taken, *(names[0] for names in choices.values())])
        clashing = [names for names in choices.values() if wanted[names[0]] > 1 and names[1:]]
        if not clashing:
            return {source: names[0] for source, names in choices.items()}
        for names in clashing:
            del names[0]


def section_ids(plan: Plan, document: str) -> tuple[str, ...]:
    """An id for each section. The text before the first heading takes the document's own."""
    ids: list[str] = []
    taken: dict[str, int] = {}
    for section in plan.sections:
        if section.depth == 0:
            wanted = document
        else:
            folder = document if section.parent is None else ids[section.parent]
            # Where paths would grow too long, deeper sections share an ancestor's folder.
            while (room := _room(folder)) < _SHORTEST_NAME:
                folder = folder.rpartition("/")[0]
            limit = max(_SHORTEST_NAME, min(_LONGEST_NAME, room // 2))
            wanted = f"{folder}/{_name(section.title, limit) or 'section'}"
        taken[wanted] = taken.get(wanted, 0) + 1
        if taken[wanted] > 1:
            wanted += f"_{taken[wanted]}"
        elif _RESERVED.fullmatch(wanted.rpartition("/")[2]):
            wanted += "_"
        ids.append(wanted)
    return tuple(ids)


def slug(text: str) -> str:
    """The words of a text in lower case, joined by hyphens. Only Latin letters lose accents."""
    if text.isascii():
        return "-".join(_ASCII_WORD.findall(text.lower()))
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", text).upper().casefold())
    folded = unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", folded))
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded)
    return "-".join(kept.split())


def is_device(name: str) -> bool:
    """Whether Windows takes a slug for a device, and so for no file or folder."""
    return re.fullmatch(_DEVICES, name) is not None


def _room(folder: str) -> int:
    return MAX_ID_LENGTH - len(folder) - len("/") - _NAMESAKE_ROOM


def _document_names(source: str) -> list[str]:
    full = _name(source, _LONGEST_NAME) or "document"
    names = (_name(splitext(source)[0], _LONGEST_NAME), full, f"{full}_{_digest(source)[:8]}")
    return [name for name in names if name and not _RESERVED.fullmatch(name)]


@lru_cache(maxsize=1 << 14)  # Each fix asks again for the name of every section.
def _name(text: str, limit: int) -> str:
    name = slug(text)
    if len(name) <= limit:
        return name
    # The digest keeps long titles that begin alike from becoming namesakes.
    start = name[: limit - 4]
    words = start.rpartition("-")[0]
    return f"{words if len(words) > limit // 2 else start[:-1].rstrip('-')}-{_digest(name)[:4]}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
