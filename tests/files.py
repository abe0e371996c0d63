"""Looking at campaign files, and making their disk misbehave."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from tdgs_desktop.workspace.recovery import finish_restore, prepare_restore
from tdgs_desktop.workspace.workspace import Workspace


def folder_of(path):
    return {each.name: each.read_bytes() for each in path.parent.iterdir() if each.is_file()}


def restore(path, backup):
    prepare_restore(path, backup)
    finish_restore(path)


def stored(path):
    with Workspace.open(path, read_only=True) as workspace:
        return workspace.campaign


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


@contextmanager
def no_room():
    """Every write to a file fails, for this process alone."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
