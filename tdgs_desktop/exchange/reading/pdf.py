"""What a PDF sheet carries: its character files, and what was typed in its fields."""

import logging
import zlib
from io import BytesIO
from typing import Any, NamedTuple

from pypdf import PdfReader, apply_configuration
from pypdf.errors import DependencyError, LimitReachedError
from pypdf.generic import StreamObject

from tdgs_desktop.exchange.reading.limits import MAX_FILE, MEGABYTE
from tdgs_desktop.exchange.reading.source_value import Place, Unreadable

_DAMAGED = "This PDF is damaged or incomplete. Ask for it again, or save the sheet again."
_LOCKED = "This PDF is encrypted. Save it without a password, or export the character as JSON."
_TOO_LARGE = f"What this PDF holds is larger than {MAX_FILE // MEGABYTE} MB, or has too many parts."
_NO_CHARACTER = (
    "This PDF has no character file in it. Save the sheet from TDGS Desktop with the character file "
    "attached; printing to PDF drops it. To import abilities from a PDF, copy their text and paste it."
)
_MOST_OBJECTS = 100_000
_MOST_READS = 1_000_000  # Four fillable sheets take 35,000.
_END = 4096  # A whole PDF says in its last bytes that it ends.

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # It would print each flaw that it works round.


class PdfContents(NamedTuple):
    files: list[bytes]
    fields: dict[str, str]


class _Rationed(BytesIO):
    """A file that allows only so many reads. pypdf goes through damage a byte at a time, for minutes."""

    _reads = 0

    def read(self, size: int | None = -1) -> bytes:
        self._reads += 1
        if self._reads > _MOST_READS:
            raise EOFError
        return super().read(size)


def read_pdf(data: bytes, place: Place) -> PdfContents:
    if b"startxref" not in data[-_END:]:  # Otherwise pypdf looks for it byte by byte.
        raise Unreadable(place, _DAMAGED)
    try:
        with apply_configuration(
            zlib_maximum_output_length=MAX_FILE, zlib_maximum_recovery_input_length=_END
        ):
            reader = PdfReader(
                _Rationed(data),
                xref_stream_maximum_entries=_MOST_OBJECTS,
                xref_rebuild_maximum_entries=_MOST_OBJECTS,
            )
            if reader.is_encrypted:
                raise Unreadable(place, _LOCKED)
            if files := _json_files(reader):
                return PdfContents(files, _text_fields(reader))
    except Unreadable:
        raise
    except DependencyError:  # It lacks only the library for decrypting.
        raise Unreadable(place, _LOCKED) from None
    except LimitReachedError:
        raise Unreadable(place, _TOO_LARGE) from None
    except Exception:  # pypdf lets errors of every kind out of a damaged file.
        raise Unreadable(place, _DAMAGED) from None
    raise Unreadable(place, _NO_CHARACTER)


def _json_files(reader: PdfReader) -> list[bytes]:
    files, room = [], MAX_FILE
    for each in reader.attachment_list:
        if each.name.lower().endswith(".json"):
            specification: Any = each.pdf_object
            files.append(_unpacked(specification["/EF"]["/F"], room))
            if (room := room - len(files[-1])) < 0:
                raise LimitReachedError
    return files


def _unpacked(stream: StreamObject, most: int) -> bytes:
    """A stream's bytes. pypdf would pass over a wrong checksum, and so over a changed figure."""
    if stream.get("/Filter") not in ("/FlateDecode", ["/FlateDecode"]) or stream.get("/DecodeParms"):
        return stream.get_data()
    unpacker = zlib.decompressobj()
    data = unpacker.decompress(StreamObject.get_data(stream), most + 1)
    if len(data) <= most and not unpacker.eof:
        raise EOFError
    return data


def _text_fields(reader: PdfReader) -> dict[str, str]:
    """The fields' values, from the pages: some viewers drop or outdate the form's own list of them."""
    values = {}
    for page in reader.pages:
        for annotation in page.annotations or ():
            widget = annotation.get_object()
            field = widget["/Parent"] if "/T" not in widget and "/Parent" in widget else widget
            if "/T" in field and "/V" in field and isinstance(value := field["/V"], str):
                values[str(field["/T"])] = str(value)
    return values
