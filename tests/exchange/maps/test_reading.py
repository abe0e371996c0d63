import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tdgs_desktop.exchange.maps import looks_like_map, read_map
from tdgs_desktop.exchange.maps.pictures import picture_size
from tdgs_desktop.rules.core.refusal import Refusal
from tests.map_files import line, picture, universal_vtt


def test_a_cropped_map_has_its_walls_on_its_picture():
    found = read_map("Tower.dd2vtt", universal_vtt())
    battle_map = found.battle_map
    assert (battle_map.name, battle_map.width, battle_map.height, battle_map.pixels_per_square) == (
        "Tower",
        10,
        8,
        20,
    )
    assert [(wall.start, wall.end, wall.kind) for wall in battle_map.walls] == [
        ((5, 0), (5, 3), "Wall"), ((5, 5), (5, 8), "Wall"),
        ((1.25, 1.25), (1.75, 1.25), "Wall"), ((1.75, 1.25), (1.5, 1.75), "Wall"),
        ((1.5, 1.75), (1.25, 1.25), "Wall"),
        ((5, 3), (5, 4), "Door"), ((5, 4), (5, 5), "Window"),
    ]  # fmt: skip
    assert picture_size(found.picture) == (200, 160)


def test_walls_given_as_objects_are_not_closed_and_a_picture_is_optional():
    data = universal_vtt(line_of_sight=[], portals=None, image="", format=1.0)
    found = read_map("rooms.uvtt", b"\xef\xbb\xbf" + data)
    assert (len(found.battle_map.walls), found.picture) == (2, None)


@pytest.mark.parametrize(
    "options", [("png",), ("jpeg",), ("webp",), ("webp", "#208040", 100), ("webp", "#80208040")]
)
def test_a_picture_is_told_by_its_bytes_and_refused_when_cut_short(options):
    data = picture(300, 200, *options)
    battle_map = read_map("Crypt [15x10].dat", data).battle_map
    assert (battle_map.width, battle_map.height, battle_map.pixels_per_square) == (15, 10, 20)
    with pytest.raises(Refusal, match="cut short"):
        read_map("Crypt.png", data[:-9])


def huge_png():
    data = picture(4, 4)
    return data[:16] + struct.pack(">II", 9000, 9000) + data[24:]


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.png", lambda: b"", "empty"),
        ("a.png", lambda: b"GIF89a", "not a PNG, JPEG or WebP"),
        ("a.png", huge_png, "9,000 × 9,000 pixels. The limit is 64 megapixels"),
        ("a.png", lambda: picture(9, 9).replace(b"IDAT", b"IDAU"), "checksum"),
        ("a.uvtt", lambda: universal_vtt()[:300], "Invalid JSON"),
        ("a.uvtt", lambda: b"[" * 100_000, "Invalid JSON"),
        ("a.uvtt", lambda: b"{}", "resolution: Field required"),
        ("a.uvtt", lambda: universal_vtt(resolution={"map_size": {"x": 900, "y": 5}}), "must be 1 to 200"),
        ("a.uvtt", lambda: universal_vtt(line_of_sight=[line((1, float("nan")))]), r"line_of_sight\.0\.0\.y"),
        ("a.uvtt", lambda: universal_vtt(image="AAAAA"), "base64"),
        ("a.uvtt", lambda: universal_vtt(image="AAAA"), "not a PNG"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(name, make, cause):
    with pytest.raises(Refusal, match=cause):
        read_map(name, make())


@given(st.sampled_from(["png", "jpeg", "webp"]), st.integers(0, 60), st.binary(min_size=1, max_size=4))
def test_a_garbled_picture_is_read_or_refused(kind, at, noise):
    data = picture(30, 20, kind)
    try:
        battle_map = read_map("a.png", data[:at] + noise + data[at + len(noise) :]).battle_map
    except Refusal as refusal:
        assert refusal.reasons
    else:
        assert (
            1 <= min(battle_map.width, battle_map.height) <= max(battle_map.width, battle_map.height) <= 200
        )


def test_telling_a_map_from_other_files():
    assert looks_like_map("renamed.json", universal_vtt())
    assert looks_like_map("broken.PNG", b"")
    assert not looks_like_map("hero.json", b'{"name": "resolution"}')
