import random

from support.commands import okf_json
from support.pdfs import heading, prose, write_pdf


def test_a_damaged_file_gives_a_result_or_a_coded_rejection(tmp_path):
    pages = [[heading(f"{n} Lamps", bookmark=1), prose(seed=n)] for n in (1, 2, 3)]
    sound = write_pdf(tmp_path / "sound.pdf", pages, pageCompression=0).read_bytes()
    sources = tmp_path / "sources"
    sources.mkdir()
    chance = random.Random(0)
    for number in range(120):
        data = bytearray(sound[: chance.randrange(len(sound))] if number % 4 == 0 else sound)
        for _ in range(number % 4 * 12):
            data[chance.randrange(len(data))] = chance.choice(b"0123456789-. ()[]<>/\0\xff")
        (sources / f"{number}.pdf").write_bytes(data)
    report = okf_json("build", sources, "--out", tmp_path / "bundle")
    codes = {rejected["code"] for rejected in report["rejected"]}
    assert report["built"] + len(report["rejected"]) == 120
    assert report["built"] > 20
    assert "damaged-file" in codes
    assert codes <= {"damaged-file", "no-text", "empty-file", "wrong-format"}
