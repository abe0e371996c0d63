"""Files that a release has written. Every later release must read all that is in them."""

import hashlib
import json
from dataclasses import field
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from tdgs_desktop.exchange.characters.lineage import digest
from tdgs_desktop.exchange.pack import pack_json
from tdgs_desktop.rules.model.entity import Entity, Possession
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


def test_a_character_of_format_1_keeps_its_hash():
    saved = json.loads((FORMAT_1 / "character.json").read_bytes())["lossless"]["character"]
    # What the file happens not to hold, as release 1 wrote it.
    saved["possessions"][0]["grants"] = [{"ability_id": "a", "level": 1, "kind": "grant_ability"}]
    saved["concentrations"] = [{"id": "c", "name": "Hold", "kept": True}]
    saved["former"] = {"race_id": None, "size": None, "equipped": [], "learned": [], "shifted": {}}
    saved["learned"][0]["waived"] = [
        {"ability_id": "a", "level": 1, "kind": "skill"},
        {"tier": 1, "kind": "tier"},
        {"ability_id": "a", "any_tier": False, "kind": "spell"},
        {"text": "", "kind": "narrative"},
    ]
    then = hashlib.sha256(json.dumps(saved, sort_keys=True).encode()).hexdigest()[:16]
    assert digest(TypeAdapter(Entity).validate_python(saved)) == then


def test_a_later_field_changes_a_hash_only_once_it_is_set():
    class Later(Possession):
        runes: tuple = field(default_factory=tuple)
        shine: int = 3

    Later.__name__ = "Possession"

    def hash_with(possession):
        return digest(Entity(id="e", name="Wren", possessions=(possession,)))

    assert hash_with(Later("p")) == hash_with(Possession("p")) != hash_with(Later("p", shine=0))
