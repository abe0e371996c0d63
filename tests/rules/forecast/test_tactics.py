"""What the tactics choose, and that every card of the starter library is played."""

import re
from dataclasses import replace
from functools import cache
from itertools import count
from random import Random
from unittest.mock import patch

import pytest

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.cooldowns import spend_action
from tdgs_desktop.rules.characters.equipment import set_equipped
from tdgs_desktop.rules.characters.transformation import transform
from tdgs_desktop.rules.combat.turns.acting import advance
from tdgs_desktop.rules.commands.combat import PlayTurn
from tdgs_desktop.rules.commands.things import AddDoor
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.rolling import Dice
from tdgs_desktop.rules.core.stats import Stat, average_stats
from tdgs_desktop.rules.core.time import Structure, Timing
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.forecast.repertoire import repertoire
from tdgs_desktop.rules.forecast.scoring import Scorer, Setting
from tdgs_desktop.rules.forecast.suggestion import suggest
from tdgs_desktop.rules.forecast.tactics import play_instant, play_turn, settle
from tdgs_desktop.rules.model.battle_map import Light, Wall, WallKind
from tdgs_desktop.rules.model.effects import Forbid, Forbidden
from tdgs_desktop.rules.model.encounter import Phase
from tdgs_desktop.rules.model.entries import Ability, Item, Race
from tdgs_desktop.rules.model.events import Moved
from tdgs_desktop.rules.model.outcomes import Damage
from tdgs_desktop.rules.model.parts import Moment, Whenever
from tdgs_desktop.rules.model.requirements import Wields
from tdgs_desktop.rules.model.use import Trigger
from tests.ring import FIGHT, Ring
from tests.table import Tabletop, make_entity

STORY = {"Amphibious", "Longevity", "Versatile", "Wish"}


def play(ring, name):
    """Has the tactics play this one's turn, with its Instant if that phase comes first."""
    id = ring.who(name).id
    for _ in range(12):
        if ring.encounter.phase is Phase.INSTANT:
            ring.table.do(play_instant, FIGHT, id)
        if id in ring.encounter.active:
            return ring.table.do(play_turn, FIGHT, id)
        ring.next()
    raise AssertionError(f"{name} has no turn")


def test_only_what_is_pure_story_is_left_unplayed(table):
    abilities = {each.name: 1 for each in table.campaign.entries(Ability)}
    table.put(make_entity(table.campaign, "All", abilities, [x.name for x in table.campaign.entries(Item)]))
    assert set(repertoire(table.sheet("All")).unplayed) == STORY


def test_every_prohibition_has_a_value(table):
    """mypy holds this for kinds of outcome and effect, but not for a table."""
    table.add("Ada")
    scorer = Scorer(table.campaign, table.entity("Ada"), table.sheet("Ada"), Setting(mapped=True))
    assert all(scorer.effect(Forbid(each)) < 0 for each in Forbidden)


@cache
def stage(name):
    """Ada, whose turn comes first, in a fight that calls for one sort of card."""
    table = Tabletop()
    ring = Ring(table, Structure.CLASSIC if name in ("classic", "pressed") else Structure.TDGS, on_grid=True)
    ring.hero("Ada", at=(3, 3), REF=20, STR=4, DEX=8, CON=20, INT=14, WIS=14, CHA=14)
    ring.hero("Bo", items=["Longsword"], at=(2, 3), STR=16)
    far = name in ("far", "dark")
    ring.foe("X", items=["Healing Potion"], at=(11, 3) if far else (4, 3), CON=20, tags=("undead",), STR=14)
    ring.foe("Y", at=(12, 4) if far else (5, 3), CON=20)
    if name == "hurt":
        ring.set_hp("Bo", 5)
    if name == "dead":
        ring.set_hp("Bo", 0)
    if name == "poisoned":
        ring.afflict("Bo", "Poisoned", strength=3)
    if name == "pressed":
        ring.set_hp("Ada", 20)
    if name == "unaware":
        ring.set("X", surprised=True)
    if name == "dark":
        ring.set("Ada", square=(0, 0))
        table.put(replace(ring.fight.board.map, ambient=Light.DARK))
        ring.set("X", square=(23, 15))
        ring.set("Y", square=(23, 14))
        table.put(replace(table.entity("Ada"), stats=table.entity("Ada").stats | {Stat.STR: 1}))
    if name == "cursed":
        table.put(replace(table.entity("X"), stats=average_stats()))
        table.do(transform, "X", table.entry(Race, "Werewolf").id, True)
    return table.campaign


