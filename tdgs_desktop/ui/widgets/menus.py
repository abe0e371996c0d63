"""Menus that are filled as they open, so that they are never out of date, and deleted on closing."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QMenu, QWidget

from tdgs_desktop.ui.widgets.rows import RowView


def pop_up(owner: QWidget, at: QPoint, fill: Callable[[QMenu], object]) -> None:
    menu = QMenu(owner)
    menu.aboutToHide.connect(menu.deleteLater)
    fill(menu)
    menu.popup(owner.mapToGlobal(at))


def with_menu(opener: QAbstractButton, fill: Callable[[QMenu], object]) -> None:
    opener.clicked.connect(lambda: pop_up(opener, QPoint(0, opener.height()), fill))


def with_context_menu(view: RowView, fill: Callable[[QMenu], object]) -> None:
    view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    view.customContextMenuRequested.connect(
        lambda at: pop_up(view.viewport(), at, fill) if view.current else None
    )
