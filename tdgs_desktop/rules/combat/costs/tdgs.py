"""The rulebook's own turn: REF order, an Instant phase, one Action and one Step (Document 6)."""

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
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.sheet.sheet import Sheet


class Tdgs(TurnStructure):
    summary = "Highest REF first. Instants, then one Action and one Step each."
    prices = MappingProxyType(
        dict.fromkeys(
            (ActionKind.HARM, ActionKind.OTHER, ActionKind.MOVE, ActionKind.CONCENTRATE, ActionKind.SWITCH),
            Pool.ACTION,
        )
        | dict.fromkeys((ActionKind.QUICK_SWITCH, ActionKind.INTERACT, ActionKind.FREE), Pool.FREE)
        | dict.fromkeys(
            (ActionKind.HARMFUL_INSTANT, ActionKind.INSTANT, ActionKind.INTERRUPT, ActionKind.OPPORTUNITY),
            Pool.FREE,
        )
        | {ActionKind.STEP: Pool.STEP}
    )
    instant_phase = True
    rolls_initiative = False
    can_delay = True
    can_ready = True

    def initiative(self, fight: Fight, combatant: Combatant) -> None:
        return None

    def pools(self, sheet: Sheet) -> dict[Pool, int]:
        pools = self._whole(sheet)
        if count := stacks(sheet):
            return entrapped(pools | {Pool.STEP: 0}, count if count >= HELD else count - 1, Pool.ACTION)
        return pools

    def entraps(self, sheet: Sheet, kind: ActionKind) -> bool:
        count = stacks(sheet)
        if count and kind in (ActionKind.INTERRUPT, ActionKind.OPPORTUNITY):
            return count > 1 + self._whole(sheet)[Pool.ACTION]
        return (
            count >= HELD
            if kind in (ActionKind.HARMFUL_INSTANT, ActionKind.INSTANT)
            else bool(count) and kind is ActionKind.MOVE
        )

    def _whole(self, sheet: Sheet) -> dict[Pool, int]:
        return with_extras(sheet, {Pool.ACTION: 1, Pool.STEP: 1}, Pool.ACTION)
