"""One small fight, the same under each turn structure and with or without a map; or no fight at all."""

from dataclasses import replace
from random import Random

from tdgs_desktop.rules.battlefield.zones import zones_of
from tdgs_desktop.rules.combat.actions.options import CHECK, options
from tdgs_desktop.rules.combat.turns.acting import act, decline
from tdgs_desktop.rules.commands.battlefield import SetInside
from tdgs_desktop.rules.commands.using import UseAbility
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.declaration import Aim, Declaration
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.model.entries import Race
from tdgs_desktop.rules.model.events import ActionRolled, CheckRolled
from tdgs_desktop.rules.sheet.actions import actions_of
from tests.ring import FIGHT, Ring, add_combatant
from tests.table import Tabletop, make_entity

SQUARES = {"Hero": (5, 5), "Foe": (6, 5), "Friend": (5, 6)}


class Loaded(Random):
    """Every d20 shows `face`, and every other die 1. The coins that break ties still fall."""

    face = 15

    def randint(self, low, high):
        return self.face if high == 20 else super().randint(low, high) if high == 2 else low


class Stage(Ring):
    """Hero, with Foe to the east and Friend to the south. Each has 200 HP, and 10 in the other stats.

    Hero has the cards, skills at level 8. `foe` and `friend` say what differs about those two.
    """

    def __init__(self, structure, on_map, *cards, foe=None, friend=None, **hero):
        """With no structure there is no fight, and everything is done from the sheet."""
        super().__init__(Tabletop(), structure or Structure.TDGS, on_map)
        self.on_sheet, self.on_map = structure is None, on_map
        self._add("Hero", abilities=dict.fromkeys(cards, 8), **hero)
        self._add("Foe", type="NPC", **foe or {})
        self._add("Friend", **friend or {})
        if not self.on_sheet:
            self.table.put(replace(self.encounter, fixed_order=self.encounter.members))
            self.start()
        self.dice = self.table.generator = Loaded(1)

    def _add(self, name, like=None, race=None, at=None, **fields):
        """`like` names a creature of the bestiary to stand in."""
        table = self.table
        entity = make_entity(table.campaign, name, **{"CON": 40} | fields)
        if like:
            pattern = named(table.campaign.roster(Roster.BESTIARY), like)
            entity = replace(pattern, id=name, name=name, type=entity.type, roster=entity.roster)
        table.put(replace(entity, race_id=table.entry(Race, race).id) if race else entity)
        table.put(replace(table.entity(name), hp=table.sheet(name).max_hp.total))
        if not self.on_sheet:
            table.do(add_combatant, FIGHT, name)
        if self.on_map:
            self.set(name, square=at or SQUARES[name])

    def entity(self, name):
        return self.table.entity(name)

    def lost(self, name):
        return self.table.sheet(name).max_hp.total - self.hp(name)

    def turn_of(self, name, round=1):
        for _ in range(60):
            if self.on_sheet or (
                self.who(name).id in self.encounter.active and self.encounter.round >= round
            ):
                return
            self.next()
        raise AssertionError(f"{name} never had a turn")

    def use(self, name, action, *targets, ticked=(), answer=None, **aim):
        """Takes an action in the user's next turn, and returns its check, if it has one."""
        self.turn_of(name, 1 if self.on_sheet else self.encounter.round + bool(self.who(name).used))
        actions = [*actions_of(self.table.sheet(name)).values()]
        actions += [] if self.on_sheet else [each.action for each in options(self.fight, self.who(name))]
        key = CHECK + action if isinstance(action, BaseAction) else named(actions, action).key
        self.table.events = []
        if self.on_sheet:
            self.table.do(UseAbility(name, key, *targets[:1], ticked=ticked))
        else:
            ids = tuple(self.who(each).id for each in targets)
            self.table.do(act, Declaration(self.who(name).id, key, Aim(ids, ticked=ticked, **aim)))
        if answer in self.offers:
            self.answer(answer)
        while self.encounter.pending:
            self.table.do(decline, FIGHT)
        rolls = (
            each.result.check for each in self.table.events if isinstance(each, ActionRolled | CheckRolled)
        )
        return next(rolls, None)

    def go(self, name, square, zone, inside):
        """Walks into or out of a zone. Without a map the GM says so."""
        self.turn_of(name, self.encounter.round)
        if self.on_map:
            self.move(name, square)
            while self.encounter.pending:
                self.table.do(decline, FIGHT)
        else:
            key = named(zones_of(self.fight), zone).key
            self.table.do(SetInside(FIGHT, key, (self.who(name).id,), inside))

    @property
    def summoned(self):
        return [(self.fight.name(each), each.side) for each in self.fight.combatants if each.summoned]
