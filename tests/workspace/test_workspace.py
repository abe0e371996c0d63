import pytest

from tdgs_desktop.rules.characters.editing import add_entity
from tdgs_desktop.rules.characters.health import deal_damage
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.damage import DamageRoll
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.views.log import text_of
from tdgs_desktop.workspace import StorageError
from tdgs_desktop.workspace.workspace import Workspace
from tests.scripted import perform


@pytest.fixture
def with_bo(workspace):
    perform(workspace, "Add", lambda draft: add_entity(draft, Entity(id="bo", name="Bo'; DROP TABLE entity")))
    return workspace


def stored(workspace):
    path = workspace.path
    workspace.close()
    with Workspace.open(path) as again:
        return again.campaign, [text_of(line.event) for line in again.log(None)]


def test_undo_takes_back_the_records_and_the_log(with_bo):
    before = with_bo.campaign
    perform(with_bo, "Hurt", lambda draft: deal_damage(draft, "bo", DamageRoll({"": 7})))
    assert with_bo.undo_label == "Hurt"
    with_bo.undo()
    assert stored(with_bo) == (before, [])


def test_joined_changes_are_one_step_and_redo_restores_them(with_bo):
    perform(with_bo, "Hurt", lambda draft: deal_damage(draft, "bo", DamageRoll({"": 7})))
    perform(with_bo, "Hurt", lambda draft: deal_damage(draft, "bo", DamageRoll({"": 3})), joins=True)
    with_bo.undo()
    assert with_bo.campaign.entities["bo"].hp == 50
    with_bo.redo()
    campaign, log = stored(with_bo)
    assert (campaign.entities["bo"].hp, len(log)) == (40, 2)


def test_a_refusal_changes_nothing(with_bo):
    def half_done(draft):
        deal_damage(draft, "bo", DamageRoll({"": 7}))
        raise Refusal("No.")

    before = with_bo.campaign
    with pytest.raises(Refusal):
        perform(with_bo, "Half", half_done)
    assert with_bo.campaign is before
    assert stored(with_bo) == (before, [])


def test_a_failed_write_changes_nothing_and_the_next_one_works(with_bo):
    with pytest.raises(StorageError, match="point at one that is not there"):
        perform(with_bo, "Dangle", lambda draft: draft.change_entity("bo", portrait_id="none"))
    assert with_bo.undo_label == "Add"
    perform(with_bo, "Hurt", lambda draft: deal_damage(draft, "bo", DamageRoll({"": 7})))
    bo = stored(with_bo)[0].entities["bo"]
    assert (bo.hp, bo.portrait_id) == (43, None)
