"""The GM's controls for the player screen, which has none of its own."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidgetAction

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.views.handouts import Handout
from tdgs_desktop.rules.views.players.mirror import Odds
from tdgs_desktop.ui.canvas.pictures import Picture
from tdgs_desktop.ui.map_editor.map_files import MapFiles
from tdgs_desktop.ui.player_screen.choices import ScreenChoices
from tdgs_desktop.ui.player_screen.controller import BLANK_KEY, ScreenContent, ScreenController
from tdgs_desktop.ui.widgets.controls import add_action, label
from tdgs_desktop.ui.widgets.layouts import panel, row
from tdgs_desktop.ui.widgets.number_fields import Number


def fill_screen_menu(
    menu: QMenu, controller: ScreenController, encounter_id: Id | None, camera: QRectF | None, files: MapFiles
) -> None:
    """Fills the menu. `camera` is the part of the map that the GM sees, if there is a map."""
    content, choices, is_open = controller.content, controller.choices, controller.is_open
    live = is_open and content.encounter_id == encounter_id and not content.handout
    this = replace(content, encounter_id=encounter_id, handout=None, blank=False, with_map=True)

    def add(text: str, new: ScreenContent, checked: bool) -> None:
        add_action(menu, text, lambda: controller.send(new), checked=checked)

    def offer(where: QMenu, text: str, new: ScreenChoices, checked: bool | None = None) -> None:
        add_action(where, text, partial(controller.choose, new), checked=checked)

    def show_picture(_: bytes, picture: Picture) -> None:
        controller.show_handout(Handout(), picture)

    if controller.handout:
        add_action(menu, "Take the handout off", controller.take_off_handout, icon_name="hidden")
        if controller.page_text:
            add_action(menu, f"Next page\t{controller.page_text}", controller.turn_page, icon_name="next")
        menu.addSeparator()
    if encounter_id:
        whole = this if content.encounter_id == encounter_id else replace(this, camera=None)
        add("Show this encounter", whole, checked=live and content.with_map)
        if camera:
            add("Show only the order", replace(this, with_map=False), checked=live and not content.with_map)
    choose = partial(files.open_picture, "Show a picture", show_picture)
    add_action(menu, "Show a picture…", choose, checked=controller.handout == Handout())
    if is_open:
        add_action(menu, f"Blank\t{BLANK_KEY}", controller.toggle_blank, checked=content.blank)
    if camera:
        menu.addSeparator()
        hold = partial(controller.choose, replace(choices, follows=False))
        add_action(
            menu, "Send my view of the map", lambda: hold(replace(this, camera=camera)), icon_name="eye"
        )
        add_action(menu, "Send the whole map", lambda: hold(replace(this, camera=None)), icon_name="fit")
    if not is_open:
        return
    add_action(menu, "Follow the play", controller.toggle_following, checked=controller.follows)
    offer(menu, "Turn the map a quarter", replace(choices, turns=(choices.turns + 1) % 4))
    add("Lock the scale for miniatures", replace(content, locked=not content.locked), checked=content.locked)
    if content.locked:
        size, holder = Number("Pixels per square", 16, 320, controller.square_pixels), QWidgetAction(menu)
        size.valueChanged.connect(controller.set_square_pixels)
        holder.setDefaultWidget(panel(row(None, label("Pixels per square", "muted"), size, margin=4)))
        menu.addAction(holder)
    menu.addSeparator()
    odds = menu.addMenu("Show the odds")
    for each in Odds:
        offer(odds, each, replace(choices, odds=each), choices.odds is each)
    offer(menu, "Animate", replace(choices, animated=not choices.animated), choices.animated)
    offer(menu, "Name the squares", replace(choices, names=not choices.names), choices.names)
    menu.addSeparator()
    full = controller.window.screen() if controller.window and controller.window.isFullScreen() else None
    for number, screen in enumerate(QGuiApplication.screens(), 1):
        text = f"Full screen on display {number} ({screen.size().width()} × {screen.size().height()})"
        add_action(menu, text, partial(controller.move_to, screen), checked=screen is full)
    add_action(menu, "In a window", partial(controller.move_to, None), checked=full is None)
    add_action(menu, "Close the player screen", controller.close, icon_name="close")
