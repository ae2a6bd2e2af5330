"""Writes a few small documents, with no okf.toml: python make_folder.py FOLDER."""

import sys
from pathlib import Path

from PIL import Image
from pypdfium2 import PdfBitmap, PdfDocument, PdfImage, PdfMatrix

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support.office import docx, outline, para
from support.pdfs import Text, heading, prose, stores_table, write_pdf

folder = Path(sys.argv[1])
folder.mkdir(parents=True)


def write_guide(path: Path, first_pages: list) -> None:
    """Only bookmarks know that "Spare wicks" and "Salt crust" are headings. One page is a scan."""
    pages = [
        *first_pages,
        [heading("1 Lamps", 16, 1), prose(40, 1)],
        [Text("Spare wicks", bookmark=2), Text("Keep 10^{3} of them in the tin."), prose(40, 2)],
        [heading("2 Lenses", 16, 1), prose(9, 3), Text("Salt crust", bookmark=2), prose(30, 4)],
        [heading("3 Signals", 16, 1), prose(20, 5), heading("4 Boats", 16, 1), prose(20, 6)],
        [],
    ]
    plain = write_pdf(path.with_suffix(".plain"), pages)
    with PdfDocument(plain) as document:
        scan, page = PdfImage.new(document), document[len(pages) - 1]
        scan.set_bitmap(PdfBitmap.from_pil(Image.linear_gradient("L")))
        scan.set_matrix(PdfMatrix().scale(*page.get_size()))
        page.insert_obj(scan)
        page.gen_content()
        document.save(path)
    plain.unlink()


write_guide(folder / "guide.pdf", [])
write_guide(folder.parent / "next-edition.pdf", [[heading("Foreword", 16, 1), prose(9, 7)]])
write_pdf(folder / "locked.pdf", [[heading("1 Keys", 16, 1), prose()]], encrypt="sesame")

# Three tables with one header. The last has wider columns.
tables = [stores_table(), stores_table(more=[("Spare wick", "6", "8")])]
tables.append(stores_table(lefts=(72, 240, 380)))
titles = ["1 North", "2 South", "3 West"]
write_pdf(
    folder / "depots.pdf",
    [
        [heading(title, 16, 1), prose(3, seed), table, prose(3, seed + 3), prose(9, seed + 6)]
        for seed, (title, table) in enumerate(zip(titles, tables, strict=True))
    ],
)
with PdfDocument(folder / "depots.pdf") as depots:
    depots[0].render(scale=3).to_pil().save(folder.parent / "scan.pdf", resolution=216)

rules = (para(title, None, outline(1)) + para("Sign the book.") for title in ("Crew", "Visitors"))
(folder / "rules.docx").write_bytes(docx("".join(rules)))

(folder / "tides.html").write_text(
    "<h1>Tides</h1>\n<p>Twice a day.</p>\n<h2>Springs</h2>\n<p>At full moon.\n"
    "</p><h2>Neaps</h2>\n<p>At half moon.</p>\n"
)
berths = (f"<h2>Berth {n}</h2><p>Free for a visitor.</p>" for n in range(250))
(folder / "berths.html").write_text(
    f"<h1>Berths</h1>{''.join(berths)}<h2>Slipway</h2><p>The winch hauls a trawler.</p>"
)
(folder / "stores.md").write_text(
    "# Stores\n\nThe boat comes on Mondays. It brings 40 litres of paraffin.\n\n"
    "| Item | Tins |\n|---|--:|\n| Flour[^1] | 12 |\n\n"
    "The tank holds $x^2$ litres. <img src=x onerror=\"document.title='run'\">\n\n"
    "[^1]: Keep it dry.\n\n# Post\n\nLetters leave with the boat.\n"
)
