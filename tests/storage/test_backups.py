from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.storage.backups import NEWEST_KEPT, SAFEGUARDS_KEPT, Backup, Occasion, thinned
from tdgs_desktop.workspace import OpenElsewhere, StorageError
from tdgs_desktop.workspace import workspace as workspace_module
from tdgs_desktop.workspace.recovery import backup_folder, backups_of
from tdgs_desktop.workspace.workspace import Workspace
from tests.files import folder_of, restore, stored
from tests.scripted import perform


def hurt(workspace, hp):
    perform(workspace, "Hurt", lambda draft: set_hp(draft, "bo", hp))


def newest(path):
    backup = backups_of(path)[0]
    return backup.occasion, stored(backup.path).entities["bo"].hp


def test_the_opening_backup_is_of_that_moment_and_is_not_repeated_needlessly(path):
    with Workspace.open(path) as workspace:
        hurt(workspace, 30)
    assert newest(path) == (Occasion.OPENING, 50)
    Workspace.open(path).close()
    assert newest(path) == (Occasion.OPENING, 30)
    made = backups_of(path)
    Workspace.open(path).close()
    assert backups_of(path) == made
    assert sorted(backup_folder(path).iterdir()) == sorted(each.path for each in made)


def test_play_is_backed_up_as_time_passes_and_old_backups_go(path, monkeypatch):
    with Workspace.open(path) as workspace:
        monkeypatch.setattr(workspace_module, "BACKUP_SECONDS", 0)
        for hp in range(40, 28, -1):
            workspace._file.backups.wait()
            hurt(workspace, hp)
    assert newest(path) == (Occasion.PLAY, 29)
    assert len(backups_of(path)) <= NEWEST_KEPT + 1  # One more if midnight fell meanwhile.


def test_three_years_of_weekly_play_thin_to_a_few_dozen_that_span_them():
    start = datetime(2024, 1, 5, 19)
    upgrade = Backup(start, Occasion.MIGRATION, Path("upgrade"))
    kept, made = {upgrade}, []
    for week in range(156):
        for quarter in range(12):
            moment = start + timedelta(weeks=week, minutes=15 * quarter)
            made.append(Backup(moment, Occasion.PLAY, Path(str(moment))))
        kept = thinned({*kept, *made[-12:]})
    assert len(kept) < 30
    assert {upgrade, *made[-NEWEST_KEPT:], *made[::-12][:7]} <= kept
    assert {each.made.year for each in kept - {upgrade}} == {2024, 2025, 2026}
    assert {each.made.month for each in kept if each.made.year == 2026} == set(range(1, 13))


def test_backups_on_request_are_not_repeated_and_push_out_no_other_kind(path):
    restore(path, backups_of(path)[0].path)
    with Workspace.open(path) as workspace:
        for _ in range(3):
            workspace.back_up()
        assert [each.occasion for each in backups_of(path)].count(Occasion.ASKED) == 1
        for purse in range(1, SAFEGUARDS_KEPT + 3):
            perform(
                workspace, "Pay", lambda draft, x=purse: draft.put(replace(draft.campaign.stash, purse=x))
            )
            workspace.back_up()
    occasions = [each.occasion for each in backups_of(path)]
    assert (occasions.count(Occasion.ASKED), occasions.count(Occasion.RESTORE)) == (SAFEGUARDS_KEPT, 1)
    assert stored(backups_of(path)[0].path).stash.purse == SAFEGUARDS_KEPT + 2


def test_a_restore_can_itself_be_taken_back(path):
    with Workspace.open(path) as workspace:
        hurt(workspace, 5)
        with pytest.raises(OpenElsewhere):
            restore(path, path)
    restore(path, backups_of(path)[0].path)
    assert stored(path).entities["bo"].hp == 50
    assert newest(path) == (Occasion.RESTORE, 5)
    restore(path, backups_of(path)[0].path)
    assert stored(path).entities["bo"].hp == 5
    assert list(folder_of(path)) == [path.name]


def test_a_bad_backup_restores_nothing_and_a_damaged_campaign_is_set_aside(path, tmp_path):
    Workspace.open(path).close()
    damaged = path.read_bytes()[:9000]
    path.write_bytes(damaged)
    (tmp_path / "bad.tdgs").write_bytes(damaged)
    with pytest.raises(StorageError, match=r"bad\.tdgs is damaged"):
        restore(path, tmp_path / "bad.tdgs")
    assert path.read_bytes() == damaged
    restore(path, backups_of(path)[0].path)
    assert "bo" in stored(path).entities
    assert [each.read_bytes() for each in backup_folder(path).glob("*damaged*")] == [damaged]
