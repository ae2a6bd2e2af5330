"""A long section is ranked by its best passage, which comes with what explains it."""

import pytest

from okf_core.model.payload import QueryOptions
from support.commands import okf, write_files

HEADER = "| Part | Torque |\n| --- | --- |\n"


def filler(count, word="nothing"):
    return "\n\n".join(f"Paragraph {n} tells of {word} much, at some length." for n in range(count))


def rows(special="", count=300):
    return "\n".join(f"| bolt{n}{special * (n == 150)} | {n} Nm |" for n in range(count))


@pytest.fixture
def excerpt(project):
    def first(text, question, budget=1500):
        asker = project({"a.md": f"# Long\n\n{filler(60)}\n\n{text}\n\n{filler(60)}\n"})
        return asker.consume(question, QueryOptions(budget=budget))["excerpts"][0]["text"]

    return first


def test_a_long_section_does_not_bury_its_answer(project):
    long = f"# Long\n\n{filler(300)}\n\nThe gasket torque is 5 Nm.\n\n{filler(300)}\n"
    rivals = "".join(f"\n# Short {n}\n\nThe gasket is grey. Ask for it.\n" for n in range(3))
    others = "".join(f"\n# Other {n}\n\nTorque is force at a distance {n}.\n" for n in range(3))
    best = project({"a.md": long + rivals + others}).consume("gasket torque")["excerpts"][0]
    assert best["title"] == "Long" and "5 Nm" in best["text"]


def test_words_far_apart_in_a_section_do_not_add_up(project, titles):
    apart = f"# Apart\n\n{filler(5, 'gasket')}\n\n{filler(100)}\n\n{filler(5, 'torque')}\n"
    close = f"# Close\n\n{filler(10)}\n\nA gasket needs little torque.\n"
    assert titles(project({"a.md": f"{apart}\n{close}"}), "gasket torque") == ["Close", "Apart"]


def test_a_row_comes_with_its_caption_header_and_notes(excerpt):
    notes = "[^1]: Only when dry.\n\nNote: All values are for steel."
    text = excerpt(
        f"Table 2: Torques\n\n(in newton metres)\n\n{HEADER}{rows('[^1]')}\n\n{notes}", "bolt150"
    )
    assert text.startswith(f"Table 2: Torques\n\n(in newton metres)\n\n{HEADER}| bolt1")
    assert "| bolt150[^1] | 150 Nm |" in text
    assert text.endswith("|\n\nNote: All values are for steel.\n\n[^1]: Only when dry.")


def test_a_row_comes_with_the_row_that_names_its_group(excerpt):
    group = f"| When oiled: |  |\n| {'long ' * 30}| 1 Nm |\n| washer | 2 Nm |"
    text = excerpt(f"{HEADER}{rows()}\n{group}\n{rows()}", "washer", 620)
    assert text.startswith(HEADER + group)


def test_a_note_that_the_rows_do_not_call_is_left_out(excerpt):
    assert "dry" not in excerpt(f"{HEADER}{rows('[^1]')}\n\n[^1]: Only when dry.", "bolt20")


def test_a_caption_below_stays_with_its_own_table(excerpt):
    small = f"{HEADER}| nut | 1 Nm |\n\nTable 1: Nuts"
    text = excerpt(f"{small}\n\n{HEADER}{rows()}\n\nTable 2: Bolts", "bolt150")
    assert text.startswith(HEADER) and text.endswith("|\n\nTable 2: Bolts")


def test_a_caption_above_stays_with_its_own_table(excerpt):
    small = f"Table 2: Nuts\n\n{HEADER}| nut | 1 Nm |"
    text = excerpt(f"Table 1: Bolts\n\n{HEADER}{rows()}\n\n{small}", "bolt150")
    assert text.startswith("Table 1: Bolts") and "Nuts" not in text


def test_an_item_comes_with_its_lead_in_and_its_parent(excerpt):
    items = "\n".join(f"  - solvent{n} and its kin" for n in range(300))
    lead = f"{'The drum is of plastic. ' * 20}Never clean it with:"
    text = excerpt(f"{lead}\n\n- soap\n- these, when warm:\n{items}", "solvent150")
    assert text.startswith("Never clean it with:\n\n- these, when warm:\n\n  - solvent1")


def test_a_tight_budget_keeps_the_row_and_drops_the_notes(excerpt):
    text = excerpt(f"{HEADER}{rows('[^1]')}\n\n[^1]: {'Only when dry. ' * 90}", "bolt150", 800)
    assert text.startswith(HEADER) and "| bolt150[^1] |" in text


def test_repeated_context_passes_the_check_and_invented_context_does_not(tmp_path):
    text = f"# T\n\nTable 2: Torques\n\n{HEADER}{rows('[^1]')}\n\n[^1]: Only when dry.\n"
    write_files(tmp_path, {"in/a.md": text})
    bundle, saved = tmp_path / "out", tmp_path / "payload.json"
    okf("build", tmp_path / "in", "--out", bundle)
    payload = okf("consume", bundle, "bolt150", "--json", "--budget", 1200).stdout
    for old, new, status in ("", "", 0), ("dry", "wet", 1), ("Torques", "Weights", 1):
        saved.write_text(payload.replace(old, new))
        okf("check", bundle, "--payload", saved, status=status)
