"""The menu of maps, the menu of a square, and the GM's pick of whom a throw catches off the map."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QMenu, QWidget, QWidgetAction

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.attacks.bombs import bombs_beside, remove_bomb, set_off
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.maps.drawing import change_wall, remove_walls, toggle_door, unpin
from tdgs_desktop.rules.maps.editing import add_map, delete_map, set_picture, use_map
from tdgs_desktop.rules.maps.placing import place_all, place_near
from tdgs_desktop.rules.model.battle_map import BattleMap, Wall, WallKind
from tdgs_desktop.rules.model.campaign import by_name
from tdgs_desktop.rules.model.markers import Bomb
from tdgs_desktop.ui.map_editor.editor import MapEditor
from tdgs_desktop.ui.map_editor.map_files import MapFiles
from tdgs_desktop.ui.map_editor.select_tool import wall_at
from tdgs_desktop.ui.map_editor.tool import Pointer
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Handler, add_action, literal
from tdgs_desktop.ui.widgets.layouts import column, panel
from tdgs_desktop.workspace.workspace import new_id


def add_switch(menu: QMenu, text: str, on: bool, handler: Handler) -> None:
    action = add_action(menu, text, handler)
    action.setCheckable(True)
    action.setChecked(on)


def _doing(
    session: Session, near: QWidget, label: str, action: Callable[..., object], *args: Any, **named: Any
) -> Handler:
    return lambda: session.perform_closure(label, lambda draft: action(draft, *args, **named), near)


def fill_map_menu(
    menu: QMenu,
    session: Session,
    near: QWidget,
    fight: Fight,
    files: MapFiles,
    set_up: Handler,
    line_up: Handler,
) -> None:
    do, id, board = partial(_doing, session, near), fight.encounter.id, fight.board
    menu.clear()
    for each in by_name(session.campaign.maps.values()):
        add_switch(
            menu,
            shortened(each.name),
            each.id == fight.encounter.map_id,
            do("Choose map", use_map, id, each.id),
        )
    add_switch(menu, "No map", board is None, do("Choose map", use_map, id, None))
    menu.addSeparator()
    blank = BattleMap(id=new_id(), name="Map")
    make = partial(
        session.perform_closure, "New map", lambda draft: add_map(draft, blank, id), near, then=set_up
    )
    add_action(menu, "New blank map", make, icon_name="add")
    add_action(menu, "Import a picture or Universal VTT…", lambda: files.import_map(id), icon_name="import")
    if board is None:
        return
    battle_map = board.map
    menu.addSeparator()
    add_action(menu, "Name and size", set_up, icon_name="edit")
    add_action(
        menu,
        "Change the picture…" if battle_map.picture_id else "Add a picture…",
        lambda: files.change_picture(battle_map.id),
    )
    if battle_map.picture_id:
        add_action(menu, "Line up the grid", line_up)
        add_action(menu, "Remove the picture", do("Map picture", set_picture, battle_map.id, None))
    add_action(
        menu,
        "Duplicate the map",
        do("Duplicate map", add_map, replace(battle_map, id=new_id()), id),
        icon_name="copy",
    )
    add_action(menu, "Delete the map", do("Delete map", delete_map, battle_map.id, id), icon_name="delete")
    menu.addSeparator()
    add_action(menu, "Export the GM’s view as PNG…", lambda: files.export(fight, False), icon_name="export")
    add_action(
        menu, "Export the players’ view as PNG…", lambda: files.export(fight, True), icon_name="export"
    )


def fill_square_menu(
    menu: QMenu, editor: MapEditor, at: Pointer, throw_on: Callable[[Id, Id], object]
) -> None:
    fight, do = editor.fight, partial(_doing, editor.session, editor)
    encounter, id = fight.encounter, fight.encounter.id
    menu.clear()
    for bomb in encounter.bombs:
        if bomb.square == at.square:
            name = shortened(bomb.blow.name)
            for each in sorted(fight.combatants, key=lambda each: each.id not in encounter.active):
                if not fight.entity(each).down and bomb in bombs_beside(fight, each):
                    text = f"{shortened(fight.name(each))} throws the {name} on"
                    add_action(menu, text, partial(throw_on, each.id, bomb.id), icon_name="bomb")
            add_action(menu, f"Set the {name} off now", do("Set it off", set_off, id, bomb.id))
            add_action(menu, f"Remove the {name}", do("Remove it", remove_bomb, id, bomb.id))
            menu.addSeparator()
    if wall := wall_at(editor, at):
        _add_wall_actions(menu, editor, wall)
    for pin in encounter.pins:
        if at.square in pin.squares:
            add_action(menu, f"Unpin {shortened(pin.label)}", do("Unpin", unpin, id, pin.id))
    if chosen := [each for each in editor.selection if each in encounter.members]:
        add_action(
            menu, "Put the selected here", do("Place", place_near, chosen, at.square), icon_name="move"
        )
        add_action(
            menu, "Take the selected off the map", do("Take off the map", place_all, dict.fromkeys(chosen))
        )
    if absent := [each for each in encounter.members if each not in fight.places]:
        add_action(menu, "Put those off the map here", do("Place", place_near, absent, at.square))
    if encounter.trace:
        add_action(
            menu, "Clear the last throw or shot", do("Clear the trace", change_encounter, id, trace=None)
        )
    add_action(menu, "Show the whole map", editor.fit, icon_name="fit")


def _add_wall_actions(menu: QMenu, editor: MapEditor, wall: Wall) -> None:
    do, map_id = partial(_doing, editor.session, editor), editor.board.map.id
    if wall.kind is WallKind.DOOR:
        text = "Shut the door" if wall.id in editor.board.open_doors else "Open the door"
        add_action(menu, text, do("Door", toggle_door, editor.fight.encounter.id, wall.id))
    kinds = {
        "Wall": (WallKind.WALL, False), "Window": (WallKind.WINDOW, False),
        "Door, shut at first": (WallKind.DOOR, False), "Door, open at first": (WallKind.DOOR, True),
    }  # fmt: skip
    for text, (kind, is_open) in kinds.items():
        change = do("Change wall", change_wall, map_id, wall.id, kind, open=is_open)
        add_switch(menu, text, (wall.kind, wall.open) == (kind, is_open), change)
    add_action(menu, f"Erase the {wall.kind.lower()}", do("Erase walls", remove_walls, map_id, [wall.id]))
    menu.addSeparator()


def fill_caught_menu(menu: QMenu, session: Session, near: QWidget, fight: Fight, bomb: Bomb) -> None:
    menu.clear()
    boxes = {
        x.id: QCheckBox(literal(shortened(fight.name(x))))
        for x in fight.combatants
        if not fight.entity(x).dead
    }
    for id, box in boxes.items():
        box.setChecked(id in bomb.near)
    ticks = QWidgetAction(menu)
    ticks.setDefaultWidget(panel(column(*boxes.values(), margin=8)))
    menu.addAction(ticks)
    menu.addSeparator()

    def go_off() -> None:
        caught = [id for id, box in boxes.items() if box.isChecked()]
        _doing(session, near, "Set it off", set_off, fight.encounter.id, bomb.id, caught)()

    def wait() -> None:
        near_it = replace(bomb, near=tuple(id for id, box in boxes.items() if box.isChecked()))
        bombs = tuple(near_it if each.id == bomb.id else each for each in fight.encounter.bombs)
        _doing(session, near, "Who is near", change_encounter, fight.encounter.id, bombs=bombs)()

    if bomb.blow.use.fuse:
        add_action(menu, f"These are near it at the end of round {bomb.goes_off}", wait, icon_name="clock")
    add_action(menu, "It goes off now, and catches these", go_off, icon_name="bomb")
    add_action(
        menu,
        "It comes to nothing",
        _doing(session, near, "Remove it", remove_bomb, fight.encounter.id, bomb.id),
    )
