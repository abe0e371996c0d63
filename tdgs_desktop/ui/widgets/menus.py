"""Menus that are filled as they open, so that they are never out of date."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QMenu, QPushButton, QToolButton, QWidget

from tdgs_desktop.ui.widgets.rows import RowView

M = TypeVar("M", bound=QMenu)


def pop_up(owner: QWidget, at: QPoint, fill: Callable[[QMenu], object]) -> None:
    """Opens a new menu at a point of `owner`."""
    show_once(QMenu(owner), owner.mapToGlobal(at), fill)


def show_once(menu: M, on_screen: QPoint, fill: Callable[[M], object]) -> None:
    """Fills a menu and opens it. It is deleted when it closes."""
    menu.aboutToHide.connect(menu.deleteLater)
    fill(menu)
    menu.popup(on_screen)


def attach_menu(opener: QPushButton | QToolButton, menu: M, fill: Callable[[M], object]) -> None:
    """Makes a button a menu button, whose menu is filled again each time that it opens."""

    def refill() -> None:
        for inner in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            inner.deleteLater()  # `clear` leaves submenus behind.
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    opener.setMenu(menu)


def with_menu(opener: QAbstractButton, fill: Callable[[QMenu], object]) -> None:
    opener.clicked.connect(lambda: pop_up(opener, QPoint(0, opener.height()), fill))


def with_context_menu(view: RowView, fill: Callable[[QMenu], object]) -> None:
    view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    view.customContextMenuRequested.connect(
        lambda at: pop_up(view.viewport(), at, fill) if view.current else None
    )
