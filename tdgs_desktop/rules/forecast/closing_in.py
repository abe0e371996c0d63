"""Where a creature with nothing in reach walks to."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.position import farthest
from tdgs_desktop.rules.combat.turns.closing_in import close_in
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.forecast.repertoire import repertoire
from tdgs_desktop.rules.model.encounter import Combatant


def approach(fight: Fight, actor: Combatant, enemies: list[Combatant]) -> Square | None:
    """The square to walk to: towards the nearest enemy, as far as it can go or until it has a shot."""
    sheet = fight.sheet(actor)
    reach = max(
        (
            farthest(action.use, sheet.size) or 10_000
            for action in repertoire(sheet).attacks
            if action.is_weapon
        ),
        default=1,
    )
    return close_in(fight, actor, enemies, reach)
