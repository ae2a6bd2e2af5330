"""An article's footnotes, and the cross references that call them."""

from collections.abc import Sequence

from turbohtml import Element

from okf_core.extract.compose.notes import NoteLabels
from okf_core.extract.html.notes import PageNotes, whole_call

_LISTS_OF_NOTES = ("fn-group", "table-wrap-foot", "author-notes")
# A note inside one of these stands at the place of its call.
_RUNNING_TEXT = (
    "[data-jats=p], [data-jats=article-title], [data-jats=title], [role=heading], td, th"
)


def linked_notes(found: Sequence[Element], references: Sequence[Element]) -> PageNotes:
    """Tie each `fn` to its calls. One that nothing calls stays an ordinary paragraph."""
    notes, labels = PageNotes(), NoteLabels()
    calls: dict[str, list[Element]] = {}
    for reference in references:
        calls.setdefault(reference.attr("rid") or "", []).append(reference)
    last_moved: dict[Element, Element] = {}
    for number, note in enumerate(found, 1):
        own = [whole_call(call) for call in calls.get(note.attr("id") or " ", ())]
        if block := _block_around(note):
            own.append(Element("span"))
            note.insert_before(own[-1])
            last_moved.get(block, block).insert_after(note)
            last_moved[block] = note
        if not own:
            continue
        printed = note.select_one("[data-jats=label]")
        mark = (printed or own[0]).text.strip() or note.attr("symbol") or str(number)
        notes.holders[note] = label = labels.new(mark)
        notes.calls |= dict.fromkeys(own, label)
        notes.marks.update([printed] if printed else [])
    return notes


def _block_around(note: Element) -> Element | None:
    """The paragraph, heading or table that a note would interrupt."""
    block = note.closest("table") or note.closest("[role=heading]") or note.closest(_RUNNING_TEXT)
    # The paragraph of a caption runs into its label, and so is no block.
    while block and block.tag == "span" and isinstance(block.parent, Element):
        block = block.parent
    parent = note.parent
    is_listed = isinstance(parent, Element) and parent.attr("data-jats") in _LISTS_OF_NOTES
    return None if is_listed else block
