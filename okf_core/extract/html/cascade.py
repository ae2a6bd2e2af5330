"""The font properties that a page's own style sheets declare for each element."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from turbohtml import Element
from turbohtml.cssom import StyleDeclaration, StyleSheet

Declarations = tuple[tuple[str, str], ...]  # A later one outranks an earlier one.

_PROPERTIES = frozenset((
    "font-family", "font-size", "font-weight", "font-style", "color",
    "vertical-align", "position", "top", "bottom", "text-decoration", "text-decoration-line",
    "font-variant-position",
))  # fmt: skip
_SHORTHAND = re.compile(
    r"((?:[a-z-]+ |\d00 ){0,4})([\d.]+[a-z%]+)(?: ?/ ?\S+)? (.+)", re.IGNORECASE
)
_COMMA = re.compile(r",(?![^()]*\))")
_NAME = re.compile(r"(?<![\w.#:\[=\"'-])[a-zA-Z]")
# Each selector is matched against the whole page.
_MOST_MATCHING = 50_000_000


def cascade(root: Element) -> dict[Element, Declarations]:
    rules = [rule for style in root.select("style") for rule in _rules(style)]
    declared: dict[Element, Declarations] = defaultdict(tuple)
    if rules:
        del rules[_MOST_MATCHING // len(root.select("*")) :]
    for selector, declarations in sorted(rules, key=lambda rule: _specificity(rule[0])):
        try:
            matches = root.select(selector)
        except ValueError:
            continue  # As a browser skips a selector that it doesn't know.
        for element in matches:
            declared[element] += declarations
    return declared


@lru_cache(maxsize=4096)
def own_declarations(attribute: str) -> Declarations:
    return tuple(_fonts(StyleDeclaration.parse(attribute)))


def _rules(style: Element) -> Iterator[tuple[str, Declarations]]:
    if style.attr("media") == "print":
        return
    for rule in StyleSheet(style.text.replace("<!--", "")).rules:
        if declarations := tuple(_fonts(rule.style)):
            yield from ((selector, declarations) for selector in _COMMA.split(rule.selector_text))


def _fonts(style: StyleDeclaration) -> Iterator[tuple[str, str]]:
    for name in style:
        if name in _PROPERTIES:
            yield name, style[name]
        elif name == "font" and (match := _SHORTHAND.fullmatch(style[name])):
            weight = re.search(r"bold|\d00", match[1])
            yield "font-weight", weight[0] if weight else "normal"
            yield "font-style", "italic" if "italic" in match[1] else "normal"
            yield "font-size", match[2]
            yield "font-family", match[3]


def _specificity(selector: str) -> tuple[int, int, int]:
    return selector.count("#"), sum(map(selector.count, ".[:")), len(_NAME.findall(selector))
