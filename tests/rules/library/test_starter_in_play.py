"""Every usable ability and item of the starter library, used once in a running fight on a map.

Those that have a claim of their own are left to `test_starter_claims.py`.
"""

from random import Random

import pytest

from tdgs_desktop.exchange.pack import starter_records
from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.conditions import add_condition
from tdgs_desktop.rules.combat.actions.reactions import offers
from tdgs_desktop.rules.combat.setup.encounters import new_encounter
from tdgs_desktop.rules.combat.turns.acting import act, advance, answer
from tdgs_desktop.rules.core.squares import Direction
from tdgs_desktop.rules.core.time import Cooldown, Timing
from tdgs_desktop.rules.engine.encounters import change_combatant
from tdgs_desktop.rules.grid.areas import parse_area
from tdgs_desktop.rules.model import outcomes as out
from tdgs_desktop.rules.model.declaration import Aim, Declaration
from tdgs_desktop.rules.model.encounter import Phase, Side
from tdgs_desktop.rules.model.entries import Ability, Condition, Item
from tdgs_desktop.rules.model.parts import Catches
from tdgs_desktop.rules.model.use import Range, Trigger
from tdgs_desktop.rules.sheet.actions import actions_of
from tests.ring import add_combatant
from tests.rules.library.test_starter_claims import CLAIMS
from tests.table import place

ABILITIES = [each for each in starter_records() if isinstance(each, Ability) and each.in_play]
ACTIONS = [each for each in ABILITIES if each.timing is not Timing.INTERRUPT and each.name not in CLAIMS]
ANSWERS = [each for each in ABILITIES if each.timing is Timing.INTERRUPT]
ITEMS = [
    each for each in starter_records() if isinstance(each, Item) and each.use and each.name not in CLAIMS
]
MIGHTY = dict.fromkeys(("STR", "DEX", "CON", "INT", "WIS", "CHA", "REF"), 150)
HURT = 400


class Middling(Random):
    """Every d20 shows 10, so the stats decide."""

    def randint(self, low, high):
        return 10 if high == 20 else super().randint(low, high)


class Bout:
    """The user, with a foe to the east and a wounded friend to the west."""

    def __init__(self, table, user, foe=None, gap=1):
        self.table, table.generator = table, Middling(1)
        table.add("User", **user)
        table.add("Foe", **foe or {"CON": 100})
        table.add("Friend", CON=100)
        table.do(new_encounter, "bout", "Bout")
        self.ids = {name: table.do(add_combatant, "bout", name) for name in ("User", "Foe", "Friend")}
        table.do(change_combatant, self.ids["Foe"], side=Side.FOES)
        for name, x in (("User", 10), ("Foe", 10 + gap), ("Friend", 9)):
            table.do(place, self.ids[name], (x, 10))
        table.do(lambda draft: draft.change_entity("Friend", hp=HURT))

    @property
    def fight(self):
        return Fight(self.table.campaign, "bout")

    def advance(self):
        self.table.do(advance, "bout")

    def until_turn_of(self, name):
        for _ in range(8):
            if self.ids[name] in self.fight.encounter.active:
                return
            self.advance()
        pytest.fail(f"{name} never had a turn")

    def action(self, name, entry):
        return next(x for x in actions_of(self.table.sheet(name)).values() if x.key.startswith(entry.id))

    def square(self, name):
        return self.fight.combatant(self.ids[name]).square


def helps(table, use):
    def kind(outcome):
        if isinstance(outcome, out.Inflict):
            return table.campaign.library[outcome.condition_id].buff
        return isinstance(outcome, out.Heal | out.Cure | out.Bestow)

    return bool(use.outcomes) and all(map(kind, use.outcomes))


def aim_for(bout, use):
    """The aim, and who should feel it."""
    friendly = helps(bout.table, use) or use.catches is Catches.ALLIES
    whom = "Friend" if friendly else "Foe"
    if any(isinstance(each, out.Teleport) for each in use.outcomes):
        return Aim(square=(10, 14)), "User"
    if use.area and use.range is Range.SELF:
        return Aim(direction=Direction.E if parse_area(use.area).projected else None), whom
    if use.range is Range.SELF:
        return Aim(), "User"
    return Aim(square=bout.square(whom)) if use.area else Aim(targets=(bout.ids[whom],)), whom


