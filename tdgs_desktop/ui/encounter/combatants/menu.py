"""The menu of the GM's rulings on one or several combatants."""

from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.groups import groups_of
from tdgs_desktop.rules.combat.costs.paying import structure_of
from tdgs_desktop.rules.combat.turns.order import places
from tdgs_desktop.rules.commands.battlefield import EndZone
from tdgs_desktop.rules.commands.combatants import (
    ChangeCombatants,
    Fall,
    MoveInOrder,
    PickGroup,
    RemoveCombatants,
    SetOrder,
    ShareTurn,
)
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.encounter import Combatant, Side
from tdgs_desktop.rules.views.labels import FLAG_LABELS
from tdgs_desktop.rules.views.turn_options import listed_order
from tdgs_desktop.ui.common.command_menu import CommandMenu
from tdgs_desktop.ui.common.scale_dialog import ScaleDialog
from tdgs_desktop.ui.encounter.combatants.group_dialog import GroupDialog
from tdgs_desktop.ui.encounter.common.fly_menu import add_fly_menu
from tdgs_desktop.ui.encounter.common.selection import EncounterSelection
from tdgs_desktop.ui.map_editor.light_menus import add_carried_lights
from tdgs_desktop.ui.widgets.controls import add_action
from tdgs_desktop.ui.widgets.layouts import MARGIN, column


def fill_combatant_menu(selection: EncounterSelection, menu: CommandMenu) -> None:
    fight, chosen = selection.fight, selection.inspected
    if not (fight and chosen):
        return
    id, ids = fight.encounter.id, tuple(each.id for each in chosen)
    add_action(menu, "Act now", partial(selection.act_out_of_turn, ids), icon_name="sword")
    add_action(
        menu, "Open the sheet…", partial(_open_sheet, selection, chosen[0], menu.near), icon_name="person"
    )
    menu.addSeparator()
    if not all(fight.entity(each).is_player for each in chosen):
        add_action(menu, "Group…", lambda: GroupDialog(selection.session, menu.near, fight, chosen).open())
    if not any(fight.entity(each).is_player for each in chosen):
        scaled = [each.entity_id for each in chosen]
        add_action(
            menu, "Scale to a power tier…", lambda: ScaleDialog(selection.session, menu.near, scaled).open()
        )
    for name in dict.fromkeys(x.group_name for x in chosen if x.waiting and fight.encounter.running):
        if name in groups_of(fight):
            menu.add(f"Bring {name} into the fight", PickGroup(id, name, fights=True))
    sides = menu.submenu("Side")
    for side in Side:
        sides.add(side, ChangeCombatants(id, ids, "side", side), checked=all(x.side is side for x in chosen))
    turns = menu.submenu("Turns")
    for flag, text in FLAG_LABELS.items():
        if flag != "ambusher" or structure_of(fight).can_defer:
            on = all(getattr(each, flag) for each in chosen)
            within = menu if flag in ("hidden", "hiding") else turns
            within.add(text, ChangeCombatants(id, ids, flag, not on), checked=on)
    if not any(each.waiting for each in chosen):
        turns.addSeparator()
        _add_order(turns, fight, chosen)
    menu.addSeparator()
    for zone in fight.encounter.zones:
        if any(each.entity_id == zone.payload.source_id for each in chosen):
            menu.add(f"End {shortened(zone.payload.name)}", EndZone(id, zone.id))
    if len(chosen) == 1:
        add_carried_lights(menu, fight, chosen[0])
        add_fly_menu(menu, fight, chosen[0])
    falls = menu.submenu("Fall")
    for squares in range(2, 21, 2):
        falls.add(f"{squares} squares", Fall(id, ids, squares))
    menu.addSeparator()
    menu.add("Take out of the encounter", RemoveCombatants(id, ids), "delete")


def _add_order(menu: CommandMenu, fight: Fight, chosen: list[Combatant]) -> None:
    encounter, first, ids = fight.encounter, chosen[0], tuple(each.id for each in chosen)
    if len(chosen) > 1:
        menu.add("Share one place in the order", ShareTurn(encounter.id, ids, together=True))
    if any(each.group for each in chosen):
        menu.add("Take separate turns", ShareTurn(encounter.id, ids, together=False))
    order = places(x for x in map(fight.combatant, listed_order(fight)) if not x.waiting)
    here = next(number for number, place in enumerate(order) if first in place)
    for text, before in (("Move up", here - 1), ("Move down", here + 2)):
        if 0 <= before <= len(order):
            before_id = order[before][0].id if before < len(order) else None
            menu.add(text, MoveInOrder(encounter.id, first.id, before_id))
    if encounter.fixed_order:
        menu.add("Restore the natural order", SetOrder(encounter.id, reroll=False))


def _open_sheet(selection: EncounterSelection, combatant: Combatant, near: QWidget) -> None:
    """Opens its sheet in a window. The import is here to keep the sheet out of start-up."""
    from tdgs_desktop.ui.characters.sheet.sheet_view import SheetView

    dialog, sheet = QDialog(near.window()), SheetView(selection.session)
    dialog.setWindowTitle(selection.session.campaign.entities[combatant.entity_id].name)
    dialog.setLayout(column(sheet, margin=MARGIN))
    dialog.resize(1100, 640)
    sheet.show_entity(combatant.entity_id)
    dialog.finished.connect(selection.session.saving)
    dialog.finished.connect(dialog.deleteLater)
    selection.session.destroyed.connect(dialog.deleteLater)
    dialog.show()
