"""The classic turn: split movement, an Action, a Bonus Action, an Other Activity and a Reaction."""

from types import MappingProxyType

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.costs.structure import (
    HELD,
    ActionKind,
    TurnStructure,
    entrapped,
    stacks,
    with_extras,
)
from tdgs_desktop.rules.core.dice import Expression
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.sheet.sheet import Sheet


class Classic(TurnStructure):
    summary = "d20 + REF, rolled once. Movement, an Action, a Bonus Action, an Other Activity and a Reaction."
    prices = MappingProxyType(
        # A move is paid from Movement first; this is the price of MOV more squares.
        dict.fromkeys((ActionKind.HARM, ActionKind.OTHER, ActionKind.MOVE), Pool.ACTION)
        | dict.fromkeys((ActionKind.CONCENTRATE, ActionKind.HARMFUL_INSTANT, ActionKind.INSTANT), Pool.BONUS)
        | dict.fromkeys((ActionKind.SWITCH, ActionKind.QUICK_SWITCH, ActionKind.INTERACT), Pool.OTHER)
        | dict.fromkeys((ActionKind.INTERRUPT, ActionKind.OPPORTUNITY), Pool.REACTION)
        | {ActionKind.FREE: Pool.FREE, ActionKind.TRADE: Pool.ACTION}
    )
    splits_movement = True
    can_ready = True

    def initiative(self, fight: Fight, combatant: Combatant) -> Expression:
        return Expression((20,), fight.sheet(combatant).apparent(Stat.REF).total)

    def pools(self, sheet: Sheet) -> dict[Pool, int]:
        pools = {Pool.MOVEMENT: sheet.apparent(Stat.MOV).total}
        pools |= dict.fromkeys((Pool.ACTION, Pool.BONUS, Pool.OTHER, Pool.REACTION), 1)
        pools = with_extras(sheet, pools, Pool.ACTION)
        if count := stacks(sheet):
            rest = count if count >= HELD else count - 1
            return entrapped(pools | {Pool.MOVEMENT: 0}, rest, Pool.ACTION, Pool.REACTION)
        return pools

    def payers(self, sheet: Sheet, pool: Pool) -> list[Pool]:
        return [pool] if pool is Pool.ACTION else [pool, Pool.ACTION]

    def entraps(self, sheet: Sheet, kind: ActionKind) -> bool:
        return kind is ActionKind.MOVE and stacks(sheet) > 0

    def sits_out(self, fight: Fight, combatant: Combatant) -> bool:
        return combatant.surprised and fight.encounter.round == 1
