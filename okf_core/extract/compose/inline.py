"""Runs as one line of Markdown, in which the source's text stays text."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple
from unicodedata import category

from okf_core.extract.compose.components import Run, words
from okf_core.model.extraction import Style
from okf_core.text.raised import without_tags

# Only what could be read as markup is escaped, since people and models read the result.
_MARKUP = re.compile(
    r"[\\`*~]|\](?=[(:])|<(?![\s=\d])|<(?=\S{1,99}@)|&(?=#?\w*(?:;|$))|(?<![^\W_])_|_(?![^\W_])"
    r"|\[(?=\^\w+\])"
)
_MAYBE_MARKUP = re.compile(r"[\\`*~\]<&_]").search
_BRACKET = re.compile(r"\\.|[\[\]]")
_BLOCK_OPENING = re.compile(
    r"\d{1,9}(?=[.)](?: |$))|(?=#{1,6}(?: |$)|>|[-+](?: |$)|[-=|: ]+$|\[[^\]]*\]:)"
)
_UNSAFE_IN_ADDRESS = re.compile(r"[\x00-\x20()<>\\|`\x7f\x85\u2028\u2029]|&(?=#?\w+;)")
_ACTIVE_ADDRESS = re.compile(r"(?:javascript|vbscript|data|file):", re.IGNORECASE)
_WEB_ADDRESS = re.compile("https?://[^%]*$")
_TAGS = {
    "sup": ("<sup>", "</sup>"),
    "sub": ("<sub>", "</sub>"),
    "overline": ('<span style="text-decoration:overline">', "</span>"),
}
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
        if not (text or run.stored or run.tex or run.note):
            continue
        if spaced and kept:
            last = kept[-1]
            # A space between two runs that are alike stays inside their marks.
            if last._replace(text=run.text) == run and _is_only_text(run):
                text = f" {text}"
            else:
                kept.append(_space(last, run))
        kept.append(run if text == run.text else run._replace(text=text))
        spaced = run.text[-1:].isspace()
    return kept


def _is_only_text(run: Run) -> bool:
    return not (run.image or run.tex or run.note) and run.stored is None


def _space(before: Run, after: Run) -> Run:
    link = before.link if before.link == after.link else ""
    struck = before.struck and after.struck
    if _marks(before) == _marks(after):
        return Run(
            " ", before.style, before.code and after.code, link, before.effect, struck=struck
        )
    return Run(" ", link=link, struck=struck)


def lead_style(runs: Sequence[Run]) -> tuple[Style, int]:
    """The style of the first letter and, if the line goes on in another, how far it reaches."""
    worded = [(n, run) for n, run in enumerate(runs) if _WORDY(words([run])) and not run.note]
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


def unmarked(runs: Sequence[Run], stored: bool = False) -> str:
    """Text where no markup can be used, as in a title. A number never runs into a raised one.

    Struck text keeps its tildes, but not in the `stored` form, which rules and fixes are tried on.
    """
    text = ""
    for struck, stretch in groupby(runs, lambda run: run.struck and not stored):
        part = ""
        for effect, group in groupby(stretch, lambda run: run.effect):
            own = words([run if stored else run._replace(stored=None) for run in group])
            before = part or text
            after_number = effect in ("sup", "sub") and before[-1:].isdigit()
            part += without_tags(effect, own, before) if after_number else own
        text += _between("~~", "~~", part) if struck else part
    return text


def in_listing(runs: Sequence[Run]) -> str:
    """A line of code, which is escaped nowhere. Its marks are written out, lest they be lost."""
    parts = []
    for (struck, effect), group in groupby(runs, lambda run: (run.struck, run.effect)):
        text = "".join(f"[^{run.note}]" if run.note else run.text for run in group if not run.image)
        text = _between(*_TAGS[effect], text) if effect else text
        parts.append(_between("~~", "~~", text) if struck else text)
    return "".join(parts)


def markdown(runs: Sequence[Run], emphasis: bool = True) -> str:
    """Tidy runs with their marks."""
    if not all(run.text for run in runs):
        runs = tidy([run._replace(stored=None) for run in runs])
    writer = _RunWriter(emphasis, has_formula=any(run.tex for run in runs))
    line = ""
    for link, group in groupby(runs, lambda run: _address(run.link) if run.link else ""):
        linked = list(group)
        is_address = link and words(linked) == link and _WEB_ADDRESS.match(link)
        if is_address and not any(run.struck for run in linked):
            line += f"<{link}>"
            continue
        text = writer.with_strikes(linked, linked=bool(link))
        line = _followed(line, f"[{text}]({link})" if link else text)
    return line.strip()


def _address(address: str) -> str:
    address = address.strip()
    if _ACTIVE_ADDRESS.match(address):
        return ""
    return _UNSAFE_IN_ADDRESS.sub(lambda m: "".join(f"%{b:02X}" for b in m[0].encode()), address)


def _marks(run: Run) -> tuple[str, str]:
    return "*" * (2 * run.style.bold + run.style.italic), run.effect


class _RunWriter(NamedTuple):
    emphasis: bool
    has_formula: bool  # If so, other dollar signs must be told from those of the formula.

    def with_strikes(self, runs: list[Run], linked: bool) -> str:
        stretches = [(struck, list(group)) for struck, group in groupby(runs, lambda r: r.struck)]
        texts = [
            self._marked(own, linked, self.emphasis and not struck) for struck, own in stretches
        ]
        line = ""
        for (struck, _), text, following in zip(stretches, texts, [*texts[1:], " "], strict=True):
            if struck:
                # Markdown doesn't read tildes that stand between a letter and punctuation.
                edges = (text[0], line[-1:] or " "), (text[-1], following[0])
                takes_tildes = all(own.isalnum() or own == " " or _is_gap(by) for own, by in edges)
                opening, closing = ("~~", "~~") if takes_tildes else ("<del>", "</del>")
                text = _between(opening, closing, text)
            line = _followed(line, text)
        return line

    def _marked(self, runs: list[Run], linked: bool, emphasis: bool) -> str:
        groups = [
            (marks, list(group))
            for marks, group in groupby(runs, lambda r: ("", r.effect) if r.effect else _marks(r))
        ]
        line = ""
        plain: list[Run] = []  # Escaped together, since markup can form across runs.
        for index, ((stars, effect), group) in enumerate(groups):
            if effect:
                opening, closing = _TAGS[effect]
            else:
                # Markdown's emphasis is dependable only around whole words.
                before = _edge(groups[index - 1][1][-1], -1) if index else " "
                after = _edge(groups[index + 1][1][0], 0) if index + 1 < len(groups) else " "
                touches = bool(line) and not plain
                is_apart = emphasis and stars and _is_gap(before) and _is_gap(after) and not touches
                text = "".join(run.text for run in group if not run.image) if is_apart else ""
                opening = closing = stars if _WORDY(text) and text == text.strip() else ""
            if not opening:
                plain += group
                continue
            line += self._literal(plain, linked)
            line += _between(opening, closing, self._literal(group, linked))
            plain = []
        return line + self._literal(plain, linked)

    def _literal(self, runs: list[Run], linked: bool) -> str:
        line = ""
        for (note, is_formula, image, code), stretch in groupby(
            runs, lambda run: (run.note, bool(run.tex), run.image, run.code and not run.image)
        ):
            group = list(stretch)
            text = "".join(run.text for run in group)
            if note:
                text = f"[^{note}]"
            elif is_formula:
                text = f"${' '.join(run.tex for run in group)}$"
            elif image:
                text = f"![{_without_brackets(escape(text))}]({_address(image)})"
            elif code:
                fence = "`" * (longest_ticks(text) + 1)
                pad = " " if "`" in (text[0], text[-1]) else ""
                text = f"{fence}{pad}{text}{pad}{fence}"
            else:
                text = _without_brackets(escape(text)) if linked else escape(text)
                text = text.replace("$", "\\$") if self.has_formula else text
            line = _followed(line, text)
        return line


def _followed(line: str, text: str) -> str:
    """Join two pieces of Markdown so that no picture or link forms where they meet."""
    if text.startswith("[") and line.endswith("!"):
        return f"{line[:-1]}\\!{text}"
    return f"{line}\\{text}" if text.startswith("(") and line.endswith("]") else line + text


def _between(opening: str, closing: str, text: str) -> str:
    """Text between marks, with the spaces at its ends outside of them."""
    inner = text.strip()
    return text.replace(inner, f"{opening}{inner}{closing}", 1) if inner else text


def _edge(run: Run, end: int) -> str:
    """The first or last character that is written for a run."""
    return "[]"[end] if run.note else "$" if run.tex else run.text[end]


def _is_gap(character: str) -> bool:
    return character == " " or (category(character)[0] == "P" and character not in "*_")


def _without_brackets(escaped: str) -> str:
    return _BRACKET.sub(lambda match: match[0].rjust(2, "\\"), escaped)
