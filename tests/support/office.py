"""Small Office, EPUB and OpenDocument files. Word's are raw XML: no library writes it all."""

import io
import zipfile

from openpyxl import Workbook
from pptx import Presentation

_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    f'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:r="{_RELATION}"'
)


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _relations(targets):
    entries = "".join(
        f'<Relationship Id="{kind}" Type="{_RELATION}/{kind}" Target="{target}"'
        + (' TargetMode="External"/>' if ":" in target else "/>")
        for kind, target in targets.items()
    )
    return f"<Relationships>{entries}</Relationships>"


def docx(body, **parts):
    """`parts` may be styles, numbering and footnotes. The relation "hyperlink" is a web address."""
    targets = {name: f"{name}.xml" for name in parts} | {"hyperlink": "https://example.org/kiln"}
    return zipped(
        {
            "_rels/.rels": _relations({"officeDocument": "word/document.xml"}),
            "word/_rels/document.xml.rels": _relations(targets),
            "word/document.xml": f"<w:document {_NAMESPACES}><w:body>{body}</w:body></w:document>",
            **{f"word/{n}.xml": f"<w:{n} {_NAMESPACES}>{xml}</w:{n}>" for n, xml in parts.items()},
        }
    )


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def para(content, style=None, properties=""):
    named = f'<w:pStyle w:val="{style}"/>' if style else ""
    runs = content if content.startswith("<") else run(content)
    return f"<w:p><w:pPr>{named}{properties}</w:pPr>{runs}</w:p>"


def outline(level):
    return f'<w:outlineLvl w:val="{level - 1}"/>'


def xlsx(sheets, adjust=lambda workbook: None):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    adjust(workbook)
    return saved(workbook)


def pptx(slides, adjust=lambda slides: None):
    """Each slide is a title and the lines of its body."""
    deck = Presentation()
    for title, lines in slides:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = title
        slide.placeholders[1].text = "\n".join(lines)
    adjust(list(deck.slides))
    return saved(deck)


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def epub(chapters, contents="", **parts):
    """`chapters` are bodies by file name, in spine order. The archive holds them in reverse."""
    items = "".join(
        f'<item id="c{n}" href="{name.replace(" ", "%20")}" media-type="application/xhtml+xml"/>'
        for n, name in enumerate(chapters)
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    page = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>{}</body></html>'
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
            "book/a.opf": "<package><metadata><title>Kilns</title><language>en</language>"
            f'</metadata><manifest>{items}<item id="nav" href="nav.xhtml" properties="nav"/>'
            f"</manifest><spine>{spine}</spine></package>",
            "book/nav.xhtml": page.format(f'<nav epub:type="toc">{contents}</nav>'),
            **{f"book/{name}": page.format(body) for name, body in reversed(chapters.items())},
            **parts,
        }
    )


def odt(body):
    office = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{n}="{office}:{n}:1.0"' for n in ("office", "text", "table"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "META-INF/manifest.xml": "<manifest/>",
            "styles.xml": f"<office:document-styles {spaces}><office:styles/>"
            "</office:document-styles>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:text>{body}"
            "</office:text></office:body></office:document-content>",
        }
    )
