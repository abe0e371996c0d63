"""What the tactics choose, and that every card of the starter library is played."""

from dataclasses import replace
from functools import cache
from itertools import count
from random import Random
from unittest.mock import patch

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.cooldowns import spend_action
from tdgs_desktop.rules.characters.transformation import cure, transform
from tdgs_desktop.rules.combat.turns.acting import advance
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.rolling import Dice
from tdgs_desktop.rules.core.stats import Stat, average_stats
from tdgs_desktop.rules.core.time import Structure, Timing
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.forecast.repertoire import repertoire
from tdgs_desktop.rules.forecast.tactics import play_instant, play_turn, settle
from tdgs_desktop.rules.forecast.worth import Setting, Valuer
from tdgs_desktop.rules.model.battle_map import Light
from tdgs_desktop.rules.model.effects import Forbid, Forbidden
from tdgs_desktop.rules.model.encounter import Phase
from tdgs_desktop.rules.model.entries import Ability, Item, Race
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


def test_every_kind_of_outcome_and_effect_has_a_value(table):
    """mypy holds this too, but not for the members of an enum."""
    table.add("Ada")
    valuer = Valuer(table.campaign, table.entity("Ada"), table.sheet("Ada"), Setting(mapped=True))
    assert all(valuer.effect(Forbid(each)) < 0 for each in Forbidden)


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
        table.do(transform, "X", table.entry(Race, "Werewolf").id, True)
        table.do(cure, "X")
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
