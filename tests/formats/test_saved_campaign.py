"""Every release must open the campaigns that earlier ones saved, with nothing lost."""

import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from tdgs_desktop.file_format import upgraded
from tdgs_desktop.rules.combat.turns.rounds import end_turn
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.storage.rows.log import event_tree
from tdgs_desktop.storage.rows.mapping import record_tree
from tdgs_desktop.workspace.checking import check_file
from tdgs_desktop.workspace.recovery import file_summary
from tdgs_desktop.workspace.workspace import Workspace
from tests.files import run_sql
from tests.formats.shape import SHAPE_FILE, stored_shape, values
from tests.scripted import perform

TABLES = ("single", "library_entry", "map", "encounter", "entity", "combatant", "note")


@pytest.fixture
def saved(tmp_path):
    return shutil.copy(Path(__file__).parent / "1" / "campaign.tdgs", tmp_path / "campaign.tdgs")


def as_far_as(now, then):
    """`now` without the fields that have been added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_far_as(now[name], then[name]) for name in now.keys() & then.keys()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [as_far_as(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize(("name", "kinds"), [("campaign.tdgs", 12), ("fights.tdgs", 10)])
def test_every_stored_value_of_format_1_is_read(tmp_path, name, kinds):
    saved = shutil.copy(Path(__file__).parent / "1" / name, tmp_path / name)
    records = [row for table in TABLES for row in run_sql(saved, f"SELECT id, kind, body FROM {table}")]
    log = dict(run_sql(saved, "SELECT id, body FROM log_entry"))
    assert len({kind for _, kind, _ in records}) == kinds
    assert check_file(saved) == []
    with Workspace.open(saved) as workspace:
        lines = [line for id in (None, *workspace.campaign.encounters) for line in workspace.log(id)]
        assert sorted(line.id for line in lines) == sorted(log)
        pairs = [(record_tree(workspace.campaign.find(id)), kind, body) for id, kind, body in records]
        for now, kind, body in (*pairs, *((event_tree(x.event), "event", log[x.id]) for x in lines)):
            then = upgraded(kind, json.loads(body), 1)
            assert as_far_as(now, then) == then
            assert len(values(then)) == len(values(json.loads(body)))


def test_the_fight_saved_in_mid_turn_goes_on(saved):
    with Workspace.open(saved) as workspace:
        campaign = workspace.campaign
        ford = campaign.encounters["ford"]
        for id in (campaign.entities["Zoë"].portrait_id, campaign.maps[ford.map_id].picture_id):
            assert QImage.fromData(workspace.picture(id)).width() == 48
        assert (campaign.settings.name, campaign.entities["Bo"].hp, ford.round) == ("Salt & Tar", 31, 1)
        on_turn = campaign.combatants[ford.current]
        assert (on_turn.entity_id, on_turn.used) == ("Zoë", {Pool.ACTION: 1})
        perform(workspace, "End turn", lambda draft: end_turn(draft, "ford"))
        assert campaign.combatants[workspace.campaign.encounters["ford"].current].entity_id == "Bo"


def test_no_stored_field_or_word_changes_without_a_new_format():
    """After a change that is meant, run `python -m tests.formats.shape`."""
    assert stored_shape() == SHAPE_FILE.read_text(encoding="utf-8").splitlines()


def test_a_quick_look_agrees_with_the_campaign_before_and_after_its_upgrade(saved):
    summary = file_summary(saved)
    with Workspace.open_without_log(saved) as reader, Workspace.open(saved) as workspace:
        campaign = workspace.campaign
        assert reader.campaign == campaign and workspace.log(None) and not reader.log(None)
    assert summary == file_summary(saved) and summary.party and summary.fights
    assert summary.party == [(each.name, each.hp, each.xp) for each in campaign.party]
    assert summary.fights == [(x.name, x.round) for x in campaign.encounters.values() if x.running]
    assert (summary.entries, summary.notes) == (len(campaign.library), len(campaign.notes))
