"""Random legal actions, reopened in mid-turn and undone to the start."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import cycle
from random import Random

import pytest

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.zones import zones_of
from tdgs_desktop.rules.characters.conditions import add_condition
from tdgs_desktop.rules.combat.actions.availability import availability
from tdgs_desktop.rules.combat.actions.availability import prepare as prepare_action
from tdgs_desktop.rules.combat.actions.options import options, own_options
from tdgs_desktop.rules.combat.actions.reactions import offers
from tdgs_desktop.rules.combat.costs.paying import pools_left
from tdgs_desktop.rules.combat.setup.combatants import add_typed, remove_combatants
from tdgs_desktop.rules.combat.setup.encounters import new_encounter, reset_encounter, set_structure
from tdgs_desktop.rules.combat.setup.finishing import end_fight
from tdgs_desktop.rules.combat.setup.rulings import set_flag
from tdgs_desktop.rules.combat.turns.acting import act, advance, answer, objections
from tdgs_desktop.rules.combat.turns.flying import fly
from tdgs_desktop.rules.combat.turns.moving import move
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Duration, Lasts, Structure
from tdgs_desktop.rules.maps.placing import place_near
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.declaration import Aim, Declaration
from tdgs_desktop.rules.model.effects import RollBonus, StatBonus
from tdgs_desktop.rules.model.encounter import Readied, Side
from tdgs_desktop.rules.model.entity import Learned
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.model.outcomes import Bestow, Damage, Force, Inflict, Summon
from tdgs_desktop.rules.model.parts import Aura, LeaveZone, Moment, Whenever
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.sheet.inability import unable_to_act
from tdgs_desktop.rules.sheet.status import status_of
from tdgs_desktop.rules.views.log import text_of
from tdgs_desktop.workspace.workspace import Workspace
from tests.cards import spell, trait
from tests.scripted import perform
from tests.workspace.counting import counted, shown

CAST = (
    "highwayman",
    "hedge wizard",
    "kobold sapper",
    "cultist",
    "orc raider",
    "giant spider",
    "pixie",
    "town guard",
)


def prepare(draft, structure, on_grid):
    new_encounter(draft, "e", on_grid=on_grid)
    set_structure(draft, "e", structure)
    for number, name in enumerate(CAST):
        set_flag(draft, add_typed(draft, "e", name), "side", Side.PARTY if number % 2 else Side.FOES)


def random_action(fight, luck):
    if (answers := offers(fight)) and luck.random() < 0.6:
        return partial(answer, offer=luck.choice(answers))
    for _ in range(0 if fight.encounter.pending or not fight.encounter.running else 6):
        actor = fight.combatant(fight.encounter.current or luck.choice(fight.encounter.members))
        target = luck.choice(fight.combatants)
        if actor.square and fight.encounter.current and luck.random() < 0.2:
            square = (actor.square[0] + luck.randint(-3, 3), actor.square[1] + luck.randint(-3, 3))
            return partial(move, combatant_id=actor.id, square=square)
        option = luck.choice(luck.choice([options, own_options, own_options])(fight, actor))
        aim = Aim() if option.action.use.range == "Self" else Aim((target.id,))
        declaration = Declaration(actor.id, option.action.key, aim)
        with suppress(Refusal):
            if not objections(fight, declaration):
                return lambda draft, chosen=declaration: act(draft, chosen)
    return partial(advance, encounter_id="e")


@pytest.mark.parametrize("on_grid", [True, False])
@pytest.mark.parametrize("structure", Structure)
def test_a_random_fight_resumes_exactly_and_undoes_to_its_start(workspace, structure, on_grid):
    luck = workspace.generator = Random(f"{structure}{on_grid}")
    perform(workspace, "Prepare", partial(prepare, structure=structure, on_grid=on_grid))
    start = workspace.campaign
    for step in range(120):
        with suppress(Refusal):
            perform(workspace, "Action", random_action(Fight(workspace.campaign, "e"), luck))
        fight = Fight(workspace.campaign, "e")
        assert all(count >= 0 for each in fight.combatants for count in pools_left(fight, each).values())
        if step % 40 == 39 or (fight.encounter.pending and step % 4 == 0):
            with Workspace.open(workspace.path, read_only=True) as reopened:
                assert reopened.campaign == workspace.campaign
    assert fight.encounter.round > 2
    assert any("damage" in text_of(line.event) for line in workspace.log("e"))
    while workspace.undo_label == "Action":
        workspace.undo()
    assert workspace.campaign == start
    assert workspace.log("e") == []


MISHAPS = ("Stunned", "Paralyzed", "Unconscious", "Blinded", "Invisible", "Prone", "Entrapped")


def random_fights(table, structure, on_grid, steps):
    """Yields a fight after each of some random actions, rulings and mishaps."""
    luck = table.generator = Random(f"mishaps {structure}{on_grid}")
    table.do(prepare, structure, on_grid)
    if on_grid:
        table.do(place_near, table.campaign.encounters["e"].members, (10, 10))
    mishaps = cycle(MISHAPS)  # In turn, so that any seed meets each.
    for step in range(steps):
        fight = Fight(table.campaign, "e")
        someone, chance = luck.choice(fight.combatants), luck.random()
        with suppress(Refusal):
            if step % 8 == 7:
                mishap = table.entry(Condition, next(mishaps)).id
                table.do(add_condition, someone.entity_id, mishap, Duration(Lasts.ROUNDS, 1))
            elif chance < 0.09:
                table.do(fly, someone.id, luck.randrange(4))
            elif chance < 0.125:
                table.do(set_flag, [someone.id], "hiding", True)
            else:
                table.do(random_action(fight, luck))
        yield Fight(table.campaign, "e"), luck


@pytest.mark.parametrize("on_grid", [True, False])
@pytest.mark.parametrize("structure", Structure)
def test_nobody_who_cannot_act_does(table, structure, on_grid):
    tried = 0
    for fight, luck in random_fights(table, structure, on_grid, 100):
        for each in fight.combatants:
            states = set(status_of(fight.campaign, fight.entity(each)))
            senseless = not states.isdisjoint({"Dead", "Knocked out", "Stunned", "Unconscious"})
            if not (senseless or "Paralyzed" in states):
                continue
            assert not each.height
            spells = {x.action.key for x in own_options(fight, each) if x.action.is_spell and not senseless}
            assert {
                x.declaration.action_key for x in offers(fight) if x.declaration.actor_id == each.id
            } <= spells
            # With the action readied, neither the turn nor the cost stands in its way.
            option = luck.choice([x for x in options(fight, each) if senseless or x.action.is_weapon])
            ready = replace(each, readied=Readied(option.action.key))
            assert availability(fight, ready, option).problems
            tried += 1
    assert tried > 20


@pytest.mark.parametrize("on_grid", [True, False])
@pytest.mark.parametrize("structure", Structure)
def test_every_chance_shown_is_the_count_over_all_dice(table, structure, on_grid):
    compared = set()
    for fight, luck in random_fights(table, structure, on_grid, 80):
        actor, target, near = luck.sample(fight.combatants, 3)
        option = luck.choice(luck.choice([options, own_options, own_options])(fight, actor))
        use = option.action.use
        aim = Aim((target.id,), modifier=luck.randint(-4, 4), bystanders=() if on_grid else (near.id,))
        declaration = Declaration(actor.id, option.action.key, aim)
        # A fuse hurts nobody yet, and Hide shows one chance for many observers.
        if option.action.name in compared or not use.rolled or use.fuse or option.action.name == "Hide":
            continue
        if not prepare_action(fight, declaration)[1].problems:
            assert shown(fight, declaration) == counted(fight, declaration), option.action.name
            compared.add(option.action.name)
    assert len(compared) > 8


def lasting_cards(table):
    """One of each thing that lasts, all kept up by someone."""
    held, grappled = (table.entry(Condition, name).id for name in ("Held", "Grappled"))
    wolf, brief = named(table.campaign.entities.values(), "Wolf").id, Duration(Lasts.ROUNDS, 2)
    blaze = LeaveZone(brief, 2, effects=(StatBonus(Stat.CON, 1),), outcomes=(Damage("3"), Force()))
    return [
        spell("Bind", Inflict(held), concentration=True),
        spell("Seize", Inflict(grappled), range=Range.REACH),
        spell("Blaze", blaze, concentration=True),
        spell("Embers", blaze),
        spell("Call", Summon(wolf, 2, brief), concentration=True),
        spell("Lend", Bestow("Spite"), concentration=True),
        trait("Spite", Whenever(Moment.DAMAGED, (Damage("1"),)), Aura(effects=(RollBonus(1),))),
    ]


def assert_nothing_outlives_its_source(campaign):
    fight, entities = Fight(campaign, "e"), campaign.entities.values()
    concentrating = {x.id for each in entities if not each.down for x in each.concentrations}
    summoned = [each for each in fight.combatants if each.summoned]
    lasting = [*(x.summoned for x in summoned), *fight.encounter.zones]
    kept = {getattr(each, "payload", each).concentration_id for each in lasting}
    on_anyone = {x.concentration_id for each in entities for x in (*each.conditions, *each.learned)}
    assert kept | on_anyone <= concentrating | {None}
    assert {x.id for each in entities for x in each.concentrations if x.sustains} <= kept | on_anyone
    assert all((each.last_round or 999) >= fight.encounter.round for each in lasting)
    assert all(each.summoned.by_id in fight.encounter.members for each in summoned)
    zones = {zone.name for zone in zones_of(fight)}
    assert all(
        stay.name in zones for each in entities if each.surroundings for stay in each.surroundings.zones
    )
    for each in fight.combatants:
        for active in fight.entity(each).conditions:
            if campaign.library[active.condition_id].is_grip:
                holder = fight.by_entity[active.source_id]
                assert not unable_to_act(fight.sheet(holder), fight.entity(holder))
                assert (fight.distance(holder, each) or 0) <= 4
    return len(kept | on_anyone) > 1


@pytest.mark.parametrize("on_grid", [True, False])
@pytest.mark.parametrize("structure", Structure)
def test_nothing_outlives_what_keeps_it_up(table, structure, on_grid):
    cards = lasting_cards(table)
    known = tuple(Learned(each.id) for each in cards[:-1])
    table.put(
        *cards, *(replace(each, learned=each.learned + known) for each in table.campaign.entities.values())
    )
    busy = 0
    for step, (fight, luck) in enumerate(random_fights(table, structure, on_grid, 120)):
        if step % 50 == 49:
            table.do(remove_combatants, [luck.choice(fight.encounter.members)])
        elif step % 6 == 0:  # Chance alone may cast too few of them.
            caster, target = luck.sample(fight.encounter.members, 2)
            with suppress(Refusal):
                table.do(act, Declaration(caster, luck.choice(cards[:-1]).id, Aim((target,))), anyway=True)
        busy += assert_nothing_outlives_its_source(table.campaign)
    assert busy > 30
    table.do(luck.choice([reset_encounter, partial(end_fight, xp={})]), "e")
    assert not assert_nothing_outlives_its_source(table.campaign)
