"""Files that a release has written. Every later release must read all that is in them."""

import json
from pathlib import Path

import pytest

from tdgs_desktop.exchange.pack import pack_json
from tests.exchange.desk import Desk
from tests.formats.shape import values

FORMAT_1 = Path(__file__).parent / "1"


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path, starter=False)


def test_a_character_of_format_1_opens_whole(desk):
    saved = json.loads((FORMAT_1 / "character.json").read_bytes())
    assert desk.take(FORMAT_1 / "character.json").notes == []
    again = desk.export("Odile Marsh")
    # These tell of the file and its travels, not of the character.
    del saved["format_version"]
    for name in ("layout_hash", "revision", "last_imported"):
        del saved["lossless"][name]
    assert values(saved).items() <= values(again).items()
    assert (again["derived"]["hp"], again["status"]["xp"], len(desk.pictures)) == (65, 160, 1)


def test_a_pack_of_format_1_opens_whole(desk):
    saved = json.loads((FORMAT_1 / "pack.json").read_bytes())
    assert desk.take(FORMAT_1 / "pack.json").notes == []
    records = [*desk.campaign.library.values(), *desk.campaign.entities.values()]
    again = pack_json(desk.campaign, saved["name"], records, desk.pictures.get, house_rules=True)
    del saved["format_version"]
    assert values(saved).items() <= values(again).items()
    assert (desk.campaign.settings.xp_percent, desk.who("Goblin").hp) == (150, 40)
