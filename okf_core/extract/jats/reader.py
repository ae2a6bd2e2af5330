"""JATS, BITS and NISO-STS, turned into HTML elements that keep their places in the XML."""

from html.entities import html5
from xml.parsers import expat

from turbohtml import Element, Text

from okf_core.extract.compose.components import Run
from okf_core.extract.compose.inline import unmarked
from okf_core.extract.compose.origins import line_starts
from okf_core.extract.compose.writer import compose
from okf_core.extract.html.walk import Tags, blocks_of
from okf_core.extract.jats.formulas import mark_formula
from okf_core.extract.jats.notes import linked_notes
from okf_core.model import limits
from okf_core.model.errors import Rejected
from okf_core.model.extraction import Extraction

_ROOTS = ("article", "standard", "adoption", "book", "book-part-wrapper")
# Elements whose `label` and `title` are a heading.
_SECTIONS = frozenset((
    "sec", "app", "abstract", "trans-abstract", "ack", "ref-list", "glossary", "notes", "bio",
    "term-sec", "book-part", "sub-article", "foreword", "preface",
))  # fmt: skip
_TITLES = ("article-title", "full", "main")
_IMPLIED_TITLES = {"abstract": "Abstract", "ack": "Acknowledgments", "ref-list": "References"}
_HTML = {
    name: tag
    for tag, names in {
        "div": "p fig table-wrap caption title boxed-text disp-formula def-item term def ref fn "
        "article-title aff contrib kwd-group non-normative-note non-normative-example std-meta "
        "normative-note normative-example title-wrap journal-meta article-meta iso-meta nat-meta "
        "reg-meta front body back author-notes permissions history pub-date funding-group "
        "supplementary-material statement speech verse-line table-wrap-foot attrib subtitle "
        "tbx:termEntry tbx:tig tbx:definition tbx:note tbx:example tbx:source title-group",
        "b": "bold",
        "i": "italic",
        "code": "monospace",
        "del": "strike",
        "pre": "code preformat",
        "br": "break",
        "img": "graphic inline-graphic",
        "ul": "list",
        "li": "list-item",
        "blockquote": "disp-quote",
        "a": "ext-link uri",
        "span": "sc underline overline xref named-content styled-content inline-formula std "
        "std-ref roman",
    }.items()
    for name in names.split()
} | {tag: tag for tag in ("table", "thead", "tbody", "tfoot", "tr", "td", "th", "sup", "sub")}
# Metadata and citations are fields with no spaces between them, and elsewhere text is prose.
_PROSE = frozenset(("p", "title", "td", "th", "article-title", "tbx:definition"))
_METADATA = frozenset((
    "journal-meta", "article-id", "article-categories", "history", "pub-date", "counts",
    "custom-meta-group", "processing-meta", "object-id",
))  # fmt: skip
_KEPT_ATTRIBUTES = ("colspan", "rowspan", "id", "rid", "symbol")
_CITATIONS = ("element-citation", "mixed-citation", "nlm-citation", "citation", "product")


def read_jats(text: str) -> Extraction:
    limits.check(text.count("<"), limits.MAX_TAGS, "tags")
    tree = _Tree(text)
    notes = linked_notes(tree.notes, tree.references)
    blocks = blocks_of(tree.root, text, tree.tags.get, tree.asides, notes)
    return compose("xml", blocks, text, tree.title, tree.language)


