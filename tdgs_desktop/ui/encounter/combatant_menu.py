"""All that the GM can say of one or several combatants."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QDialog, QMenu, QWidget

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.costs.paying import structure_of
from tdgs_desktop.rules.combat.movement.walking import fall
from tdgs_desktop.rules.combat.setup.combatants import remove_combatants, share_place
from tdgs_desktop.rules.combat.setup.rulings import set_flags
from tdgs_desktop.rules.combat.turns.order import move_in_order, places, restore_order
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.encounter import Combatant, Side
from tdgs_desktop.ui.encounter.selection import EncounterSelection
from tdgs_desktop.ui.widgets.controls import add_action, empty_menu
from tdgs_desktop.ui.widgets.layouts import MARGIN, column


def fill_combatant_menu(menu: QMenu, stage: EncounterSelection, near: QWidget) -> None:
    empty_menu(menu)
    fight, chosen = stage.fight, stage.inspected
    if not (fight and chosen):
        return
    ids = [each.id for each in chosen]

    def flag(text: str, field: str) -> None:
        now = all(getattr(each, field) for each in chosen)
        change: dict[str, Any] = {field: not now}
        words = f"{'no longer' if now else 'now'} {text[0].lower()}{text[1:]}"
        add_action(menu, text, partial(stage.do, text, near, set_flags, ids, words, **change), checked=now)

    add_action(menu, "Act now", partial(stage.cut_in, ids), icon_name="sword")
    add_action(menu, "Open the sheet…", partial(_open_sheet, stage, chosen[0], near), icon_name="edit")
    menu.addSeparator()
    sides = menu.addMenu("Side")
    for side in Side:
        change = partial(stage.do, "Change side", near, set_flags, ids, f"now with the {side}", side=side)
        add_action(sides, side, change, checked=all(each.side is side for each in chosen))
    flag("Hidden from the players", "hidden")
    flag("Surprised", "surprised")
    flag("Offered Interrupts and Instants", "asked")
    if structure_of(fight).can_defer:
        flag("In ambush (may defer)", "ambusher")
    menu.addSeparator()
    _add_order(menu, stage, fight, chosen, near)
    falls = menu.addMenu("Fall")
    for squares in range(2, 21, 2):
        add_action(falls, f"{squares} squares", partial(stage.do, "Fall", near, _fall, ids, squares))
    menu.addSeparator()
    add_action(
        menu,
        "Take out of the encounter",
        partial(stage.do, "Take out", near, remove_combatants, ids),
        icon_name="delete",
    )


def _add_order(
    menu: QMenu, stage: EncounterSelection, fight: Fight, chosen: list[Combatant], near: QWidget
) -> None:
    encounter, first, ids = fight.encounter, chosen[0], [each.id for each in chosen]
    if len(chosen) > 1:
        add_action(
            menu,
            "Share one place in the order",
            partial(stage.do, "Share a place", near, share_place, ids, together=True),
        )
    if any(each.group for each in chosen):
        add_action(
            menu,
            "Take separate turns",
            partial(stage.do, "Separate turns", near, share_place, ids, together=False),
        )
    order = places(map(fight.combatant, encounter.order or encounter.members))
    here = next(number for number, place in enumerate(order) if first in place)
    for text, before in (("Move up", here - 1), ("Move down", here + 2)):
        if 0 <= before <= len(order):
            mark_id = order[before][0].id if before < len(order) else None
            add_action(menu, text, partial(stage.do, "Reorder", near, move_in_order, first.id, mark_id))
    if encounter.fixed_order:
        add_action(
            menu, "Restore the natural order", partial(stage.do, "Reorder", near, restore_order, encounter.id)
        )


def _fall(draft: Draft, ids: list[str], squares: int) -> None:
    for id in ids:
        fall(draft, id, squares)


def _open_sheet(stage: EncounterSelection, combatant: Combatant, near: QWidget) -> None:
    """A copy's sheet is its own: editing it leaves the library alone."""
    from tdgs_desktop.ui.characters.sheet.sheet_view import SheetView

    dialog, sheet = QDialog(near.window()), SheetView(stage.session)
    dialog.setWindowTitle(stage.session.campaign.entities[combatant.entity_id].name)
    dialog.setLayout(column(sheet, margin=MARGIN))
    dialog.resize(1100, 640)
    sheet.show_entity(combatant.entity_id)
    dialog.finished.connect(stage.session.saving)
    dialog.finished.connect(dialog.deleteLater)
    stage.session.destroyed.connect(dialog.deleteLater)
    dialog.show()
