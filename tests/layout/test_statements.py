"""Financial statements: striped tables of amounts, with titles, units and notes around them."""

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph

from support.tables import STYLE, table, tables_in, written

DUES = [
    ["", "2031", "2030"],
    ["Harbour dues", "$ 8,412", "$ 7,305"],
    ["Oil and wicks", "(1,207)", "(986)"],
    ["Left over", "$ 7,205", "$ 6,319"],
]
STAFF = [
    ["", "2031", "2030", "2029"],
    ["Keepers", "14", "12", "11"],
    ["Cooks", "3", "3", "2"],
    ["Pilots", "8", "9", "9"],
]


CREW = {"Keepers": 14, "Cooks": 3, "Pilots": 8, "Divers": 21}


def statement(rows, names=1, style=(), widths=None, space=6):
    look = [
        ("ROWBACKGROUNDS", (0, names), (-1, -1), ["lightblue", "white"]),
        ("ALIGN", (1, 0), (-1, -1), "RIGHT"),
        ("TOPPADDING", (0, 0), (-1, -1), 0),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 1),
    ]
    count = len(rows[0]) - 1
    made = table(rows, [*look, *style], widths or [440 - 70 * count, *[70] * count])
    made.spaceBefore = made.spaceAfter = space
    return made


def test_a_note_under_the_last_row_is_no_row(tmp_path):
    small = ParagraphStyle("note", fontSize=7)
    note = Paragraph("Dues are paid by the ton at the pier.", small, bulletText="(1)")
    closing = table([[""]], [("LINEABOVE", (0, 0), (-1, 0), 1, "black")], 440)
    closing.spaceBefore = 0
    text = written(tmp_path, statement(DUES), note, closing)
    assert tables_in(text) == [DUES]
    assert "Dues are paid by the ton" in text


def test_tables_one_above_the_other_stay_apart(tmp_path):
    lead_in = Paragraph("The people who worked at the light were these:", STYLE)
    text = written(tmp_path, statement(DUES), lead_in, statement(STAFF))
    assert tables_in(text) == [DUES, STAFF]


def test_a_centred_title_is_no_part_of_the_header(tmp_path):
    centred = ParagraphStyle("title", alignment=1)
    titles = [Paragraph(text, centred) for text in ("Northern Lights", "(Unaudited)")]
    assert tables_in(written(tmp_path, *titles, statement(STAFF, space=2))) == [STAFF]


def test_a_unit_stands_over_all_its_columns(tmp_path):
    rows = [DUES[0], ["", "(in thousands)", ""], *DUES[1:]]
    style = [("SPAN", (1, 1), (2, 1)), ("ALIGN", (1, 0), (2, 1), "CENTER")]
    (found,) = tables_in(written(tmp_path, statement(rows, 2, style)))
    assert found == [DUES[0], ["", *["**(in thousands)**"] * 2], *DUES[1:]]


def test_one_row_of_amounts_under_its_names_is_a_table(tmp_path):
    rows = [["", "2031", "2030", "2029"], ["Harbour dues", "$ 8,412", "$ 7,305", "$ 96"]]
    style = [("ALIGN", (1, 0), (-1, 0), "CENTER"), ("LINEBELOW", (1, 0), (-1, 0), 0.5, "black")]
    assert tables_in(written(tmp_path, statement(rows, style=style))) == [rows]


def test_a_narrow_shaded_cell_is_no_rule(tmp_path):
    rows = [[label, "", first, "", second, ""] for label, first, second in DUES]
    for row in rows[1::2]:
        row[1::2] = ["$", "$", ""]
        row[2::2] = [text.removeprefix("$ ") for text in row[2::2]]
    rows = [[*row[:3], "", *row[3:]] for row in rows]
    shaded = [
        ("BACKGROUND", (column, row), (column, row), "lightblue")
        for row in (1, 3)
        for column in range(7)
    ]
    names = [("ALIGN", (2, 0), (2, -1), "RIGHT")]
    style = [*shaded, *names, ("ALIGN", (5, 0), (5, -1), "RIGHT")]
    made = table(rows, style, [260, 14, 60, 2, 14, 60, 2])
    assert tables_in(written(tmp_path, made)) == [DUES]


def test_names_that_come_again_show_the_groups_of_columns(tmp_path):
    rows = [
        ["", "", "Summer", "", "", "Winter", ""],
        ["", *["Ships", "Tons", "Dues"] * 2],
        ["North pier", "12", "8,412", "96", "7", "3,305", "41"],
        ["South pier", "31", "9,150", "87", "9", "2,118", "35"],
        ["Outer roads", "4", "1,006", "12", "2", "1,440", "18"],
    ]
    (found,) = tables_in(written(tmp_path, statement(rows, 2, widths=[110, *[55] * 6])))
    assert found[0] == ["", *["Summer"] * 3, *["Winter"] * 3]
    assert found[2:] == rows[2:]


def test_the_first_stripe_of_a_table_is_no_header(tmp_path):
    rows = [["Keeper", "None"], ["Pilots", "12"], ["Divers", "4"], ["Clerks", "31"]]
    stripes = [("ROWBACKGROUNDS", (0, 0), (-1, -1), ["lightblue", "white"])]
    (found,) = tables_in(written(tmp_path, statement(rows, 0, stripes)))
    assert found == [["", ""], *rows]


def test_a_sentence_under_a_statement_is_in_none_of_its_cells(tmp_path):
    remark = "See the notes to these accounts of the harbour."
    centred = Paragraph(remark, ParagraphStyle("remark", alignment=1))
    text = written(tmp_path, statement(DUES, space=2), centred)
    assert tables_in(text) == [DUES]
    assert remark in text


def test_a_name_that_opens_with_figures_is_a_name(tmp_path):
    names = ["", "30-59\nDays late", "60-89\nDays late", "90+\nDays late"]
    rule = [("LINEBELOW", (0, 0), (-1, 0), 0.5, "black")]
    (found,) = tables_in(written(tmp_path, statement([names, *STAFF[1:]], style=rule)))
    assert found == [[name.replace("\n", " ") for name in names], *STAFF[1:]]


def test_a_stray_upright_rule_takes_no_header_from_a_statement(tmp_path):
    rows = [["", *(f"Pier\n{name}" for name in "ABCDE")]]
    rows += [[label, *(str(count + n) for n in range(5))] for label, count in CREW.items()]
    rules = [
        ("LINEBELOW", (0, 0), (-1, -1), 0.5, "black"),
        ("LINEAFTER", (2, 1), (2, -1), 0.5, "black"),
    ]
    (found,) = tables_in(written(tmp_path, statement(rows, style=rules)))
    assert found[0] == [name.replace("\n", " ") for name in rows[0]]


def test_a_label_that_wraps_with_an_indent_opens_the_row_of_its_last_line(tmp_path):
    hanging = ParagraphStyle("label", leftIndent=10, firstLineIndent=-10, leading=10)
    long = "Dues of Ships That Lie in the Outer Roads for More Than a Month in Winter"
    rows = [DUES[0], *DUES[1:3], [Paragraph(long, hanging), "96", "87"], DUES[3]]
    (found,) = tables_in(
        written(tmp_path, statement(rows, style=[("TOPPADDING", (0, 3), (-1, 3), -3)]))
    )
    assert found[2:4] == [DUES[2], [long, "96", "87"]]
