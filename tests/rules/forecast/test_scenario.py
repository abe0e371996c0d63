from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest

from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.rules.combat.setup.combatants import add_typed
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.forecast.assessment import Assessment
from tdgs_desktop.rules.forecast.scenario import MOST_ROUNDS, play_fights, scenario_of
from tdgs_desktop.rules.forecast.tactics import play_turn
from tdgs_desktop.rules.forecast.totals import ForecastTotals
from tdgs_desktop.rules.forecast.wording import verdict_text
from tdgs_desktop.rules.model.battle_map import Wall, WallKind
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.model.entries import Race
from tdgs_desktop.rules.model.things import Door, ThingState
from tests.ring import FIGHT, Ring


def forecast(table, fights):
    return play_fights(scenario_of(table.campaign, FIGHT), 1, range(fights))


def test_a_duel_comes_out_at_its_exact_odds(table):
    """Ada strikes first, needs 11 and deals 9; Bo needs 12 and deals 9. Both have 15 HP."""
    ring = Ring(table)
    ring.hero("Ada", STR=9, REF=10, CON=3)
    ring.foe("Bo", STR=9, REF=9, CON=3)

    def attack_scores(needed):
        criticals = Counter(9 * (4 + pips) // 4 for pips in (1, 2, 3, 4))
        return {9: Fraction(20 - needed, 20)} | {hurt: Fraction(n, 80) for hurt, n in criticals.items()}

    @cache
    def wins(ada, bo):
        """At the start of Ada's turn. A round in which both miss only repeats itself."""
        miss_a, miss_b = Fraction(10, 20), Fraction(11, 20)

        def after_bo_hits(left):
            return sum(p * wins(ada - hurt, left) for hurt, p in attack_scores(12).items() if hurt < ada)

        hits = sum(
            p * (1 if hurt >= bo else after_bo_hits(bo - hurt) + miss_b * wins(ada, bo - hurt))
            for hurt, p in attack_scores(11).items()
        )
        return (hits + miss_a * after_bo_hits(bo)) / (1 - miss_a * miss_b)

    tally = forecast(table, 1500)
    assert 0.55 < wins(15, 15) < 0.7
    assert abs(tally.share(tally.wins) - wins(15, 15)) < tally.margin < 0.03
    assert tally.deaths["Ada"] == tally.knockouts["Ada"] == tally.fights - tally.wins
    assert tally.xp["Ada"] == 25 * tally.wins


@pytest.mark.parametrize("on_grid", [False, True])
@pytest.mark.parametrize("structure", Structure)
def test_the_strong_win_under_every_structure(table, structure, on_grid):
    ring = Ring(table, structure, on_grid)
    ring.hero("Ada", {"Parry": 2, "Darkvision": 1, "Web": 1, "Longevity": 1}, ["Longsword"], STR=30, CON=40)
    table.do(add_typed, FIGHT, "hedge wizard")
    table.do(add_typed, FIGHT, "giant spider")
    assert forecast(table, 4).wins == 4
    assert scenario_of(table.campaign, FIGHT).unplayed == ["Longevity"]


def test_a_needed_heal_comes_first_and_an_area_spares_allies(table):
    ring = Ring(table, on_grid=True)
    ring.hero("Ada", {"Heal": 1, "Fireball": 1, "Fire Bolt": 1}, REF=20, at=(0, 0))
    ring.hero("Bo", at=(1, 0))
    ring.foe("X", at=(3, 0), CON=20)
    ring.start()
    table.do(set_hp, "Bo", 10)
    table.do(play_turn, FIGHT, ring.who("Ada").id)
    assert ring.hp("Bo") == 20
    ring.next(3)
    table.do(play_turn, FIGHT, ring.who("Ada").id)
    assert "Fireball at X" in table.log
    assert (ring.hp("Ada"), ring.hp("Bo")) == (50, 20)


@pytest.mark.parametrize("begun", [False, True])
@pytest.mark.parametrize("barrier", ["a short wall", "a wall", "a window", "locked", "hidden"])
def test_foes_are_met_whatever_stands_between(table, barrier, begun):
    ring = Ring(table, on_grid=True)
    ring.hero("Ada", at=(2, 2), STR=30, CON=40)
    ring.foe("X", at=(6, 2))
    ring.foe("Y", at=(12, 2))
    kind = {"a window": WallKind.WINDOW, "locked": WallKind.DOOR, "hidden": WallKind.DOOR}.get(barrier)
    ends = 12 if barrier == "a short wall" else 16
    walls = [Wall(x, (x, 0), (x, ends), kind or WallKind.WALL) for x in (4, 9)]
    table.put(replace(table.campaign.maps[ring.encounter.map_id], walls=tuple(walls)))
    if kind is WallKind.DOOR:
        doors = tuple(
            Door(id=f"door{x}", wall_ids=(x,), at_first=ThingState(**{barrier: True})) for x in (4, 9)
        )
        table.put(replace(ring.encounter, doors=doors))
    if begun:
        ring.start()
    assert forecast(table, 1).wins == 1


def test_a_fight_that_comes_to_no_end_is_a_stalemate(table):
    ring = Ring(table, on_grid=True)
    ring.hero("Ada", at=(2, 2), STR=1, CON=100)
    ring.foe("X", at=(3, 2), STR=1, CON=100)
    tally = forecast(table, 1)
    assert (verdict_text(tally), tally.median_rounds) == ("Stalemate", MOST_ROUNDS)


def test_one_side_alone_is_refused(table):
    Ring(table).hero("Ada")
    with pytest.raises(Refusal, match="has no foes"):
        scenario_of(table.campaign, FIGHT)


def test_the_margin_is_not_zero_when_every_fight_is_won():
    assert ForecastTotals(100, 100).margin == pytest.approx(0.037, abs=0.001)


def test_a_scenario_brings_what_can_be_summoned_or_become(table):
    ring = Ring(table)
    ring.hero("Ada", {"Summon Wolves": 1}, ["Longsword"], race_id=table.entry(Race, "Elf").id)
    ring.add("Barrow King")
    ring.add("Werewolf")
    ring.start()
    while ring.active != "Ada":
        ring.next()
    ring.act("Ada", "Summon Wolves")
    scenario = scenario_of(table.campaign, FIGHT)
    assert [each.name for each in scenario.campaign.roster(Roster.BESTIARY)] == ["Skeleton", "Wolf"]
    assert [each.name for each in scenario.campaign.entries(Race)] == ["Elf", "Werewolf"]
    assert [each.name for each in scenario.party] == ["Ada"]
    assert play_fights(scenario, 1, range(5)).fights == 5


@pytest.mark.parametrize("on_grid", [False, True])
def test_a_boss_summons_first_and_then_fights(table, on_grid):
    ring = Ring(table, on_grid=on_grid)
    ring.add("Barrow King")
    ring.hero("Ada", at=(3, 3) if on_grid else None, CON=100)
    ring.set("Barrow King", square=(4, 3) if on_grid else None)
    ring.start()
    table.do(play_turn, FIGHT, ring.who("Barrow King").id)
    assert (ring.order, "Greatsword" in table.log) == ("Barrow King Skeleton 1 Skeleton 2 Ada", False)
    ring.next(2)
    table.do(play_turn, FIGHT, ring.who("Barrow King").id)
    assert "Greatsword" in table.log
    assert "Call the Barrow Guard" not in scenario_of(table.campaign, FIGHT).unplayed


def test_the_worth_of_a_sneak_attack_follows_the_flanking(table):
    ring = Ring(table, on_grid=True)
    ring.hero("Ada", {"Sneak Attack": 8}, at=(3, 3))
    ring.hero("Bo", at=(9, 9))
    ring.foe("Orc", at=(4, 3))

    def best():
        assessment = Assessment(ring.fight, ring.who("Ada"))
        estimates = (assessment.estimate(card, assessment.enemies[0]) for card in assessment.me.known.cards)
        return max(each.chance * each.damage for each in estimates)

    alone = best()
    ring.set("Bo", square=(5, 3))
    assert (alone, best()) == (0.5 * 10, 0.5 * 16)
