"""Zones, auras and summoned creatures."""

import pytest

from tdgs_desktop.rules.battlefield.zones import zones_of
from tdgs_desktop.rules.combat.setup.finishing import challenges, end_fight, loot
from tdgs_desktop.rules.combat.setup.rulings import set_flag
from tdgs_desktop.rules.commands.battlefield import EndZone, SetInside
from tdgs_desktop.rules.commands.using import UseAbility
from tdgs_desktop.rules.core.squares import Direction
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Duration, Lasts
from tdgs_desktop.rules.maps.drawing import add_walls, paint
from tdgs_desktop.rules.model import requirements as need
from tdgs_desktop.rules.model.battle_map import Ground, Light, Terrain, WallKind
from tdgs_desktop.rules.model.effects import Forbid, Forbidden, StatBonus
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.model.outcomes import Damage, Force, Inflict, Summon
from tdgs_desktop.rules.model.parts import Aura, Catches, LeaveZone
from tdgs_desktop.rules.views.encounter_view import gm_view
from tdgs_desktop.rules.views.players.view import players_view
from tests.cards import EVERY_STRUCTURE, Trial, spell, trait
from tests.ring import FIGHT
from tests.table import place

FIRE = LeaveZone(Duration(Lasts.ROUNDS, 2), outcomes=(Damage("6", "Fire"),))
WALL = spell("Wall", FIRE, area="Rec1x9")
COURAGE = trait("Courage", Aura(2, effects=(StatBonus(Stat.WIS, 2),)))
WOLF = Entity(id="hound", name="Hound", roster=Roster.BESTIARY, type="Creature", purse=5)


def call(**use):
    return spell("Call", Summon("hound", 2, Duration(Lasts.ROUNDS, 2)), **use)


@EVERY_STRUCTURE
def test_a_zone_strikes_on_entering_or_starting_once_a_turn_until_it_ends(structure):
    trial = Trial(WALL, structure=structure)
    trial.hit("Bo", "Bo", "Wall", dice=[], square=(10, 9))
    trial.hit("Bo", "Bo", "Wall", dice=[], square=(10, 9))
    trial.until("Other")
    trial.move("Other", (8, 5))
    assert trial.lost("Other") == [6]
    trial.move("Other", (10, 5))
    assert trial.lost("Other") == [6]
    trial.until("Other", 2)
    assert trial.lost("Other") == [12]
    trial.until("Bo", 3)
    assert trial.encounter.zones == ()
    assert trial.entity("Other").surroundings is None


def test_a_zone_can_stop_a_walker_and_change_the_ground():
    stuck = Condition(id="stuck", name="Stuck", effects=(Forbid(Forbidden.MOVEMENT),))
    web = LeaveZone(radius=0, outcomes=(Inflict("stuck"),), terrain=Terrain.DIFFICULT, light=Light.DIM)
    trial = Trial(spell("Web", web), library=[stuck])
    trial.table.do(
        paint, trial.encounter.map_id, [(10, y) for y in range(16) if y != 5], terrain=Terrain.BLOCKING
    )
    trial.act("Bo", "Web", square=(10, 5))
    assert trial.fight.board.ground((10, 5)) == Ground(Terrain.DIFFICULT, light=Light.DIM)
    trial.until("Other")
    trial.move("Other", (8, 5))
    assert (trial.who("Other").square, trial.status("Other")) == ((10, 5), ["Stuck"])
    trial.table.do(EndZone(FIGHT, trial.encounter.zones[0].id))
    assert trial.fight.board.ground((10, 5)) == Ground()


@EVERY_STRUCTURE
@pytest.mark.parametrize(("goal", "lost"), [((11, 6), 6), ((13, 6), 0)])
def test_a_slanting_wall_cannot_be_slipped_through_at_a_corner(structure, goal, lost):
    trial = Trial(spell("Wall", FIRE, area="Lin4"), structure=structure)
    trial.act("Bo", "Wall", square=(10, 4), direction=Direction.towards(1, 1))
    assert {(11, 5), (12, 6)} <= set(trial.encounter.zones[0].squares)
    trial.until("Other")
    trial.move("Other", goal)
    assert (trial.who("Other").square, trial.lost("Other")) == (goal, [lost])


def test_one_who_is_pushed_through_a_zone_is_struck():
    trial = Trial(WALL, spell("Gust", Force(squares=4)))
    trial.act("Bo", "Wall", square=(8, 9))
    trial.hit("Bo", "Foe", "Gust", dice=[])
    assert (trial.who("Foe").square, trial.lost("Foe")) == ((10, 5), [6])


def test_a_thrown_thing_leaves_its_zone_where_it_lands():
    trial = Trial(spell("Oil", FIRE, area="Cir1", fuse=1))
    trial.act("Bo", "Oil", square=(12, 6))
    assert trial.encounter.zones == ()
    trial.until("Bo", 3)
    assert len(trial.encounter.zones[0].squares) == 9
    assert trial.lost("Other") == [6]


