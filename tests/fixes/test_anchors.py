"""A fix follows its text into the next edition, or says that it can't."""

import textwrap

import pytest

from support.pdfs import Text, heading, prose, write_pdf

TOPICS = {
    "Clay": "Dig it in spring, and let the frost break up the lumps over a winter.",
    "Glaze": "Sieve the slurry twice, then dip each pot for three full seconds.",
    "Kiln": "Stack the shelves evenly, leaving a finger of room between the pieces.",
    "Wheel": "Centre the ball with wet hands before you open it with a thumb.",
}


def book(*names, note=lambda name: f"Remember the {name.lower()}: {TOPICS[name][::-1]}"):
    return "".join(
        f"# {number} {name}\n\n{TOPICS[name]}\n\n## Notes\n\n{note(name)}\n\n"
        for number, name in enumerate(names, 1)
    )


def parent_of(page, title):
    sections = page.analysis.plan.sections
    return [sections[section.parent].title for section in sections if section.title == title]


def test_a_fix_survives_new_pages_and_new_numbers(document, tmp_path):
    def edition(*titles):
        pages = [
            [
                Text("Pottery handbook", 8, y=30),
                heading(f"{n} {title}", y=90),
                prose(6, len(title)),
                heading("Notes", 12),
                prose(5, len(title) + 11),
                Text(f"Page {n}", 8, y=820),
            ]
            for n, title in enumerate(titles, 1)
        ]
        write_pdf(tmp_path / "a.pdf", pages)

    edition("Clay", "Glazes", "Big kilns")
    page = document(name="a.pdf")
    page.fix("title", "Notes", 1, title="Mine")
    page.fix("merge", "3 Big kilns")
    edition("Safe working", "Clay", "Decorating pots", "Glazes", "Big kilns")
    assert parent_of(page, "Mine") == ["4 Glazes"]
    assert "5 Big kilns" not in page.outline
    assert not page.stale


def test_a_fixed_title_follows_the_new_number(document):
    page = document("# Pots\n\nAll about pots.\n\n(b) Throwing\n\nCentre the ball first.\n")
    page.fix("split", "(b)")
    page.write(page.path.read_text().replace("(b)", "(c)"))
    assert page.outline[-1].strip() == "(c) Throwing"


@pytest.mark.parametrize("width", [30, 47, 200])
def test_fixes_survive_rewrapping(document, width):
    paragraphs = [f"{text} {text[::-1]}" for text in TOPICS.values()]

    def wrapped(columns):
        return "\n\n".join(textwrap.fill(text, columns) for text in paragraphs) + "\n"

    page = document(wrapped(60), "a.txt")
    page.fix("split", "Sieve", title="Glazing")
    start = page.line("Stack")
    page.take(page.editor.offer_for(page.analysis, "set-aside", start, page.line("Centre")))
    page.write(wrapped(width))
    assert not page.stale
    assert page.analysis.plan.sections[1].start == page.line("Sieve")
    assert " ".join(page.aside) == paragraphs[2]


def test_a_line_set_aside_never_takes_other_words_with_it(document):
    words = " ".join(TOPICS.values())
    page = document(textwrap.fill(words, 50), "a.txt")
    page.take(page.editor.offer_for(page.analysis, "set-aside", 2))
    page.write(textwrap.fill(words, 80))
    assert page.aside == []
    assert "shares a line" in page.stale[0].message


def test_a_long_paragraph_may_change_its_ending(document):
    long = " ".join(TOPICS.values())
    page = document(f"# A\n\nFirst.\n\n{long}\n")
    page.fix("split", "Dig it", title="Mine")
    assert "thumb" not in page.sidecar.read_text()
    page.write(f"# A\n\nFirst.\n\n{long.replace('thumb', 'rib')}\n")
    assert page.outline == ["A", "Mine"]


@pytest.mark.parametrize("note", [None, lambda name: "None."], ids=["own text", "same text"])
@pytest.mark.parametrize(
    "names", [("Wheel", "Clay", "Glaze", "Kiln"), ("Kiln", "Glaze", "Clay"), ("Glaze",)]
)
def test_a_repeated_title_is_told_by_its_surroundings(document, names, note):
    keywords = {"note": note} if note else {}
    page = document(book("Clay", "Glaze", "Kiln", **keywords))
    page.fix("title", "Notes", 1, title="Mine")
    page.write(book(*names, **keywords))
    assert parent_of(page, "Mine") == [f"{names.index('Glaze') + 1} Glaze"]


@pytest.mark.parametrize("note", [None, lambda name: "None."], ids=["own text", "same text"])
@pytest.mark.parametrize("names", [("Clay", "Kiln"), ("Clay", "Wheel", "Kiln"), ("Clay",)])
def test_a_lookalike_never_inherits_a_fix(document, names, note):
    keywords = {"note": note} if note else {}
    page = document(book("Clay", "Glaze", "Kiln", **keywords))
    page.fix("title", "Notes", 1, title="Mine")
    page.write(book(*names, **keywords))
    assert parent_of(page, "Mine") == []
    assert len(page.stale) == 1


def test_the_next_step_does_not_inherit_the_fix_of_a_deleted_one(document):
    def steps(*names):
        parts = (f"## Step {n}\n\n{TOPICS[name]}\n\n" for n, name in enumerate(names, 1))
        return "# Method\n\n" + "".join(parts)

    page = document(steps("Clay", "Glaze", "Kiln"))
    page.fix("title", "Step 2", title="Mine")
    page.write(steps("Wheel", "Clay", "Glaze", "Kiln"))
    assert page.outline.index("  Mine") == 3
    page.write(steps("Clay", "Kiln"))
    assert page.stale
    assert "  Mine" not in page.outline


