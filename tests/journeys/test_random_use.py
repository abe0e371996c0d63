"""Clicks and types at random through the real window. The file must then hold just what memory does."""

from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QFileDialog,
    QGraphicsView,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)

from tdgs_desktop.workspace.workspace import Workspace
from tests.drivers.app import LEFT

SEED, GESTURES = 1, 90
WORDS = ("2", "7", "15", "i", "goblin x2", "2d6 fire", "<b>Bo</b>", "-3", "")
KINDS = (QAbstractButton, QAbstractItemView, QComboBox, QGraphicsView, QLineEdit, QPlainTextEdit, QTabBar)
# These start other processes, or wait in a dialog of the system's.
AVOIDED = ("Forecast", "Print", "Save PDF")


@pytest.fixture(autouse=True)
def no_files_are_chosen(monkeypatch):
    for name, answer in (("getSaveFileName", ""), ("getOpenFileName", ""), ("getOpenFileNames", [])):
        monkeypatch.setattr(QFileDialog, name, lambda *_, answer=answer: (answer, ""))


def gesture(app, luck):
    within = QApplication.activePopupWidget() or QApplication.activeModalWidget()
    if isinstance(within, QMenu):
        return choose_from(within, luck)
    usable = [each for each in app.visible(QWidget, within) if isinstance(each, KINDS) and each.isEnabled()]
    usable = [each for each in usable if not each.accessibleName().startswith(AVOIDED)]
    if within and (not usable or luck.random() < 0.2):
        return within.close()
    kind = luck.choice([kind for kind in KINDS if any(isinstance(each, kind) for each in usable)])
    widget = luck.choice([each for each in usable if isinstance(each, kind) or luck.random() < 0.3])
    if isinstance(widget, QLineEdit | QPlainTextEdit):
        return app.fill(widget, luck.choice(WORDS), enter=luck.random() < 0.6)
    if isinstance(widget, QComboBox):
        return QTest.keyClick(widget, luck.choice((Qt.Key.Key_Down, Qt.Key.Key_Up)))
    if menu := isinstance(widget, QAbstractButton) and getattr(widget, "menu", lambda: None)():
        return menu.popup(widget.mapToGlobal(QPoint()))  # A click would wait for the menu to close.
    surface = widget.viewport() if isinstance(widget, QAbstractItemView | QGraphicsView) else widget
    at = QPoint(luck.randint(0, surface.width()), luck.randint(0, min(300, surface.height())))
    return QTest.mouseClick(surface, LEFT, pos=at)


def choose_from(menu, luck):
    items = [each for each in menu.actions() if each.isEnabled() and each.text() and not each.menu()]
    items = [each for each in items if not each.text().startswith(AVOIDED)]
    menu.close()
    if items:
        luck.choice(items).trigger()


def logs(workspace):
    return [workspace.log(id) for id in (None, *sorted(workspace.campaign.encounters))]


@pytest.mark.parametrize("page", ["Campaign", "Characters", "Library", "Encounter"])
def test_the_file_holds_what_random_use_left_in_memory(app, page):
    app.window.setUpdatesEnabled(True)  # So that whatever state it reaches is painted too.
    app.window.open_sample()
    app.settle()
    workspace, luck = app.session.workspace, Random(f"{page}{SEED}")
    workspace.generator, start, changes = Random(SEED), app.campaign, []
    workspace.listeners.append(changes.append)
    for number in range(GESTURES):
        if number % 10 == 0 and not (QApplication.activePopupWidget() or QApplication.activeModalWidget()):
            app.go(page)
        gesture(app, luck)
        app.settle()
    while within := QApplication.activePopupWidget() or QApplication.activeModalWidget():
        within.close()
    app.session.saving.emit()
    assert changes
    with Workspace.open(workspace.path, read_only=True) as reopened:
        assert (reopened.campaign, logs(reopened)) == (app.campaign, logs(workspace))
    while workspace.undo_label:
        workspace.undo()
    app.reopen()
    assert app.campaign == start
