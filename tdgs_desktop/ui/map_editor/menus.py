"""The menu of maps, the menu of a square, and the GM's pick of whom a throw catches off the map."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidgetAction

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.commands.battlefield import (
    ClearTrace,
    EndZone,
    PlaceTokens,
    PlaceTokensNear,
    ToggleDoor,
    TogglePin,
    UnpinArea,
)
from tdgs_desktop.rules.commands.combat import RuleOnBomb
from tdgs_desktop.rules.commands.maps import (
    ChangeWall,
    ChooseMap,
    DeleteMap,
    EraseWalls,
    NewMap,
    SetMapPicture,
)
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.battle_map import Wall, WallKind
from tdgs_desktop.rules.model.campaign import by_name
from tdgs_desktop.rules.model.markers import Bomb
from tdgs_desktop.rules.views.turn_options import possible_throwers
from tdgs_desktop.ui.common.command_menu import CommandMenu
from tdgs_desktop.ui.map_editor.editor import MapEditor
from tdgs_desktop.ui.map_editor.light_menus import add_ambient_levels, add_square_lights
from tdgs_desktop.ui.map_editor.map_files import MapFiles
from tdgs_desktop.ui.map_editor.select_tool import wall_at
from tdgs_desktop.ui.map_editor.things.menu import add_door_actions, add_thing_actions
from tdgs_desktop.ui.map_editor.tool import Pointer
from tdgs_desktop.ui.player_screen.controller import ScreenController
from tdgs_desktop.ui.widgets.controls import Handler, add_action, check_box
from tdgs_desktop.ui.widgets.layouts import column, panel


def fill_map_menu(
    menu: CommandMenu, fight: Fight, files: MapFiles, set_up: Handler, line_up: Handler
) -> None:
    id, session, board = fight.encounter.id, menu.session, fight.board
    for each in by_name(session.campaign.maps.values()):
        menu.add(shortened(each.name), ChooseMap(id, each.id), checked=each.id == fight.encounter.map_id)
    menu.add("No map", ChooseMap(id, None), checked=board is None)
    menu.addSeparator()
    make = partial(session.perform, NewMap(id), menu.near, then=set_up)
    add_action(menu, "New blank map", make, icon_name="add")
    add_action(menu, "Import a picture or Universal VTT…", lambda: files.import_map(id), icon_name="import")
    if board is None:
        return
    map_id, has_picture = board.map.id, board.map.picture_id is not None
    menu.addSeparator()
    add_ambient_levels(menu, board.map)
    add_action(menu, "Name and size", set_up, icon_name="edit")
    text = "Change the picture…" if has_picture else "Add a picture…"
    add_action(menu, text, lambda: files.change_picture(map_id))
    if has_picture:
        add_action(menu, "Line up the grid", line_up)
        menu.add("Remove the picture", SetMapPicture(map_id, None))
    menu.add("Duplicate the map", NewMap(id, copy_of=map_id), "copy")
    menu.add("Delete the map", DeleteMap(id, map_id), "delete")
    menu.addSeparator()
    exports = menu.submenu("Export as PNG")
    for text, for_players in (("The GM’s view…", False), ("The players’ view…", True)):
        add_action(exports, text, partial(files.export, fight, for_players), icon_name="export")


def fill_square_menu(
    editor: MapEditor, at: Pointer, throw_on: Callable[[Id, Id], object], menu: CommandMenu
) -> None:
    fight, encounter, id = editor.fight, editor.fight.encounter, editor.fight.encounter.id
    if ScreenController.of(editor.session).is_live(id):
        add_action(menu, "Ping\tAlt+click", lambda: editor.pinged.emit(at), icon_name="ring")
    for bomb in encounter.bombs:
        if bomb.square == at.square:
            name = shortened(bomb.payload.name)
            for each in possible_throwers(fight, bomb):
                text = f"{shortened(fight.name(each))} throws the {name} on"
                add_action(menu, text, partial(throw_on, each.id, bomb.id), icon_name="bomb")
            menu.add(f"Set the {name} off now", RuleOnBomb(id, bomb.id, "set off"))
            menu.add(f"Remove the {name}", RuleOnBomb(id, bomb.id, "remove"))
            menu.addSeparator()
    if wall := wall_at(editor, at):
        _add_wall_actions(menu, editor, wall)
    add_thing_actions(menu, editor, at.square)
    add_square_lights(menu, fight, editor.board, at.square)
    for zone in encounter.zones:
        if at.square in zone.squares:
            menu.add(f"End {shortened(zone.payload.name)}", EndZone(id, zone.id))
    for pin in encounter.pins:
        if at.square in pin.squares:
            text = f"Show {shortened(pin.label)} to the players"
            menu.add(text, TogglePin(id, pin.id), checked=encounter.shows(pin))
            menu.add(f"Unpin {shortened(pin.label)}", UnpinArea(id, pin.id))
    if chosen := tuple(each for each in editor.selection if each in encounter.members):
        menu.add("Put the selected tokens here", PlaceTokensNear(id, chosen, at.square), "move")
        menu.add("Take the selected off the map", PlaceTokens(id, tuple((each, None) for each in chosen)))
    if absent := tuple(each for each in encounter.members if each not in fight.places):
        menu.add("Put all unplaced tokens here", PlaceTokensNear(id, absent, at.square))
    if encounter.trace:
        menu.add("Clear the last throw or shot", ClearTrace(id))
    add_action(menu, "Show the whole map", editor.fit, icon_name="fit")


def _add_wall_actions(menu: CommandMenu, editor: MapEditor, wall: Wall) -> None:
    map_id = editor.board.map.id
    if wall.kind is WallKind.DOOR:
        text = "Shut the door" if editor.board.is_open(wall) else "Open the door"
        menu.add(text, ToggleDoor(editor.fight.encounter.id, wall.id))
        add_door_actions(menu, editor, wall)
    kinds = {
        "Wall": (WallKind.WALL, False), "Window": (WallKind.WINDOW, False),
        "Door, shut at first": (WallKind.DOOR, False), "Door, open at first": (WallKind.DOOR, True),
    }  # fmt: skip
    for text, state in kinds.items():
        menu.add(text, ChangeWall(map_id, wall.id, *state), checked=(wall.kind, wall.open) == state)
    ids = tuple(each.id for each in editor.board.opening(wall))
    menu.add(f"Erase the {wall.kind.lower()}", EraseWalls(map_id, ids))
    menu.addSeparator()


def fill_caught_menu(menu: CommandMenu, fight: Fight, bomb: Bomb) -> None:
    living = (each for each in fight.combatants if not fight.entity(each).dead)
    boxes = {x.id: check_box(shortened(fight.name(x)), checked=x.id in bomb.near) for x in living}
    ticks = QWidgetAction(menu)
    ticks.setDefaultWidget(panel(column(*boxes.values(), margin=8)))
    menu.addAction(ticks)
    menu.addSeparator()

    def rule(ruling: Literal["set off", "near"]) -> None:
        ticked = tuple(id for id, box in boxes.items() if box.isChecked())
        menu.session.perform(RuleOnBomb(fight.encounter.id, bomb.id, ruling, ticked), menu.near)

    if bomb.payload.use.fuse:
        text = f"These are near it at the end of round {bomb.goes_off}"
        add_action(menu, text, partial(rule, "near"), icon_name="clock")
    add_action(menu, "It goes off now, and catches these", partial(rule, "set off"), icon_name="bomb")
    menu.add("Remove it without effect", RuleOnBomb(fight.encounter.id, bomb.id, "remove"))
