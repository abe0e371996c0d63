"""Files that release 2 wrote. Every later release must read all that is in them.

`campaign.tdgs` is the sample with small pictures, its fights ended or left at awkward moments.
`stored.json.gz` holds each of its records and log lines as that release read them, and `output.json` what the
commands wrote. `sheet.pdf` carries `character.json`, and has figures typed into its fields.
"""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from tdgs_desktop.cli.main import main
from tdgs_desktop.exchange.pack import pack_json
from tdgs_desktop.file_format import FORMAT_VERSION, upgraded
from tdgs_desktop.rules.commands.combat import Advance
from tdgs_desktop.rules.views.log import text_of
from tdgs_desktop.storage.rows.log import event_tree
from tdgs_desktop.storage.rows.mapping import record_tree
from tdgs_desktop.workspace.checking import check_file
from tests.exchange.desk import Desk
from tests.formats.shape import values

FORMAT_2 = Path(__file__).parent / "2"


@pytest.fixture
def campaign_path(tmp_path):
    return shutil.copy(FORMAT_2 / "campaign.tdgs", tmp_path / "campaign.tdgs")


def saved(name):
    return json.loads((FORMAT_2 / name).read_bytes())


def test_every_stored_value_is_read(workspace):
    then, campaign = (
        json.loads(gzip.decompress((FORMAT_2 / "stored.json.gz").read_bytes())),
        workspace.campaign,
    )
    lines = {x.id: x for id in (None, *campaign.encounters) for x in workspace.log(id)}
    assert {each.id for each in campaign.records()} == then["records"].keys()
    assert sorted(lines) == sorted(id for id, _, _ in then["log"])
    for id, (kind, tree) in then["records"].items():
        assert values(upgraded(kind, tree, 2)).items() <= values(record_tree(campaign.find(id))).items()
    for id, time, tree in then["log"]:
        assert values(upgraded("event", tree, 2)).items() <= values(event_tree(lines[id].event)).items()
        assert lines[id].time == time and text_of(lines[id].event)
    assert {id: len(workspace.picture(id)) for id in then["pictures"]} == then["pictures"]
    assert check_file(workspace.path) == []


def test_each_fight_goes_on(workspace):
    running = [each for each in workspace.campaign.encounters.values() if each.running]
    assert all(any(getattr(x, name) for x in running) for name in ("pending", "bombs", "zones"))
    for each in running:
        for _ in range(40):
            if workspace.campaign.encounters[each.id].round == each.round:
                workspace.perform(Advance(each.id))
        assert workspace.campaign.encounters[each.id].round == each.round + 1


def test_a_character_opens_whole(tmp_path):
    desk, then = Desk(tmp_path, starter=False), saved("character.json")
    assert desk.take(FORMAT_2 / "character.json").notes == []
    again = desk.export("Wren Ashby")
    # These tell of the file and its travels, not of the character.
    del then["format_version"]
    for name in ("layout_hash", "revision", "last_imported"):
        del then["lossless"][name]
    assert values(then).items() <= values(again).items()


def test_a_pdf_sheet_brings_its_character_and_what_was_typed(tmp_path):
    desk = Desk(tmp_path)
    desk.take(FORMAT_2 / "sheet.pdf")
    wren = desk.who("Wren Ashby")
    assert (wren.hp, wren.purse, desk.campaign.library[wren.goal_id].name) == (17, 77, "Inferno")


def test_a_pack_opens_whole(tmp_path):
    desk, then = Desk(tmp_path, starter=False), saved("pack.json")
    assert desk.take(FORMAT_2 / "pack.json").notes == []
    records = [*desk.campaign.library.values(), *desk.campaign.entities.values()]
    again = pack_json(desk.campaign, then["name"], records, desk.pictures.get, house_rules=True)
    del then["format_version"]
    assert values(then).items() <= values(again).items()
    assert desk.campaign.settings.starting_coin == 150


def test_the_commands_still_write_what_they_wrote(campaign_path, capsys):
    for (name, *rest), then in saved("output.json"):
        assert main([name, str(campaign_path), *rest, "--json"]) == 0
        now = json.loads(capsys.readouterr().out)
        if name == "forecast":  # Its figures follow the order in which dice are drawn.
            assert then.keys() <= now.keys()
        else:
            raised = {("format_version",): FORMAT_VERSION} if name == "sheet" else {}
            assert (values(then) | raised).items() <= values(now).items()
