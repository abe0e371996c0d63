"""Each kind of standing effect, once written into an entry, changes what happens in a fight."""

from dataclasses import replace

import pytest

from tdgs_desktop.rules.characters.health import deal_damage
from tdgs_desktop.rules.characters.possessions import add_free_text
from tdgs_desktop.rules.combat.actions.options import options
from tdgs_desktop.rules.combat.costs.paying import STRUCTURES
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import members
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Pool, Structure
from tdgs_desktop.rules.creation.creating import planned_character
from tdgs_desktop.rules.creation.plan import CharacterPlan
from tdgs_desktop.rules.library.editing import save_entry
from tdgs_desktop.rules.maps.drawing import paint
from tdgs_desktop.rules.model import effects as fx
from tdgs_desktop.rules.model.battle_map import Light, Terrain
from tdgs_desktop.rules.model.damage import DamageRoll
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Condition, Race, TraitSource
from tdgs_desktop.rules.model.outcomes import Damage
from tdgs_desktop.rules.model.parts import Aura, Effect, Moment, Whenever
from tests.field import Field, action
from tests.ring import Ring
from tests.table import Tabletop


class Duel(Ring):
    """Bo has the trait. Both have 50 HP, bare hands and 10 in every stat, but for Bo's REF of 11."""

    def __init__(self, effects, structure=Structure.TDGS, on_grid=False, started=True):
        super().__init__(Tabletop(), structure, on_grid)
        trait = {"type": AbilityType.TRAIT, "tier": None, "trait_source": TraitSource.OTHER}
        self.table.do(save_entry, Ability(id="knack", name="Knack", effects=effects, **trait))
        self.hero("Bo", {"Knack": 1}, at=(5, 5) if on_grid else None, REF=11)
        self.foe("Foe", at=(15, 5) if on_grid else None)
        if started:
            self.start()

    def hurt(self, amount, kind=""):
        self.table.do(deal_damage, "Bo", DamageRoll({kind: amount}))

    def allows(self, action, *arguments, **keywords):
        try:
            action(*arguments, **keywords)
        except Refusal:
            return False
        return True


def dealt_on(face):
    def dealt(effects):
        duel = Duel(effects)
        duel.act("Bo", "Unarmed", "Foe", dice=[face])
        return 50 - duel.hp("Foe")

    return dealt


def dealt_in(ambient, face):
    def dealt(effects):
        field = Field()
        field.put(replace(field.board.map, ambient=ambient))
        archer, foe = field.stand("Bo", (1, 1), effects=effects), field.stand("Foe", (4, 1))
        field.resolve(field.attempt(archer, action("10"), foe), face)
        return field.lost("Foe")[0]

    return dealt


def taken_on(face):
    def taken(effects):
        duel = Duel(effects)
        if duel.active == "Bo":
            duel.next()
        duel.act("Foe", "Unarmed", "Bo", dice=[face])
        return 50 - duel.hp("Bo")

    return taken


def hp_after_fire(effects):
    duel = Duel(effects)
    duel.hurt(20, "Cold")
    duel.hurt(8, "Fire")
    return duel.hp("Bo")


def hp_a_round_later(effects):
    duel = Duel(effects)
    duel.table.do(lambda draft: draft.change_entity("Bo", hp=30))
    while duel.encounter.round == 1:
        duel.next()
    return duel.hp("Bo")


def stands_at_2_hp(effects):
    duel = Duel(effects)
    duel.hurt(48)
    return not duel.entity("Bo").down


def can_be_stunned(effects):
    duel = Duel(effects)
    return duel.allows(duel.afflict, "Bo", "Stunned")


def takes_off(effects):
    duel = Duel(effects)
    return duel.allows(duel.fly, "Bo", 3)


def casts_fire_bolt(effects):
    duel = Duel(effects)
    return any(each.action.name == "Fire Bolt" for each in options(duel.fight, duel.who("Bo")))


def blows_in_a_turn(effects):
    duel = Duel(effects, Structure.DICEMOB)
    duel.set("Foe", asked=False)  # Or each blow would wait to be dodged.
    return sum(duel.allows(duel.act, "Bo", "Unarmed", "Foe") for _ in range(4))


def strikes_while_afflicted(effects):
    duel = Duel(())
    duel.table.do(save_entry, Condition(id="mire", name="Mired", effects=effects))
    duel.afflict("Bo", "Mired")
    return duel.allows(duel.act, "Bo", "Unarmed", "Foe")


def initiative_dice(effects):
    duel = Duel(effects, Structure.DICEMOB, started=False)
    return str(STRUCTURES[Structure.DICEMOB].initiative(duel.fight, duel.who("Bo")))