class _Tree:
    """Parses the XML, and keeps where each tag is.

    No DTD and no external entity is loaded. An unknown entity stays as it is written.
    """

    def __init__(self, source: str) -> None:
        self.root = Element("div")
        self.tags: dict[Element, Tags] = {}
        self.asides: dict[Element, str] = {}
        self.notes: list[Element] = []
        self.references: list[Element] = []
        self.title: str | None = None
        self.language: str | None = None
        self._source, self._starts = source, line_starts(source)
        self._open = [("", self.root)]
        self._depth = 0  # Of sections.
        self._labelled = False  # Whether a label was the last text.
        self._apart = False  # Whether a field was.
        self._formulas = 0  # How many are open.
        self._headings: dict[Element, Element] = {}
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.UseForeignDTD()  # So that an entity of the DTD is reported, and is no error.
        parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_NEVER)
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.SkippedEntityHandler = lambda name, _: self._text(html5.get(f"{name};", f"&{name};"))
        parser.ExternalEntityRefHandler = self._external
        try:
            parser.Parse(source.encode(errors="replace"), True)
        except expat.ExpatError as error:
            raise Rejected(
                "damaged-file",
                f"The XML is wrong at line {error.lineno}, column {error.offset + 1}: "
                f"{expat.ErrorString(error.code)}. Correct it there, or get a whole copy.",
            ) from None

    def _external(self, context: str | None, *_: str | None) -> int:
        self._text(f"&{(context or '').split()[-1]};")
        return 1

    def _offset(self) -> int:
        return self._starts[self._parser.CurrentLineNumber - 1] + self._parser.CurrentColumnNumber

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        limits.check(len(self._open), limits.MAX_ELEMENT_NESTING, "nested elements", "Flatten it.")
        above, parent = self._open[-1]
        if not above:
            _check_root(name)
            self.language = attributes.get("xml:lang")
        start = self._offset()
        tags = Tags(start, self._source.find(">", start) + 1, None)
        self._depth += name in _SECTIONS
        self._apart = self._apart or name == "pub-id"
        if name in ("label", "title") and above in _SECTIONS:
            parent, element = self._heading(parent, tags), Element("span")
        else:
            element = Element(self._tag(name, above, attributes), self._kept(name, attributes))
        self._formulas += _is_mathml(name)
        if name in ("fn", "xref"):
            (self.notes if name == "fn" else self.references).append(element)
        if name in _METADATA and above not in _CITATIONS:
            self.asides[element] = "metadata"
        parent.append(element)
        self.tags[element] = tags
        self._open.append((name, element))

    def _kept(self, name: str, attributes: dict[str, str]) -> dict[str, str]:
        """The attributes of an element as HTML. `data-jats` is its own name."""
        if self._formulas or _is_mathml(name):
            return attributes
        kept = {key: text for key, text in attributes.items() if key in _KEPT_ATTRIBUTES}
        address = attributes.get("xlink:href", "")
        kept |= {"data-jats": name, "href" if ":" in address else "data-file": address}
        return kept | {"style": "text-decoration:overline"} if name == "overline" else kept

    def _tag(self, name: str, above: str, attributes: dict[str, str]) -> str:
        if self._formulas or _is_mathml(name):
            return name.rpartition(":")[2]
        if name == "list" and attributes.get("list-type") == "order":
            return "ol"
        if above in _CITATIONS and name == "article-title":
            return "span"
        # A label runs into the paragraph or caption that it numbers.
        if self._labelled and name in ("p", "caption", "title"):
            return "span"
        return "div" if name in _SECTIONS else _HTML.get(name, "span")

    def _heading(self, section: Element, tags: Tags) -> Element:
        if section not in self._headings:
            heading = Element("div", {"role": "heading", "aria-level": str(self._depth)})
            self._headings[section] = heading
            self.tags[heading] = tags
            section.insert(0, heading)
        return self._headings[section]

    def _end(self, name: str) -> None:
        _, element = self._open.pop()
        above, parent = self._open[-1]
        tags = self.tags[element]
        empty = self._source.startswith("/>", tags.content - 2)
        end = tags.content if empty else self._source.find(">", self._offset()) + 1
        self.tags[element] = Tags(tags.start, tags.content, end)
        if name in ("label", "title") and above in _SECTIONS:
            heading = self._headings[parent]
            self.tags[heading] = self.tags[heading]._replace(end=end)
        if name in ("term", "tbx:term"):
            self._name_term(element.text)
        if name in _IMPLIED_TITLES and element not in self._headings and above not in _SECTIONS:
            self._heading(
                element, Tags(tags.start, tags.content, tags.content)
            ).text = _IMPLIED_TITLES[name]
        if self.title is None and name in _TITLES and above in ("title-group", "title-wrap"):
            self.title = _plain_text(element) or None
        if name in ("inline-formula", "disp-formula"):
            mark_formula(element, displayed=name == "disp-formula")
        in_formula = self._formulas or name in ("tex-math", "alternatives")
        self._apart = self._apart or (not in_formula and _is_field(name, above))
        self._formulas -= _is_mathml(name)
        self._depth -= name in _SECTIONS
        self._labelled = name == "label" and above not in _SECTIONS

    def _name_term(self, term: str) -> None:
        """Add a term's first name to its title, which in a standard is only a number."""
        section = next((e for name, e in reversed(self._open) if name in _SECTIONS), self.root)
        heading = self._headings.get(section)
        if heading and len(heading) == 1 and any(name == "term-sec" for name, _ in self._open):
            heading.append(Text(f" {term}"))

    def _text(self, text: str) -> None:
        self._labelled = self._labelled and text.isspace()
        spaced = self._apart and text[0] not in ".,;:)]–-"
        self._open[-1][1].append(Text(f" {text}" if spaced else text))
        self._apart = False


def _is_field(name: str, above: str) -> bool:
    """Whether a space must follow the element, since the file has none between fields."""
    if name in ("label", "title", "p") or (name == "xref" and above == "contrib"):
        return True
    return name not in _HTML and above not in _PROSE


def _check_root(name: str) -> None:
    if name not in _ROOTS:
        raise Rejected(
            "unsupported-format",
            f"Only JATS, BITS and NISO-STS XML can be read, and this file's root is <{name}>. "
            "Convert it to HTML, or exclude it.",
        )


def _plain_text(element: Element) -> str:
    """A title without its notes, in which a number doesn't run into a raised one."""
    return unmarked(
        [
            Run(node.text, effect=tag if tag in ("sup", "sub") else "", struck=tag == "del")
            for node in element
            for tag in [node.tag if isinstance(node, Element) else ""]
            if not (isinstance(node, Element) and node.attr("data-jats") in ("fn", "xref"))
        ]
    )


def _is_mathml(name: str) -> bool:
    return name.rpartition(":")[2] == "math"
