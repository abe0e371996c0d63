"""An encounter played through the rules alone, with everyone called by name."""

from dataclasses import replace

from tdgs_desktop.rules.characters.conditions import add_condition, status_of
from tdgs_desktop.rules.combat import acting, moving
from tdgs_desktop.rules.combat.declaration import Aim, Declaration
from tdgs_desktop.rules.combat.fight import Fight
from tdgs_desktop.rules.combat.offers import offers
from tdgs_desktop.rules.combat.options import options
from tdgs_desktop.rules.combat.preparing import new_encounter, set_structure
from tdgs_desktop.rules.combat.roster import add_combatants
from tdgs_desktop.rules.library.entries import Condition
from tdgs_desktop.rules.time import Structure
from tdgs_desktop.rules.turns.costs import pools_left
from tdgs_desktop.rules.turns.order import set_order

FIGHT = "fight"


def add_combatant(draft, encounter_id, entity_id):
    return add_combatants(draft, encounter_id, draft.entity(entity_id))[0]


class Ring:
    def __init__(self, table, structure=Structure.TDGS, on_grid=False):
        self.table = table
        table.do(new_encounter, FIGHT, on_grid=on_grid)
        table.do(set_structure, FIGHT, structure)

    @property
    def fight(self):
        return Fight(self.table.campaign, FIGHT)

    @property
    def encounter(self):
        return self.fight.encounter

    def hero(self, name, abilities=None, items=(), at=None, dice=None, **fields):
        self.table.add(name, abilities, items, **fields)
        self.table.do(add_combatant, FIGHT, name, dice=dice)
        if at:
            self.set(name, square=at)

    def foe(self, name, abilities=None, items=(), **fields):
        self.hero(name, abilities, items, type="NPC", **fields)

    def who(self, name):
        fight = self.fight
        return next(each for each in fight.combatants if fight.name(each) == name)

    def set(self, name, **fields):
        self.table.put(replace(self.who(name), **fields))

    def entity(self, name):
        return self.fight.entity(self.who(name))

    def hp(self, name):
        return self.entity(name).hp

    def status(self, name):
        return status_of(self.table.campaign, self.entity(name))

    def names(self, ids):
        return [self.fight.name(self.fight.combatant(id)) for id in ids]

    @property
    def active(self):
        return " ".join(self.names(self.encounter.active))

    @property
    def order(self):
        return " ".join(self.names(self.encounter.order))

    def left(self, name):
        return {str(pool): count for pool, count in pools_left(self.fight, self.who(name)).items()}

    def start(self):
        """In the order that they were added, wherever it is rolled."""
        if self.encounter.structure is not Structure.TDGS:
            for number, each in enumerate(self.fight.combatants):
                self.table.put(replace(each, initiative=100 - number))
            self.table.do(set_order, FIGHT)
        self.next()

    def next(self, times=1, dice=None):
        for _ in range(times):
            self.table.do(acting.advance, FIGHT, dice=dice)

    def declare(self, name, deed, *targets, **aim):
        key = next(each.deed.key for each in options(self.fight, self.who(name)) if each.deed.name == deed)
        return Declaration(self.who(name).id, key, Aim(tuple(self.who(each).id for each in targets), **aim))

    def act(self, name, deed, *targets, dice=None, anyway=False, **aim):
        self.table.do(acting.act, self.declare(name, deed, *targets, **aim), dice=dice, anyway=anyway)

    def move(self, name, square, **keywords):
        self.table.do(moving.move, self.who(name).id, square, **keywords)

    @property
    def offers(self):
        return {f"{self.names([x.declaration.actor_id])[0]}: {x.name}": x for x in offers(self.fight)}

    def answer(self, offer, dice=None):
        self.table.do(acting.answer, self.offers[offer], dice=dice)

    def afflict(self, name, condition, **keywords):
        def action(draft):
            draft.encounter_id = FIGHT
            add_condition(draft, self.entity(name).id, self.table.entry(Condition, condition).id, **keywords)

        self.table.do(action)
