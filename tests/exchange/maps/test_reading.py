import base64
import struct
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tdgs_desktop.exchange.importing.sources import read_files
from tdgs_desktop.exchange.maps import preparing, reading
from tdgs_desktop.exchange.maps.pictures import picture_size
from tdgs_desktop.exchange.maps.reading import looks_like_map, read_map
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
    return data[:16] + struct.pack(">II", 13000, 13000) + data[24:]


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.png", lambda: b"", "empty"),
        ("a.png", lambda: b"GIF89a", "not a PNG, JPEG or WebP"),
        ("a.png", huge_png, "13,000 × 13,000 pixels. The limit is 160 megapixels"),
        ("a.png", lambda: picture(9, 9).replace(b"IDAT", b"IDAU"), "checksum"),
        ("a.uvtt", lambda: universal_vtt()[:300], "Invalid JSON"),
        ("a.uvtt", lambda: b"[" * 100_000, "Invalid JSON"),
        ("a.uvtt", lambda: b"{}", "resolution: Field required"),
        ("a.uvtt", lambda: universal_vtt(resolution={"map_size": {"x": 900, "y": 5}}), "must be 1 to 200"),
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


@pytest.mark.parametrize(
    ("name", "squares"),
    [
        ("Cellar 60px", (30, 20)),
        ("cellar_200ppi_night", (9, 6)),
        ("Cellar (120 DPI)", (15, 10)),
        ("Cellar 20x30", (30, 20)),
        ("Cellar 36x24 300dpi", (36, 24)),
        ("Closet 600ppi", (3, 2)),
        ("Cellar 900px", (18, 12)),
        ("Cellar 1800x120px", (18, 12)),
        ("Cellar 00px", (18, 12)),
    ],
)
def test_a_name_gives_the_scale(name, squares):
    battle_map = read_map(f"{name}.png", picture(1800, 1200)).battle_map
    assert (battle_map.width, battle_map.height) == squares


@pytest.mark.parametrize("bad", [{"x": float("nan"), "y": 14}, {"x": 5}, {"x": "west", "y": 14}, 7, [5, 14]])
def test_a_bad_point_costs_only_its_own_wall(bad):
    walls = [[*line((3, 13), (4, 13)), bad], "no line", line((8, 13), (9, 13))]
    data = universal_vtt(line_of_sight=walls, objects_line_of_sight=[], portals=[{"bounds": [bad, bad]}])
    found = read_map("a.uvtt", data)
    assert [(each.start, each.end) for each in found.battle_map.walls] == [((1, 1), (2, 1)), ((6, 1), (7, 1))]
    assert found.notes == ("Left out for a point that cannot be read: 3 wall segments.",)


def saved(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def test_a_picture_of_another_kind_is_refused_as_one(tmp_path):
    (path := tmp_path / "IMG_1.HEIC").write_bytes(b"\0\0\0\x18ftypheic{")
    [problem] = read_files([path]).messages.problems
    assert "not a PNG, JPEG or WebP. Save it as one of those." in str(problem)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WebP"])
def test_a_phone_photo_stands_upright(kind):
    photo, exif = Image.new("RGB", (300, 200), "white"), Image.Exif()
    photo.paste("black", (0, 0, 100, 200))
    assert read_map("a.jpg", plain := saved(photo, kind)).picture is plain
    exif[0x0112] = 6  # Its left edge is the top.
    found = read_map("Sketch 10x15.jpg", saved(photo, kind, exif=exif))
    upright = Image.open(BytesIO(found.picture))
    assert (upright.size, found.battle_map.width, found.battle_map.height) == ((200, 300), 10, 15)
    assert (upright.getpixel((100, 20)), dict(upright.getexif())) == ((0, 0, 0), {})


@pytest.mark.parametrize(
    ("mode", "colour", "kept"),
    [("RGBA", (9, 9, 9, 255), 9), ("RGBA", (0, 0, 0, 0), 0), ("P", 0, 0), ("I;16", 0x8000, 128)],
)
def test_a_picture_that_is_too_large_is_scaled_down(monkeypatch, mode, colour, kept):
    for module in (preparing, reading):
        monkeypatch.setattr(module, "MOST_MEGAPIXELS", 2)
    data = saved(Image.new(mode, (2560, 1280), colour), "PNG")
    vtt = universal_vtt(image=base64.b64encode(data).decode(), resolution={"map_size": {"x": 10, "y": 5}})
    for found in (read_map("Keep.png", data), read_map("Keep.dd2vtt", vtt)):
        battle_map, small = found.battle_map, Image.open(BytesIO(found.picture))
        assert (battle_map.width, battle_map.height, battle_map.pixels_per_square) == (10, 5, 128)
        assert (small.getpixel((9, 9))[0], small.mode == "RGBA") == (kept, colour == (0, 0, 0, 0))
        assert "scaled down to 1,280 × 640" in found.notes[0]
