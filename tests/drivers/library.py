from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFrame, QLabel, QTabBar

from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.ui.common.card_view import CardView
from tdgs_desktop.ui.library.editor import EntryEditor
from tdgs_desktop.ui.library.map.drawing import PrerequisiteDiagram


def shelf(app, title):
    app.go("Library")
    tabs = app.find("Library tabs", QTabBar)
    number = next(n for n in range(tabs.count()) if tabs.tabText(n) == title)
    QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(number).center())
    app.settle()


def open_entry(app, title, name):
    shelf(app, title)
    app.pick("Library entries", name)


def editor(app):
    return app.visible(EntryEditor)[0]


def asked(app, within=None):
    return {each.accessibleName() for each in app.visible(within=within or editor(app))}


def faults(app, within=None):
    labels = app.visible(QLabel, within or editor(app))
    return "\n".join(each.text() for each in labels if each.property("role") == "problem")


def offered(app, button, within=None):
    """The items of a button's menu, and of its submenus, by their text."""
    menu = app.find(button, QAbstractButton, within).menu()
    menu.aboutToShow.emit()
    actions = [x for each in menu.actions() for x in (each.menu().actions() if each.menu() else [each])]
    return {each.text(): each for each in actions}


def from_menu(app, button, text, within=None):
    offered(app, button, within)[text].trigger()
    app.settle()


def part(app, title, within=None):
    """The last row of this kind in the editor."""
    return [each for each in app.visible(QFrame, within or editor(app)) if each.accessibleName() == title][-1]


def add_part(app, button, title, within=None):
    from_menu(app, button, title, within)
    return part(app, title, within)


def type_in(app, name, text, within=None):
    """Into a picker, whose list of completions would take the Enter key."""
    app.fill(name, text, within, enter=False)
    if popup := QApplication.activePopupWidget():
        popup.hide()
    QTest.keyClick(app.find(name, within=within), Qt.Key.Key_Return)
    app.settle()


def card_text(app):
    return "\n".join(app.visible(CardView)[0].card.text_lines)


def click_on_map(app, id):
    drawing = app.visible(PrerequisiteDiagram)[0]
    QTest.mouseClick(drawing, Qt.MouseButton.LeftButton, pos=drawing.box(id).center().toPoint())
    app.settle()


def new_ability(app, pattern, name):
    shelf(app, "Abilities")
    from_menu(app, "New ability", pattern)
    app.fill("Name", name)


def write_skill(app, name, tier, stat, action, needs=None):
    """A skill with the default scale. `needs` maps a skill or a stat to its level or value."""
    new_ability(app, "Skill", name)
    app.fill("Tier", tier)
    bonus = add_part(app, "Add effect", "Stat bonus")
    app.choose("Stat", stat, bonus)
    type_in(app, "Applies to", action, bonus)
    for what, amount in (needs or {}).items():
        if what in list(Stat):
            needed = add_part(app, "Add prerequisite", "A stat")
            app.choose("Stat", what, needed)
            app.fill("At least", amount, needed)
        else:
            needed = add_part(app, "Add prerequisite", "A skill")
            type_in(app, "Skill", what, needed)
            app.fill("At level", amount, needed)