def test_a_label_in_a_section_does_not_inherit_the_fix_of_its_deleted_heading(document):
    text = (
        f"# Clay\n\n{TOPICS['Clay']}\n\n# Kiln\n\n{TOPICS['Kiln']}\n\nKILN\n\n{TOPICS['Wheel']}\n"
    )
    page = document(text)
    page.fix("title", "Kiln", title="Mine")
    page.write(text.replace("# Kiln", "").replace("KILN", "**KILN**"))
    assert page.stale


def test_navigation_does_not_inherit_the_fix_of_a_deleted_heading(document):
    html = f"<p>Pots</p><nav><p>Clay</p></nav><h1>Clay</h1><p>{TOPICS['Clay']}</p>"
    page = document(html, "a.html")
    page.fix("title", "Clay", 1, title="Mine")
    page.write(html.replace("<h1>Clay</h1>", ""))
    assert page.stale


def test_perfect_twins_are_told_by_order_only_while_their_number_holds(document):
    verse = f"{TOPICS['Clay']} {TOPICS['Kiln']}\n\n## Chorus\n\n"
    page = document("# Song\n\n" + verse * 5)
    page.fix("title", "Chorus", 2, title="Mine")
    assert page.outline.index("  Mine") == 3
    page.write("# Song\n\n" + verse * 6)
    assert "  Mine" not in page.outline
    assert "none is clearly the one" in page.stale[0].message


def test_a_copied_section_makes_its_fix_ambiguous(document):
    page = document(book("Clay", "Glaze", "Kiln"))
    page.fix("merge", "2 Glaze")
    page.write(book("Clay", "Glaze", "Kiln") * 2)
    assert sum("Glaze" in title for title in page.outline) == 2
    assert [offer.decisions[0].line for offer in page.stale[0].fixes[:2]] == [
        page.line("2 Glaze", nth) for nth in (0, 1)
    ]


def test_a_short_title_elsewhere_is_not_the_same_section(document):
    page = document(f"# A\n\n{TOPICS['Clay']}\n\n# Notes\n\n{TOPICS['Kiln']}\n")
    page.fix("merge", "Notes")
    page.write(f"# B\n\n{TOPICS['Wheel']}\n\n# Notes\n\n{TOPICS['Glaze']}\n")
    assert page.outline == ["B", "Notes"]
    assert page.stale


@pytest.fixture
def reworded(document):
    page = document(book("Clay", "Glaze", "Kiln"))
    page.fix("title", "2 Glaze", title="Mine")
    page.sidecar.write_text(page.sidecar.read_text().replace("[[fix]]", "# Why\n[[fix]]"))
    page.write(book("Clay", "Glaze", "Kiln").replace("2 Glaze", "2 Coatings"))
    return page


def test_a_stale_fix_stays_and_applies_again_when_its_text_is_back(reworded):
    assert "its text is gone" in reworded.stale[0].message
    reworded.fix("merge", "3 Kiln")
    reworded.editor.fix_safely(reworded.path)
    reworded.write(book("Clay", "Glaze", "Kiln"))
    assert "Mine" in reworded.outline


def test_a_stale_fix_can_be_moved_to_the_nearest_line(reworded):
    (finding,) = reworded.stale
    assert finding.line == reworded.line("2 Coatings")
    assert not any(offer.safe for offer in finding.fixes)
    reworded.take(finding.fixes[0])
    assert not reworded.stale
    assert reworded.outline[2] == "Mine"
    assert '# Why\n[[fix]]\naction = "title"\ntext = "2 Coatings"' in reworded.sidecar.read_text()


def test_a_stale_fix_can_be_deleted(reworded):
    reworded.take(reworded.stale[0].fixes[-1])
    assert not reworded.stale
    assert reworded.sidecar.read_text().endswith("# Why\n")


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ('text = "glaze"', ("2 Glaze", 0)),
        ('text = "Notes"\nunder = "Kiln"', ("Notes", 2)),
        ('text = "Notes"\nafter = "Remember the glaze"', ("Notes", 1)),
        ('text = "Notes"', None),
    ],
)
def test_a_fix_written_by_hand_needs_only_enough_to_be_unambiguous(document, keys, line):
    page = document(book("Clay", "Glaze", "Kiln"))
    (placed,) = page.editor.inspect_sidecar(page.analysis, f'[[fix]]\naction = "merge"\n{keys}\n')
    assert placed.line == (line and page.line(*line))
    assert (placed.problem is None) == bool(line)


@pytest.mark.parametrize(
    "words", ["第二章 釉薬", "Größe ﬁnden", "* * *", "42", "A.", "…", "İş\u2028x"]
)
def test_any_script_or_none_can_anchor_a_fix(document, words):
    page = document(f"First words here.\n\n{words}\n\nLast words here.\n", "a.txt")
    page.fix("split", words, title="Mine")
    page.write("A new opening.\n\n" + page.path.read_text())
    assert [section.start for section in page.analysis.plan.sections if section.depth] == [4]


def test_a_sidecar_whose_source_has_moved_names_its_new_home(document, tmp_path):
    page = document(book("Clay", "Glaze"))
    page.fix("title", "2 Glaze", title="Mine")
    assert page.editor.orphans() == []
    (tmp_path / "a2.md").write_text("# Something else\n")
    (tmp_path / "pots").mkdir()
    moved = page.path.rename(tmp_path / "pots" / "handbook.md")
    (orphan,) = page.editor.orphans()
    assert orphan.homes == (moved,)
    assert orphan.finding.code == "orphan-sidecar"
    assert "pots/handbook.md.okf.toml" in orphan.finding.message
    page.editor.adopt(orphan.sidecar, moved)
    assert "Mine" in document(name="pots/handbook.md").outline
