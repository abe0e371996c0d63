"""The items of a square's menu that concern the things on it, and the party's exploring."""

from functools import partial

from tdgs_desktop.rules.battlefield.things import door_on
from tdgs_desktop.rules.commands.things import (
    AddDoor,
    RevealRoom,
    SearchAround,
    SetThingState,
    StateFlag,
    WalkParty,
)
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.maps.rooms import is_revealed, thing_at
from tdgs_desktop.rules.model.battle_map import Wall
from tdgs_desktop.rules.model.things import Container, Room, Trap
from tdgs_desktop.rules.views.move_preview import explorers
from tdgs_desktop.ui.common.command_menu import CommandMenu
from tdgs_desktop.ui.map_editor.editor import MapEditor
from tdgs_desktop.ui.map_editor.things.cards import open_card, read_aloud
from tdgs_desktop.ui.map_editor.things.tool import add_thing
from tdgs_desktop.ui.widgets.controls import add_action
from tdgs_desktop.workspace.workspace import new_id

_DOOR_FLAGS: dict[StateFlag, str] = {"locked": "Locked", "hidden": "Secret"}


def add_door_actions(menu: CommandMenu, editor: MapEditor, wall: Wall) -> None:
    encounter = editor.fight.encounter
    door = door_on(encounter, wall)
    id = door.id if door else new_id()

    def set_flag(flag: StateFlag, on: bool) -> None:
        command = (
            SetThingState(encounter.id, id, flag, on) if door else AddDoor(encounter.id, id, wall.id, flag)
        )
        if editor.perform(command) and on:
            open_card(editor, id)

    for flag, text in _DOOR_FLAGS.items():
        on = bool(door and getattr(encounter.state_of(door), flag))
        add_action(menu, text, partial(set_flag, flag, not on), checked=on)
    if door:
        add_action(menu, "Lock, key and difficulties", partial(open_card, editor, id), icon_name="lock")
    menu.addSeparator()


def add_thing_actions(menu: CommandMenu, editor: MapEditor, square: Square) -> None:
    fight, encounter = editor.fight, editor.fight.encounter
    if party := explorers(fight, square):
        menu.add("Walk the party here", WalkParty(encounter.id, party, square), "move")
        add_action(menu, "Select the party", partial(editor.choose, party), icon_name="characters")
        searches = menu.submenu("Search")
        for id in party:
            searches.add(shortened(fight.name(fight.combatant(id))), SearchAround(encounter.id, (id,)))
        menu.addSeparator()
    if room := thing_at(encounter, square, Room):
        shown, name = not is_revealed(encounter, room), shortened(room.name)
        text = f"Reveal {name}" if shown else f"Cover {name}"
        menu.add(text, RevealRoom(encounter.id, room.id, shown), "eye" if shown else "fog")
        if room.read_aloud.strip():
            add_action(
                menu, "Show its read-aloud text", partial(read_aloud, menu.session, room), icon_name="screen"
            )
    for kind, icon_name in ((Room, "note"), (Trap, "trap"), (Container, "chest")):
        if thing := thing_at(encounter, square, kind):
            add_action(
                menu,
                f"Open the card of {shortened(thing.name)}",
                partial(open_card, editor, thing.id),
                icon_name=icon_name,
            )
        elif editor.board.contains(square):
            add = partial(add_thing, editor, kind, square, square)
            add_action(menu, f"Add a {kind.__name__.lower()} here", add, icon_name=icon_name)
    menu.addSeparator()
