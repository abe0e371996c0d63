"""Many fights in one place, and the groups that wait for theirs."""

import re

import pytest

from tdgs_desktop.rules.battlefield.groups import groups_of, groups_to_ask_about
from tdgs_desktop.rules.battlefield.position import flanking
from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.rules.combat.setup.combatants import remove_combatants
from tdgs_desktop.rules.combat.setup.finishing import challenges, end_fight, loot
from tdgs_desktop.rules.combat.turns.acting_later import defer
from tdgs_desktop.rules.commands.combatants import AddCombatants, PickGroup, SetGroup
from tdgs_desktop.rules.commands.encounters import Explore, FinishEncounter, ResetEncounter
from tdgs_desktop.rules.commands.party import SetAbsent
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.time import Structure, Timing
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.forecast.scenario import scenario_of
from tdgs_desktop.rules.maps.drawing import add_walls
from tdgs_desktop.rules.model.battle_map import WallKind
from tdgs_desktop.rules.model.declaration import Flanking
from tdgs_desktop.rules.model.encounter import Phase, Side, Wave
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.rules.model.use import Use
from tdgs_desktop.rules.views.checking import campaign_problems
from tdgs_desktop.rules.views.players.view import players_view
from tests.cards import EVERY_STRUCTURE
from tests.ring import FIGHT, Ring
from tests.table import place


class Dungeon(Ring):
    """Bo is with the Guards. The Pack is behind a wall that has a door in it."""

    def __init__(self, table, structure=Structure.TDGS, on_grid=True):
        super().__init__(table, structure, on_grid)
        self.hero("Bo", at=(5, 5) if on_grid else None, REF=30, CON=90)
        for text, name, squares in (
            ("goblin x2", "Guards", [(7, 5), (7, 6)]),
            ("wolf x2", "Pack", [(15, 5), (15, 6)]),
        ):
            before = len(self.encounter.members)
            self.add(text)
            ids = self.encounter.members[before:]
            for id, square in zip(ids, squares if on_grid else (), strict=False):
                table.do(place, id, square)
            table.do(SetGroup(FIGHT, ids, name))
        if on_grid:
            table.do(
                add_walls, self.encounter.map_id, [((10, 0), (10, 5)), ((10, 6), (10, 16))], WallKind.WALL
            )
            table.do(add_walls, self.encounter.map_id, [((10, 5), (10, 6))], WallKind.DOOR)

    @property
    def fighting(self):
        return " ".join(sorted(self.names(each.id for each in self.fight.fighting)))

    def open_the_door(self):
        self.table.do(change_encounter, FIGHT, toggled_doors=(self.fight.board.map.walls[-1].id,))

    def to_round(self, number):
        while self.encounter.round < number:
            self.next()

    def finish(self):
        self.table.do(end_fight, FIGHT, {})


@EVERY_STRUCTURE
def test_a_place_has_one_fight_after_another_and_reset_undoes_them_all(table, structure):
    dungeon = Dungeon(table, structure)
    dungeon.set("Goblin 1", surprised=True)
    prepared = dungeon.encounter, dungeon.fight.combatants
    table.do(Explore(FIGHT))
    dungeon.next()
    assert sorted(dungeon.names(dungeon.encounter.order)) == ["Bo", "Goblin 1", "Goblin 2"]
    dungeon.to_round(3)
    for name in ("Goblin 1", "Goblin 2"):
        dungeon.set_hp(name, 0)
    assert [each.name for each in challenges(dungeon.fight)] == ["Goblin"]
    dungeon.finish()
    assert dungeon.fighting == "Bo"
    with pytest.raises(Refusal, match="No group is ticked"):
        dungeon.next()
    dungeon.open_the_door()
    dungeon.next()
    assert (dungeon.encounter.round, dungeon.fighting, dungeon.hp("Goblin 1")) == (1, "Bo Wolf 1 Wolf 2", 0)
    assert ([each.name for each in challenges(dungeon.fight)], loot(dungeon.fight)) == (["Wolf"], [])
    table.do(ResetEncounter(FIGHT))
    assert (dungeon.encounter, dungeon.fight.combatants) == prepared


def test_a_group_that_comes_into_sight_is_asked_about_once(table):
    dungeon = Dungeon(table)
    dungeon.next()
    assert groups_to_ask_about(dungeon.fight) == []
    dungeon.open_the_door()
    assert (groups_to_ask_about(dungeon.fight), dungeon.fighting) == (["Pack"], "Bo Goblin 1 Goblin 2")
    table.do(PickGroup(FIGHT, "Pack", False))
    assert groups_to_ask_about(dungeon.fight) == []
    table.do(PickGroup(FIGHT, "Pack", True))
    assert len(dungeon.encounter.order) == 5