def check_outcomes(bout, use, whom, before, square):
    table, after = bout.table, bout.table.entity(whom)
    has = {each.condition_id for each in after.conditions}
    for outcome in use.outcomes:
        match outcome:
            case out.Damage():
                assert after.hp < before.hp
            case out.Heal(percent):
                assert after.hp == min(500, before.hp + 5 * percent)
            case out.Inflict(id):
                assert id in has
            case out.Cure(id):
                assert id not in has if id else not has
            case out.Bestow(id):
                assert id in table.sheet(whom).held
            case out.Force(out.Forcing.PULL):
                assert bout.square(whom) == square  # It is beside the user already.
            case out.Force() | out.Teleport():
                assert bout.square(whom) != square
            case _:
                pytest.fail(f"{outcome} is not checked")


def use_it(table, entry, use, timing, user):
    far = use.range is not Range.SELF and use.area
    bout = Bout(table, user | MIGHTY, gap=7 if far else 1)
    for each in use.outcomes:
        if isinstance(each, out.Cure):
            table.do(add_condition, "Friend", each.condition_id or table.entry(Condition, "Blinded").id)
    if timing is Timing.INSTANT:
        bout.advance()
        assert bout.fight.encounter.phase is Phase.INSTANT
    else:
        bout.until_turn_of("User")
    action = bout.action("User", entry)
    aim, whom = aim_for(bout, action.use)
    before, square = table.entity(whom), bout.square(whom)
    table.do(act, Declaration(bout.ids["User"], action.key, aim))
    while bout.fight.encounter.pending or bout.fight.encounter.instants:
        bout.advance()
    while use.fuse and bout.fight.encounter.round <= 1 + use.fuse:
        assert table.entity(whom).hp == before.hp
        bout.advance()
    assert entry.name in table.log
    check_outcomes(bout, action.use, whom, before, square)
    assert bool(table.entity("User").concentrations) == use.concentration
    return bout


@pytest.mark.parametrize("ability", ACTIONS, ids=lambda each: each.name)
def test_an_ability_does_what_it_says_and_costs_its_turn_and_cooldown(table, ability):
    user = {"abilities": {ability.name: 2}, "items": ["Longbow", "Dagger"]}
    bout = use_it(table, ability, ability.in_play, ability.timing, user)
    assert ability.effect_text in table.log
    assert table.entity("User").spent.get(ability.id, 0) == (ability.cooldown is not Cooldown.NONE)
    if ability.timing is Timing.ACTION:
        assert any(bout.fight.combatant(bout.ids["User"]).used.values())


@pytest.mark.parametrize("item", ITEMS, ids=lambda each: each.name)
def test_an_item_does_what_it_says(table, item):
    use_it(table, item, item.use, Timing.ACTION, {"items": [item.name]})
    assert bool(table.entity("User").possessions) != item.consumable


@pytest.mark.parametrize("ability", ANSWERS, ids=lambda each: each.name)
def test_an_interrupt_is_offered_and_changes_what_follows(table, ability):
    use = ability.in_play
    # The foe hits on exactly the 10 that it rolls, so any guard turns the blow.
    foe = {"abilities": {"Fire Bolt": 1}, "items": ["Dagger"], "STR": 11, "INT": 11, "CON": 100}
    user = {"abilities": {ability.name: 1}, "items": ["Dagger"], "STR": 30, "DEX": 30, "INT": 30}
    bout = Bout(table, user, foe)
    bout.until_turn_of("Foe")
    attack = (
        table.entry(Ability, "Fire Bolt") if use.trigger is Trigger.SPELL else table.entry(Item, "Dagger")
    )
    table.do(act, Declaration(bout.ids["Foe"], attack.id, Aim(targets=(bout.ids["User"],))))
    table.do(answer, next(x for x in offers(bout.fight) if x.name == ability.name))
    while bout.fight.encounter.pending:
        bout.advance()

    lost, (outcome,) = 50 - table.entity("User").hp, use.outcomes
    if isinstance(outcome, out.Damage):
        assert (lost, table.entity("Foe").hp) == (13, 500 - 32)
    elif isinstance(outcome, out.Guard) and outcome.percent:
        assert lost == 13 * (100 - outcome.percent - outcome.percent_per_level) // 100
    else:
        assert lost == 0
    assert table.entity("User").spent == {ability.id: 1}
