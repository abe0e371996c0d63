"""Adds form fields and bookmarks to a finished PDF, which Qt's writer cannot do."""

from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    Fit,
    FloatObject,
    NameObject,
    NumberObject,
    PdfObject,
    TextStringObject,
)

from tdgs_desktop.exchange.characters.typed_figures import field_name
from tdgs_desktop.printing.layout.flow import PrintedPage
from tdgs_desktop.printing.layout.marks import Bookmark, FieldKind, FormField

# Every viewer has Helvetica, and falls back on the system's fonts for other scripts.
_FONT = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica", "/Encoding": "/WinAnsiEncoding"}
_RESOURCES = {
    "/Font": {"/Helv": _FONT, "/ZaDb": {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/ZapfDingbats"}}
}
_DIGIT_WIDTH, _DIGIT_HEIGHT = 0.556, 0.71
_GREY = 0.96  # Not every viewer shows where one can type.
_PRINTS, _MULTILINE = 4, 4096


def with_marks(pdf: bytes, pages: Sequence[PrintedPage], *, fillable: bool) -> bytes:
    """The PDF of these pages, with their bookmarks and, if `fillable`, their fields."""
    writer = PdfWriter(clone_from=BytesIO(pdf))
    fields, names, parent = [], Counter[str](), None
    for page, written in zip(pages, writer.pages, strict=True):
        top, scale = float(written.mediabox.top), float(written.mediabox.width) / page.paper.points[0]
        for x, y, mark in page.content.placed():
            if isinstance(mark, Bookmark):
                place = Fit.xyz(0, top - y * scale, None)
                item = writer.add_outline_item(
                    title=mark.title, page_number=written, parent=parent if mark.level else None, fit=place
                )
                parent = parent if mark.level else item
                writer.page_mode = "/UseOutlines"
            elif isinstance(mark, FormField) and fillable:
                name = field_name(page.entity_id, mark.name)
                names[name] += 1  # Fields of one name would share their value.
                name += f" ({names[name]})" * (names[name] > 1)
                widget = _widget(writer, mark, x * scale, top - y * scale, scale)
                widget[NameObject("/T")] = TextStringObject(name)
                fields.append(writer.add_annotation(written, widget).indirect_reference)
    if fields:
        form = {"/Fields": fields, "/DR": _RESOURCES, "/DA": TextStringObject("/Helv 0 Tf 0 g")}
        writer.root_object[NameObject("/AcroForm")] = _object(form)
    writer.write(made := BytesIO())
    return made.getvalue()


def _widget(writer: PdfWriter, field: FormField, left: float, top: float, scale: float) -> DictionaryObject:
    """A field with its own drawing, as many viewers show nothing of one that has none."""
    width, height, size = field.width * scale, field.height * scale, field.size * scale

    def drawing(commands: str) -> PdfObject:
        stream = DecodedStreamObject()
        box = [0, 0, width, height]
        stream.update(
            _object({"/Type": "/XObject", "/Subtype": "/Form", "/BBox": box, "/Resources": _RESOURCES})
        )
        stream.set_data(commands.encode())
        return writer._add_object(stream)  # pypdf has no public way to add a stream.

    entries: dict[str, object] = {
        "/Type": "/Annot", "/Subtype": "/Widget", "/F": _PRINTS, "/TU": TextStringObject(field.name),
        "/Rect": [left, top - height, left + width, top],
    }  # fmt: skip
    if field.kind is FieldKind.TICK:
        state = "/Yes" if field.value else "/Off"
        cross = f"0.8 w 0 0 m {width:.2f} {height:.2f} l 0 {height:.2f} m {width:.2f} 0 l S"
        entries |= {"/FT": "/Btn", "/V": state, "/AS": state, "/DA": TextStringObject("/ZaDb 0 Tf 0 g")}
        entries["/AP"] = {"/N": {"/Yes": drawing(cross), "/Off": drawing("")}}
        entries["/MK"] = {"/CA": TextStringObject("8")}  # A cross, for viewers that draw their own.
    else:
        size = min(size, (width - 4) / _DIGIT_WIDTH / max(1, len(field.value)))
        x = (width - len(field.value) * size * _DIGIT_WIDTH) / 2 if field.centred else 2
        font, y = f"/Helv {size:.1f} Tf 0 g", (height - size * _DIGIT_HEIGHT) / 2
        ground = f"{_GREY} g 0 0 {width:.2f} {height:.2f} re f"
        text = f"/Tx BMC BT {font} {x:.2f} {y:.2f} Td <{field.value.encode('cp1252').hex()}> Tj ET EMC"
        entries |= {"/FT": "/Tx", "/V": TextStringObject(field.value), "/DA": TextStringObject(font)}
        entries |= {"/Q": int(field.centred), "/Ff": _MULTILINE * (field.kind is FieldKind.TEXT)}
        entries |= {"/MK": {"/BG": [_GREY]}, "/AP": {"/N": drawing(f"{ground} {text}")}}
    return DictionaryObject(_object(entries))


def _object(value: Any) -> Any:
    """Python's values as a PDF's. A plain string is a name."""
    if isinstance(value, PdfObject):
        return value
    if isinstance(value, dict):
        return DictionaryObject({NameObject(key): _object(each) for key, each in value.items()})
    if isinstance(value, list):
        return ArrayObject(map(_object, value))
    return {str: NameObject, int: NumberObject, float: FloatObject}[type(value)](value)