@EVERY_STRUCTURE
@pytest.mark.parametrize("harm", [lambda x: x.set_hp("Wolf 2", 9), lambda x: x.afflict("Wolf 2", "Prone")])
def test_a_group_joins_when_one_of_it_is_harmed(table, structure, harm):
    dungeon = Dungeon(table, structure)
    dungeon.next()
    dungeon.afflict("Wolf 1", "Protected")
    assert len(dungeon.encounter.order) == 3
    harm(dungeon)
    assert len(dungeon.encounter.order) == 5


@EVERY_STRUCTURE
@pytest.mark.parametrize(
    ("wave", "arrives"), [(Wave(1), 1), (Wave(3, "Guards"), 3), (Wave(2, "Others"), None)]
)
def test_a_wave_joins_its_own_fight_in_its_round(table, structure, wave, arrives):
    dungeon = Dungeon(table, structure, on_grid=False)
    table.do(SetGroup(FIGHT, dungeon.encounter.members[-2:], "Pack", wave))
    table.do(PickGroup(FIGHT, "Guards", True))
    acted = set()
    while dungeon.encounter.round < 5:
        dungeon.next()
        acted |= {dungeon.encounter.round} if "Wolf" in dungeon.active else set()
    assert min(acted, default=None) == arrives


def test_an_unticked_group_that_is_felled_in_the_fight_still_calls_its_wave(table):
    dungeon = Dungeon(table, on_grid=False)
    table.do(SetGroup(FIGHT, dungeon.encounter.members[-2:], "Pack", Wave(2, "Guards")))
    table.do(PickGroup(FIGHT, "Guards", False))
    dungeon.foe("Ogre")
    dungeon.next()
    for name in ("Goblin 1", "Goblin 2"):
        table.do(set_hp, dungeon.who(name).entity_id, 0)
    dungeon.to_round(2)
    assert "Wolf" in dungeon.fighting


def test_those_who_wait_do_not_flank_strike_or_count_in_the_forecast(table):
    dungeon = Dungeon(table, Structure.CLASSIC)
    table.do(PickGroup(FIGHT, "Pack", False))
    table.do(place, dungeon.who("Wolf 1").id, (4, 5))
    table.do(place, dungeon.who("Goblin 1").id, (6, 5))
    dungeon.start()
    while dungeon.active != "Bo":
        dungeon.next()
    assert flanking(dungeon.fight, dungeon.who("Goblin 1"), dungeon.who("Bo")) is Flanking.NONE
    assert len(scenario_of(table.campaign, FIGHT).campaign.combatants) == 3
    dungeon.move("Bo", (5, 9))
    assert {offer.split(":")[0] for offer in dungeon.offers} == {"Goblin 1"}


def test_one_who_left_an_earlier_fight_gives_no_more_xp(table):
    dungeon = Dungeon(table)
    dungeon.next()
    table.do(remove_combatants, [dungeon.who("Goblin 1").id])
    assert len(challenges(dungeon.fight)[0].fallen) == 2
    dungeon.finish()
    dungeon.next()
    assert len(challenges(dungeon.fight)[0].fallen) == 1


def test_creatures_added_between_fights_are_kept_by_reset(table):
    dungeon = Dungeon(table)
    table.do(Explore(FIGHT))
    dungeon.add("skeleton")
    table.do(ResetEncounter(FIGHT))
    assert dungeon.who("Skeleton")


def test_renaming_a_group_keeps_the_wave_that_follows_it_and_a_split_parts_their_turns(table):
    dungeon = Dungeon(table)
    goblins, wolves = dungeon.encounter.members[1:3], dungeon.encounter.members[3:]
    table.do(SetGroup(FIGHT, wolves, "Pack", Wave(2, "Guards")))
    table.do(SetGroup(FIGHT, goblins, "Watch"))
    assert dungeon.encounter.waves == {"Pack": Wave(2, "Watch")}
    table.do(SetGroup(FIGHT, goblins[:1], " pack", Wave(2, "Watch")))
    assert [len(each) for each in groups_of(dungeon.fight).values()] == [3, 1]
    assert dungeon.who("Goblin 1").place_id != dungeon.who("Goblin 2").place_id


def marked(ring):
    return [each.name for each in players_view(ring.fight).tokens if each.current]


def test_the_players_cannot_tell_the_turn_of_someone_hidden(table):
    ring = Ring(table, Structure.DICEMOB)
    ring.foe("Lurker")
    ring.hero("Bo")
    ring.foe("Sneak")
    ring.foe("Thug")
    for name in ("Lurker", "Sneak"):
        ring.set(name, hidden=True)
    ring.start()
    shown = [marked(ring)]
    ring.next()
    shown.append(marked(ring))
    table.do(defer, ring.who("Bo").id)
    assert (ring.active, [*shown, marked(ring)]) == ("Sneak", [["Bo"], ["Bo"], ["Thug"]])
    logged = len(table.events)
    table.do(AddCombatants(FIGHT, "goblin x2", players_watching=True))
    assert players_view(ring.fight, table.events[logged:]).log == ()


