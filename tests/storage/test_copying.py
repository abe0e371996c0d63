import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from tdgs_desktop.storage import pictures
from tdgs_desktop.storage.addresses import READ_ONLY, address_of, ask
from tdgs_desktop.storage.backups import SAFEGUARDS_KEPT, Occasion
from tdgs_desktop.storage.lock import Lock
from tdgs_desktop.workspace.checking import check_file
from tdgs_desktop.workspace.creating import create_campaign
from tdgs_desktop.workspace.recovery import backup_folder, backups_of
from tdgs_desktop.workspace.workspace import Workspace
from tests.files import folder_of, restore, stored
from tests.scripted import perform

FACE = b"face" * 1_000_000


@pytest.fixture
def face(path):
    """The id of Bo's portrait."""
    with Workspace.open(path) as workspace:
        id = workspace.add_picture(FACE)
        perform(workspace, "Paint", lambda draft: draft.change_entity("bo", portrait_id=id))
    return id


def test_a_reader_keeps_no_picture_in_memory_but_its_copies_have_them(path, face, tmp_path):
    with Workspace.open(path, read_only=True) as reader:
        assert len(reader._file._database.serialize()) < len(FACE) / 2
        assert reader.picture(face) == FACE
        reader.save_copy(tmp_path / "copy.tdgs")
        reader.back_up()
    restore(path, tmp_path / "copy.tdgs")
    for each in (path, *(backup.path for backup in backups_of(path)[:2])):
        with Workspace.open(each, read_only=True) as copy:
            assert copy.picture(face) == FACE
        assert check_file(each) == []


def test_a_large_picture_is_kept_once_and_goes_with_the_last_backup_that_has_it(path, face):
    shared = backup_folder(path) / "pictures" / face
    with Workspace.open(path) as workspace:
        workspace.back_up()
        shared.write_bytes(FACE[:9])  # As a kill would leave it.
        perform(workspace, "Wipe", lambda draft: draft.change_entity("bo", portrait_id=None))
        workspace.back_up()
    assert shared.read_bytes() == FACE
    assert all(each.path.stat().st_size < len(FACE) / 2 for each in backups_of(path))
    last, *others = backups_of(path)
    for each in others:
        each.path.unlink()
    renamed = last.path.rename(last.path.with_name("Keep this.tdgs"))
    Workspace.open(path).close()
    assert shared.exists()
    renamed.unlink()
    with Workspace.open(path) as workspace:
        workspace.back_up()
    assert not shared.exists()


def test_a_backup_gives_a_whole_copy_and_says_what_it_lacks_if_taken_alone(path, face, tmp_path):
    Workspace.open(path).close()
    backup = backups_of(path)[0].path
    [problem] = check_file(shutil.copy(backup, tmp_path / "alone.tdgs"))
    assert "was left in the folder “pictures”" in problem.text
    with Workspace.open(backup) as workspace:
        assert workspace.picture(face) == FACE
        workspace.save_copy(tmp_path / "whole.tdgs")
    assert check_file(tmp_path / "whole.tdgs") == []


def test_the_oldest_backup_of_a_full_set_restores_with_its_pictures(path, face, tmp_path):
    copy = shutil.copy(path, tmp_path / "copy.tdgs")
    for _ in range(SAFEGUARDS_KEPT):
        restore(path, copy)
    restore(path, [each.path for each in backups_of(path) if each.occasion is Occasion.RESTORE][-1])
    with Workspace.open(path, read_only=True) as workspace:
        assert workspace.picture(face) == FACE


def test_neither_a_reader_nor_a_slow_backup_holds_up_a_save(path, face, monkeypatch):
    reached, saved, picture_in = threading.Event(), threading.Event(), pictures.picture_in

    def slowly(database, id):
        data = picture_in(database, id)
        reached.set()
        saved.wait(30)
        return data

    monkeypatch.setattr(pictures, "picture_in", slowly)
    with Workspace.open(path) as writer, Workspace.open(path, read_only=True) as reader:
        assert reached.wait(30)
        assert reader.picture(face) == FACE
        try:
            perform(writer, "Pay", lambda draft: draft.change_entity("bo", purse=9))
        finally:
            saved.set()
    assert [stored(x).entities["bo"].purse for x in (path, backups_of(path)[0].path)] == [9, 0]
    assert check_file(backups_of(path)[0].path) == []


def test_what_a_kill_left_half_written_goes_but_not_a_copy_under_way(path):
    for name in ("killed.tdgs-part", "killed.tdgs-lock", "busy.tdgs-part", "film-part"):
        path.with_name(name).touch()
    with Lock(path.with_name("busy.tdgs")):
        Workspace.open(path).close()
    assert set(folder_of(path)) == {path.name, "busy.tdgs-part", "film-part"}


def test_a_scanner_that_holds_each_new_file_for_a_moment_stops_nothing(tmp_path, monkeypatch):
    tried, replace = [], Path.replace

    def held_at_first(source, target):
        tried.append(source)
        if tried.count(source) < 3:
            raise PermissionError(13, "The file is being used by another process")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held_at_first)
    with create_campaign(tmp_path / "new.tdgs") as workspace:
        workspace.save_copy(tmp_path / "copy.tdgs")
        workspace.back_up()
    assert stored(tmp_path / "copy.tdgs") == stored(backups_of(workspace.path)[0].path) == workspace.campaign


@pytest.mark.parametrize(
    ("real", "address"),
    [
        (PureWindowsPath(r"\\nas\games\a #1.tdgs"), "file:////nas/games/a%20%231.tdgs?mode=ro"),
        (PureWindowsPath(r"C:\games\a.tdgs"), "file:///C:/games/a.tdgs?mode=ro"),
        (PurePosixPath("/games/a?.tdgs"), "file:///games/a%3F.tdgs?mode=ro"),
    ],
)
def test_the_server_of_a_share_is_part_of_the_path(real, address):
    assert address_of(real, READ_ONLY) == address


@pytest.mark.skipif(Path().resolve().drive != "", reason="a real share would be needed there")
def test_sqlite_takes_the_address_of_a_share(tmp_path):
    with closing(sqlite3.connect(tmp_path / "a.tdgs")) as database:
        database.execute("PRAGMA user_version = 7")
    # Two leading slashes are a server to Windows, and the root to any other system.
    assert ask(address_of(PureWindowsPath(f"/{tmp_path}/a.tdgs"), READ_ONLY), "PRAGMA user_version") == 7