def is_played(entry, name):
    """Whether Ada, given this card alone, plays it in two rounds of that fight."""
    campaign, use = stage(name), entry.in_play if isinstance(entry, Ability) else entry.use
    needs = (
        ["Round Shield"]
        if Wields("shield") in use.only_when
        else ["Sling"]
        if use.with_weapon and use.action is BaseAction.RANGED
        else []
    )
    needs += ["Dagger"] if Wields("weapon") in use.only_when else []
    card = ({entry.name: 4}, needs) if isinstance(entry, Ability) else (None, [entry.name])
    given = make_entity(campaign, "Ada", *card)
    campaign = campaign.changed(
        [replace(campaign.entities["Ada"], learned=given.learned, possessions=given.possessions)]
    )
    answers = isinstance(entry, Ability) and entry.timing is Timing.INTERRUPT
    if answers and use.trigger is Trigger.SPELL:
        campaign = campaign.changed([make_entity(campaign, "X", {"Fire Bolt": 1}, type="NPC")])
    draft = Draft(campaign, Dice(Random(1)), map(str, count()).__next__, logs=False)
    with patch("tdgs_desktop.rules.combat.turns.acting.spend_action", wraps=spend_action) as paid:
        while (fight := Fight(draft.campaign, FIGHT)).encounter.round < 2 or not fight.encounter.running:
            for id in fight.encounter.members[:1] if fight.encounter.phase is Phase.INSTANT else ():
                play_instant(draft, FIGHT, id)
            for id in fight.encounter.active:
                if answers or id == fight.encounter.members[0]:
                    play_turn(draft, FIGHT, id)
            if any(
                call.args[1] == "Ada" and call.args[2].key.startswith(entry.id) for call in paid.mock_calls
            ):
                return True
            advance(draft, FIGHT)
            settle(draft, FIGHT)
    return False


def test_every_card_with_a_use_is_really_played_in_some_fight(table):
    stages = ("near", "hurt", "far", "classic", "poisoned", "dead", "unaware", "pressed", "dark", "cursed")
    cards = [each for each in table.campaign.entries(Ability) if each.in_play]
    cards += [each for each in table.campaign.entries(Item) if each.use]
    assert len(cards) > 90
    assert [x.name for x in cards if not any(is_played(x, name) for name in stages)] == ["Wish"]


def walled(ring, kind):
    """A wall down the whole map, with a door or a window in row 2."""
    walls = (Wall(1, (6, 0), (6, 2)), Wall(2, (6, 2), (6, 3), kind), Wall(3, (6, 3), (6, 99)))
    ring.table.put(replace(ring.fight.board.map, walls=walls))


@pytest.mark.parametrize("structure", Structure)
@pytest.mark.parametrize("locked", [False, True])
def test_a_shut_door_on_the_way_is_opened_unless_it_is_locked(table, structure, locked):
    ring = Ring(table, structure, on_grid=True)
    ring.foe("X", at=(2, 5))
    ring.hero("Ada", items=["Sling"], at=(9, 5))
    walled(ring, WallKind.DOOR)
    if locked:
        table.do(AddDoor(FIGHT, "door", 2, "locked"))
    ring.start()
    play(ring, "X")
    assert (ring.encounter.toggled_doors, ring.who("X").square[0] > 6) == (
        (() if locked else (2,)),
        not locked,
    )


@pytest.mark.parametrize("structure", Structure)
def test_the_badly_hurt_fall_back_behind_a_healthier_ally(table, structure):
    ring = Ring(table, structure, on_grid=True)
    ring.hero("Ada", items=["Shortbow"], at=(5, 5), REF=20)
    ring.hero("Bo", at=(6, 6))
    ring.foe("X", at=(6, 5), CON=20)
    ring.start()
    ring.set_hp("Ada", 10)
    play(ring, "Ada")
    assert ring.fight.distance(ring.who("Ada"), ring.who("X")) > 1
    assert "opportunity" not in table.log


@pytest.mark.parametrize(("foes", "thrown"), [(1, False), (5, True)])
def test_an_ally_is_bombed_only_for_a_greater_gain(table, foes, thrown):
    ring = Ring(table, on_grid=True)
    ring.hero("Ada", items=["Firebomb", "Sling"], at=(0, 5), REF=20)
    ring.hero("Bo", at=(5, 5))
    for number, square in enumerate([(6, 5), (6, 4), (6, 6), (7, 5), (7, 4)][:foes]):
        ring.foe(f"X{number}", at=square)
    play(ring, "Ada")
    assert ("Firebomb" in table.log) == thrown


