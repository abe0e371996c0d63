"""Bytes to text, in whatever encoding a program saved them."""

import re
from itertools import islice

import chardet

from tdgs_desktop.exchange.reading.limits import MAX_LINES
from tdgs_desktop.exchange.reading.source_value import Place, Unreadable

# Those that the preview offers, by Python's name.
ENCODINGS = {
    "utf-8": "UTF-8", "utf-16": "UTF-16", "utf-16-le": "UTF-16 LE", "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32", "cp1252": "Western (Windows-1252)", "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)", "koi8-r": "Cyrillic (KOI8-R)", "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)", "cp1255": "Hebrew (Windows-1255)", "cp1256": "Arabic (Windows-1256)",
    "cp932": "Japanese (Shift JIS)", "gb18030": "Chinese (GB 18030)", "big5hkscs": "Chinese (Big5)",
    "cp949": "Korean (Windows-949)", "mac-roman": "Western (Mac Roman)",
}  # fmt: skip
# Given other Latin code pages to choose from, chardet misreads short Western tables.
_GUESSED = {*ENCODINGS, "ascii", "utf-8-sig"} - {"cp1250", "cp1254", "mac-roman"}
_LEAST_CONFIDENCE = 0.03  # Below it, chardet takes a table with one accent for Greek or Hebrew.
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # These come along with text copied from a terminal.
_NOT_TEXT = "This is not a kind of file that can be imported."


def guessed_encoding(data: bytes) -> str:
    data = data.rstrip(b"\x1a\x00")  # Old programs pad a file with these.
    found = chardet.detect(data, include_encodings=_GUESSED, max_bytes=len(data) + 1, compat_names=False)
    if found["encoding"] in (None, "ascii", "utf-8", "utf-8-sig"):
        return "utf-8"
    return str(found["encoding"]) if found["confidence"] >= _LEAST_CONFIDENCE else "cp1252"


def encoding_label(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding)


def decoded(data: bytes, encoding: str, place: Place) -> str:
    """The bytes as text, with every line ending in a plain line feed."""
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        if encoding == "utf-8" and b"\x00" in data:
            raise Unreadable(place, _NOT_TEXT) from None
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        advice = (
            "The text is damaged here, or mixes two encodings, or is not "
            f"{encoding_label(encoding)}. Choose its encoding, or save it again as UTF-8."
        )
        raise Unreadable(place._replace(line=line), advice) from None
    text = re.sub("\r\r*+\n?", _line_ends, text.rstrip("\x1a\x00")).replace("\ufeff", "")
    text = _COLOUR_CODE.sub("", text).replace("\x0b", "\n").replace("\x0c", "\n")
    if len(stray := list(islice(re.finditer("[\x00-\x08]", text), 4))) in (1, 2, 3):
        line = text.count("\n", 0, stray[0].start()) + 1
        raise Unreadable(
            place._replace(line=line), "This line holds a code that is no character. Type it again."
        )
    if stray:
        raise Unreadable(place, _NOT_TEXT)
    if text.count("\n") > MAX_LINES and not text.lstrip().startswith(("{", "[")):
        raise Unreadable(place, f"It has more than {MAX_LINES:,} lines. Split it into smaller files.")
    return text


def _line_ends(returns: re.Match[str]) -> str:
    """Carriage returns before a line feed are part of it. Any others each end a line."""
    return "\n" if returns[0].endswith("\n") else "\n" * len(returns[0])
