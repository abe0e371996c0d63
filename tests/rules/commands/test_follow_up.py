"""What follows every command: sight, and tokens that no longer fit."""

from dataclasses import replace
from itertools import combinations

import pytest

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.transformation import transform
from tdgs_desktop.rules.combat.setup.encounters import duplicate_encounter, reset_encounter
from tdgs_desktop.rules.combat.setup.rulings import set_flag
from tdgs_desktop.rules.core.squares import squares_in
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.maps.drawing import add_walls, remove_walls
from tdgs_desktop.rules.maps.editing import add_map, resize_map
from tdgs_desktop.rules.maps.fog import reveal, set_party_sight
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.model.entries import Race
from tests.ring import FIGHT, Ring


@pytest.fixture
def ring(table):
    return Ring(table, on_grid=True)


def revealed(ring):
    return squares_in(ring.encounter.revealed)


def assert_all_fit(ring):
    fight = ring.fight
    assert len(fight.places) == len(fight.combatants)
    assert all(map(fight.board.fits, fight.places.values()))
    assert all(one.gap(other) for one, other in combinations(fight.footprints.values(), 2))


def test_sight_follows_an_erased_wall(ring):
    ring.hero("A", at=(1, 1))
    ring.table.do(add_walls, ring.encounter.map_id, [((5, 0), (5, 16))])
    ring.table.do(set_party_sight, FIGHT, True)
    assert (4, 1) in revealed(ring) and (8, 1) not in revealed(ring)
    ring.table.do(remove_walls, ring.encounter.map_id, [0])
    assert (8, 1) in revealed(ring)


def test_sight_follows_a_change_of_map(ring):
    ring.hero("A", at=(1, 1))
    ring.table.do(set_party_sight, FIGHT, True)
    ring.table.do(add_map, BattleMap(id="small", name="Small", width=3, height=3), FIGHT)
    assert len(revealed(ring)) == 9


def test_sight_follows_the_first_to_join_to_change_sides_and_to_wake(ring):
    ring.table.do(set_party_sight, FIGHT, True)
    ring.foe("X")
    assert not revealed(ring)
    ring.hero("A")
    everything = revealed(ring)
    assert ring.who("A").square in everything
    ring.set_hp("A", 1)
    for change in (
        lambda: ring.set_hp("A", 9),
        lambda: ring.table.do(set_flag, [ring.who("X").id], "side", Side.PARTY),
    ):
        ring.table.do(reveal, FIGHT, everything, False)
        ring.table.do(change_encounter, FIGHT, notes="The GM's own fog stays until something bears on sight.")
        assert not revealed(ring)
        change()
        assert revealed(ring) == everything


def test_reset_on_a_smaller_map_leaves_everyone_on_it(ring):
    ring.hero("A", at=(20, 12))
    ring.foe("X", at=(21, 12))
    ring.foe("Y", at=(3, 3))
    ring.start()
    ring.table.do(resize_map, ring.encounter.map_id, 4, 4)
    assert_all_fit(ring)
    ring.table.do(duplicate_encounter, FIGHT, "copy")
    copy = Fight(ring.table.campaign, "copy")
    assert all(map(copy.board.fits, copy.places.values()))
    ring.table.do(reset_encounter, FIGHT)
    assert_all_fit(ring)
    assert ring.who("Y").square == (3, 3)


def test_reset_moves_a_latecomer_off_a_starting_square(ring):
    ring.foe("X", at=(3, 3))
    ring.start()
    ring.set("X", square=(9, 9))
    ring.hero("A", at=(3, 3))
    ring.table.do(reset_encounter, FIGHT)
    assert_all_fit(ring)
    assert ring.who("X").square == (3, 3)


@pytest.mark.parametrize("at", [(23, 15), (5, 5)])
@pytest.mark.parametrize("how", ["transformation", "size", "race edited"])
def test_one_who_grows_moves_to_where_there_is_room(ring, table, at, how):
    human = table.entry(Race, "Human")
    ring.hero("A", at=at, race_id=human.id)
    ring.foe("X", at=(6, 6))
    if how == "transformation":
        table.do(transform, "A", table.entry(Race, "Dragon").id)
    elif how == "size":
        table.do(lambda draft: draft.change_entity("A", size=Size.HUGE))
    else:
        table.do(lambda draft: draft.put(replace(human, size=Size.LARGE)))
    assert_all_fit(ring)
    assert ring.who("X").square == (6, 6)
    assert ring.fight.footprint(ring.who("A")).covers(at)


def test_one_who_returns_to_life_under_another_moves_aside(ring):
    ring.hero("A", at=(5, 5))
    ring.set_hp("A", 0)
    ring.foe("X", at=(5, 5))
    ring.set_hp("A", 9)
    assert_all_fit(ring)