def longest_move(ground=None, load=0):
    def longest(effects):
        duel = Duel(effects, on_grid=True)
        duel.set("Bo", square=(5, 0))
        duel.table.do(add_free_text, "Bo", "Anvil", load)
        if ground:
            squares = [(x, y) for x in range(12) for y in range(20)]
            duel.table.do(paint, duel.encounter.map_id, squares, terrain=ground)
        start = duel.table.campaign
        for squares in range(12, 0, -1):
            duel.table.campaign = start
            if duel.allows(duel.move, "Bo", (5, squares)):
                return squares
        return 0

    return longest


def free_blows_on_leaving(effects):
    duel = Duel(effects, Structure.CLASSIC, on_grid=True)
    duel.set("Foe", square=(6, 5))
    duel.move("Bo", (2, 5))
    return len(duel.offers)


def strength_with_a_racial_point(effects):
    duel = Duel(effects, started=False)
    duel.table.put(Race(id="kin", name="Kin", traits=("knack",)))
    return planned_character(duel.table.campaign, CharacterPlan(race_id="kin", racial={Stat.STR: 1})).stats[
        Stat.STR
    ]


def starter(kind, name):
    return Tabletop().entry(kind, name).id


CASES = [
    # The effect, what is watched, and how that comes out without it and with it.
    (fx.StatBonus(Stat.STR, 1, actions=(BaseAction.MELEE,)), dealt_on(10), 0, 11),
    (fx.RollBonus(1), dealt_on(10), 0, 10),
    (fx.RollBonus(1, incoming=True), taken_on(11), 0, 10),
    (fx.DamageBonus("3"), dealt_on(11), 10, 13),
    (fx.DamageBonus("3", actions=(BaseAction.RANGED,)), dealt_on(11), 10, 10),
    (fx.SetStat(Stat.STR, 18), dealt_on(10), 0, 18),
    (fx.HalveStat(Stat.MOV), longest_move(), 10, 5),
    (fx.Helpless(), taken_on(2), 0, 10),
    (fx.Invisibility(), taken_on(15), 10, 0),
    (fx.Blindness(), dealt_on(14), 10, 0),
    (fx.ShedLight(), dealt_in(Light.DARK, 11), 0, 10),
    (fx.LowLightVision(), dealt_in(Light.DIM, 11), 0, 10),
    (fx.Darkvision(), dealt_in(Light.DARK, 13), 0, 10),
    (fx.Flight(), takes_off, False, True),
    (fx.Armour(deflection=50), taken_on(12), 10, 5),
    (fx.Armour(evasion=1), taken_on(12), 10, 0),
    (fx.Armour(pool=4), taken_on(12), 10, 6),
    (fx.Resistance("Fire", 50), hp_after_fire, 22, 26),
    (fx.Vulnerability("Fire", 50), hp_after_fire, 22, 18),
    (fx.Immunity("Fire"), hp_after_fire, 22, 30),
    (fx.Absorption("Fire"), hp_after_fire, 22, 38),
    (fx.ConditionImmunity(starter(Condition, "Stunned")), can_be_stunned, True, False),
    (fx.GrantAbility(starter(Ability, "Fire Bolt")), casts_fire_bolt, False, True),
    (fx.ExtraAction(), blows_in_a_turn, 1, 2),
    (fx.TierTrade(Pool.DEFENSIVE, Pool.COMBAT), blows_in_a_turn, 1, 2),
    (fx.Entrapment(hold=True), strikes_while_afflicted, True, False),
    (fx.Forbid(fx.Forbidden.PHYSICAL), blows_in_a_turn, 1, 0),
    (fx.Forbid(fx.Forbidden.MOVEMENT), longest_move(), 10, 0),
    (fx.IgnoreTerrain(Terrain.DIFFICULT), longest_move(Terrain.DIFFICULT), 5, 10),
    (fx.Ignore(fx.Hindrance.OPPORTUNITY), free_blows_on_leaving, 1, 0),
    (fx.InitiativeDice(), initiative_dice, "3d6", "4d6"),
    (fx.Impediment(), initiative_dice, "3d6", "2d6"),
    (fx.OngoingDamage(2), hp_a_round_later, 30, 28),
    (fx.Regeneration(10), hp_a_round_later, 30, 35),
    (Aura(effects=(fx.RollBonus(1),)), dealt_on(10), 0, 10),
    (Whenever(Moment.HITS, (Damage("3"),)), dealt_on(11), 10, 13),
    (fx.LastStand(), stands_at_2_hp, False, True),
    (fx.Capacity(20), longest_move(load=110), 1, 10),
    (fx.CreationPoints(), strength_with_a_racial_point, 10, 11),
]


@pytest.mark.parametrize(("effect", "watched", "without", "with_it"), CASES, ids=[x[0].kind for x in CASES])
def test_an_effect_changes_play(effect, watched, without, with_it):
    assert (watched(()), watched((effect,))) == (without, with_it)


def test_every_kind_of_effect_is_tried():
    assert {type(effect) for effect, *_ in CASES} == set(members(Effect))
