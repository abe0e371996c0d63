import sqlite3
from contextlib import closing
from dataclasses import fields, replace

import pytest

from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entity import ActiveCondition, ClassLevel, Learned, Possession, XpEntry
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, Condition, SkillRequired
from tdgs_desktop.rules.model.events import LogLine, ReversibleChange, TextEvent
from tdgs_desktop.rules.views.log import text_of
from tdgs_desktop.storage.rows.mapping import KINDS, field_columns
from tdgs_desktop.workspace import Damaged, StorageError
from tdgs_desktop.workspace.checking import check_file
from tdgs_desktop.workspace.workspace import Workspace
from tests.files import run_sql, stored
from tests.scripted import perform
from tests.table import make_entity


@pytest.fixture
def ada(workspace):
    campaign = workspace.campaign
    entity = make_entity(
        campaign, "Ada", {"Shooter": 4, "Sneak": 1}, ["Longbow", "Rope", "Backpack"], DEX=15, purse=500
    )
    entity = replace(
        entity,
        classes=(ClassLevel(named(campaign.entries(CharacterClass), "Fighter").id),),
        conditions=(ActiveCondition("c", named(campaign.entries(Condition), "Prone").id),),
        ledger=(XpEntry("a", 100), XpEntry("b", -30)),
    )
    write(workspace, entity)
    return entity


def write(workspace, *records):
    """Straight to the file, past the rules."""
    changes = [(workspace.campaign.find(each.id), each) for each in records]
    workspace._file.write(changes)
    workspace.campaign = workspace.campaign.changed(records)


@pytest.mark.parametrize("kind", KINDS)
def test_each_field_has_one_place_and_each_column_a_field(kind):
    record, row = KINDS[kind]
    members = {column for columns in row.flattened.values() for column in columns}
    placed = [*(set(field_columns(row)) - members - {row.remainder}), *row.flattened, *row.children]
    names = {each.name for each in fields(record)}
    assert len(placed) == len(set(placed))
    assert set(placed) < names if row.remainder else set(placed) == names


def test_a_character_and_an_ability_can_be_queried_in_plain_sql(workspace, ada):
    def ask(query):
        return run_sql(workspace.path, query)

    assert ask("SELECT DEX, hp, purse FROM entity WHERE name = 'Ada'") == [(15, 50, 500)]
    assert ask("SELECT sum(amount) FROM xp_entry WHERE owner_id = 'Ada'") == [(70,)]
    assert ask(
        "SELECT name, type, tier, level FROM learned_ability JOIN ability ON id = ability_id "
        "WHERE owner_id = 'Ada' ORDER BY position"
    ) == [("Shooter", "Skill", 1, 4), ("Sneak", "Skill", 1, 1)]
    assert ask(
        "SELECT needed.name FROM prerequisite JOIN ability AS needed ON needed.id = ability_id "
        "JOIN ability AS owner ON owner.id = owner_id WHERE owner.name = 'Sniper'"
    ) == [("Shooter",)]


@pytest.mark.parametrize(
    "change",
    [
        {"learned": (Learned("gone"),)},
        {"classes": (ClassLevel("gone"),)},
        {"possessions": (Possession("p", "gone"),)},
        {"conditions": (ActiveCondition("c", "gone"),)},
        {"race_id": "gone"},
    ],
)
def test_the_database_refuses_a_dangling_reference(workspace, ada, change):
    with pytest.raises(StorageError, match="point at one that is not there"):
        write(workspace, replace(ada, hp=1, **change))
    write(workspace, replace(ada, purse=1))
    assert stored(workspace.path).entities["Ada"] == replace(ada, purse=1)


def test_so_it_does_from_the_stash_a_prerequisite_or_the_wrong_kind_of_entry(workspace, ada):
    for record in (
        replace(workspace.campaign.stash, possessions=(Possession("p", "gone"),)),
        Ability(id="knack", name="Knack", prerequisites=(SkillRequired("gone"),)),
        replace(ada, learned=(Learned(ada.possessions[0].item_id),)),
    ):
        with pytest.raises(StorageError, match="point at one that is not there"):
            write(workspace, record)


