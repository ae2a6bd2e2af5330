from datetime import date, datetime, time

import pytest
from openpyxl.styles import Font

from support.office import unzipped, xlsx, zipped
from support.reading import line_with, outline_of, read, rejection, texts


def sheet(rows, adjust=lambda sheet: None):
    data = xlsx({"Costs": rows}, lambda workbook: adjust(workbook["Costs"]))
    return [text for text in texts(read("a.xlsx", data))[1:] if "---" not in text]


def test_each_sheet_with_cells_is_a_section():
    rows = [["Item", "Cost"], [], ["Clay", 4]]
    extraction = read("a.xlsx", xlsx({"Costs": rows, "Empty": [], "Plans": [["None"]]}))
    assert outline_of(extraction) == [(1, "Costs"), (1, "Plans")]
    assert line_with(extraction, "Clay").origin.unit == "sheet Costs, row 3"


SHOWN = [
    (12, "General", "12"),
    (0.1 + 0.2, "General", "0.3"),
    (4006381333931, "General", "4006381333931"),
    (True, "General", "TRUE"),
    ("=A1+1", "General", "=A1+1"),
    (0.256, "0%", "26%"),
    (0.07, "0.00%", "7.00%"),
    (2.675, "0.00", "2.68"),
    (-1234.5, "#,##0.00", "-1,234.50"),
    (-1234, "#,##0;[Red](#,##0)", "(1,234)"),
    (0, '_($* #,##0_);_($* (#,##0);_($* "-"??_);_(@_)', "$ -"),
    (9.5, "#,##0.00\\ [$€-40C]", "9.50 €"),
    (2500000, '0.0,,"M"', "2.5M"),
    (501, "00000", "00501"),
    (5551234, "[<=9999999]###-####;(###) ###-####", "555-1234"),
    (12345, "0.00E+00", "1.23E+04"),
    (1.5, "# ?/?", "1 1/2"),
    (0.5, "# ?/8", "4/8"),
    (2.37, "# ?/4", "2 1/4"),
    (2.37, "# ??/100", "2 37/100"),
    (2.37, "# ??/??", "2 10/27"),
    (0.99, "# ?/8", "1"),
    (2.5, "?/?", "5/2"),
    (-2.5, '#-?/8"in"', "-2-4/8in"),
    (-5, "[Red][<0]\\-0;0", "-5"),
    (-5, "[>=0]0;(0)", "(5)"),
    (-5, "[<10]0.0;0", "-5.0"),
    (-5, "0;[Red]0", "-5"),
    (12345, "##0.0E+0", "12.3E+3"),
    (0.00999, "0.0E-0", "1.0E-2"),
    (date(2024, 2, 1), '[$-411]ggge"年"m"月"d"日"', "2024-02-01"),
    (time(13, 5), '上午/下午h"时"mm"分"', "下午1时05分"),
    (7, ";;;", "7"),
    (7, "@", "7"),
    (date(2024, 2, 1), "mm-dd-yy", "2024-02-01"),
    (date(2024, 2, 1), "dd.mm.yyyy", "01.02.2024"),
    (date(2024, 2, 1), "[$-409]dddd, mmm d", "Thursday, Feb 1"),
    (datetime(2024, 2, 1, 13, 5), "yyyy-mm-dd hh:mm", "2024-02-01 13:05"),
    (time(13, 5), "h:mm AM/PM", "1:05 PM"),
    (1.5, "[h]:mm:ss", "36:00:00"),
    (61.5 / 86400, "mm:ss.0", "01:01.5"),
]


def test_values_read_as_they_are_shown():
    def formatted(sheet):
        for number, (_, code, _) in enumerate(SHOWN, 2):
            sheet.cell(number, 2).number_format = code

    rows = sheet([["Key", "Value"], *(["k", value] for value, _, _ in SHOWN)], formatted)
    assert rows[1:] == [f"| k | {shown} |" for _, _, shown in SHOWN]


