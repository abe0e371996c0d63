"""Telling a map file's kind, and reading it."""

import re
from pathlib import PurePath
from uuid import uuid4

from tdgs_desktop.exchange.maps.pictures import MOST_MEGAPIXELS, picture_kind
from tdgs_desktop.exchange.maps.preparing import prepare_picture
from tdgs_desktop.exchange.maps.universal_vtt import read_universal_vtt
from tdgs_desktop.rules.core.records import Frozen
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.battle_map import MAX_SIDE, BattleMap, squares_across

VTT_ENDINGS = (".dd2vtt", ".df2vtt", ".uvtt")
MAP_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", *VTT_ENDINGS)
_OTHER_PICTURES = (".heic", ".heif", ".avif", ".gif", ".bmp", ".tif", ".tiff", ".psd")  # Refused as such.
MOST_BYTES = 200 * 10**6
_SQUARES = re.compile(r"(?<![0-9])([0-9]{1,3}) ?[xX×] ?([0-9]{1,3})(?![0-9])")
_PIXELS = re.compile(
    r"(?<![0-9])(?<![0-9][x×])([0-9]{2,3})[ _-]?(px|ppi|dpi|ppg|pps)(?![a-z])", re.IGNORECASE
)


class ImportedMap(Frozen):
    battle_map: BattleMap  # It has a new id. Its `picture_id` is for whoever stores the picture to set.
    picture: bytes | None
    notes: tuple[str, ...] = ()  # What was changed or left out.


def looks_like_map(name: str, data: bytes) -> bool:
    if picture_kind(data) or PurePath(name).suffix.lower() in (*MAP_ENDINGS, *_OTHER_PICTURES):
        return True
    return _starts_as_json(data) and b'"map_size"' in data and b'"resolution"' in data


def _starts_as_json(data: bytes) -> bool:
    return data.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] == b"{"


def check_file_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"The file is {size / 10**6:,.0f} MB. The limit for a map is {MOST_BYTES // 10**6} MB.")


def read_map(name: str, data: bytes) -> ImportedMap:
    """Reads a picture or a Universal VTT file. `name` is the file's, and gives the map its own."""
    check_file_size(len(data))
    if not data:
        raise Refusal("The file is empty.")
    path, id = PurePath(name), str(uuid4())
    title = path.stem.strip() or "Map"
    if not picture_kind(data) and (path.suffix.lower() in VTT_ENDINGS or _starts_as_json(data)):
        return ImportedMap(*read_universal_vtt(id, title, data))
    picture = prepare_picture(data)
    (wide, tall), factor = picture.size, picture.shrunk_by
    scale = _named_scale(title, wide * factor, tall * factor) or _likely_scale(wide * factor, tall * factor)
    width, height = squares_across(wide * factor, scale), squares_across(tall * factor, scale)
    battle_map = BattleMap(id=id, name=title, width=width, height=height, pixels_per_square=scale / factor)
    return ImportedMap(battle_map, picture.data, picture.notes)


def _named_scale(title: str, wide: int, tall: int) -> float | None:
    """The pixels to a square, from a name: `Crypt 30x20`, either way round, `Cellar 70px` or `200ppi`."""
    sizes = [(int(one), int(other)) for one, other in _SQUARES.findall(title)]
    for across, down in (*sizes, *(size[::-1] for size in sizes)):
        if 0 < across <= MAX_SIDE and across < wide and abs(tall * across / wide - down) < 0.5:
            return wide / across
    for figure, unit in _PIXELS.findall(title):
        # Pixels that would leave only a square or two are the picture's own size, as in `Cellar 800px`.
        scale, fewest = float(figure), 4 if unit.lower() in ("px", "dpi") else 1
        if fewest * scale <= max(wide, tall) <= MAX_SIDE * scale:
            return scale
    return None


def _likely_scale(wide: int, tall: int) -> float:
    """The first of the usual scales that fits the picture, or else one that gives it a fair size."""
    least, large = max(wide, tall) / MAX_SIDE, wide * tall > MOST_MEGAPIXELS * 10**6
    usual = (256,) * large + (140, 70, 100, 150, 72, 128, 50, 64)
    fitting = (x for x in usual if wide % x == tall % x == 0 and x >= least and max(wide, tall) >= 10 * x)
    return float(next(fitting, max(least, min(70, max(wide, tall) / 10))))
