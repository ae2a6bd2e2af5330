"""Writes the documents that the tests open: python make_project.py FOLDER."""

import sys
from pathlib import Path

import pypdfium2

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support.pdfs import Text, heading, prose, write_pdf

folder = Path(sys.argv[1])
folder.mkdir(parents=True)
(folder / "okf.toml").write_text(
    'format = 1\nexclude = ["diary.md"]\n[options]\npdf_outline = false\n'
)

# "Winter storage" looks like body text, so only its bookmark knows that it is a heading.
pages = [
    [heading("1 Lamps", 16, 1), prose(6, 1), heading("1.1 Wicks", 12, 2), prose(6, 2)],
    [
        heading("2 Lenses", 16, 1),
        prose(3, 3),
        heading("2.1 Cleaning", 12, 2),
        prose(3, 7),
        Text("Winter storage", bookmark=2),
        Text("Wrap every prism in felt and keep the crates away from frost."),
        prose(5, 4),
    ],
    [
        heading("3 Signals", 16, 1),
        Text("The foghorn sounds twice a minute while the far buoy is out of sight and it"),
        Text("goes on until the harbour master has called to say that the bay is clear."),
        prose(5, 5),
        heading("4 <script>document.title='run'</script>", 16, 1),
        prose(3, 6),
    ],
]
head = Text("Lighthouse handbook", 8, y=36)
write_pdf(
    folder / "handbook.pdf",
    [[*page, head, Text(str(n), 8, x=295, y=810)] for n, page in enumerate(pages, 1)],
)
write_pdf(folder / "locked.pdf", [[heading("1 Keys", 16, 1), prose()]], encrypt="sesame")
write_pdf(folder / "long.pdf", [[prose(2, n, y=200 + n % 300)[0]] for n in range(2415)])
(folder / "broken.pdf").write_bytes(b"%PDF-1.7\nThe rest never arrived.")

# One line a page, so that all of a page's ink belongs in that line's box.
names = ["North", "East pier", "South quay wall", "West"]
plain = write_pdf(folder / "plain.pdf", [[Text(name, 24, x=150, y=260)] for name in names])
with pypdfium2.PdfDocument(plain) as document:
    for turns, page in enumerate(document):
        page.set_cropbox(90, 380, 520, 760)
        page.set_rotation(90 * turns)
    document.save(folder / "turned.pdf")
plain.unlink()

(folder / "notes.md").write_text(
    "# Notes\n\nWhat the relief keeper wrote.\n\n"
    "## Gulls $(bug) `<script>document.title='run'</script>`\n\n"
    "Gulls nest on the gallery. `<img src=x onerror=\"document.title='run'\">`\n\n"
    "## Stores\n\nThe boat brings felt, oil and flour.\n"
)
(folder / "diary.md").write_text("# Diary\n\nNot a source.\n\n### Monday\n\nRain.\n")
(folder / "lens.png").write_bytes(b"")