@pytest.mark.parametrize(
    ("number", "value", "shown"),
    [
        (32, 0.545, "13:04"),
        (33, 0.545, "13:04:48"),
        (34, 0.545, "13:04"),
        (34, 45323, "2024-02-01"),
        (35, 0.545, "13:04:48"),
        (55, 0.545, "13:04"),
        (55, 45323.545, "2024-02-01 13:04"),
        (56, 45323, "2024-02-01"),
    ],
)
def test_the_built_in_formats_of_asian_editions_keep_the_time(number, value, shown):
    def formatted(workbook):
        workbook["Costs"]["A2"].number_format = "0.00"

    parts = unzipped(xlsx({"Costs": [["When"], [value]]}, formatted))
    styles = parts["xl/styles.xml"].replace(b'numFmtId="2"', b'numFmtId="%d"' % number)
    assert texts(read("a.xlsx", zipped(parts | {"xl/styles.xml": styles})))[-1] == f"| {shown} |"


def test_a_title_is_not_the_header_and_gaps_stay_empty():
    rows = [["Kiln costs"], ["Year", 2024], [], ["Item", "Size", "Cost", "Paid"]]
    rows += [["Clay", None, 4, "yes"], [], ["Glaze", "big", 9, "no"], [], ["Prices in euros"]]
    assert sheet(rows) == [
        "Kiln costs",
        "Year 2024",
        "| Item | Size | Cost | Paid |",
        "| Clay |  | 4 | yes |",
        "| Glaze | big | 9 | no |",
        "Prices in euros",
    ]


def test_pairs_above_a_narrow_table_are_not_its_header():
    rows = [["Author", "Ash"], ["Site", "Yard"], [], ["Item", "Size", "Paid"]]
    assert sheet(rows + [["Clay", "big", "no"]] * 3)[1:3] == ["Site Yard", "| Item | Size | Paid |"]


def test_merged_cells_speak_for_their_rows_and_columns():
    def merged(sheet):
        for cells in ("A1:A2", "B1:C1", "A3:A4"):
            sheet.merge_cells(cells)

    rows = [["Kiln", "Heat"], [None, "Low", "High"], ["Gas", 1, 2], [None, 3, 4]]
    assert sheet(rows, merged) == [
        "| Kiln | Heat | Heat |",
        "| **Kiln** | **Low** | **High** |",
        "| Gas | 1 | 2 |",
        "| Gas | 3 | 4 |",
    ]


def test_a_second_header_starts_a_second_table():
    def bold(sheet):
        sheet["B5"].font = sheet["C5"].font = Font(bold=True)

    rows = [["a", "b"], ["c", "d"], [], ["Staff"], [None, "Name", "Role"], [None, "e", "f"]]
    assert sheet(rows, bold) == ["| a | b |", "| c | d |", "Staff", "| Name | Role |", "| e | f |"]


def test_a_stray_cell_in_the_far_corner_costs_nothing():
    rows = sheet([["a", "b"], [1, 2]], lambda sheet: sheet.cell(1048576, 16384, "stray"))
    assert rows == ["| a | b |", "| 1 | 2 |", "stray"]


@pytest.mark.parametrize(
    "saved",
    [
        'Item,Cost\nClay,"4,5"\n',
        "Item;Cost\nClay;4,5\n",
        "Item\tCost\nClay\t4,5",
        "sep=|\nItem|Cost\nClay|4,5\n",
        '"Item", "Cost",\n\n,,\n"Clay", "4,5",\n',
    ],
)
def test_every_delimiter_gives_the_same_table(saved):
    assert texts(read("a.csv", saved)) == ["| Item | Cost |", "| --- | --- |", "| Clay | 4,5 |"]


def test_a_record_keeps_its_lines_and_a_title_stays_above():
    extraction = read("a.csv", 'Costs, all of them\n\nItem;Note\nClay;"wet\nand *red*"\nSand;dry\n')
    assert texts(extraction)[:2] == ["Costs, all of them", "| Item | Note |"]
    row = line_with(extraction, "Clay")
    assert (row.text, row.origin[:4]) == ("| Clay | wet<br>and \\*red\\* |", (4, 1, 5, 10))


def test_an_unclosed_quotation_names_its_line():
    rejected = rejection("a.csv", 'a,b\n1,2\n3,"four\n5,6\n')
    assert (rejected.code, "line 3" in rejected.message) == ("damaged-file", True)


def test_quotation_marks_between_tabs_may_be_text():
    assert texts(read("a.tsv", 'a\tb\n"Hot" he said\t2\n'))[-1] == '| "Hot" he said | 2 |'


