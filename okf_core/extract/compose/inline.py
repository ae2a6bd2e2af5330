"""Runs as one line of Markdown, in which the source's text stays text."""

import re
from collections.abc import Sequence
from itertools import groupby
from unicodedata import category

from okf_core.extract.compose.components import Run, words
from okf_core.model.extraction import Style

# Only what could be read as markup is escaped, since people and models read the result.
_MARKUP = re.compile(
    r"[\\`*~]|\](?=[(:])|<(?![\s=\d])|<(?=\S{1,99}@)|&(?=#?\w*(?:;|$))|(?<![^\W_])_|_(?![^\W_])"
)
_MAYBE_MARKUP = re.compile(r"[\\`*~\]<&_]").search
_BRACKET = re.compile(r"\\.|[\[\]]")
_BLOCK_OPENING = re.compile(
    r"\d{1,9}(?=[.)](?: |$))|(?=#{1,6}(?: |$)|>|[-+](?: |$)|[-=|: ]+$|\[[^\]]*\]:)"
)
_UNSAFE_IN_ADDRESS = re.compile(r"[\x00-\x20()<>\\|`\x7f\x85\u2028\u2029]|&(?=#?\w+;)")
_ACTIVE_ADDRESS = re.compile(r"(?:javascript|vbscript|data|file):", re.IGNORECASE)
_WEB_ADDRESS = re.compile("https?://[^%]*$")
_TICKS = re.compile("`+")
_WORDY = re.compile(r"[^\W_]").search


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text) if _MAYBE_MARKUP(text) else text


def guard_opening(line: str) -> str:
    """Keep a line of a paragraph from opening a list, a heading or another block."""
    match = _BLOCK_OPENING.match(line)
    return f"{match[0]}\\{line[match.end() :]}" if match else line


def longest_ticks(text: str) -> int:
    return max(map(len, _TICKS.findall(text)), default=0)


def tidy(runs: Sequence[Run]) -> list[Run]:
    """Single spaces, none at either end, and no empty run."""
    kept: list[Run] = []
    spaced = False
    for run in runs:
        text = " ".join(run.text.split())
        spaced = spaced or run.text[:1].isspace()
        if not text:
            continue
        if spaced and kept:
            last = kept[-1]
            # A space between two runs that are alike stays inside their marks.
            if last._replace(text=run.text) == run and not run.image:
                text = f" {text}"
            else:
                kept.append(_space(last, run))
        kept.append(run if text == run.text else run._replace(text=text))
        spaced = run.text[-1].isspace()
    return kept


def _space(before: Run, after: Run) -> Run:
    link = before.link if before.link == after.link else ""
    if _marks(before) == _marks(after):
        return Run(" ", before.style, before.code and after.code, link, before.effect)
    return Run(" ", link=link)


def lead_style(runs: Sequence[Run]) -> tuple[Style, int]:
    """The style of the first letter and, if the line goes on in another, how far it reaches."""
    worded = [(n, run) for n, run in enumerate(runs) if not run.image and _WORDY(run.text)]
    if not worded:
        return runs[0].style if runs else Style(), 0
    style = worded[0][1].style
    others = {n: run for n, run in worded if run.style != style and not _is_mid_word(runs, n)}
    mostly_first = 2 * len(words(list(others.values()))) < len(words(runs))
    if not others or (worded[-1][0] not in others and mostly_first):
        return style, 0
    return style, len(words(runs[: min(others)]).strip())


def _is_mid_word(runs: Sequence[Run], index: int) -> bool:
    """Only cased letters tell, since other scripts write no space between words."""
    pair = runs[index - 1].text[-1:], runs[index].text[:1]
    return all(letter.lower() != letter.upper() for letter in pair)


def markdown(runs: Sequence[Run], emphasis: bool = True) -> str:
    """Tidy runs with their marks."""
    parts: list[str] = []
    for link, group in groupby(runs, lambda run: _address(run.link) if run.link else ""):
        linked = list(group)
        if link and words(linked) == link and _WEB_ADDRESS.match(link):
            parts.append(f"<{link}>")
            continue
        text = _marked(linked, emphasis, linked=bool(link))
        if link and parts and parts[-1].endswith("!"):
            parts[-1] = parts[-1][:-1] + "\\!"
        parts.append(f"[{text}]({link})" if link else text)
    return "".join(parts)


def _address(address: str) -> str:
    address = address.strip()
    if _ACTIVE_ADDRESS.match(address):
        return ""
    return _UNSAFE_IN_ADDRESS.sub(lambda m: "".join(f"%{b:02X}" for b in m[0].encode()), address)


def _marks(run: Run) -> tuple[str, str]:
    return "*" * (2 * run.style.bold + run.style.italic), run.effect


def _marked(runs: list[Run], emphasis: bool, linked: bool) -> str:
    groups = [(marks, list(group)) for marks, group in groupby(runs, _marks)]
    parts: list[str] = []
    unmarked: list[Run] = []  # Escaped together, since markup can form across runs.
    for index, ((stars, effect), group) in enumerate(groups):
        text = words(group)
        if effect in ("sup", "sub") and not linked:
            opening, closing = f"<{effect}>", f"</{effect}>"
        else:
            opening = closing = "~~" if effect == "del" else stars if emphasis else ""
            # Markdown's emphasis is dependable only around whole words.
            before = groups[index - 1][1][-1].text[-1] if index else " "
            after = groups[index + 1][1][0].text[0] if index + 1 < len(groups) else " "
            touches = bool(parts) and not unmarked
            if touches or not (_is_gap(before) and _is_gap(after) and _WORDY(text)):
                opening = ""
        if not opening or text != text.strip():
            unmarked += group
            continue
        parts += (_literal(unmarked, linked), opening, _literal(group, linked), closing)
        unmarked = []
    return "".join((*parts, _literal(unmarked, linked)))


def _is_gap(character: str) -> bool:
    return character == " " or (category(character)[0] == "P" and character not in "*_")


def _literal(runs: list[Run], linked: bool) -> str:
    parts = []
    for (code, image), group in groupby(runs, lambda run: (run.code and not run.image, run.image)):
        text = "".join(run.text for run in group)
        if image:
            parts.append(f"![{_without_brackets(escape(text))}]({_address(image)})")
        elif code:
            fence = "`" * (longest_ticks(text) + 1)
            pad = " " if "`" in (text[0], text[-1]) else ""
            parts.append(f"{fence}{pad}{text}{pad}{fence}")
        else:
            parts.append(_without_brackets(escape(text)) if linked else escape(text))
    return "".join(parts)


def _without_brackets(escaped: str) -> str:
    return _BRACKET.sub(lambda match: match[0].rjust(2, "\\"), escaped)