@EVERY_STRUCTURE
def test_an_aura_reaches_allies_stops_at_walls_and_fails_with_its_bearer(structure):
    trial = Trial(COURAGE, structure=structure)

    def wisdom():
        return [trial.stat(name, Stat.WIS) for name in ("Bo", "Al", "Foe")]

    assert wisdom() == [12, 12, 10]
    start = trial.table.campaign
    for change in (
        lambda: trial.table.do(place, trial.who("Al").id, (2, 5)),
        lambda: trial.table.do(add_walls, trial.encounter.map_id, [((4, 0), (4, 16))], WallKind.WALL),
    ):
        change()
        assert wisdom() == [12, 10, 10]
        trial.table.campaign = start
    trial.set_hp("Bo", 1)
    assert wisdom() == [10, 10, 10]


def test_two_auras_of_one_ability_do_not_stack_and_end_with_the_fight():
    trial = Trial(COURAGE, foe=[COURAGE])
    trial.table.do(set_flag, [trial.who("Foe").id], "side", Side.PARTY)
    trial.table.do(place, trial.who("Al").id, (5, 6))
    assert [trial.stat(name, Stat.WIS) for name in ("Bo", "Al")] == [12, 12]
    trial.table.do(end_fight, FIGHT, {})
    assert [trial.stat(name, Stat.WIS) for name in ("Bo", "Al")] == [12, 10]


def test_an_aura_can_ask_about_each_one_inside():
    glow = Aura(9, Catches.ENEMIES, outcomes=(Damage("3"),), only_when=(need.HasTag("undead"),))
    trial = Trial(trait("Glow", glow), foe_tags=("undead",))
    assert trial.lost("Foe") == [0]
    trial.until("Bo", 2)
    assert trial.lost("Foe", "Other", "Bo") == [3, 0, 0]


@EVERY_STRUCTURE
def test_off_the_map_the_gm_says_who_is_inside(structure):
    trial = Trial(WALL, COURAGE, structure=structure, on_grid=False)
    trial.act("Bo", "Wall", "Foe")
    wall, aura = zones_of(trial.fight)
    trial.table.do(SetInside(FIGHT, aura.key, (trial.who("Al").id,), True))
    assert (trial.lost("Foe", "Other"), trial.stat("Al", Stat.WIS)) == ([6, 0], 12)
    trial.table.do(SetInside(FIGHT, wall.key, (trial.who("Foe").id,), False))
    trial.table.do(SetInside(FIGHT, wall.key, (trial.who("Other").id,), True))
    trial.until("Other")
    assert trial.lost("Foe", "Other") == [6, 12]


def test_the_players_see_no_aura_of_one_who_is_hidden():
    trial = Trial(WALL, foe=[COURAGE])
    trial.act("Bo", "Wall", square=(10, 9))
    trial.set("Foe", hidden=True)
    assert [each.name for each in gm_view(trial.fight).zones] == ["Wall", "Courage"]
    assert [each.name for each in players_view(trial.fight).zones] == ["Wall"]


@EVERY_STRUCTURE
@pytest.mark.parametrize("on_grid", [True, False])
def test_the_summoned_act_after_their_summoner_from_the_next_round_and_then_leave(structure, on_grid):
    trial = Trial(call(), structure=structure, on_grid=on_grid, library=[WOLF])
    trial.act("Bo", "Call", square=(9, 9) if on_grid else None)
    hound = trial.who("Hound 1")
    assert (hound.side, hound.square) == (Side.PARTY, (9, 9) if on_grid else None)
    turns = []
    while trial.encounter.round < 4:
        turns.append((trial.encounter.round, trial.active))
        trial.next()
    hounds = [(turns[n - 1], round) for n, (round, who) in enumerate(turns) if who == "Hound 1 Hound 2"]
    assert hounds == [((2, "Bo"), 2), ((3, "Bo"), 3)]
    assert len(trial.encounter.members) == 4


def test_the_summoned_give_no_xp_or_loot():
    trial = Trial(foe=[call()], library=[WOLF])
    trial.act("Foe", "Call", square=(9, 9), anyway=True)
    trial.set_hp("Hound 1", 0)
    assert ([each.name for each in challenges(trial.fight)], loot(trial.fight)) == (["Foe", "Other"], [])


@pytest.mark.parametrize("card", [call(concentration=True), spell("Call", FIRE, concentration=True)])
def test_what_a_concentration_keeps_up_goes_with_it(card):
    trial = Trial(card, library=[WOLF])
    trial.act("Bo", "Call", square=(9, 9))
    assert trial.encounter.zones or len(trial.encounter.members) == 6
    trial.act("Bo", "Let go of Call")
    assert (trial.encounter.zones, len(trial.encounter.members)) == ((), 4)


def test_from_the_sheet_they_join_the_fight_that_the_user_is_in():
    trial = Trial(call(), WALL, library=[WOLF])
    trial.table.do(UseAbility("Bo", "Call"))
    trial.table.do(UseAbility("Bo", "Wall", "Other"))
    assert (len(trial.encounter.members), trial.lost("Other")) == (6, [6])
    trial.table.do(end_fight, FIGHT, {})
    trial.table.do(UseAbility("Bo", "Wall", "Other"))
    assert (len(trial.encounter.members), trial.lost("Other"), trial.encounter.zones) == (4, [12], ())
