"""The size of a PNG, JPEG or WebP, and whether it is whole, without decoding it."""

import struct
import zlib

from tdgs_desktop.rules.core.refusal import Refusal

MOST_MEGAPIXELS = 64  # Of a picture in a campaign. Decoded, that is 256 MB.
LONGEST_SIDE = 32_000
_PNG = b"\x89PNG\r\n\x1a\n"
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_SCAN = 0xDA


def picture_kind(data: bytes) -> str | None:
    if data.startswith(_PNG):
        return "PNG"
    if data.startswith(b"\xff\xd8\xff"):
        return "JPEG"
    return "WebP" if data[:4] == b"RIFF" and data[8:12] == b"WEBP" else None


def picture_size(data: bytes, most_megapixels: int = MOST_MEGAPIXELS) -> tuple[int, int]:
    """The width and height in pixels. Refuses a picture that is damaged or too large."""
    kind = picture_kind(data)
    if kind is None:
        raise Refusal("The picture is not a PNG, JPEG or WebP. Save it as one of those.")
    try:
        if kind == "PNG":  # First, so that one that is too large is refused without being read through.
            _check_size(*_png_size(data), most_megapixels)
        width, height = {"PNG": _png, "JPEG": _jpeg, "WebP": _webp}[kind](data)
    except (struct.error, IndexError):
        raise Refusal(f"The {kind} picture is cut short.") from None
    if not (width and height):
        raise Refusal(f"The {kind} picture is damaged: it has no size.")
    _check_size(width, height, most_megapixels)
    return width, height


def _check_size(width: int, height: int, most_megapixels: int) -> None:
    if width * height > most_megapixels * 10**6 or max(width, height) > LONGEST_SIDE:
        raise Refusal(
            f"The picture is {width:,} × {height:,} pixels. The limit is {most_megapixels} megapixels, "
            f"and {LONGEST_SIDE:,} pixels on a side."
        )


def _png_size(data: bytes) -> tuple[int, int]:
    return struct.unpack_from(">II", data, 16)


def _png(data: bytes) -> tuple[int, int]:
    at, chunk = len(_PNG), b""
    while chunk != b"IEND":
        length, chunk = struct.unpack_from(">I4s", data, at)
        (checksum,) = struct.unpack_from(">I", data, at + 8 + length)
        if chunk[:1].isupper() and zlib.crc32(memoryview(data)[at + 4 : at + 8 + length]) != checksum:
            raise Refusal("The PNG picture is damaged: a checksum is wrong.")
        at += length + 12
    return _png_size(data)


def _jpeg(data: bytes) -> tuple[int, int]:
    at, size = 2, (0, 0)
    while data[at + 1] != _JPEG_SCAN:
        if data[at] != 0xFF:
            raise Refusal("The JPEG picture is damaged: a marker is missing.")
        if data[at + 1] == 0xFF:
            at += 1
            continue
        if data[at + 1] in _JPEG_FRAMES:
            height, width = struct.unpack_from(">HH", data, at + 5)
            size = (width, height)
        at += 2 + struct.unpack_from(">H", data, at + 2)[0]
    if data.find(b"\xff\xd9", at) < 0:
        raise Refusal("The JPEG picture is cut short.")
    return size


def _webp(data: bytes) -> tuple[int, int]:
    if struct.unpack_from("<I", data, 4)[0] + 8 > len(data):
        raise Refusal("The WebP picture is cut short.")
    if data[12:16] == b"VP8X":
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if data[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", data, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", data, 26) if data[12:16] == b"VP8 " else (0, 0)
    return width & 0x3FFF, height & 0x3FFF
