"""Whether globs match a source's name."""

import functools
from collections.abc import Callable


@functools.lru_cache(maxsize=1024)
def matcher(globs: tuple[str, ...]) -> Callable[[str], bool]:
    """Whether a source's name matches, as in .gitignore but whatever its case."""
    if globs in ((), ("*",)):
        return lambda _: bool(globs)
    from pathspec import GitIgnoreSpec

    spec = GitIgnoreSpec.from_lines(_folded(glob.removeprefix("./")) for glob in globs)
    return lambda name: spec.match_file(_folded(name))


def _folded(text: str) -> str:
    import unicodedata

    return unicodedata.normalize("NFC", text).lower()
