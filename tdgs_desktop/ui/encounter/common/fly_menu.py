"""The Fly menu: the heights to which a flyer can go."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.turns.flying import flies_by_step
from tdgs_desktop.rules.commands.combat import Fly
from tdgs_desktop.rules.core.squares import squares_text
from tdgs_desktop.rules.model.effects import Flight
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.views.move_preview import spending_text
from tdgs_desktop.ui.common.command_menu import CommandMenu

HEIGHTS = (*range(11), 15, 20, 30)


def add_fly_menu(menu: CommandMenu, fight: Fight, combatant: Combatant) -> None:
    if fight.sheet(combatant).effects(Flight):
        heights = menu.submenu("Fly")
        for height in sorted({*HEIGHTS, combatant.height, combatant.height + 1}):
            text = f"{squares_text(height)} up" if height else "On the ground"
            if combatant.id in fight.encounter.active and height > combatant.height:
                cost = height - combatant.height
                steps = flies_by_step(fight, combatant, cost)
                spends = "a Step" if steps else spending_text(fight, combatant, cost)
                text += f" ({spends})" * bool(spends)
            heights.add(text, Fly(combatant.id, height), checked=height == combatant.height)
