"""The picker of an emblem, for a creature, race, class or condition, and of a character's colour."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtCore import QSize
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from tdgs_desktop.printing.emblems import emblems
from tdgs_desktop.rules.core.records import edited
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.sheet.looks import COLOURS, Look, Pictured, picture_of
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import label, set_role
from tdgs_desktop.ui.widgets.emblem import emblem_picture
from tdgs_desktop.ui.widgets.popover import Popover

Chosen = Literal["emblem", "colour"]
_SIDE, _ACROSS = 34, 12


def bare_picture(session: Session, record: Pictured, size: int) -> QPixmap:
    """The record's emblem, even if it has a portrait."""
    return emblem_picture(picture_of(session.campaign, record) or Look(record.name), size)


def pick_emblem(
    session: Session, near: QWidget, record: Pictured, chosen: Callable[[Chosen, str], object]
) -> None:
    """Opens the picker. `chosen` is given the field and the key."""
    grid = QGridLayout()
    grid.setSpacing(1)
    offers: list[tuple[Chosen, list[str]]] = [("emblem", ["", *emblems()])]
    if isinstance(record, Entity) and record.roster is Roster.CHARACTER:
        offers.insert(0, ("colour", ["", *COLOURS]))

    def choose(field: Chosen, key: str) -> None:
        popover.dismiss()
        chosen(field, key)

    for field, keys in offers:
        grid.addWidget(label(field.capitalize(), "muted"), grid.rowCount(), 0, 1, _ACROSS)
        top = grid.rowCount()
        for number, key in enumerate(keys):
            button, name = QToolButton(), key.replace("_", " ").capitalize() or f"Automatic {field}"
            button.setIcon(bare_picture(session, edited(record, {field: key}), _SIDE))
            button.setIconSize(QSize(_SIDE, _SIDE))
            button.setAccessibleName(name)
            button.setToolTip(name)
            button.setCheckable(True)
            button.setChecked(key == getattr(record, field))
            set_role(button, "emblem")
            button.clicked.connect(partial(choose, field, key))
            grid.addWidget(button, top + number // _ACROSS, number % _ACROSS)
    popover = Popover(near, "Emblems", grid)
