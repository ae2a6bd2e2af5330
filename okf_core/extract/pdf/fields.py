"""The values of a form's fields, which a PDF keeps apart from the text of its pages."""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple

from pypdfium2 import raw

from okf_core.extract.pdf.declared import annotations, string, typed_string
from okf_core.extract.pdf.frame import Frame
from okf_core.model.extraction import Box

_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_CHOICES = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
CHECKED, UNCHECKED = "☒", "☐"


class FilledField(NamedTuple):
    box: Box
    lines: list[str]  # Of its value. None is empty.


class FormFields:
    """The fields of an open document. PDFium's form is set up only when a page has one."""

    def __init__(self, document: Any) -> None:
        self._document = document
        self._has_form = raw.FPDF_GetFormType(document) != raw.FORMTYPE_NONE
        self._settings = raw.FPDF_FORMFILLINFO(version=1)  # PDFium keeps a pointer to these.
        self._form: Any = None

    def close(self) -> None:
        if self._form:
            raw.FPDFDOC_ExitFormFillEnvironment(self._form)
            self._form = None

    def on_page(self, page: Any, frame: Frame) -> Iterator[FilledField]:
        for widget in annotations(page, raw.FPDF_ANNOT_WIDGET) if self._has_form else ():
            area = raw.FS_RECTF()
            if not raw.FPDFAnnot_GetRect(widget, area):
                continue
            (left, right), (low, high) = (
                sorted((area.left, area.right)),
                sorted((area.bottom, area.top)),
            )
            box = frame.box(left, low, right, high)
            lines = [" ".join(line.split()) for line in self._value(widget).splitlines()]
            if box.area and any(lines):
                yield FilledField(box, list(filter(None, lines)))

    def _value(self, widget: Any) -> str:
        """What the field shows. A password is never shown."""
        if not self._form:
            settings = ctypes.byref(self._settings)
            self._form = raw.FPDFDOC_InitFormFillEnvironment(self._document, settings)
        form = self._form
        kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
        if kind in _BOXES:
            state = string(raw.FPDFAnnot_GetStringValue, widget, b"AS")
            state = state or string(raw.FPDFAnnot_GetStringValue, widget, b"V")
            return UNCHECKED if state in ("", "Off") else CHECKED
        if kind in _CHOICES:
            chosen = [
                string(raw.FPDFAnnot_GetOptionLabel, form, widget, option)
                for option in range(raw.FPDFAnnot_GetOptionCount(form, widget))
                if raw.FPDFAnnot_IsOptionSelected(form, widget, option)
            ]
            return ", ".join(chosen) or string(raw.FPDFAnnot_GetFormFieldValue, form, widget)
        is_password = (
            raw.FPDFAnnot_GetFormFieldFlags(form, widget) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
        )
        if kind != raw.FPDF_FORMFIELD_TEXTFIELD or is_password:
            return ""
        return typed_string(raw.FPDFAnnot_GetFormFieldValue, form, widget)
