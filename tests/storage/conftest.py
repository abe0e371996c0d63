import pytest

from tdgs_desktop.rules.characters.editing import add_entity
from tdgs_desktop.rules.characters.entity import Entity
from tdgs_desktop.workspace.workspace import Workspace


@pytest.fixture
def path(tmp_path, campaign_path):
    """A closed campaign with one character, Bo, alone in its folder."""
    (tmp_path / "table").mkdir()
    moved = campaign_path.rename(tmp_path / "table" / "Bo’s 100% #1.tdgs")
    with Workspace.open(moved) as workspace:
        workspace.perform("Add", lambda draft: add_entity(draft, Entity(id="bo", name="Bo")))
    return moved
