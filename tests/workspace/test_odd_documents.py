"""However odd a document is, it is planned, built and queried, or rejected for a stated cause."""

import itertools
from html import escape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from okf_core import Bundle, Rejected
from okf_core.workspace import Pool, Workspace, build, check
from support import office
from support.commands import okf, okf_json, write_files
from support.invariants import assert_each_line_is_in_one_block
from support.pdfs import WIDTH, Text, prose, write_pdf

WORDS = [
    *[
        "",
        " ",
        "¶",
        "\u00ad",
        "\u200b",
        "\uf0b7",
        "•",
        "-",
        ".",
        ":",
        "…",
        "_",
        "#",
        "|",
        "\\",
        "*",
    ],
    *["1", "1.", "1.1", "2 Fog", "(a)", "§ 3", "A", "IV.", "Chapter", "Chapter 2", "Table 1", "²"],
    *["Lamps", "LAMPS", "lamps-", "Index", "Con", "Contents", "Lamps . . . . 2", "第一章", "مصباح"],
    *["<b>", "[^1]", "---", "====", "```", "::", "x" * 300, "The keeper checks each lamp at dusk."],
]
WORDING = st.lists(st.sampled_from(WORDS), min_size=1, max_size=2).map(" ".join)
# A depth, a title and a text. Long runs of steps down nest far deeper than any real document.
SECTIONS = st.lists(
    st.tuples(st.sampled_from([1, 1, 1, 0, -1, -9, 5]), WORDING, WORDING), max_size=30
).map(
    lambda rows: [
        (depth, title, text)
        for depth, (_, title, text) in zip(
            itertools.accumulate((row[0] for row in rows), lambda a, b: max(a + b, 1), initial=1),
            rows,
            strict=False,
        )
    ]
)
OPTIONS = st.fixed_dictionaries(
    {"max_depth": st.none() | st.integers(1, 3), "max_section_bytes": st.none() | st.just(40)}
)
odd = settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])


def jats(sections):
    parts, open_ = [], 0
    for depth, title, text in sections:
        closed = max(open_ - depth + 1, 0)
        parts.append(f"{'</sec>' * closed}<sec><title>{escape(title)}</title><p>{escape(text)}</p>")
        open_ += 1 - closed
    return f"<article><body>{''.join(parts)}{'</sec>' * open_}</body></article>"


def each(template):
    return lambda sections: "".join(template(*section) for section in sections)


WRITERS = {
    "xml": jats,
    "html": each(lambda d, t, x: f"<p role=heading aria-level={d}>{escape(t)}</p><p>{escape(x)}"),
    "md": each(lambda d, t, x: f"{'#' * d} {t}\n{x}\n\n"),
    "mdx": each(lambda d, t, x: f"<A b={{{x}}}>\n{'#' * d} {t}\n{x}\n\n"),
    "qmd": each(lambda d, t, x: f"{'#' * d} {t} {{-}}\n:::\n{x}\n\n"),
    "adoc": each(lambda d, t, x: f"{'=' * d} {t}\n{x}\n\n"),
    "rst": each(lambda d, t, x: f"{t}\n{'=-~^+:<!'[d % 8] * 9}\n{x}\n\n{' ' * d}{t}\n\n"),
    "txt": each(lambda d, t, x: f"{'1.' * d} {t}\n\n{' ' * d}{x}\n{chr(12) * (d % 2)}\n"),
    "csv": each(lambda d, t, x: f"{t}{',' * (d % 3)}{x}\n"),
    "docx": lambda sections: office.docx(
        each(
            lambda d, t, x: office.para(escape(t), None, office.outline(d)) + office.para(escape(x))
        )(sections)
    ),
}


@pytest.fixture(scope="module")
def pool():
    with Pool(1) as shared:
        yield shared


def plan_build_and_query(path, pool, **options):
    with Workspace.open(path, pool=pool, **options) as workspace:
        try:
            analysis = workspace.analyse(path)
        except Rejected as rejection:
            assert rejection.code in ("empty-file", "no-text"), rejection.message
            return
        assert_each_line_is_in_one_block(workspace, analysis)
        sections, report = analysis.plan.sections, build(workspace)
    assert (report.rejected, report.concepts) == ((), len(sections))
    assert check(report.bundle, None, None).violations == ()
    with Bundle(report.bundle) as bundle:
        payload = bundle.consume("keeper lamps 1.1 第一章", budget=1500)
    assert payload["considered"] == len(sections)


@pytest.mark.parametrize("extension", WRITERS)
@odd
@given(sections=SECTIONS, options=OPTIONS)
def test_markup(tmp_path_factory, pool, extension, sections, options):
    name = f"a.{extension}"
    folder = write_files(tmp_path_factory.mktemp("odd"), {name: WRITERS[extension](sections)})
    plan_build_and_query(folder / name, pool, **options)


def centred(text, size=10, font="Helvetica-Bold"):
    from reportlab.pdfbase.pdfmetrics import stringWidth

    widest = max(stringWidth(line.text, line.font, line.size) for line in prose())
    return Text(text, size, font, 72 + (widest - stringWidth(text, font, size)) / 2, above=14)


FONTS = st.sampled_from(["Helvetica", "Helvetica-Bold", "Times-Italic", "Courier"])
PRINTED = st.one_of(
    st.builds(prose, st.integers(1, 4), st.integers(0, 3)),
    st.builds(centred, WORDING, st.sampled_from([10, 16]), FONTS),
    st.builds(
        lambda *given: Text(*given),
        WORDING,
        st.sampled_from([1, 7, 10, 24]),
        FONTS,
        st.integers(0, WIDTH),
    ),
)


@settings(odd, max_examples=60)
@given(st.lists(st.lists(PRINTED, max_size=8), min_size=1, max_size=4), OPTIONS)
def test_print(tmp_path_factory, pool, pages, options):
    path = write_pdf(tmp_path_factory.mktemp("odd") / "a.pdf", pages)
    plan_build_and_query(path, pool, **options)


@pytest.mark.parametrize("extension", ["xml", "html"])
def test_twenty_five_nested_sections(tmp_path, pool, extension):
    sections = [(depth, f"Level {chr(96 + depth)}", "Text.") for depth in range(1, 26)]
    path = (
        write_files(tmp_path, {f"a.{extension}": WRITERS[extension](sections)}) / f"a.{extension}"
    )
    assert [section["depth"] for section in okf_json("plan", path)["sections"]] == [*range(1, 26)]
    plan_build_and_query(path, pool)


def test_a_centred_heading_with_no_title(tmp_path, pool):
    plan_build_and_query(
        write_pdf(tmp_path / "a.pdf", [[prose(), centred("¶", 16), prose()]]), pool
    )


@pytest.mark.parametrize("name", ["x" * 246 + ".md", "é" * 123 + ".md", "x" * 251 + ".pdf"])
def test_a_name_with_no_room_for_a_sidecar(tmp_path, pool, name):
    if name.endswith(".pdf"):
        write_pdf(tmp_path / name, [[prose()]])
    else:
        write_files(tmp_path, {name: "# Lamps\n\nLight them.\n"})
    write_files(tmp_path, {f"gone{name[name.rindex('.') :]}.okf.toml": ""})
    plan_build_and_query(tmp_path / name, pool)
    assert "orphan-sidecar" in okf("lint", tmp_path, status=1).stdout
    refusal = okf("fix", tmp_path / name, "split", "--line", 3, status=2).stderr
    assert "name is too long" in refusal
