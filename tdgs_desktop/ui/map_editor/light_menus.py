"""The menu items for light: a map's, a square's, and what a combatant carries."""

from functools import partial
from math import floor

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.possessions import item_of, possession_name
from tdgs_desktop.rules.commands.battlefield import DropLight, HandLight, TakeLight
from tdgs_desktop.rules.commands.equipment import SetEquipped
from tdgs_desktop.rules.commands.maps import AddLight, RemoveLight, SetAmbient
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.segments import centre
from tdgs_desktop.rules.maps.lights import can_pick_up, light_of, lights_to_hand, put_away_for
from tdgs_desktop.rules.model.battle_map import BattleMap, Light, LightSource
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.ui.common.command_menu import CommandMenu
from tdgs_desktop.ui.files.actions import update_starter
from tdgs_desktop.ui.widgets.controls import add_action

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

    def add_lighting(text: str, light: Item, giver_id: Id | None) -> None:
        if held := put_away_for(fight.sheet(bearer), light):
            text += f", in place of the {shortened(possession_name(fight.campaign, held))}"
        menu.add(text, HandLight(id, bearer.entity_id, light.id, giver_id), "light")

    own = [x for x in fight.entity(bearer).possessions if light_of(fight.campaign, x)]
    if not own and fight.board and not fight.board.all_bright:
        if not (lights := lights_to_hand(fight, bearer)):  # Release 1's Torch gives no light.
            update = partial(update_starter, menu.session)
            add_action(menu, "Update the starter library for a torch…", update, icon_name="light")
        for item, giver in lights[:MOST_OFFERED]:
            name = shortened(item.name)
            text = f"Light the {name} from {shortened(giver.ref.name)}" if giver else f"Light a new {name}"
            add_lighting(text, item, giver.id if giver else None)
    for thing in own:
        name = shortened(possession_name(fight.campaign, thing))
        if thing.equipped:
            menu.add(f"Put out the {name}", SetEquipped(bearer.entity_id, thing.id, False), "light")
        elif unlit := item_of(fight.campaign, thing):
            add_lighting(f"Light the {name}", unlit, bearer.entity_id)
        if thing.equipped and bearer.id in fight.places:
            menu.add(f"Drop the {name}", DropLight(id, bearer.id, thing.id))
    for light in fight.encounter.dropped_lights:
        if can_pick_up(fight, bearer, light):
            take = TakeLight(id, light.possession.id, bearer.entity_id)
            menu.add(f"Pick up the {shortened(light.name)}", take, "light")
