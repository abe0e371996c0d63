"""Filling an encounter, resetting and rehearsing it, and ending the scene."""

from dataclasses import replace

import pytest

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.rules.combat.setup.combatants import add_typed, remove_combatants
from tdgs_desktop.rules.combat.setup.encounters import delete_encounter, duplicate_encounter, reset_encounter
from tdgs_desktop.rules.combat.setup.finishing import challenges, end_fight, loot
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.model.battle_map import Wall
from tdgs_desktop.rules.model.campaign import STASH_ID
from tdgs_desktop.rules.model.encounter import Phase
from tests.ring import FIGHT, Ring


@pytest.fixture
def ring(table):
    ring = Ring(table, on_grid=True)
    ring.hero("A", STR=14, REF=20, at=(0, 0))
    return ring


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("goblin x2", ["Goblin 1", "Goblin 2"]),
        ("GOBLIN×2", ["Goblin 1", "Goblin 2"]),
        ("2 wolves", ["Wolf 1", "Wolf 2"]),
        ("trol", ["Troll"]),
        ("Old Max 12", ["Old Max"]),
        ("Thug 12 x2", ["Thug 1", "Thug 2"]),
    ],
)
def test_the_add_box_understands(ring, table, text, names):
    assert ring.names(table.do(add_typed, FIGHT, text)) == names


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "Type who"),
        ("gruffalo", "add a number"),
        ("giant", "could be"),
        ("goblin x9999", "1 to 100"),
        ("a", "twice"),
    ],
)
def test_the_add_box_says_why_not(ring, table, text, reason):
    with pytest.raises(Refusal, match=reason):
        table.do(add_typed, FIGHT, text)


def test_reset_restores_creatures_places_and_doors_but_never_characters(ring, table):
    table.do(add_typed, FIGHT, "goblin x2")
    square = ring.who("Goblin 1").square
    ring.start()
    ring.set("Goblin 1", square=(1, 1))
    table.do(set_hp, ring.entity("Goblin 1").id, 0)
    table.do(set_hp, "A", 7)
    table.do(remove_combatants, [ring.who("Goblin 2").id])
    table.do(add_typed, FIGHT, "troll")
    table.do(change_encounter, FIGHT, toggled_doors=(3,), revealed=((0, 0, 5),))
    table.do(reset_encounter, FIGHT)
    assert ring.names(ring.encounter.members) == ["A", "Goblin 1", "Goblin 2"]
    assert (ring.hp("Goblin 1"), ring.who("Goblin 1").square, ring.hp("A")) == (40, square, 7)
    assert (ring.encounter.phase, ring.encounter.toggled_doors, ring.encounter.revealed) == (
        Phase.PREPARING,
        (),
        (),
    )


def test_a_rehearsal_leaves_no_trace(ring, table):
    before = table.campaign
    table.do(duplicate_encounter, FIGHT, "dry run", rehearsal=True)
    table.do(set_hp, Fight(table.campaign, "dry run").combatants[0].entity_id, 0)
    table.do(delete_encounter, "dry run")
    assert table.campaign == before


def test_xp_follows_the_first_roll_or_else_the_best_attack(ring, table):
    table.do(add_typed, FIGHT, "Thug 10 x2")
    ring.set("Thug 1", square=(1, 0))
    ring.start()
    ring.act("A", "Unarmed", "Thug 1", dice=[2], modifier=-4)
    ring.act("A", "Unarmed", "Thug 1", dice=[2], anyway=True)
    table.do(set_hp, ring.entity("Thug 2").id, 1)
    (thugs,) = challenges(ring.fight)
    assert (thugs.name, thugs.difficulties) == ("Thug", {"A": (11, 7)})
    assert thugs.xp("A", 100, overcome=True) == 25 + 10


def test_the_end_of_the_scene_awards_loots_and_leaves_hp(ring, table):
    table.do(add_typed, FIGHT, "goblin")
    ring.start()
    ring.afflict("A", "Poisoned")
    table.do(set_hp, "A", 20)
    table.do(set_hp, ring.entity("Goblin").id, 0)
    dagger = next(each for each in loot(ring.fight) if each.name == "Rusty Dagger")
    table.do(end_fight, FIGHT, {"A": 35}, [(dagger, STASH_ID)])
    assert (ring.hp("A"), ring.entity("A").xp, ring.status("A")) == (20, 35, [])
    assert len(table.campaign.stash.possessions) == 1


def test_newcomers_stand_in_the_room_that_the_others_are_in(ring, table):
    grid = table.campaign.maps[ring.encounter.map_id]
    table.put(replace(grid, walls=(Wall(1, (5, 0), (5, 16)),)))
    ids = table.do(add_typed, FIGHT, "goblin x12")
    assert max(ring.fight.combatant(id).square[0] for id in ids) == 4
