import os
import subprocess
import sys
from dataclasses import replace

import pytest

from tdgs_desktop.cli.main import main
from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.storage.errors import Damaged, NewerFormat, NotACampaign
from tdgs_desktop.workspace import OpenElsewhere, StorageError, Unwritable
from tdgs_desktop.workspace.creating import create_campaign
from tdgs_desktop.workspace.recovery import backups_of
from tdgs_desktop.workspace.workspace import Workspace
from tests.files import folder_of, no_room, run_sql, stored
from tests.scripted import perform


def overwrite(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


def another_database(path):
    path.unlink()
    run_sql(path, "CREATE TABLE theirs (x)")


@pytest.mark.parametrize(
    ("spoil", "error", "words"),
    [
        (lambda path: path.write_text("Dear diary"), NotACampaign, "is not a campaign"),
        (lambda path: path.write_bytes(b""), NotACampaign, "is not a campaign"),
        (another_database, NotACampaign, "is not a campaign"),
        (lambda path: run_sql(path, "PRAGMA user_version = 7"), NewerFormat, "newer TDGS Desktop.*format 7"),
        (lambda path: os.truncate(path, path.stat().st_size // 2), Damaged, "is damaged"),
        (lambda path: overwrite(path, 0, b"garbage!"), Damaged, "is damaged"),
        (lambda path: overwrite(path, 40 * 4096, b"\xff" * 8192), Damaged, "is damaged"),
        (lambda path: run_sql(path, "DROP TABLE note"), Damaged, "is damaged"),
        (lambda path: run_sql(path, "UPDATE entity SET spent = '{' WHERE id = 'bo'"), Damaged, "“Bo” cannot"),
    ],
)
def test_each_bad_file_has_its_own_message_and_stays_untouched(path, spoil, error, words):
    spoil(path)
    before, backups = folder_of(path), backups_of(path)
    for read_only in (False, True):
        with pytest.raises(error, match=words):
            Workspace.open(path, read_only=read_only)
    assert (folder_of(path), backups_of(path)) == (before, backups)


def test_reading_changes_nothing_and_a_closed_campaign_is_one_file(path):
    before, backups = folder_of(path), backups_of(path)
    assert list(before) == [path.name]
    with Workspace.open(path, read_only=True) as reader:
        assert folder_of(path) == before
        with pytest.raises(Unwritable):
            perform(reader, "Hurt", lambda draft: set_hp(draft, "bo", 1))
        assert reader.campaign.entities["bo"].hp == 50
    assert backups_of(path) == backups
    Workspace.open(path).close()
    assert folder_of(path) == before


def test_a_second_writer_is_refused_while_readers_see_the_newest_change(path, tmp_path, capsys):
    with Workspace.open(path) as writer:
        perform(writer, "Rename", lambda draft: draft.change_entity("bo", name="Bodkin"))
        with pytest.raises(OpenElsewhere):
            Workspace.open(path)
        assert stored(path) == writer.campaign
        assert main(["check", str(path)]) == 0
        code = "import sys, pathlib, tdgs_desktop.storage.lock as lock; lock.Lock(pathlib.Path(sys.argv[1]))"
        other = subprocess.run(
            [sys.executable, "-c", code, path], capture_output=True, text=True, check=False
        )
        assert "is open elsewhere" in other.stderr
    assert list(folder_of(path)) == [path.name]


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges there")
def test_a_link_is_the_same_campaign(path, tmp_path):
    (tmp_path / "link.tdgs").symlink_to(path)
    with Workspace.open(path), pytest.raises(OpenElsewhere):
        Workspace.open(tmp_path / "link.tdgs")


@pytest.mark.parametrize("left", [b"", b"something that is no database, and long enough to be read"])
def test_a_lock_left_behind_is_no_barrier(path, left):
    path.with_name(f"{path.name}-lock").write_bytes(left)
    Workspace.open(path).close()
    assert list(folder_of(path)) == [path.name]


def test_a_folder_that_takes_no_new_file_can_still_be_read(path):
    path.with_name(f"{path.name}-lock").mkdir()  # Permissions would not bind a test run by root.
    with pytest.raises(Unwritable, match="read-only"):
        Workspace.open(path)
    assert "bo" in stored(path).entities


def test_a_failed_new_leaves_nothing_behind(tmp_path, monkeypatch):
    (folder := tmp_path / "table").mkdir()
    with pytest.raises(StorageError, match="missing"):
        create_campaign(folder / "nowhere" / "a.tdgs")
    with pytest.raises(StorageError, match="disk is full"), no_room():
        create_campaign(folder / "a.tdgs")
    assert not list(folder.iterdir())


def test_with_no_room_a_change_is_refused_whole_and_a_copy_can_be_saved(path, tmp_path):
    with Workspace.open(path) as workspace:
        perform(workspace, "Hurt", lambda draft: set_hp(draft, "bo", 40))
        before = workspace.campaign
        with pytest.raises(StorageError, match="disk is full"), no_room():
            perform(workspace, "Write", lambda draft: draft.change_entity("bo", notes="Owes the ferryman."))
        with pytest.raises(StorageError, match="disk is full"), no_room():
            workspace.undo()
        assert (workspace.campaign, workspace.undo_label) == (before, "Hurt")
        assert workspace.unsaved_text == "Owes the ferryman."
        workspace.save_copy(tmp_path / "copy.tdgs")
        assert stored(path) == stored(tmp_path / "copy.tdgs") == before
        workspace.undo()
    assert stored(path).entities["bo"].hp == 50


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted there")
def test_a_file_deleted_while_open_is_noticed_and_can_be_copied(path, tmp_path):
    with Workspace.open(path) as workspace:
        perform(workspace, "Hurt", lambda draft: set_hp(draft, "bo", 40))
        path.unlink()
        with pytest.raises(StorageError, match="moved or deleted"):
            perform(workspace, "Hurt", lambda draft: set_hp(draft, "bo", 30))
        workspace.save_copy(tmp_path / "copy.tdgs")
    assert stored(tmp_path / "copy.tdgs").entities["bo"].hp == 40


def test_a_copy_never_lands_on_an_open_campaign(path, tmp_path):
    with Workspace.open(path) as workspace:
        with pytest.raises(StorageError, match="the campaign itself"):
            workspace.save_copy(path)
        workspace.save_copy(tmp_path / "copy.tdgs")
        with Workspace.open(tmp_path / "copy.tdgs"), pytest.raises(OpenElsewhere):
            workspace.save_copy(tmp_path / "copy.tdgs")


@pytest.mark.parametrize("fields", [{"notes": "half a pair \ud83d"}, {"stats": {"STR": 1.5}}])
@pytest.mark.filterwarnings("ignore:Pydantic serializer")
def test_a_value_that_could_not_be_read_back_is_never_written(path, fields):
    with Workspace.open(path) as workspace, pytest.raises(StorageError, match="cannot be stored"):
        workspace._file.write([(None, replace(workspace.campaign.entities["bo"], **fields))])
    assert stored(path).entities["bo"].notes == ""


def test_unused_pictures_go_at_close_and_not_while_undo_needs_them(path):
    size = path.stat().st_size
    with Workspace.open(path) as workspace:
        first, second, named = map(workspace.add_picture, (b"1" * 500_000, b"2", b"3"))
        perform(workspace, "First", lambda draft: draft.change_entity("bo", portrait_id=first))
        perform(workspace, "Second", lambda draft: draft.change_entity("bo", portrait_id=second, notes=named))
        workspace.undo()
        assert workspace.picture(first)
        workspace.redo()
    with Workspace.open(path, read_only=True) as workspace:
        assert [workspace.picture(each) for each in (first, second, named)] == [None, b"2", b"3"]
    assert path.stat().st_size < size + 50_000
