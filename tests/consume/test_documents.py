"""A question that names a document prefers it."""

import pytest

from okf_core.model.payload import QueryOptions


def report(title, company, revenue):
    return (
        f"# {title}\n\n## About\n\nWe are {company}. People trust {company}, and {company} "
        f"is proud of the name {company}.\n\n## Results\n\nThe revenue was {revenue} million.\n\n"
        f"## Staff\n\nWe employ {revenue} people.\n"
    )


REPORTS = {
    "NORTHWIND_2021.md": report("Annual report", "Northwind", 11),
    "NORTHWIND_2022.md": report("Annual report", "Northwind", 12),
    "BLUEHERON_2022.md": report("Annual report", "Blue Heron", 13),
    "f3a9.md": report("Tailspin in 2022", "Tailspin", 14),
    "glossary.md": "# Revenue\n\nRevenue is income. Net revenue is revenue less returns.\n",
}


def firsts(asker, question, count=1, **options):
    excerpts = asker.consume(question, QueryOptions(**options))["excerpts"]
    return sorted((excerpt["source"], excerpt["title"]) for excerpt in excerpts[:count])


@pytest.mark.parametrize(
    ("question", "source"),
    [
        ("What was Northwind's revenue in 2021?", "NORTHWIND_2021.md"),
        ("northwind revenue FY2022", "NORTHWIND_2022.md"),
        ("What revenue did Blue Heron have?", "BLUEHERON_2022.md"),
        ("Tailspin revenue", "f3a9.md"),
    ],
)
def test_the_named_document_wins_and_its_name_does_not_choose_the_section(
    project, question, source
):
    assert firsts(project(REPORTS), question) == [(source, "Results")]


def test_a_year_alone_chooses_among_like_documents(project):
    asker = project({name: text for name, text in REPORTS.items() if "NORTHWIND" in name})
    for year in ("2021", "2022"):
        assert firsts(asker, f"revenue in {year}") == [(f"NORTHWIND_{year}.md", "Results")]


def test_several_may_be_named(project):
    found = firsts(project(REPORTS), "Compare the revenue of Tailspin and Blue Heron in 2022", 2)
    assert found == [("BLUEHERON_2022.md", "Results"), ("f3a9.md", "Results")]


def test_a_name_alone_finds_where_it_is_spoken_of(project):
    assert firsts(project(REPORTS), "Who is Blue Heron?") == [("BLUEHERON_2022.md", "About")]


def test_why_shows_what_the_name_added(project):
    why = project(REPORTS).consume("Northwind revenue", why="northwind-2021/annual-report/results")
    shares = {share["term"]: share["evidence"] for share in why["why"]["matched"]}
    assert shares["northwind"]["document"] > 0 and why["why"]["missing"] == []


def test_a_part_number_on_the_cover_names_its_datasheet(project):
    def sheet(part, volts):
        return (
            f"Datasheet\n\n{part} amplifier\n\n# Ordering\n\nOrder the {part}. The {part} comes "
            f"on reels.\n\n# Ratings\n\nThe supply may reach {volts} V.\n"
        )

    asker = project({"one.md": sheet("XR-2210", 5), "two.md": sheet("XR-2215", 9)})
    for spelling in ("XR-2215", "xr2215", "XR 2215"):
        assert firsts(asker, f"supply of the {spelling}") == [("two.md", "Ratings")]


def test_a_standard_is_named_by_its_number(project):
    text = (
        "# Rules\n\n## Scope\n\nISO {0} replaces an older ISO {0}.\n\n## Audits\n\nAudit {0}ly.\n"
    )
    asker = project({"iso9001.md": text.format(9001), "ISO-14001.md": text.format(14001)})
    assert firsts(asker, "audits in ISO 9001") == [("iso9001.md", "Audits")]
    assert firsts(asker, "audits in ISO14001") == [("ISO-14001.md", "Audits")]


def test_ordinary_words_of_a_title_still_count_inside(project):
    text = (
        "# Pumps and valves\n\n## A\n\nTighten the pumps to a torque of 5 Nm.\n\n"
        "## B\n\nTighten the valves to a torque of 9 Nm.\n"
    )
    asker = project({"pumps-and-valves.md": text})
    assert firsts(asker, "torque for valves") == [("pumps-and-valves.md", "B")]


def test_a_word_that_only_the_documents_write_with_a_capital_names_none(project):
    text = "# {}\n\n## Sales\n\nIn all, the Company sold {} boats.\n"
    files = {"a.md": text.format("The Argo Company", "many"), "b.md": text.format("Borea", 2)}
    question = "Is Borea a company that sold many boats?"
    assert firsts(project(files), question) == [("b.md", "Sales")]


def test_the_quota_gives_no_place_of_a_named_document_to_another(project):
    def manual(name):
        return f"# {name}\n\n" + "".join(
            f"## S{n}\n\nOil gear {n} of {name}.\n\n" for n in range(9)
        )

    asker = project({"a.md": manual("Zephyr"), "b.md": manual("Boreas")})
    assert {source for source, _ in firsts(asker, "oil the Zephyr", 8)} == {"a.md"}
