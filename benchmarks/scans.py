"""How well is a document read from pictures of its pages?

    python benchmarks/scans.py CORPUS sections CORPUS/pdf CORPUS/varied
    python benchmarks/scans.py CORPUS tables CORPUS/tables

Pages are drawn in grey at 200 dots an inch, and three files in ten are skewed by a degree.

sections  ten English PDFs, drawn by seed from folders that have NAME.pdf and NAME.truth.json: the
          share of their words that OCR gives too, and their sections against their bookmarks. The
          same PDF as text, without its bookmarks, is the ceiling.
tables    the cells of all PDFs of a folder, by the corpus's scorer
"""

import argparse
import random
import re
import resource
import subprocess
import sys
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path
from statistics import fmean

import pikepdf
import pypdfium2
from PIL import Image
from scoring import load_scorer

from okf_core import Project

DPI = 200
DRAWN = 10
SKEWS = (1, 0, 0, -1, 0, 0, 1, 0, 0, 0)  # Degrees, for each file in turn.
ENGLISH = 0.02  # Of its words are "the".


def write_scan(source: Path, target: Path, skew: float) -> int:
    """Returns the number of pages."""
    scan = pypdfium2.PdfDocument.new()
    for page in pypdfium2.PdfDocument(source):
        picture = page.render(DPI / 72, grayscale=True).to_pil()
        picture = picture.rotate(skew, Image.Resampling.BICUBIC, fillcolor="white")
        image = pypdfium2.PdfImage.new(scan)
        image.set_bitmap(pypdfium2.PdfBitmap.from_pil(picture))
        image.set_matrix(pypdfium2.PdfMatrix().scale(*page.get_size()))
        sheet = scan.new_page(*page.get_size())
        sheet.insert_obj(image)
        sheet.gen_content()
    scan.save(target)
    return len(scan)


def write_plain(source: Path, target: Path) -> None:
    with pikepdf.open(source) as pdf:
        for key in ("/Outlines", "/StructTreeRoot", "/MarkInfo"):
            if key in pdf.Root:
                del pdf.Root[key]
        pdf.save(target, deterministic_id=True)


def words_in(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def may_be_drawn(path: Path, most_pages: int) -> bool:
    document = pypdfium2.PdfDocument(path)
    if len(document) > most_pages:
        return False
    words = words_in(" ".join(page.get_textpage().get_text_range() for page in document))
    return words["the"] > ENGLISH * words.total()


def sections(args: argparse.Namespace, folder: Path) -> None:
    scorer = load_scorer(args.corpus)
    pool = sorted(
        (path for one in args.folders for path in one.glob("*.pdf")), key=lambda p: p.name
    )
    pool = [path for path in pool if may_be_drawn(path, args.most_pages)]
    print(f"{DRAWN} of {len(pool)}{'pages':>36}  skew  words     F1  as text")
    rows, pages = [], 0
    for source, skew in zip(random.Random(args.seed).sample(pool, DRAWN), SKEWS, strict=True):
        scan, plain = folder / source.name, folder / f"{source.stem}-text.pdf"
        pages += (count := write_scan(source, scan, skew))
        write_plain(source, plain)
        truth = scorer.sections(source.with_suffix(".truth.json").read_text("utf-8"))
        with Project(folder, ocr=True, jobs=args.jobs) as scanned, Project(folder) as typeset:
            wanted, read = words_in(typeset.extract(plain)), words_in(scanned.extract(scan))
            plans = scanned.plan(scan), typeset.plan(plain)
        found = ([scorer.section(s) for s in plan["sections"] if s["depth"]] for plan in plans)
        scores = (scorer.score(truth, one).f1 for one in found)
        rows.append(((wanted & read).total() / wanted.total(), *scores))
        print(f"{source.stem:38}{count:6}{skew:6}", *(f"{x:6.3f}" for x in rows[-1]), flush=True)
    print(f"{'mean':38}{pages:6}{'':6}", *(f"{fmean(x):6.3f}" for x in zip(*rows, strict=True)))
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{(used.ru_utime + used.ru_stime) / pages:.2f} CPU seconds a page")


def tables(args: argparse.Namespace, folder: Path) -> None:
    (truth,), tools = args.folders, args.corpus / "../tools"
    (folder / "okf.toml").write_text("[options]\nocr = true\n")
    with Project(folder, jobs=args.jobs) as project:
        for place, source in enumerate(sorted(truth.glob("*.pdf"))):
            write_scan(source, folder / source.name, SKEWS[place % len(SKEWS)])
            project.extract(source.name)
    okf = Path(sys.executable).with_name("okf")
    markdown = [sys.executable, tools / "to_markdown.py", folder, folder / ".md", "--okf", okf]
    subprocess.run(markdown, check=True, stdout=subprocess.DEVNULL)
    subprocess.run([sys.executable, tools / "score_tables.py", truth, folder / ".md"], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("part", choices=("sections", "tables"))
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--most-pages", type=int, default=40, help="of a PDF that is drawn")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="write the scans here")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (args.keep or Path(scratch)).absolute()
        folder.mkdir(parents=True, exist_ok=True)
        {"sections": sections, "tables": tables}[args.part](args, folder)


if __name__ == "__main__":
    main()