@pytest.mark.parametrize("sign", ";,")
def test_a_tsv_without_tabs_is_parted_like_a_csv(sign):
    rows = ["Item|Site|Cost", "Clay|Yard|4", "Sand|Shed|2"]
    assert table("a.tsv", "\n".join(rows).replace("|", sign)) == rows


def table(name, saved):
    return [
        text.replace(" | ", "|").strip("| ")
        for text in texts(read(name, saved))
        if "---" not in text
    ]


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("a.csv", "Price\n1,50\n2,75\n"),
        ("a.csv", "Price\n1,50\n3\n-1.200,75 €\n"),
        ("a.csv", "1,50\n2,75\n"),
        ("a.csv", "Price, EUR\n1,50\n2,75\n"),
        ("a.csv", "People\n1,200\n3,400,000\n"),
        ("a.csv", "Name\nAsh, Kim\nBirch, Lee\n"),
        ("a.csv", "Note\nWet; do not fire\nDry; fire\n"),
        ("a.tsv", "Name, full\nAsh,Kim\nBirch, Lee\n"),
    ],
)
def test_one_column_stays_one(name, saved):
    assert table(name, saved) == saved.splitlines()
    assert all(text.startswith("| ") for text in texts(read(name, saved)))


@pytest.mark.parametrize(
    "saved", ["x,y\n1,50\n2,75\n", "Points\nx,y\n1,50\n2,75\n", "x, y\n1, 50\n2, 75\n"]
)
def test_two_columns_of_whole_numbers_stay_two(saved):
    assert table("a.csv", saved)[-3:] == ["x|y", "1|50", "2|75"]


@pytest.mark.parametrize("dittos", [1, 2, 3])
@pytest.mark.parametrize(("name", "sign"), [("a.tsv", "\t"), ("a.csv", ",")])
def test_a_lone_quotation_mark_is_a_ditto(name, sign, dittos):
    rows = ["Item|Site|Cost", "Clay|Yard|4", *(f'Sand|"|{n}' for n in range(dittos))]
    assert table(name, "\n".join(rows).replace("|", sign)) == rows


def test_a_quoted_cell_may_still_begin_or_end_with_a_line_break():
    saved = 'Item\tNote\tCost\nClay\t"wet\n"\t4\nSand\t"\ndry"\t2\n'
    assert table("a.tsv", saved) == ["Item|Note|Cost", "Clay|wet|4", "Sand|dry|2"]


@pytest.mark.parametrize(
    ("saved", "header"),
    [
        (",value\n0,4\n1,5\n", "|  | value |"),
        (",value\na,wet\nb,dry\n", "|  | value |"),
        (",,value\nx,a,4\nx,b,5\n", "|  |  | value |"),
        ("Report:,Fees,\nItem,Cost,Paid\nClay,4,yes\n", "| Item | Cost | Paid |"),
        ("Report:,Fees,\nYear:,2024,\nItem,Size,Paid\nClay,big,no\n", "| Item | Size | Paid |"),
        ("Report:,Fees\nItem,Cost\nClay,4\n", "| Item | Cost |"),
        ("Report,Fees,\nItem,Cost,Paid\nClay,4,yes\n", "| Item | Cost | Paid |"),
        (",Fees\nItem,Cost\nClay,4\n", "| Item | Cost |"),
        ("Item,Size,\nClay,big,new\nSand,fine,old\n", "| Item | Size |  |"),
        ("Item:,Cost:\nClay,4\n", "| Item: | Cost: |"),
    ],
)
def test_the_header_is_the_row_that_names_the_columns(saved, header):
    assert next(text for text in texts(read("a.csv", saved)) if text[0] == "|") == header


@pytest.mark.parametrize(
    ("saved", "tables"),
    [
        ("Item,Cost\nClay,4\n,\nGlaze,free\nSand,3\n", 1),
        ("Item,Cost\nClay,4\n\nGlaze,n/a\nSand,3\n", 1),
        ("Item,Cost\nClay,4\n\nName,Age\nKim,30\n", 2),
        ("Item,Cost\nClay,4\n,\nStaff,\nName,Age\nKim,30\n", 2),
        ("Item,Cost,Tax\nClay,4,1\n,,\nName,Age,Hours\nKim,30,8\n", 2),
    ],
)
def test_a_row_without_values_ends_no_table_by_itself(saved, tables):
    assert sum("---" in text for text in texts(read("a.csv", saved))) == tables
