"""The reader table. docs/formats.md is generated from it."""

from pathlib import PurePath
from typing import NamedTuple

ZIP = b"PK\x03\x04"
PICTURE_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")


class Reader(NamedTuple):
    name: str
    label: str
    extensions: tuple[str, ...]
    function: str  # "module.function" in this package. It takes text unless `reading_view`.
    headings: str
    origin: str
    measured: str | None  # The documents by others that it was run on, and what they don't show.
    reading_view: bool = False
    signature: bytes | tuple[bytes, ...] = b""  # How every file of the format begins.
    discovered: bool = True  # Whether a file is a source without being named.
    # A format that came after the first release must not take its id from a document of an older.
    yields_id: bool = False


READERS = (
    Reader(
        "pdf",
        "PDF",
        (".pdf",),
        "pdf.reader.read_pdf",
        headings="Bookmarks, tags, printed contents, numbering and typography",
        origin="Page and box",
        measured="23 documents in five languages; no right-to-left or vertical text",
        reading_view=True,
        signature=b"%PDF-",
    ),
    Reader(
        "markdown",
        "Markdown",
        (".md", ".markdown"),
        "markdown.read_markdown",
        headings="CommonMark's ATX and setext headings",
        origin="Line",
        measured="4 documents",
    ),
    Reader(
        "mdx",
        "MDX",
        (".mdx",),
        "lightweight.dialects.read_mdx",
        headings="As in Markdown, also inside components",
        origin="Line",
        measured="770 pages of two manuals",
        yields_id=True,
    ),
    Reader(
        "quarto",
        "Quarto",
        (".qmd",),
        "lightweight.dialects.read_quarto",
        headings="As in Markdown, but for the title of a callout",
        origin="Line",
        measured=None,
        yields_id=True,
    ),
    Reader(
        "rst",
        "reStructuredText",
        (".rst",),
        "lightweight.rst.read_rst",
        headings="Underlined titles, at the depth of their adornment",
        origin="Line",
        measured="249 pages of one manual",
        yields_id=True,
    ),
    Reader(
        "asciidoc",
        "AsciiDoc",
        (".adoc", ".asciidoc"),
        "lightweight.asciidoc.read_asciidoc",
        headings="Titles after `=`, and underlined ones, outside of delimited blocks",
        origin="Line",
        measured="292 pages of two manuals",
        yields_id=True,
    ),
    Reader(
        "text",
        "Plain text",
        (".txt", ".text"),
        "text.read_text",
        headings="Numbered and underlined lines",
        origin="Line, and page if it has form feeds",
        measured="5 documents, all technical or legal English",
    ),
    Reader(
        "html",
        "HTML",
        (".html", ".htm", ".xhtml"),
        "html.reader.read_html",
        headings='`h1` to `h6` and `role="heading"`; else numbering and typography',
        origin="Line and column of the block, or of the line after a `br` or in a `pre`",
        measured="35 pages from 11 publishers; none that a script draws",
    ),
    Reader(
        "docx",
        "Word",
        (".docx", ".docm"),
        "docx.reader.read_docx",
        headings="Paragraphs with an outline level; else numbering and typography",
        origin="Paragraph",
        measured="6 documents, all technical English",
        reading_view=True,
        signature=ZIP,
    ),
    Reader(
        "xlsx",
        "Excel",
        (".xlsx", ".xlsm"),
        "xlsx.reader.read_xlsx",
        headings="Each sheet's name",
        origin="Sheet and row",
        measured="3 workbooks, mostly text; number formats are tried on our own samples only",
        reading_view=True,
        signature=ZIP,
    ),
    Reader(
        "pptx",
        "PowerPoint",
        (".pptx", ".pptm"),
        "pptx.reader.read_pptx",
        headings="Each slide's title, under the name of its section",
        origin="Slide",
        measured="4 decks, all technical talks",
        reading_view=True,
        signature=ZIP,
    ),
    Reader(
        "epub",
        "EPUB",
        (".epub",),
        "epub.read_epub",
        headings="As in HTML; a file with none takes its title from the book's contents",
        origin="File in the book, and line",
        measured="2 manuals; no fiction and no fixed layout",
        reading_view=True,
        signature=ZIP,
    ),
    Reader(
        "xml",
        "JATS and NISO-STS",
        (".xml", ".nxml"),
        "jats.reader.read_jats",
        headings="`label` and `title` of `sec`, `app`, `abstract` and the like",
        origin="Line and column of the element",
        measured="2 JATS articles; NISO-STS is tried on our own samples only",
    ),
    Reader(
        "csv",
        "CSV",
        (".csv",),
        "delimited.read_csv",
        headings="None; a long table is cut between rows",
        origin="The lines of the record",
        measured="2 files with commas; semicolons and tabs are tried on our own samples only",
    ),
    Reader(
        "tsv",
        "TSV",
        (".tsv",),
        "delimited.read_tsv",
        headings="None; a long table is cut between rows",
        origin="The lines of the record",
        measured=None,
    ),
    Reader(
        "json",
        "JSON",
        (".json",),
        "json.read_json",
        headings="The keys and titles of large objects and arrays",
        origin="Line and column of the member",
        measured="2 catalogues of requirements; no other kind of data",
        discovered=False,
    ),
    Reader(
        "odt",
        "OpenDocument text",
        (".odt",),
        "pandoc.reader.read_odt",
        headings="Paragraphs with an outline level, as pandoc reads them",
        origin="Paragraph",
        measured="2 documents; none with tables or numbered headings",
        reading_view=True,
        signature=ZIP,
    ),
    Reader(
        "rtf",
        "Rich text",
        (".rtf",),
        "pandoc.reader.read_rtf",
        headings="Paragraphs with an outline level, as pandoc reads them; else typography",
        origin="Paragraph",
        measured="1 licence text; headings and other scripts are tried on our own samples only",
        reading_view=True,
        signature=b"{\\rtf",
    ),
    Reader(
        "picture",
        "PNG, JPEG and TIFF",
        (".png", ".jpg", ".jpeg", ".tif", ".tiff"),
        "ocr.sheets.read_picture",
        headings="Printed contents, numbering and typography, after OCR",
        origin="Page and box",
        measured=None,
        reading_view=True,
        signature=PICTURE_SIGNATURES,
        discovered=False,
        yields_id=True,
    ),
)

# Documents and archives that people expect to be read, each with what to do instead.
UNSUPPORTED = {
    extension: remedy
    for extensions, remedy in (
        (".doc .wpd .wps .pages", "Save it as .docx."),
        (".xls .xlsb .ods .numbers", "Save it as .xlsx."),
        (".ppt .pps .odp", "Save it as .pptx."),
        (".mobi .azw3", "Convert it to .epub."),
        (".djvu .xps .ps", "Convert it to .pdf."),
        (".mht .mhtml .chm .msg .eml", "Save it as .html."),
        (".zip .7z .rar .tar .gz .tgz", "Unpack it into the sources folder."),
    )
    for extension in extensions.split()
}

_BY_EXTENSION = {extension: reader for reader in READERS for extension in reader.extensions}


def reader_for(name: str) -> Reader | None:
    return _BY_EXTENSION.get(PurePath(name).suffix.lower())
