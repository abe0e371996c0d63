from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tdgs_desktop.ui.encounter.log_text import SHUT


def new_encounter(app, *additions, on_grid=True, structure=None):
    """Each addition is typed into the Add box."""
    app.go("Encounter")
    if on_grid:
        app.click("New encounter")
    elif app.campaign.encounters:
        app.click("Encounters")
        app.menu("New encounter without a map")
    else:
        app.click("Without a map")
    if structure:
        app.choose("Turn structure", structure)
    for text in additions:
        add(app, text)


def add(app, text):
    app.fill("Add combatants", text)
    app.find("Turn order").setFocus()


def type_all_dice(app):
    for whose in ("Players type", "The GM types"):
        app.click("Dice")
        app.menu(whose)


def more(app, text):
    app.click("More")
    app.menu(text)


def rule(app, name, text):
    """Choose from a combatant's menu."""
    app.pick("Turn order", name)
    app.click("Combatant options")
    app.menu(text)


def order(app):
    return [cells[0] for cells in app.rows("Turn order")]


def point_at(app, name):
    """Move the mouse from elsewhere onto a name in the order."""
    view, none = app.find("Turn order"), Qt.MouseButton.NoButton
    at = QPointF(view.visualRect(view.model().index(order(app).index(name), 0)).center())
    move = QMouseEvent(QEvent.Type.MouseMove, at, at, none, none, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(view.viewport(), QEvent(QEvent.Type.Leave))
    QApplication.sendEvent(view.viewport(), move)
    app.settle()


def active(app):
    model = app.find("Turn order").model()
    return [row.cells[0] for row in model.rows if row.value.active]


def combatant(app, name):
    return next(each for each in app.campaign.combatants.values() if each.entity_id == app.entity(name).id)


def log_text(app):
    """The log, with every line opened."""
    log = app.find("Log")
    for number in range(log.blockCount()):
        if (block := log.document().findBlockByNumber(number)).text().startswith(SHUT):
            log.setTextCursor(QTextCursor(block))
            QTest.keyClick(log, Qt.Key.Key_Space)
    return "\n".join(log_lines(app))


def log_lines(app):
    """The log as it is shown, without the marks that say whether a line is open."""
    return [line.partition("\t")[2] for line in app.find("Log").toPlainText().split("\n")]
