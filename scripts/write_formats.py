"""Refresh the tables of docs/formats.md that come from the reader table and the limits."""

from pathlib import Path

from okf_core.extract import READERS
from okf_core.model import limits

PAGE = Path(__file__).parents[1] / "docs" / "formats.md"


def formats() -> list[tuple[str, ...]]:
    return [
        ("Format", "Extensions", "What counts as a heading", "Origin", "Evidence"),
        *(
            (
                reader.label,
                " ".join(f"`{extension}`" for extension in reader.extensions),
                reader.headings,
                reader.origin,
                f"`measured`: {reader.measured}" if reader.measured else "`constructed`",
            )
            for reader in READERS
        ),
    ]


def bounds() -> list[tuple[str, ...]]:
    return [
        ("What", "Limit"),
        ("Size of a binary source", f"{limits.MAX_FILE_BYTES // limits.MB} MB"),
        ("Size of a text source", f"{limits.MAX_TEXT_BYTES // limits.MB} MB"),
        ("Unpacked size, pictures aside", f"{limits.MAX_UNPACKED_BYTES // limits.MB} MB"),
        ("Pages, slides, sheets or files of a book", f"{limits.MAX_PAGES:,}"),
        ("Extracted lines", f"{limits.MAX_LINES:,}"),
        ("Characters in an extracted line", f"{limits.MAX_LINE_LENGTH:,}"),
        ("Table cells", f"{limits.MAX_CELLS:,}"),
        ("Tags in a page or an XML part, sheets aside", f"{limits.MAX_TAGS:,}"),
        ("Nesting in HTML and XML", f"{limits.MAX_ELEMENT_NESTING}"),
        ("Nesting in JSON", f"{limits.MAX_NESTING}"),
        ("Time for one file", f"{limits.MAX_SECONDS} s"),
        ("Time for pandoc", f"{limits.MAX_PANDOC_SECONDS} s"),
        ("Memory for one file, on Linux", f"{limits.MAX_MEMORY_BYTES // limits.MB:,} MB"),
    ]


def refreshed(page: str) -> str:
    for name, (head, *rows) in {"formats": formats(), "limits": bounds()}.items():
        table = "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))
        before, opening, rest = page.partition(f"<!-- generated: {name} -->\n")
        page = before + opening + table + rest[rest.index("<!-- end -->") :]
    return page


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text("utf-8")), "utf-8")
