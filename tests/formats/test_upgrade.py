"""The upgrade of raw JSON, tried with made-up changes to the format."""

import json
import shutil
from copy import deepcopy
from pathlib import Path

import pytest

from tdgs_desktop import file_format
from tdgs_desktop.exchange.characters.lineage import lineage_of
from tdgs_desktop.file_format import FORMAT_VERSION, upgraded
from tests.exchange.desk import Desk
from tests.files import stored

FORMAT_1 = Path(__file__).parent / "1"


@pytest.fixture
def players_become_heroes(monkeypatch):
    monkeypatch.setitem(
        file_format.CHANGED_WORDS, "entity", {"type": {"Player": "Hero", "Creature": "Beast"}}
    )


def test_keys_are_renamed_at_every_depth_in_a_copy(monkeypatch):
    monkeypatch.setitem(file_format.RENAMED_KEYS, "note", {"a": "b", "a.*.c": "d", "absent.x": "y"})
    monkeypatch.setitem(file_format.CHANGED_WORDS, "note", {"a.*.c": {"old": "new"}})
    tree = {"a": [{"c": "old"}, {"c": "other"}, None], "c": "old"}
    before = deepcopy(tree)
    assert upgraded("note", tree, 1) == {"b": [{"d": "new"}, {"d": "other"}, None], "c": "old"}
    assert upgraded("note", tree, FORMAT_VERSION) == tree == before


def test_every_copy_of_a_character_in_a_campaign_is_upgraded(tmp_path, players_become_heroes):
    campaign = stored(shutil.copy(FORMAT_1 / "fights.tdgs", tmp_path / "fights.tdgs"))
    wren, combatants = campaign.entities["Wren"], campaign.combatants.values()
    lineage = lineage_of(wren)
    assert {wren.type, lineage.shared.character.type, lineage.hand_edit.character.type} == {"Hero"}
    copies = [
        each.starting_state.copy for each in combatants if each.starting_state and each.starting_state.copy
    ]
    assert [each.type for each in copies] == ["Beast", "Beast"]


def test_packs_and_character_files_are_upgraded(tmp_path, players_become_heroes):
    desk = Desk(tmp_path, starter=False)
    desk.take(FORMAT_1 / "pack.json")
    assert desk.who("Goblin").type == "Beast"
    wren = json.loads((FORMAT_1 / "fights-output.json").read_bytes())["sheet Wren"]
    desk.take(wren)
    assert desk.who("Wren").type == "Hero"
    assert upgraded("lossless", wren["lossless"], 1)["last_imported"]["character"]["type"] == "Hero"