def test_a_live_grenade_is_thrown_back(table):
    ring = Ring(table, on_grid=True)
    ring.foe("X", items=["Timed Grenade"], at=(0, 5), REF=20)
    ring.hero("Ada", at=(7, 5))
    ring.start()
    ring.act("X", "Timed Grenade", "Ada", dice=[19])
    play(ring, "Ada")
    assert "Ada, Timed Grenade at X" in table.log


def test_a_flyer_that_shoots_climbs_out_of_reach_and_is_shot_back_at(table):
    ring = Ring(table, Structure.DICEMOB, on_grid=True)
    ring.foe("X", {"Flight": 1}, ["Shortbow"], at=(3, 5))
    ring.hero("Ada", items=["Dagger", "Sling"], at=(4, 5))
    table.do(set_equipped, "Ada", "Ada/Sling", False)
    ring.start()
    play(ring, "X")
    play(ring, "Ada")
    assert ring.who("X").height == 2
    assert "Ada, Sling at X" in table.log


def test_an_assassin_hides_and_is_searched_for(table):
    ring = Ring(table)
    ring.hero("Ada", {"Assassinate": 4}, DEX=25, REF=20)
    ring.foe("X", CON=30)
    for name in ("Ada", "X", "Ada"):
        play(ring, name)
        ring.next()
    assert [each in table.log for each in ("Hide", "X searches", "Assassinate at X")] == [True] * 3


def test_a_trigger_that_asks_is_taken_up_only_if_it_pays(table):
    ring = Ring(table)
    for name, outcome in (("Spite", Damage("4")), ("Remorse", Damage("4", on_self=True))):
        table.put(Ability(id=name, name=name, effects=(Whenever(Moment.IS_HIT, (outcome,), asks=True),)))
    ring.hero("Ada", REF=20)
    ring.foe("X", {"Spite": 1, "Remorse": 1})
    ring.start()
    ring.act("Ada", "Unarmed", "X", dice=[19])
    table.do(settle, FIGHT)
    assert (ring.hp("Ada"), ring.hp("X")) == (46, 40)


@pytest.mark.parametrize("on_grid", [False, True])
def test_an_aura_counts_with_or_without_a_map(table, on_grid):
    ring = Ring(table, on_grid=on_grid)
    ring.hero("Ada", {"Aura of Courage": 1}, REF=20, at=(3, 3) if on_grid else None)
    ring.hero("Bo", at=(3, 4) if on_grid else None)
    ring.foe("X", at=(4, 3) if on_grid else None)
    play(ring, "Ada")
    assert ring.needed("Bo", "Unarmed", "X") == 9


@pytest.mark.parametrize("structure", Structure)
@pytest.mark.parametrize("on_grid", [False, True])
def test_a_suggested_turn_is_played_as_it_was_shown(table, structure, on_grid):
    ring = Ring(table, structure, on_grid)
    for name, square in (("Ada", (3, 3)), ("Bo", (3, 6))):
        ring.hero(name, {"Dodge Roll": 1}, at=square if on_grid else None, CON=30)
    ring.add("goblin x3")
    for number in (1, 2, 3) if on_grid else ():
        ring.set(f"Goblin {number}", square=(5, 1 + number))
    ring.start()
    while "Goblin" not in ring.active:
        ring.next()
    before, goblins = table.campaign, ring.encounter.active
    shown = suggest(ring.fight, goblins)
    aimed = [ring.names(x.declaration.aim.targets)[0] for x in shown.choices if x.declaration]
    assert (table.campaign is before, len(aimed)) == (True, 3)
    assert all(f"Rusty Dagger at {name}" in shown.text for name in aimed)
    table.do(PlayTurn(FIGHT, shown.choices))
    assert ring.encounter.pending and ring.encounter.planned
    while ring.encounter.pending:
        ring.next()
    walked = [each.squares for each in table.events if isinstance(each, Moved)]
    assert set(walked) <= {each.path for each in shown.marks}
    ends = {x.actor_id: x.square for x in shown.choices if x.square}
    assert all(ring.fight.combatant(id).square == square for id, square in ends.items())
    assert re.findall(r"Dagger at (\w+)", table.log) == aimed
    assert not ring.encounter.planned
