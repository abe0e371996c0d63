"""What a killed writer leaves is applied to its own file, and to no other."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tdgs_desktop.workspace.checking import check_file
from tdgs_desktop.workspace.recovery import backup_folder
from tdgs_desktop.workspace.workspace import Workspace
from tests.files import folder_of, run_sql, stored

DYING_WRITER = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.executescript(sys.argv[2])
os._exit(0)
"""
# With so small a cache, the change reaches the file before it is committed.
HALF_A_CHANGE = """PRAGMA cache_size = 1; BEGIN; PRAGMA user_version = 2; UPDATE entity SET purse = 5;
UPDATE ability SET description = hex(randomblob(2000))"""
RELEASE_1_CHANGE = "PRAGMA journal_mode = WAL; UPDATE entity SET body = json_set(body, '$.purse', 9)"


def die_in(path, script):
    subprocess.run([sys.executable, "-c", DYING_WRITER, path, script], check=True)


@pytest.fixture
def old(tmp_path):
    """A campaign of release 1, whose last change is only in its write-ahead log."""
    (tmp_path / "old").mkdir()
    path = shutil.copy(Path(__file__).parents[1] / "formats/1/campaign.tdgs", tmp_path / "old/old.tdgs")
    die_in(path, RELEASE_1_CHANGE)
    return path


def test_half_a_change_is_taken_back_and_a_reader_touches_nothing(path):
    campaign, whole = stored(path), path.read_bytes()
    die_in(path, HALF_A_CHANGE)
    crashed = folder_of(path)
    assert crashed[path.name] != whole
    assert (stored(path), check_file(path)) == (campaign, [])
    assert folder_of(path) == crashed
    with Workspace.open(path) as workspace:
        assert workspace.campaign == campaign
        assert "recovered after a crash" in workspace.warning
    assert list(folder_of(path)) == [path.name]


@pytest.mark.parametrize("with_index", [True, False])
def test_the_log_of_release_1_is_applied_to_its_own_file(old, with_index):
    if not with_index:
        old.with_name("old.tdgs-shm").unlink()
    bare, before = old.read_bytes(), list(folder_of(old))
    assert stored(old).entities["Bo"].purse == 9
    assert (old.read_bytes(), list(folder_of(old))) == (bare, before)
    Workspace.open(old).close()
    assert list(folder_of(old)) == [old.name]
    assert stored(old).entities["Bo"].purse == 9
    assert [each.read_bytes() for each in backup_folder(old).glob("*before a recovery*")] == [bare]


@pytest.mark.parametrize("ending", ["-journal", "-wal"])
def test_neither_is_applied_to_a_file_that_replaced_its_own(path, old, tmp_path, ending):
    newcomer = shutil.copy(path, tmp_path / "theirs.tdgs")
    for purse in (1, 2, 3):
        run_sql(newcomer, f"UPDATE entity SET purse = {purse}")
    die_in(path, HALF_A_CHANGE)
    crashed = path if ending == "-journal" else old
    theirs, journal = newcomer.read_bytes(), folder_of(crashed)[crashed.name + ending]
    newcomer.replace(crashed)
    assert stored(crashed).entities["bo"].purse == 3
    with Workspace.open(crashed) as workspace:
        assert "has been replaced" in workspace.warning
    assert folder_of(crashed) == {crashed.name: theirs}
    assert [each.read_bytes() for each in backup_folder(crashed).glob(f"*{ending}")] == [journal]
