"""A menu whose items perform commands."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import add_action


class CommandMenu(QMenu):
    """A menu of commands. Each is fixed as it is added, so it acts on the records that were shown then."""

    def __init__(self, session: Session, near: QWidget, parent: QWidget | None = None) -> None:
        super().__init__(parent or near)
        self.session, self.near = session, near

    def add(self, text: str, command: Command, icon_name: str = "", checked: bool | None = None) -> QAction:
        perform = partial(self.session.perform, command, self.near)
        return add_action(self, text, perform, icon_name=icon_name, checked=checked)

    def submenu(self, title: str) -> "CommandMenu":
        menu = CommandMenu(self.session, self.near, self)
        self.addMenu(menu).setText(title)
        return menu
