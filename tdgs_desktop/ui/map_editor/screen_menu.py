"""The GM's controls for the player screen, which has none of its own."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidgetAction

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.ui.map_editor.map_files import MapFiles
from tdgs_desktop.ui.map_editor.menus import add_switch
from tdgs_desktop.ui.player_screen.projector import BLANK_KEY, Projector
from tdgs_desktop.ui.widgets.controls import Number, add_action, label
from tdgs_desktop.ui.widgets.layouts import panel, row


def fill_screen_menu(
    menu: QMenu, projector: Projector, encounter_id: Id | None, camera: QRectF | None, files: MapFiles
) -> None:
    """`camera` is what the GM's map shows, if there is one."""
    sent, send, is_open = projector.sent, projector.send, projector.is_open
    live = is_open and sent.encounter_id == encounter_id and not sent.picture
    this = partial(send, encounter_id=encounter_id, picture=None, blank=False)
    menu.clear()
    if encounter_id:
        whole = partial(
            this, with_map=True, camera=sent.camera if sent.encounter_id == encounter_id else None
        )
        add_switch(menu, "Show this encounter", live and sent.with_map, whole)
        if camera:
            add_switch(menu, "Show only the order", live and not sent.with_map, partial(this, with_map=False))
    choose = partial(
        files.open_picture, "Show a picture", lambda _, picture: send(picture=picture, blank=False)
    )
    add_switch(menu, "Show a picture…", is_open and sent.picture is not None, choose)
    if is_open:
        add_switch(menu, f"Blank\t{BLANK_KEY}", sent.blank, projector.toggle_blank)
    if camera:
        menu.addSeparator()
        add_action(
            menu, "Send my view of the map", partial(this, with_map=True, camera=camera), icon_name="eye"
        )
        add_action(menu, "Send the whole map", partial(this, with_map=True, camera=None), icon_name="fit")
    if not is_open:
        return
    add_switch(menu, "Lock the scale for miniatures", sent.locked, partial(send, locked=not sent.locked))
    if sent.locked:
        size, holder = Number("Pixels to a square", 16, 320, projector.square_pixels), QWidgetAction(menu)
        size.valueChanged.connect(projector.set_square_pixels)
        holder.setDefaultWidget(panel(row(None, label("Pixels to a square", "muted"), size, margin=4)))
        menu.addAction(holder)
    menu.addSeparator()
    full = projector.window.screen() if projector.window and projector.window.isFullScreen() else None
    for number, screen in enumerate(QGuiApplication.screens(), 1):
        text = f"Full screen on display {number} ({screen.size().width()} × {screen.size().height()})"
        add_switch(menu, text, screen is full, partial(projector.move_to, screen))
    add_switch(menu, "In a window", full is None, partial(projector.move_to, None))
    add_action(menu, "Close the player screen", projector.close, icon_name="close")
