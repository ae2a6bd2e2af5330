"""Raised, lowered and struck text, notes and formulas, as questions find and deliver them."""

import pytest

from okf_core.consume.contract.payload_rules import check_payload
from okf_core.model.payload import QueryOptions
from support.bundles import concepts
from support.commands import write_files

SOURCE = """\
# Supply

Keep V<sub>DD</sub> steady.

# Tank

It takes 10<sup>6</sup> litres, or 2⁷ barrels.

# Glaze

Borax<sup>1</sup> and frit[^4] go into H<sub>2</sub>O.

# Bus

| Kind | Pins |
| --- | --- |
| I<sup>2</sup>C | clock<br>data |

# Heat

It grows with $\\frac{T_{max}}{m}$.
"""


@pytest.mark.parametrize(
    ("question", "found"),
    [
        *((question, ["Supply"]) for question in ("VDD", "V DD", "V_DD")),
        *((question, ["Tank"]) for question in ("10^6", "10⁶", "2⁷")),
        *((question, ["Glaze"]) for question in ("borax", "frit", "H2O", "H₂O")),
        *((question, ["Bus"]) for question in ("I2C", "I²C", "clock")),
        ("Tmax", ["Heat"]),
        *((question, []) for question in ("106", "27", "sup", "sub", "br", "frac", "4")),
    ],
)
def test_marked_words_are_found_as_people_type_them(project, titles, question, found):
    assert titles(project({"a.md": SOURCE}), question)[:1] == found


@pytest.mark.parametrize(("opening", "closing"), [("~~", "~~"), ("<del>", "</del>")])
def test_an_excerpt_from_the_middle_of_struck_text_is_struck(project, tmp_path, opening, closing):
    filler = "The tenant sweeps the yard on every day of the week. " * 60
    text = f"# Lease\n\n{opening}{filler}The deposit is ninety crowns. {filler}End.{closing}\n"
    payload = project({"a.md": text}).consume("deposit", QueryOptions(budget=1200))
    excerpt = payload["excerpts"][0]["text"]
    assert "ninety" in excerpt and "End." not in excerpt
    assert excerpt.startswith(f"{opening}The") and excerpt.endswith(f".{closing}")
    known = {concept.id: concept for concept in concepts(tmp_path / "project" / "a.md")}
    assert list(check_payload(payload, known)) == []


def test_a_cut_table_repeats_every_row_of_its_header(project):
    header = "| Part | Nm | Nm |\n| --- | --- | --- |\n| **Part** | **Dry** | **Oiled** |\n"
    rows = "".join(f"| bolt{n} | {n} | {n + 1} |\n" for n in range(400))
    asker = project({"a.md": f"# Torque\n\n{header}{rows}"})
    excerpt = asker.consume("bolt300", QueryOptions(budget=1200))["excerpts"][0]["text"]
    assert excerpt.startswith(f"{header}| bolt2") and "bolt300" in excerpt


@pytest.mark.parametrize(
    ("sentence", "description"),
    [
        ("It holds 10<sup>6</sup> litres of H<sub>2</sub>O.", "It holds 10⁶ litres of H₂O."),
        ("It holds 2<sup>n</sup> and 10<sup>1.5</sup> cups.", "It holds 2^n and 10^1.5 cups."),
        ("Set V<sub>DD</sub> on the 1<sup>st</sup> day[^1].", "Set VDD on the 1st day."),
        ("Pay within ~~ninety~~ thirty <del>long</del> days.", "Pay within thirty days."),
        ("~~All of them pay.~~\n\nThe new rule is that none do.", "The new rule is that none do."),
        ("Sum $a_{i}*b_{i}$ costs $5 or *only* $40.", "Sum $a_{i}*b_{i}$ costs $5 or only $40."),
    ],
)  # fmt: skip
def test_a_description_says_nothing_that_the_marks_deny(tmp_path, sentence, description):
    (concept,) = concepts(write_files(tmp_path, {"a.md": f"# A\n\n{sentence}\n"}) / "a.md")
    assert concept.description == description
