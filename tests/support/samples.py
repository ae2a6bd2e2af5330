"""One document of titled sections, in each format but PDF."""

import json
from html import escape

from support import office

SECTIONS = [
    ("Loading", "Stack the shelves from the bottom, and leave room for the café’s plates."),
    ("Firing", "Raise the heat slowly until the cones bend."),
    ("Cooling", "Keep the door shut for twelve hours."),
]
TEXT_FORMATS = ("md", "mdx", "qmd", "rst", "adoc", "txt", "html", "xml", "csv", "tsv", "json")
FORMATS = (*TEXT_FORMATS, "docx", "xlsx", "pptx", "epub", "odt", "rtf")


def sample(extension, sections=SECTIONS):
    def each(template, quote=escape):
        return "".join(template.format(quote(title), quote(text)) for title, text in sections)

    match extension:
        case "md" | "mdx" | "qmd":
            return each("# {}\n\n{}\n\n", str).encode()
        case "adoc":
            return each("== {}\n\n{}\n\n", str).encode()
        case "txt" | "rst":
            return each("{}\n=======\n\n{}\n\n", str).encode()
        case "html":
            return each("<h1>{}</h1>\n<p>{}</p>\n").encode()
        case "xml":
            body = each("<sec><title>{}</title>\n<p>{}</p></sec>\n")
            return f"<article><body>\n{body}</body></article>".encode()
        case "csv":
            return ("Step,Advice\n" + each('"{}","{}"\n', lambda t: t.replace('"', '""'))).encode()
        case "tsv":
            return ("Step\tAdvice\n" + each("{}\t{}\n", str)).encode()
        case "json":
            records = [{"title": title, "text": text} for title, text in sections]
            return json.dumps(records, indent=1, ensure_ascii=False).encode()
        case "docx":
            return office.docx(each(office.para("{}", None, office.outline(1)) + office.para("{}")))
        case "xlsx":
            return office.xlsx({"Steps": [("Step", "Advice"), *sections]})
        case "pptx":
            return office.pptx([(title, [text]) for title, text in sections])
        case "epub":
            return office.epub({"a.xhtml": each("<h1>{}</h1><p>{}</p>")})
        case "odt":
            return office.odt(each('<text:h text:outline-level="1">{}</text:h><text:p>{}</text:p>'))
        case "rtf":
            body = each(r"{{\pard\outlinelevel0 {}\par}}{{\pard {}\par}}", _rich)
            return (r"{\rtf1\ansi " + body + "}").encode()


def _rich(text):
    return "".join(c if c.isascii() and c not in "\\{}" else f"\\u{ord(c)}?" for c in text)
