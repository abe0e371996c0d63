"""Telling a map file's kind, and reading it."""

import re
from dataclasses import dataclass
from pathlib import PurePath
from uuid import uuid4

from tdgs_desktop.exchange.maps.pictures import picture_kind, picture_size
from tdgs_desktop.exchange.maps.universal_vtt import read_universal_vtt
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.battle_map import MAX_SIDE, BattleMap, squares_across

VTT_ENDINGS = (".dd2vtt", ".df2vtt", ".uvtt")
MAP_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", *VTT_ENDINGS)
MOST_BYTES = 200 * 10**6


@dataclass(frozen=True)
class ImportedMap:
    battle_map: BattleMap  # It has a new id. Its `picture_id` is for whoever stores the picture to set.
    picture: bytes | None


def looks_like_map(name: str, data: bytes) -> bool:
    if picture_kind(data) or PurePath(name).suffix.lower() in MAP_ENDINGS:
        return True
    return (
        data.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] == b"{" and b'"map_size"' in data and b'"resolution"' in data
    )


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
    if not picture_kind(data) and (path.suffix.lower() in VTT_ENDINGS or b"{" in data[:100]):
        return ImportedMap(*read_universal_vtt(id, title, data))
    wide, tall = picture_size(data)
    scale = _likely_scale(title, wide, tall)
    width, height = squares_across(wide, scale), squares_across(tall, scale)
    return ImportedMap(
        BattleMap(id=id, name=title, width=width, height=height, pixels_per_square=scale), data
    )


def _likely_scale(title: str, wide: int, tall: int) -> float:
    """Guesses the pixels to a square, from a name such as `Crypt 30x20` or else the usual scales."""
    for across, down in re.findall(r"(?<![0-9])([0-9]{1,3}) ?[xX×] ?([0-9]{1,3})(?![0-9])", title):
        if (
            0 < int(across) <= MAX_SIDE
            and int(across) < wide
            and abs(tall * int(across) / wide - int(down)) < 0.5
        ):
            return wide / int(across)
    least = max(wide, tall) / MAX_SIDE
    fitting = (scale for scale in (140, 70, 100, 150, 72, 128, 50, 64) if wide % scale == tall % scale == 0)
    usual = (scale for scale in fitting if scale >= least and max(wide, tall) >= 10 * scale)
    return float(next(usual, max(least, min(70, max(wide, tall) / 10))))
