"""Using an ability or an item from the sheet, on whoever it is meant for."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QWidget

from tdgs_desktop.rules.combat.turns.sheet_use import use_action
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.sheet.actions import Action
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.widgets.controls import add_action
from tdgs_desktop.ui.widgets.menus import pop_up


def companions(campaign: Campaign, entity: Entity) -> list[Entity]:
    """The other characters in play, players' first."""
    others = (
        each for each in campaign.roster(Roster.CHARACTER) if not each.archived and each.id != entity.id
    )
    return sorted(others, key=lambda each: not each.is_player)


def use(view: EntityView, near: QWidget, action: Action) -> None:
    on = partial(view.report, f"Use {action.name}", near, use_action, action.key)

    def fill(menu: QMenu) -> None:
        for each in (view.entity, *companions(view.campaign, view.entity)):
            add_action(menu, f"On {shortened(each.name)}", partial(on, each.id))
        add_action(menu, "On no one with a sheet", partial(on, None))

    if action.use.outcomes and (action.use.range is not Range.SELF or action.use.area):
        pop_up(near, QPoint(0, near.height()), fill)
    else:
        on(view.entity_id)
