"""DiceMob's turn: summed initiative each round, and five tiers of which a higher pays for a lower."""

from types import MappingProxyType

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.terrain import on_rough_ground
from tdgs_desktop.rules.combat.costs.initiative_dice import initiative_dice
from tdgs_desktop.rules.combat.costs.structure import (
    ActionKind,
    TurnStructure,
    entrapped,
    stacks,
    with_extras,
)
from tdgs_desktop.rules.core.dice import MAX_DICE, Expression, die
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.model.effects import Entrapment, Impediment, InitiativeDice, TierTrade
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.sheet.sheet import Sheet

TIERS = (Pool.COMBAT, Pool.NON_COMBAT, Pool.DEFENSIVE, Pool.PASSIVE)  # High to low.


class DiceMob(TurnStructure):
    summary = "Initiative is rolled each round. One Combat, Non-combat, Defensive and Passive action each."
    prices = MappingProxyType(
        dict.fromkeys((ActionKind.HARM, ActionKind.HARMFUL_INSTANT), Pool.COMBAT)
        | dict.fromkeys(
            (ActionKind.OTHER, ActionKind.MOVE, ActionKind.INSTANT, ActionKind.CONCENTRATE_MORE),
            Pool.NON_COMBAT,
        )
        | dict.fromkeys((ActionKind.CONCENTRATE, ActionKind.SWITCH, ActionKind.QUICK_SWITCH), Pool.PASSIVE)
        | dict.fromkeys((ActionKind.INTERACT, ActionKind.FREE), Pool.FREE)
        | {ActionKind.INTERRUPT: Pool.DEFENSIVE}
    )
    lapses = frozenset({Pool.COMBAT, Pool.NON_COMBAT})
    rolls_each_round = True
    refills_at_round_start = True
    can_defer = True
    has_dodge = True

    def initiative(self, fight: Fight, combatant: Combatant) -> Expression:
        sheet = fight.sheet(combatant)
        impediments = len(
            {each.source for each in sheet.effects(Impediment)}
            | {each.source for each in sheet.effects(Entrapment)}
        )
        impediments += combatant.surprised and fight.encounter.round <= 1
        impediments += on_rough_ground(fight, combatant)
        bonus = max(0, sum(each.effect.count for each in sheet.effects(InitiativeDice)))
        return die(fight.campaign.settings.initiative_die, min(MAX_DICE, initiative_dice(impediments, bonus)))

    def pools(self, sheet: Sheet) -> dict[Pool, int]:
        pools = with_extras(sheet, dict.fromkeys(TIERS, 1), Pool.COMBAT)
        return entrapped(pools, stacks(sheet), Pool.NON_COMBAT, Pool.COMBAT, Pool.DEFENSIVE)

    def payers(self, sheet: Sheet, pool: Pool) -> list[Pool]:
        higher = list(reversed(TIERS[: TIERS.index(pool) + 1])) if pool in TIERS else [pool]
        return higher + [each.effect.spend for each in sheet.effects(TierTrade) if each.effect.gain is pool]

    def dodge(self, sheet: Sheet) -> int:
        return sheet.apparent(Stat.MOV).total // 4
