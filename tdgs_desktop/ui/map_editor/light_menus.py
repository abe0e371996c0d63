"""The menu items for light: a map's, a square's, and what a combatant carries."""

from math import floor

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.possessions import possession_name
from tdgs_desktop.rules.commands.battlefield import DropLight, HandLight, TakeLight
from tdgs_desktop.rules.commands.equipment import SetEquipped
from tdgs_desktop.rules.commands.maps import AddLight, RemoveLight, SetAmbient
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.segments import centre
from tdgs_desktop.rules.maps.lights import can_pick_up, light_of, lights_to_hand
from tdgs_desktop.rules.model.battle_map import BattleMap, Light, LightSource
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.ui.common.command_menu import CommandMenu

MOST_OFFERED = 3
_SIZES = {"Candle": (1, 2), "Lamp": (2, 4), "Torch": (4, 8), "Bonfire": (8, 16)}


def add_ambient_levels(menu: CommandMenu, battle_map: BattleMap) -> None:
    levels = menu.submenu("Light")
    for level in (Light.BRIGHT, Light.DIM, Light.DARK):
        levels.add(f"{level} all over", SetAmbient(battle_map.id, level), checked=battle_map.ambient is level)


def add_square_lights(menu: CommandMenu, fight: Fight, board: Board, square: Square) -> None:
    id = fight.encounter.id
    for light in (each for each in fight.encounter.dropped_lights if each.square == square):
        name = shortened(light.name)
        for each in fight.combatants:
            if can_pick_up(fight, each, light):
                text = f"{shortened(fight.name(each))} picks up the {name}"
                menu.add(text, TakeLight(id, light.possession.id, each.entity_id), "light")
        menu.add(f"Remove the {name}", TakeLight(id, light.possession.id, None))
    if board.all_bright or not board.contains(square):  # A light would change nothing.
        return
    # One on the map's east or south edge belongs to the last square.
    here = [
        x
        for x in board.map.lights
        if (min(floor(x.at[0]), board.width - 1), min(floor(x.at[1]), board.height - 1)) == square
    ]
    for source in here:
        menu.add(
            f"Remove the light ({source.bright:g} and {source.dim:g})", RemoveLight(board.map.id, source)
        )
    if not here:
        sizes = menu.submenu("Add a light here")
        for name, (bright, dim) in _SIZES.items():
            new = AddLight(board.map.id, LightSource(centre(square), bright, dim))
            sizes.add(f"{name}: bright to {bright}, dim to {dim}", new)
    menu.addSeparator()


def add_carried_lights(menu: CommandMenu, fight: Fight, bearer: Combatant) -> None:
    id = fight.encounter.id
    own = [x for x in fight.entity(bearer).possessions if light_of(fight.campaign, x)]
    if not own and fight.board and not fight.board.all_bright:
        for item, giver in lights_to_hand(fight, bearer)[:MOST_OFFERED]:
            name = shortened(item.name)
            text = f"Light the {name} from {shortened(giver.ref.name)}" if giver else f"Light a new {name}"
            menu.add(text, HandLight(id, bearer.entity_id, item.id, giver.id if giver else None), "light")
    for thing in own:
        name = shortened(possession_name(fight.campaign, thing))
        text = f"Put out the {name}" if thing.equipped else f"Light the {name}"
        menu.add(text, SetEquipped(bearer.entity_id, thing.id, not thing.equipped), "light")
        if thing.equipped and bearer.id in fight.places:
            menu.add(f"Drop the {name}", DropLight(id, bearer.id, thing.id))
    for light in fight.encounter.dropped_lights:
        if can_pick_up(fight, bearer, light):
            take = TakeLight(id, light.possession.id, bearer.entity_id)
            menu.add(f"Pick up the {shortened(light.name)}", take, "light")