@pytest.mark.parametrize(
    ("hidden", "names"),
    [
        ("123", ["Goblin"]),
        ("234", ["Goblin"]),
        ("12", ["Goblin", "Goblin"]),
        ("3", ["Goblin 1", "Goblin 2", "Goblin"]),
        ("34", ["Goblin 1", "Goblin 2"]),
    ],
)
def test_a_number_tells_the_players_of_no_other_copy(table, hidden, names):
    ring = Ring(table)
    ring.add("goblin x4")
    for number in hidden:
        ring.set(f"Goblin {number}", hidden=True)
    for number in "1234":
        ring.set_hp(f"Goblin {number}", 1)
        ring.afflict(f"Goblin {number}", "Prone")
    view = players_view(ring.fight, table.events)
    assert [each.name for each in view.tokens] == names
    assert set(re.findall("Goblin(?: [0-9])?", " ".join(view.log))) == set(names)


def test_the_players_cannot_tell_that_someone_hidden_has_an_instant(table):
    ring = Ring(table)
    table.put(Ability(id="knack", name="Knack", timing=Timing.INSTANT, use=Use()))
    ring.hero("Bo")
    ring.foe("Lurker", {"Knack": 1})
    ring.set("Lurker", hidden=True)
    ring.start()
    assert (ring.encounter.phase, marked(ring)) == (Phase.INSTANT, ["Bo"])


@pytest.mark.parametrize("group", ["Guards", ""])
def test_a_survivor_who_was_overcome_turns_neutral_and_gives_no_more_xp(table, group):
    dungeon = Dungeon(table)
    table.do(SetGroup(FIGHT, dungeon.encounter.members[1:3], group))
    dungeon.next()
    dungeon.set_hp("Goblin 1", 0)
    table.do(FinishEncounter(FIGHT, frozenset({"Goblin"})))
    assert [dungeon.who(f"Goblin {n}").side for n in (1, 2)] == [Side.FOES, Side.NEUTRAL]
    assert groups_to_ask_about(dungeon.fight) == []
    dungeon.open_the_door()
    dungeon.next()
    assert [each.name for each in challenges(dungeon.fight)] == ["Wolf"]
    table.do(ResetEncounter(FIGHT))
    assert dungeon.who("Goblin 2").side is Side.FOES


def test_one_who_is_absent_from_the_start_keeps_their_prepared_place(table):
    dungeon = Dungeon(table)
    dungeon.hero("Cy", at=(1, 1))
    prepared = dungeon.who("Cy")
    table.do(SetAbsent("Cy", True))
    assert (dungeon.fighting, campaign_problems(table.campaign)) == ("Bo Goblin 1 Goblin 2", [])
    table.do(remove_combatants, [dungeon.who("Wolf 1").id])
    dungeon.next()
    table.do(FinishEncounter(FIGHT, frozenset({"Goblin"})))
    assert table.entity("Cy").xp == 0 < table.entity("Bo").xp
    table.do(ResetEncounter(FIGHT))
    assert "Cy" not in dungeon.fighting
    table.do(SetAbsent("Cy", False))
    assert dungeon.who("Cy") == prepared


@EVERY_STRUCTURE
def test_one_who_is_absent_in_mid_fight_is_passed_over_and_comes_back_beside_the_party(table, structure):
    dungeon = Dungeon(table, structure)
    dungeon.hero("Cy", at=(1, 1))
    while dungeon.active != "Cy":
        dungeon.next()
    table.do(SetAbsent("Cy", True))
    assert "Cy" not in dungeon.names(dungeon.encounter.order)
    table.do(SetAbsent("Cy", False))
    assert "Cy" in dungeon.names(dungeon.encounter.order)
    assert dungeon.fight.places[dungeon.who("Cy").id].gap(dungeon.fight.places[dungeon.who("Bo").id]) == 1


def test_a_copy_that_the_party_has_met_does_not_rename_the_rest_by_vanishing(table):
    ring = Ring(table, on_grid=True)
    ring.hero("Bo", at=(5, 5), REF=30)
    ring.add("goblin x3")
    table.do(place, ring.who("Goblin 1").id, (6, 5))

    def named_without(name):
        ring.set(name, hidden=True)
        shown = sorted(each.name for each in players_view(ring.fight).tokens)
        ring.set(name, hidden=False)
        return shown[1:]

    ring.start()
    assert named_without("Goblin 1") == ["Goblin", "Goblin"]
    ring.act("Bo", "Unarmed", "Goblin 1")
    assert named_without("Goblin 1") == ["Goblin 2", "Goblin 3"]
