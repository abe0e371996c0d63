import pytest

from tdgs_desktop.rules.characters.editing import add_entity
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.workspace.workspace import Workspace
from tests.scripted import perform


@pytest.fixture
def path(tmp_path, campaign_path):
    """A closed campaign with one character, Bo, alone in its folder."""
    (tmp_path / "table").mkdir()
    moved = campaign_path.rename(tmp_path / "table" / "Bo’s 100% #1.tdgs")
    with Workspace.open(moved) as workspace:
        perform(workspace, "Add", lambda draft: add_entity(draft, Entity(id="bo", name="Bo")))
    return moved
