"""Bytes to text, in whatever encoding a program saved them."""

import codecs
import re
from itertools import islice

from tdgs_desktop.exchange.reading.limits import MAX_LINES
from tdgs_desktop.exchange.reading.source_value import ImportMessages, Place, Unreadable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF32_BE, "utf-32"), (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"),
)  # fmt: skip
_SAMPLE = 4096


def decoded(data: bytes, place: Place, messages: ImportMessages) -> str:
    """The bytes as text, with every line ending in a plain line feed."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _utf16_without_mark(
        data
    )
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        # Some of it is UTF-8 beyond doubt, so no other encoding would read all of it rightly.
        if encoding or re.search(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]", data):
            line = data.count(b"\n", 0, error.start) + 1
            advice = "The text is damaged here, or mixes two encodings. Save it again as UTF-8."
            raise Unreadable(place._replace(line=line), advice) from None
        text = _legacy(data, place, messages)
    text = re.sub("\r*\n|[\r\x0b\x0c]", "\n", text.rstrip("\x1a\x00")).replace("\ufeff", "")
    if len(stray := list(islice(re.finditer("[\x00-\x08]", text), 4))) in (1, 2, 3):
        line = text.count("\n", 0, stray[0].start()) + 1
        raise Unreadable(
            place._replace(line=line), "This line holds a code that is no character. Type it again."
        )
    if stray:
        raise Unreadable(place, "This is not a kind of file that can be imported.")
    if text.count("\n") > MAX_LINES and not text.lstrip().startswith(("{", "[")):
        raise Unreadable(place, f"It has more than {MAX_LINES:,} lines. Split it into smaller files.")
    return text


def _utf16_without_mark(data: bytes) -> str | None:
    """The encoding of UTF-16 that lacks its mark, told by the zero in every other byte."""
    even, odd = data[:_SAMPLE:2], data[1:_SAMPLE:2]
    if odd.count(0) > len(odd) // 3 > even.count(0):
        return "utf-16-le"
    return "utf-16-be" if even.count(0) > len(even) // 3 > odd.count(0) else None


def _legacy(data: bytes, place: Place, messages: ImportMessages) -> str:
    if b"\x00" in data:
        return data.decode("latin-1")
    # Western text has an accent here and there. Whole words of high bytes are another script.
    if not re.search(rb"[\xc0-\xff]{4}|[\x81\x8d\x8f\x90\x9d]", data):
        messages.note(place, "It is not UTF-8, so it was read as Windows-1252. Check any accented letters.")
        return data.decode("cp1252")
    from charset_normalizer import from_bytes

    best = from_bytes(data).best()
    if best is None:
        raise Unreadable(place, "Its encoding cannot be told. Save it again as UTF-8.")
    messages.note(place, f"It is not UTF-8, so it was read as {best.encoding}. Check the names.")
    return str(best)
