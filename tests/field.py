"""An encounter on a map, for the rules alone."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from random import Random

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.combat.attacks.resolving import resolve
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.rolling import Dice, DiceNeeded, DiceOwner
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter, open_fight
from tdgs_desktop.rules.maps.drawing import add_walls, paint
from tdgs_desktop.rules.model.battle_map import BattleMap, WallKind
from tdgs_desktop.rules.model.declaration import Aim, Declaration
from tdgs_desktop.rules.model.encounter import Combatant, Encounter, Side
from tdgs_desktop.rules.model.entity import Learned
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.rules.model.outcomes import Damage
from tdgs_desktop.rules.model.payload import DamagePart
from tdgs_desktop.rules.model.use import Range, Use
from tdgs_desktop.rules.sheet.actions import Action
from tests.table import Tabletop


def action(damage="1d4", *outcomes, **fields):
    """A ranged attack that adds no stat to its damage, unless `fields` say otherwise."""
    usual = {"action": BaseAction.RANGED, "rolled": True, "range": Range.LONG, "adds_stat": False}
    use = Use(**usual | fields, outcomes=(*([Damage(damage)] if damage else []), *outcomes))
    return Action("action", "Action", use, parts=(DamagePart("Action", damage),) if damage else ())


SWORD = action("3", action=BaseAction.MELEE, range=Range.MELEE)


class Field(Tabletop):
    def __init__(self, mapped=True):
        super().__init__()
        self.put(BattleMap(id="map", name="Field", width=30, height=30))
        self.put(Encounter(id="fight", name="Fight", map_id="map" if mapped else None, round=1))

    @property
    def fight(self):
        return Fight(self.campaign, "fight")

    @property
    def board(self):
        return self.fight.board

    def stand(self, name, square=None, side=Side.FOES, effects=(), hidden=False, **fields):
        self.add(name, **fields)
        if effects:
            self.put(Ability(id=f"{name} knack", name="Knack", effects=tuple(effects)))
            self.put(replace(self.entity(name), learned=(Learned(f"{name} knack"),)))
        combatant = Combatant(
            id=f"{name}'s token",
            encounter_id="fight",
            entity_id=name,
            side=side,
            square=square,
            hidden=hidden,
        )
        self.put(combatant)
        self.change(members=(*self.fight.encounter.members, combatant.id))
        return combatant.id

    def change(self, **fields):
        self.do(change_encounter, "fight", **fields)

    def set_rules(self, **fields):
        self.put(replace(self.campaign.settings, **fields))

    def paint(self, *squares, **fields):
        self.do(paint, "map", squares, **fields)

    def wall(self, start, end, kind=WallKind.WALL):
        self.do(add_walls, "map", [(start, end)], kind)
        return self.board.map.walls[-1].id

    def square(self, id):
        return self.fight.combatant(id).square

    def lost(self, *names):
        return [self.sheet(name).max_hp.total - self.entity(name).hp for name in names]

    def attempt(self, actor, what, *targets, **aim):
        return ActionAttempt(self.fight, Declaration(actor, what.key, Aim(targets, **aim)), what)

    def resolve(self, attempt, *dice):
        def action(draft):
            open_fight(draft, "fight")
            resolve(draft, [attempt])

        self.do(action, dice=dice)

    def every_way(self, action):
        """The draft after each way that the dice can fall, with its chance."""
        waiting = [((), Fraction(1))]
        while waiting:
            results, chance = waiting.pop()
            draft = Draft(self.campaign, _Script(results), lambda: "new")
            try:
                open_fight(draft, "fight")
                action(draft)
            except DiceNeeded as needed:
                faces = next(iter(needed.due.values())).expression.dice_only.chances()
                waiting += (((*results, face), chance * share) for face, share in faces.items())
            else:
                yield draft, chance

    def enumerated(self, action):
        """Each combatant's chance of being hurt, and each square's of being where the throw ends."""
        hurt, landed = defaultdict(Fraction), defaultdict(Fraction)
        for draft, chance in self.every_way(action):
            for each in self.fight.combatants:
                if draft.entity(each.entity_id).hp < self.entity(each.entity_id).hp:
                    hurt[each.id] += chance
            trace = draft.campaign.encounters["fight"].trace
            if trace and trace.line:
                landed[trace.line[-1]] += chance
        return dict(hurt), dict(landed)


class _Script(Dice):
    """Gives these results in order, then asks for one more."""

    def __init__(self, results):
        super().__init__(Random(0), frozenset(DiceOwner))
        self._left = list(results)

    def roll_all(self, requests):
        totals = []
        for request in requests:
            if request.expression.dice and not self._left:
                raise DiceNeeded({0: request})
            totals.append(request.expression.flat + (self._left.pop(0) if request.expression.dice else 0))
        return totals
