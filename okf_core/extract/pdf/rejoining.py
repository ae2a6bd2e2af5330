"""Join the parts of a printed line that PDFium gave apart."""

from dataclasses import replace

from okf_core.extract.pdf.rows import LETTER, PrintedLine


def rejoin(rows: list[PrintedLine]) -> list[PrintedLine]:
    """Mend lines that PDFium broke at a raised or lowered character, or that were drawn twice."""
    whole = rows[:1]
    for row in rows[1:]:
        before = whole[-1]
        if row.top < before.bottom and row.bottom > before.top:
            size = max(before.style.size, row.style.size)
            gap = row.left - before.right
            shared = min(row.bottom, before.bottom) - max(row.top, before.top)
            if -0.6 * size < gap < 1.5 * size and shared > 0.25 * min(
                before.style.size, row.style.size
            ):
                whole[-1] = joined(before, row, gap > 0.17 * size)
                continue
            shift = max(abs(row.left - before.left), abs(row.right - before.right))
            if row.text == before.text and shift < 2 and shared > 0.8 * size:
                continue
        whole.append(row)
    return whole


def joined(before: PrintedLine, after: PrintedLine, spaced: bool) -> PrintedLine:
    text = before.text + " " * spaced + after.text
    offset = len(text) - len(after.text)
    if not LETTER.search(before.text) and LETTER.search(after.text):
        main, lead = after, after.lead and offset + after.lead
    elif after.style == before.style:
        main, lead = before, before.lead or (after.lead and offset + after.lead)
    else:
        main, lead = before, before.lead or (offset if len(after.text) > 3 else 0)
    return PrintedLine(
        text,
        before.left,
        main.top,
        after.right,
        main.bottom,
        main.style,
        lead,
        before.first,
        after.last,
        offset + after.tab if after.tab else before.tab,
        before.spans + after.spans,
    )


def restore_initials(rows: list[PrintedLine]) -> list[PrintedLine]:
    """Give a drop cap back to the word that it begins."""
    for initial in [row for row in rows if len(row.text) == 1 and row.text.isupper()]:
        beside = [
            row
            for row in rows
            if 2 * row.style.size < initial.style.size
            and -2 < row.left - initial.right < 1.5 * row.style.size
            and initial.top - row.style.size < row.top < initial.bottom
            and len(row.text) > 15
        ]
        if len(beside) > 1:
            first = min(beside, key=lambda row: row.top)
            lead = first.lead and first.lead + 1
            whole = replace(
                first, text=initial.text + first.text, lead=lead, spans=initial.spans + first.spans
            )
            rows = [whole if row is first else row for row in rows if row is not initial]
    return rows
