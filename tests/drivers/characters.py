from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QApplication, QTabBar

from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.ui.widgets.bubble import Bubble
from tdgs_desktop.ui.widgets.figure import Figure


def open_sheet(app, name):
    app.go("Characters")
    app.pick("Characters", name)


def open_tab(app, title, within=None):
    bar = app.find("Sheet tabs", QTabBar, within)
    number = next(n for n in range(bar.count()) if bar.tabText(n) == title)
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(number).center())
    app.settle()


def right_click(app, list_name, row, item):
    app.pick(list_name, row)
    view = next(each for each in app.visible(QAbstractItemView) if each.accessibleName() == list_name)
    at = view.visualRect(view.currentIndex()).center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, view.viewport().mapToGlobal(at))
    QApplication.sendEvent(view.viewport(), event)
    app.menu(item)


def figure(app, name):
    return app.find(name, Figure).figure


def open_paper_page(app):
    app.go("Characters")
    if app.campaign.roster(Roster.CHARACTER):
        app.click("Other ways to add one")
        app.menu("Copy from paper")
    else:
        app.click("Copy from paper")


def make_character(app, name, **stats):
    """With no race or class, and 10 in every stat that is not given."""
    open_paper_page(app)
    app.fill("Name", name)
    for stat, value in stats.items():
        app.fill(Stat(stat).full_name, value)
    app.click("Create character")


def set_stat(app, stat, value):
    app.click(Stat(stat).full_name)
    app.fill(f"Base {stat}", value)
    app.press("Esc")


def find_to_learn(app, ability):
    open_tab(app, "Abilities")
    app.click("Learn more")
    app.fill("Find an ability", ability, enter=False)
    app.pick("Abilities to learn", ability)


def learn(app, ability):
    """Try to; returns the reasons shown if it is refused."""
    find_to_learn(app, ability)
    app.click("Learn")
    return "\n".join(
        x for each in app.visible(Bubble) if each.property("role") == "refusal" for x in each.lines
    )


def waive_and_learn(app, ability):
    learn(app, ability)
    app.click("Do it anyway")


def pick_known(app, ability):
    open_tab(app, "Abilities")
    app.click("Known")
    app.pick("Abilities", ability)


def set_level(app, ability, level):
    pick_known(app, ability)
    app.edit_cell("Abilities", ability, "Level", level)


def add_item(app, item):
    open_tab(app, "Equipment")
    app.fill("Find an item", item, enter=False)
    app.click("Add free")


def explain_action(app, action):
    """The row's text, and all the text in view once its sum is open."""
    open_tab(app, "Play")
    app.pick("Actions", action)
    return " ".join(next(cells for cells in app.rows("Actions") if action in cells)), app.text()


def export_pdf(app, path):
    app.next_file(path)
    app.click("Print / PDF")
    app.click("Save PDF")
