from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from tdgs_desktop.storage import schema


def test_the_migrations_build_the_tables_that_the_models_describe(campaign_path):
    with schema.connect(campaign_path) as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
