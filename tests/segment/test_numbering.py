import pytest

from support.pdfs import Text, heading, prose
from support.plans import outline, plan_pdf, plan_text, titles

BODY = "The keeper checks each lamp before dusk and writes what she finds in the log."
SCHEMES = {
    "dotted": [
        (1, "2 Lamps"),
        (2, "2.1 Wicks"),
        (2, "2.2 Oil"),
        (3, "2.2.1 Storage"),
        (1, "3 Fog"),
    ],
    "zeros": [(1, "1.0 Lamps"), (2, "1.1 Wicks"), (2, "1.2 Oil"), (1, "2.0 Fog"), (2, "2.1 Horns")],
    "annex": [(1, "1 Lamps"), (1, "2 Fog"), (1, "Annex A Forms"), (2, "A.1 Log"), (2, "A.2 Order")],
    "outline": [
        *[(1, "I. Lamps"), (2, "A. Wicks"), (3, "1. Cotton"), (3, "2. Silk"), (2, "B. Oil")],
        *[(1, "II. Fog"), (2, "A. Horns"), (2, "B. Bells")],
    ],
    "law": [
        *[(1, "Kapittel 1 Lys"), (2, "§ 1 Formål"), (2, "§ 2 Drift")],
        *[(1, "Kapittel 2 Tåke"), (2, "§ 3 Horn"), (2, "§ 3a Klokker")],
    ],
    "codes": [
        *[(1, "21 Rock"), (2, "21.4 Drilling"), (3, "21.41 By hand"), (3, "21.42 By rig")],
        *[(2, "21.5 Blasting"), (1, "22 Soil"), (2, "22.1 Digging")],
    ],
}


@pytest.mark.parametrize("scheme", SCHEMES)
def test_numbers_give_depths_where_all_headings_look_alike(tmp_path, scheme):
    expected = SCHEMES[scheme]
    page = [[heading(title, 11), *prose(3, seed)] for seed, (_, title) in enumerate(expected)]
    plan = plan_pdf(tmp_path, [page])
    assert outline(plan) == expected
    assert plan["findings"] == []


@pytest.mark.parametrize("scheme", SCHEMES)
def test_numbers_are_enough_in_plain_text(tmp_path, scheme):
    text = "".join(f"{title}\n\n{BODY}\n{BODY}\n\n" for _, title in SCHEMES[scheme])
    assert outline(plan_text(tmp_path, text)) == SCHEMES[scheme]


@pytest.mark.parametrize("scheme", ["dotted", "zeros", "codes", "law"])
def test_numbers_are_enough_in_a_pdf_of_one_style(tmp_path, scheme):
    page = [[Text(t, above=12), *prose(3, seed)] for seed, (_, t) in enumerate(SCHEMES[scheme])]
    assert outline(plan_pdf(tmp_path, [page])) == SCHEMES[scheme]


def test_text_needs_no_blank_lines(tmp_path):
    text = "".join(f"{title}\n{BODY}\n" for _, title in SCHEMES["dotted"])
    assert outline(plan_text(tmp_path, text)) == SCHEMES["dotted"]


def test_short_outline_numbers_are_headings_when_text_stands_between(tmp_path):
    names = ["1. Scope", "2. Lamps", "3. Fog"]
    assert titles(plan_text(tmp_path, "".join(f"{name}\n\n{BODY}\n\n" for name in names))) == names


def test_chinese_chapters_and_sections(tmp_path):
    expected = [(1, "第1章 灯"), (2, "第一节 灯芯"), (2, "第二节 灯油"), (1, "第2章 雾")]
    text = "".join(
        f"{title}\n\n守灯人每天黄昏前检查每一盏灯，并把结果写入日志。\n\n" for _, title in expected
    )
    assert outline(plan_text(tmp_path, text)) == expected


def test_lists_dates_and_cross_references_are_no_headings(tmp_path):
    text = (
        f"1 Lamps\n\n{BODY}\n\n1. Trim the wick\n2. Fill the tank\n3. Light it\n\n"
        f"1.1 Wicks\n\nThe length of a wick is given in the table that follows section\n"
        f"1.2 Oil is a matter of its own, and the keeper orders it twice a year.\n\n"
        f"12 March 2020\n\n{BODY}\n\n1.2 Oil\n\n{BODY}\n\n2 Fog\n\n{BODY}\n"
    )
    assert titles(plan_text(tmp_path, text)) == ["1 Lamps", "1.1 Wicks", "1.2 Oil", "2 Fog"]


def test_numbered_clauses_are_no_headings(tmp_path):
    clauses = "".join(f"1.{n} {BODY}\n{BODY}\n\n" for n in (1, 2, 3))
    assert titles(plan_text(tmp_path, f"1 Lamps\n\n{clauses}2 Fog\n\n{BODY}\n")) == [
        "1 Lamps",
        "2 Fog",
    ]


def test_no_witness_cuts_through_a_table(tmp_path):
    table = "+-----------+\n| 1.1 Wicks |\n+-----------+\n| 1.2 Oil   |\n+-----------+\n"
    text = f"Lamps\n=====\n\n{BODY}\n\n{table}\nFog\n===\n\nHorns\n-----\n\n{BODY}\n"
    assert outline(plan_text(tmp_path, text)) == [(1, "Lamps"), (1, "Fog"), (2, "Horns")]


def test_sound_markup_is_never_overruled(tmp_path):
    text = f"# Lamps\n\n{BODY}\n\n**Spare parts**\n\n{BODY}\n\n## 1.1 Wicks\n\n1. Cut\n\n{BODY}\n"
    plan = plan_text(tmp_path, text, "sample.md")
    assert outline(plan) == [(1, "Lamps"), (2, "1.1 Wicks")]
    assert all(finding["severity"] == "hint" for finding in plan["findings"])


def test_a_page_that_only_looks_like_it_has_headings(tmp_path):
    look = '<div style="font-weight:bold;font-size:{}pt">{}</div><div>{}</div>'
    page = "".join(look.format(*pair, BODY) for pair in ((18, "Lamps"), (14, "Wicks"), (18, "Fog")))
    assert outline(plan_text(tmp_path, page, "sample.html")) == [
        (1, "Lamps"),
        (2, "Wicks"),
        (1, "Fog"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 Lamps\n\nLight them.\n\n2 Fog\n\nSound the horn.\n", [(1, "1 Lamps"), (1, "2 Fog")]),
        ("4.2.1 Oil\nPour it.\n4.2.2 Wicks\nTrim them.\n", [(1, "4.2.1 Oil"), (1, "4.2.2 Wicks")]),
        (
            "Lamps\n=====\n\nLight them.\n\n1.1 Oil\n\nPour it.\n\n1.2 Wicks\n\nTrim them.\n",
            [(1, "Lamps"), (2, "1.1 Oil"), (2, "1.2 Wicks")],
        ),
    ],
)
def test_two_numbers_make_a_sequence(tmp_path, text, expected):
    assert outline(plan_text(tmp_path, text)) == expected


def test_a_prototype_behind_a_function_s_name_is_no_part_of_the_title(tmp_path):
    expected, page = ["1 Functions"], [heading("1 Functions")]
    for n, name in enumerate(["light", "trim", "fill", "cover"], 1):
        expected.append(f"1.{n} {name}()")
        prototype = Text(f"int {name} (", 9, "Courier", x=135, above=-11.25)
        page += [heading(expected[-1], 10), prototype, Text("int lamp )", 9, "Courier", x=150)]
        page.append(prose(4, n))
    assert titles(plan_pdf(tmp_path, [[prose(8, 30)], page])) == expected
