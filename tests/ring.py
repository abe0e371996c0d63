"""An encounter played through the rules alone, with everyone called by name."""

from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.conditions import add_condition
from tdgs_desktop.rules.combat.actions.availability import prepare
from tdgs_desktop.rules.combat.actions.options import options
from tdgs_desktop.rules.combat.actions.reactions import offers
from tdgs_desktop.rules.combat.costs.paying import pools_left
from tdgs_desktop.rules.combat.setup.combatants import add_combatants, add_typed
from tdgs_desktop.rules.combat.setup.encounters import new_encounter, set_structure
from tdgs_desktop.rules.combat.turns import acting, flying, moving
from tdgs_desktop.rules.combat.turns.order import set_order
from tdgs_desktop.rules.commands.health import SetHp
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.model.declaration import Aim, Declaration
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.sheet.status import status_of

FIGHT = "fight"
# Short names that `set` and `act` also take.
ALIASES = {
    "asked": "offer_reactions", "stride": "squares_left", "coins": "tie_breaks", "begun": "turn_started",
    "scorched": "hit_by_hazard", "faced": "first_rolls", "opening": "starting_state", "press": "flanking",
}  # fmt: skip


def renamed(fields):
    return {ALIASES.get(name, name): value for name, value in fields.items()}


def add_combatant(draft, encounter_id, entity_id):
    return add_combatants(draft, encounter_id, draft.entity(entity_id))[0]


class Ring:
    def __init__(self, table, structure=Structure.TDGS, on_grid=False):
        """`structure` may be given by its name."""
        self.table, structure = table, next(x for x in Structure if x.casefold() == structure.casefold())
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

    def add(self, text, dice=None):
        """As typed in the add box: `goblin x4`."""
        self.table.do(add_typed, FIGHT, text, dice=dice)

    def set_hp(self, name, hp, dice=None):
        self.table.do(SetHp((self.entity(name).id,), str(hp), encounter_id=FIGHT), dice=dice)

    def who(self, name):
        fight = self.fight
        return next(each for each in fight.combatants if fight.name(each) == name)

    def set(self, name, **fields):
        self.table.put(replace(self.who(name), **renamed(fields)))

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

    def declare(self, name, action, *targets, **aim):
        key = next(
            each.action.key for each in options(self.fight, self.who(name)) if each.action.name == action
        )
        return Declaration(
            self.who(name).id, key, Aim(tuple(self.who(each).id for each in targets), **renamed(aim))
        )

    def act(self, name, action, *targets, dice=None, anyway=False, **aim):
        self.table.do(acting.act, self.declare(name, action, *targets, **aim), dice=dice, anyway=anyway)

    def move(self, name, square, **keywords):
        self.table.do(moving.move, self.who(name).id, square, **keywords)

    def fly(self, name, height, **keywords):
        self.table.do(flying.fly, self.who(name).id, height, **keywords)

    def needed(self, name, action, *targets, **aim):
        """The lowest face that succeeds against the first target."""
        return (
            prepare(self.fight, self.declare(name, action, *targets, **aim))[1].target_rolls[0].check.needed
        )

    def turn_of(self, name):
        """Passes on, declining all, until it is this one's turn."""
        self.next()
        while self.who(name).id not in self.encounter.active:
            self.next()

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
