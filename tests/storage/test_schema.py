import subprocess
import sys
from contextlib import closing

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from tdgs_desktop.storage import schema
from tdgs_desktop.storage.writing import alchemy_on


def test_the_migrations_build_the_tables_that_the_models_describe(campaign_path):
    with closing(schema.connect(campaign_path)) as database, alchemy_on(database) as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


def test_opening_a_campaign_does_not_wait_for_sqlmodel(campaign_path):
    code = (
        "import pathlib, sys, tdgs_desktop.ui.application, tdgs_desktop.ui.campaign.overview\n"
        "from tdgs_desktop.workspace.workspace import Workspace\n"
        "Workspace.open(pathlib.Path(sys.argv[1])).close()\n"
        "print([name for name in ('sqlalchemy', 'alembic') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code, campaign_path], text=True).strip() == "[]"
