import itertools
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from okf_core.consume.contract.payload_rules import check_payload
from okf_core.consume.index.database import Index
from okf_core.consume.payload.answer import Answer
from okf_core.consume.payload.knapsack import Choice, best_choices
from okf_core.model.concept import Concept, Unit
from okf_core.model.errors import OkfError
from okf_core.model.extraction import Origin
from okf_core.model.payload import QueryOptions, encode
from support.pdfs import heading, prose, write_pdf

FILLER = "Paragraph {} tells of nothing much, at some length, as paragraphs tend to do."


def paragraphs(count, special):
    return "\n\n".join(special.get(n, FILLER.format(n)) for n in range(count))


def first(asker, question, budget):
    payload = asker.consume(question, QueryOptions(budget=budget))
    assert len(f"{encode(payload)}\n".encode()) <= budget
    return payload["excerpts"][0]


def test_a_long_section_gives_its_best_paragraphs_and_their_lines(project):
    text = "# Long\n\n" + paragraphs(200, {20: "A gasket.", 150: "The gasket torque is 5 Nm."})
    excerpt = first(project({"a.md": text}), "gasket torque", 1500)
    assert excerpt["cut"] and "5 Nm" in excerpt["text"] and len(excerpt["text"]) > 1000
    assert excerpt["text"] == "\n".join(text.split("\n")[excerpt["line"] - 1 : excerpt["end_line"]])


def test_a_cut_table_repeats_its_header_within_the_budget(project):
    header = "| Part | Torque |\n| --- | --- |\n"
    rows = "".join(f"| bolt{n} | {n} Nm |\n" for n in range(400))
    text = f"# {'A long heading ' * 10}\n\n{header}{rows}"
    excerpt = first(project({"a.md": text}), "bolt300", 1200)
    own = text.split("\n")[excerpt["line"] - 1 : excerpt["end_line"]]
    assert "| bolt300 | 300 Nm |" in own
    assert excerpt["text"] == header + "\n".join(own)


def test_cut_code_is_fenced(project):
    text = "# Code\n\n```python\n" + paragraphs(100, {50: "gasket = 1"}) + "\n```\n"
    excerpt = first(project({"a.md": text}), "gasket", 900)
    assert re.fullmatch(r"```python\n[^`]*gasket = 1[^`]*\n```", excerpt["text"])


def test_every_long_section_gets_a_passage_and_the_best_the_longest(project):
    files = {f"{n}.md": f"# T{n}\n\n{paragraphs(600, {n: 'A gasket.'})}" for n in range(7)}
    payload = project({**files, "z.md": "# Short\n\nA gasket."}).consume("gasket")
    assert [excerpt["cut"] for excerpt in payload["excerpts"]] == [False] + [True] * 7
    lengths = [len(excerpt["text"]) for excerpt in payload["excerpts"][1:]]
    assert lengths[0] == max(lengths) and len(encode(payload)) > 31_000


def test_what_has_no_room_is_over_budget(project):
    asker = project({f"{n}.md": f"# T{n}\n\nA gasket. {FILLER.format(n) * 3}" for n in range(6)})
    payload = asker.consume("gasket", QueryOptions(budget=1300))
    assert [excerpt["rank"] for excerpt in payload["excerpts"]] == [1, 2]
    assert payload["withheld"] == {"over_budget": 4}


@pytest.mark.parametrize("text", ["word " * 3000 + "gasket", "垫" * 9000 + " gasket", "gasket"])
def test_too_small_a_budget_is_an_error_that_names_one_which_works(project, text):
    asker = project({"a.md": f"# T\n\n{text}"})
    with pytest.raises(OkfError) as error:
        asker.consume("gasket", QueryOptions(budget=50))
    assert error.value.code == "budget-too-small"
    needed = int(re.findall(r"\d+", error.value.message)[-1])
    assert needed < 500 and "gasket" in first(asker, "gasket", needed)["text"]


def test_a_passage_of_a_pdf_paragraph_points_only_at_its_own_lines(project, tmp_path):
    asker = project({"notes.md": ""})
    write_pdf(tmp_path / "project/a.pdf", [[heading("Gaskets"), *prose(lines=30)]])
    whole, cut = (first(asker, "gaskets", budget) for budget in (32_000, 900))
    assert cut["cut"] and cut["end_line"] - cut["line"] < 10 < whole["end_line"] - whole["line"]
    heights = [e["regions"][0]["box"][3] - e["regions"][0]["box"][1] for e in (cut, whole)]
    assert cut["page"] == 1 and heights[0] < heights[1] / 3


@given(
    st.lists(
        st.lists(st.builds(Choice, st.integers(1, 30), st.integers(1, 9)), max_size=3), max_size=5
    ),
    st.integers(0, 80),
)
def test_the_knapsack_finds_what_trying_everything_finds(groups, room):
    groups = [[*group, Choice(0, 0)] for group in groups]

    def worth(choices):
        size = sum(choice.size for choice in choices)
        return size <= room, sum(choice.value for choice in choices), -size

    chosen = [group[at] for group, at in zip(groups, best_choices(groups, room), strict=True)]
    assert worth(chosen) == max(map(worth, itertools.product(*groups)))


LINES = [
    "",
    "",
    "# pump",
    "```",
    "~~~~ x",
    "| a | pump |",
    "|---|---|",
    "- pump",
    '"\\\u2028泵 ' * 40,
]
BODIES = st.lists(st.sampled_from([*LINES, "Pump on. " * 200, "x" * 900, " "]), max_size=25)


@given(
    st.lists(
        st.tuples(BODIES, st.sampled_from("ab"), st.sampled_from(["stable"] * 4 + ["draft"])),
        max_size=8,
    ),
    st.builds(QueryOptions, st.integers(1, 6), st.integers(520, 6000), strict_quota=st.booleans()),
)
def test_any_payload_keeps_the_contract(parts, options):
    concepts = {}
    for number, (lines, source, status) in enumerate(parts):
        units = tuple((Unit(0, Origin(n, 1, n, 1)),) for n in range(1, len(lines) + 2))
        body = "\n".join(lines)
        concepts[f"c{number}"] = Concept(f"c{number}", "Pump", body, units, source, status=status)
    index = Index()
    with index.writing():
        index.update(concepts.values())
    with index.reading():
        payload = Answer(index, "pump", options).payload
    index.close()
    assert list(check_payload(payload, concepts)) == []
