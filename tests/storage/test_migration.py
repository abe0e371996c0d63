"""Opening a campaign of format 1."""

import json
import shutil
import sqlite3
from dataclasses import replace
from pathlib import Path

import pytest

from tdgs_desktop.file_format import FORMAT_VERSION
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.rules.views.log import text_of
from tdgs_desktop.storage import migrating
from tdgs_desktop.storage.backups import Occasion
from tdgs_desktop.workspace import Damaged, StorageError
from tdgs_desktop.workspace.checking import check_file
from tdgs_desktop.workspace.recovery import backups_of
from tdgs_desktop.workspace.workspace import Workspace
from tests.files import folder_of, restore, run_sql, stored
from tests.scripted import perform


@pytest.fixture
def path(tmp_path):
    (tmp_path / "table").mkdir()
    path = shutil.copy(Path(__file__).parents[1] / "formats/1/campaign.tdgs", tmp_path / "table/old.tdgs")
    set_in_bo(path, "purse", 7)
    return path


def set_in_bo(path, key, value):
    edit = f"json_set(body, '$.{key}', json('{json.dumps(value)}'))"
    run_sql(path, f"UPDATE entity SET body = {edit} WHERE id = 'Bo'")


def problems(path):
    return [each.text for each in check_file(path)]


def test_a_writer_backs_up_and_upgrades_but_a_reader_does_not(path):
    before = folder_of(path)
    campaign = stored(path)
    assert campaign.entities["Bo"].purse == 7
    assert folder_of(path) == before
    with Workspace.open(path) as workspace:
        assert workspace.campaign == campaign
        perform(workspace, "Pay", lambda draft: draft.change_entity("Bo", purse=8))
    assert run_sql(path, "PRAGMA user_version") == [(FORMAT_VERSION,)]
    backup = next(each for each in backups_of(path) if each.occasion is Occasion.MIGRATION)
    assert run_sql(backup.path, "PRAGMA user_version") == [(1,)]
    restore(path, backup.path)
    assert stored(path).entities["Bo"].purse == 7


def test_an_upgraded_file_has_the_tables_of_a_new_one(path, campaign_path):
    Workspace.open(path).close()
    query = "SELECT name, sql FROM sqlite_master WHERE tbl_name != 'picture' ORDER BY name"
    assert run_sql(path, query) == run_sql(campaign_path, query)


def test_a_failed_upgrade_changes_nothing(path, monkeypatch):
    def fail(session):
        raise sqlite3.OperationalError("it broke")

    before = folder_of(path)
    monkeypatch.setattr(migrating, "_add_missing_entries", fail)
    with pytest.raises(StorageError, match=r"could not be upgraded to format 2: it broke"):
        Workspace.open(path)
    assert folder_of(path) == before


@pytest.mark.parametrize(
    ("key", "value", "where"),
    [
        ("coins", 500, "coins"),
        ("hp", "many", "hp"),
        ("ledger", [{"id": "x", "amount": 1, "why": ""}], "ledger.0.why"),
    ],
)
def test_an_unknown_key_or_a_bad_value_stops_the_upgrade(path, key, value, where):
    set_in_bo(path, key, value)
    before = folder_of(path)
    with pytest.raises(Damaged, match=f"“Bo” cannot be read at {where}"):
        Workspace.open(path)
    assert folder_of(path) == before


def test_a_reference_that_was_already_broken_is_kept_and_still_reported(path):
    set_in_bo(path, "learned", [{"ability_id": "gone", "level": 3}])
    set_in_bo(path, "possessions", [{"id": "a", "name": "Rope"}, {"id": "b", "item_id": "lost"}])
    reported = ["Bo: Refers to a missing ability (gone).", "Bo: Refers to a missing item (lost)."]
    assert problems(path) == reported
    with Workspace.open(path) as workspace:
        bo = workspace.campaign.entities["Bo"]
        assert (bo.learned[0].ability_id, bo.learned[0].level) == ("gone", 3)
        assert "gone" not in workspace.campaign.library
        changed = replace(bo, possessions=bo.possessions[1:])
        workspace._file.write([(bo, changed)])
    assert stored(path).entities["Bo"] == changed
    assert problems(path) == reported
    with Workspace.open(path) as workspace:
        workspace._file.write([(None, Ability(id="gone", name="Knack"))])
    assert problems(path) == reported[1:]


def test_a_missing_picture_and_a_damaged_line_are_kept_and_still_reported(path):
    run_sql(path, "DELETE FROM picture WHERE id = (SELECT portrait_id FROM entity WHERE id = 'Zoë')")
    [(first,)] = run_sql(path, "SELECT min(id) FROM log_entry WHERE encounter_id = 'ford'")
    run_sql(path, f"UPDATE log_entry SET body = '?' WHERE id = {first}")
    with Workspace.open(path) as workspace:
        assert text_of(workspace.log("ford")[0].event) == "This line of the log is damaged."
    assert "old.tdgs is damaged: the picture of Zoë is missing." in problems(path)
    assert f"old.tdgs is damaged: line {first} of the log cannot be read." in problems(path)
