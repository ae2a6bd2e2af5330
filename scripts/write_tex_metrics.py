"""Write the sizes of Computer Modern's glyphs, by which its bitmap fonts are recognised.

Usage: write_tex_metrics.py FOLDER, the folder of the AMS's cmr10.afm and its like in TeX Live.
"""

import json
import re
import sys
from pathlib import Path

TARGET = Path(__file__).parents[1] / "okf_core/extract/pdf/tex_fonts/metrics.json"
GLYPH = re.compile(r"^C (\d+) ; WX ([\d.]+) ; N \S+ ; B \S+ (\S+) \S+ (\S+) ;", re.MULTILINE)
CODES = 128


def sizes(path: Path) -> list[list[int]]:
    """For each code, the advance and the bottom and top of the ink, in hundredths of the size."""
    found = {
        int(code): [round(float(value) / 10) for value in values]
        for code, *values in GLYPH.findall(path.read_text("latin-1"))
    }
    return [found.get(code, [0, 0, 0]) for code in range(CODES)]


if __name__ == "__main__":
    rows = (
        f'"{name}":{json.dumps(sizes(Path(sys.argv[1], f"{name}10.afm")), separators=(",", ":"))}'
        for name in ("cmr", "cmti", "cmmi", "cmsy", "cmex")
    )
    TARGET.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")
