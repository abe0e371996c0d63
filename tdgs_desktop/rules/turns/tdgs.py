"""The rulebook's own turn: REF order, an Instant phase, one Action and one Step (Document 6)."""

from types import MappingProxyType

from tdgs_desktop.rules.characters.sheet import Sheet
from tdgs_desktop.rules.combat.encounter import Combatant
from tdgs_desktop.rules.combat.fight import Fight
from tdgs_desktop.rules.time import Pool
from tdgs_desktop.rules.turns.structure import HELD, Kind, TurnStructure, entrapped, stacks, with_extras


class Tdgs(TurnStructure):
    summary = "Highest REF first. Instants, then one Action and one Step each."
    prices = MappingProxyType(
        dict.fromkeys((Kind.HARM, Kind.OTHER, Kind.MOVE, Kind.CONCENTRATE, Kind.SWITCH), Pool.ACTION)
        | dict.fromkeys((Kind.QUICK_SWITCH, Kind.INTERACT, Kind.FREE), Pool.FREE)
        | dict.fromkeys((Kind.HARMFUL_INSTANT, Kind.INSTANT, Kind.INTERRUPT, Kind.OPPORTUNITY), Pool.FREE)
        | {Kind.STEP: Pool.STEP}
    )
    instant_phase = True
    can_delay = True
    can_ready = True

    def initiative(self, fight: Fight, combatant: Combatant) -> None:
        return None

    def pools(self, sheet: Sheet) -> dict[Pool, int]:
        pools = self._whole(sheet)
        if count := stacks(sheet):
            return entrapped(pools | {Pool.STEP: 0}, count if count >= HELD else count - 1, Pool.ACTION)
        return pools

    def entraps(self, sheet: Sheet, kind: Kind) -> bool:
        count = stacks(sheet)
        if count and kind in (Kind.INTERRUPT, Kind.OPPORTUNITY):
            return count > 1 + self._whole(sheet)[Pool.ACTION]
        return (
            count >= HELD
            if kind in (Kind.HARMFUL_INSTANT, Kind.INSTANT)
            else bool(count) and kind is Kind.MOVE
        )

    def _whole(self, sheet: Sheet) -> dict[Pool, int]:
        return with_extras(sheet, {Pool.ACTION: 1, Pool.STEP: 1}, Pool.ACTION)
