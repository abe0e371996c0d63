"""The way to a later format, tried with a made-up one."""

import shutil

import pytest

from tdgs_desktop.storage import schema
from tdgs_desktop.storage.backups import Occasion
from tdgs_desktop.workspace import StorageError
from tdgs_desktop.workspace.recovery import backups_of, restore
from tdgs_desktop.workspace.workspace import Workspace
from tests.files import folder_of, run_sql, stored
from tests.scripted import perform

LATER = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "2", "1"

def upgrade():
    with op.batch_alter_table("library_entry", recreate="always") as table:
        table.add_column(sa.Column("shelf", sa.String))
    op.execute("UPDATE entity SET body = json_set(body, '$.purse', 7)")
    {more}
"""


@pytest.fixture
def add_format_2(path, tmp_path, monkeypatch):
    def add(more="pass"):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "format_2.py").write_text(LATER.format(more=more))
        monkeypatch.setattr(schema, "MIGRATIONS", folder)
        monkeypatch.setattr(schema, "FORMAT_VERSION", 2)

    return add


def test_a_writer_backs_up_and_upgrades_but_a_reader_does_not(path, add_format_2):
    library, before = dict(stored(path).library), folder_of(path)
    add_format_2()
    assert stored(path).entities["bo"].purse == 7
    assert folder_of(path) == before
    with Workspace.open(path) as workspace:
        assert dict(workspace.campaign.library) == library
        perform(workspace, "Pay", lambda draft: draft.change_entity("bo", purse=8))
    assert run_sql(path, "PRAGMA user_version") == [(2,)]
    backup = next(each for each in backups_of(path) if each.occasion is Occasion.MIGRATION)
    assert run_sql(backup.path, "PRAGMA user_version") == [(1,)]
    restore(path, backup.path)
    assert stored(path).entities["bo"].purse == 7


@pytest.mark.parametrize(
    ("more", "why"),
    [
        ("raise RuntimeError('it broke')", "it broke"),
        ("op.execute(\"UPDATE entity SET body = '[]' WHERE id = 'bo'\")", "“Bo” cannot be read"),
        ("op.execute(\"UPDATE entity SET race_id = 'gone'\")", "point at one that is not there"),
    ],
)
def test_a_failed_upgrade_changes_nothing(path, add_format_2, more, why):
    before = folder_of(path)
    add_format_2(more)
    with pytest.raises(StorageError, match=f"could not be upgraded to format 2: .*{why}"):
        Workspace.open(path)
    assert folder_of(path) == before
