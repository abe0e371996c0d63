"""Other programs copy, rename, delete and replace a campaign while it is open."""

import os
import shutil
import sys

import pytest

from tdgs_desktop.rules.characters.health import deal_damage
from tdgs_desktop.rules.model.damage import DamageRoll
from tdgs_desktop.workspace import StorageError
from tdgs_desktop.workspace.checking import check_file
from tdgs_desktop.workspace.workspace import Workspace
from tests.files import folder_of, stored
from tests.scripted import perform

posix = pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be moved or deleted there")


def hurt(workspace):
    perform(workspace, "Hurt", lambda draft: deal_damage(draft, "bo", DamageRoll({"": 1})))


@pytest.fixture
def newcomer(path, tmp_path):
    """The same campaign, as played on another computer."""
    with Workspace.open(shutil.copy(path, tmp_path / "theirs.tdgs")) as workspace:
        perform(workspace, "Pay", lambda draft: draft.change_entity("bo", purse=99))
    return workspace.path


def test_a_plain_copy_of_the_open_file_has_every_change(path, tmp_path):
    with Workspace.open(path) as workspace:
        hurt(workspace)
        assert stored(shutil.copy(path, tmp_path / "copy.tdgs")) == workspace.campaign


@posix
def test_a_renamed_file_has_every_change(path):
    with Workspace.open(path) as workspace:
        hurt(workspace)
        renamed = path.rename(path.with_name("New name.tdgs"))
    assert stored(renamed) == workspace.campaign


@pytest.mark.parametrize("noticed", [True, False])
@pytest.mark.parametrize("arrive", [pytest.param(shutil.move, marks=posix), shutil.copyfile])
def test_a_newcomer_stays_whole_and_the_play_is_kept_beside_it(path, newcomer, arrive, noticed):
    theirs = newcomer.read_bytes()
    with Workspace.open(path) as workspace:
        for _ in range(4):
            hurt(workspace)
        workspace.undo()
        log = workspace.log(None)
        workspace._file.backups.wait()
        arrive(newcomer, path)
        if noticed:
            with pytest.raises(StorageError, match="replaced"):
                hurt(workspace)
            assert workspace.rescue()
            workspace.undo()
            workspace.redo()
    [kept] = path.parent.glob("*(kept *).tdgs")
    with Workspace.open(kept) as again:
        assert (again.campaign, again.log(None)) == (workspace.campaign, log)
    assert check_file(kept) == []
    assert folder_of(path) == {path.name: theirs, kept.name: kept.read_bytes()}


def test_a_version_with_as_many_changes_is_noticed_and_a_new_date_alone_is_not(path, newcomer):
    with Workspace.open(path) as workspace:
        perform(workspace, "Pay", lambda draft: draft.change_entity("bo", purse=1))
        os.utime(path, (1e9, 1e9))
        assert not workspace.rescue()
        workspace._file.backups.wait()
        shutil.copy2(newcomer, path)
        assert workspace.rescue()
    assert [stored(each).entities["bo"].purse for each in (path, workspace.path)] == [99, 1]


@posix
def test_play_goes_to_the_user_folder_when_its_own_is_gone(path, user_folder):
    with Workspace.open(path) as workspace:
        picture = workspace.add_picture(b"face")
        perform(workspace, "Paint", lambda draft: draft.change_entity("bo", portrait_id=picture))
        shutil.rmtree(path.parent)
        assert workspace.rescue()
        assert (workspace.path.parent, workspace.picture(picture)) == (user_folder, b"face")
        assert str(workspace.path) in workspace.warning
    assert stored(workspace.path) == workspace.campaign
