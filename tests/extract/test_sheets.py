from datetime import date, datetime, time

import pytest
from openpyxl.styles import Font

from support.office import xlsx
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
        "| Kiln | Heat: Low | Heat: High |",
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