def test_an_entry_in_use_cannot_be_deleted_behind_our_back(workspace, ada):
    with closing(sqlite3.connect(workspace.path, isolation_level=None)) as other:
        other.execute("PRAGMA foreign_keys = ON")
        with pytest.raises(sqlite3.IntegrityError):
            other.execute("DELETE FROM item WHERE name = 'Longbow'")


def test_only_the_rows_that_changed_are_written(workspace, ada):
    database = workspace._file._database

    def rows_written(entity):
        before = database.total_changes
        write(workspace, entity)
        assert stored(workspace.path).entities["Ada"] == entity
        return database.total_changes - before

    bow, rope, pack = ada.possessions
    assert rows_written(replace(ada, hp=3)) == 1
    assert rows_written(replace(ada, possessions=(bow, replace(rope, quantity=2), pack))) == 2
    assert rows_written(replace(ada, possessions=(bow, pack))) == 3


def test_copies_share_possession_ids_and_take_only_their_own_rows_with_them(workspace, ada):
    twin = replace(ada, id="twin", name="Twin")
    write(workspace, twin, replace(workspace.campaign.stash, possessions=ada.possessions))
    perform(workspace, "Delete", lambda draft: draft.remove(ada))
    assert run_sql(workspace.path, "SELECT * FROM possession WHERE owner_id = 'Ada'") == []
    assert stored(workspace.path).entities["twin"] == twin
    workspace.undo()
    assert stored(workspace.path) == workspace.campaign


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("ALTER TABLE entity RENAME COLUMN purse TO coins", "unknown column, coins"),
        ("ALTER TABLE possession ADD COLUMN colour", "unknown column, colour"),
        ("ALTER TABLE entity DROP COLUMN purse", "missing or garbled"),
        ("UPDATE ability SET use = json_set(use, '$.reach', 1) WHERE name = 'Heal'", "“Heal” .* use.reach"),
        (
            "UPDATE ability SET effects = json_set(effects, '$[0].size', 1) WHERE name = 'Shooter'",
            "effects.0.*size",
        ),
        ("UPDATE prerequisite SET text = 'x' WHERE kind = 'stat'", "prerequisites.*text"),
        ("UPDATE possession SET quantity = 'many' WHERE owner_id = 'Ada'", "“Ada” .* possessions.0.quantity"),
    ],
)
def test_an_unknown_key_is_an_error_at_every_depth(workspace, ada, statement, words):
    workspace.close()
    run_sql(workspace.path, statement)
    with pytest.raises(Damaged, match=words):
        Workspace.open(workspace.path)


def test_check_reports_rows_whose_owner_has_gone(workspace, ada):
    workspace.close()
    run_sql(workspace.path, "DELETE FROM entity WHERE id = 'Ada'")
    assert "Test.tdgs is damaged: a row of xp_entry belongs to a missing entity." in [
        x.text for x in check_file(workspace.path)
    ]


def test_an_event_has_columns_and_an_unknown_key_or_kind_marks_only_its_line(workspace):
    event = TextEvent(
        "Hit.", marks=(ReversibleChange("a", -3, (("b", 1),)),), encounter_id="e", round=2, secret=True
    )
    workspace._file.write([], [LogLine(number, event) for number in (1, 2, 3)])
    assert run_sql(workspace.path, "SELECT DISTINCT encounter_id, round, secret, kind FROM log_entry") == [
        ("e", 2, 1, "text")
    ]
    run_sql(workspace.path, "UPDATE log_entry SET data = json_set(data, '$.marks[0].mp', 1) WHERE id = 2")
    run_sql(workspace.path, "UPDATE log_entry SET kind = 'unheard of' WHERE id = 3")
    whole, *others = workspace.log("e")
    assert whole.event == event
    assert [text_of(line.event) for line in others] == ["This line of the log is damaged."] * 2
