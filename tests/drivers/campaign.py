from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


def open_tab(app, title):
    app.go("Campaign")
    tabs = app.find("Parts of the campaign")
    number = [tabs.tabText(each) for each in range(tabs.count())].index(title)
    QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(number).center())
    app.settle()


def write_entry(app, text):
    """Returns the editor, with the text still unsaved in it."""
    open_tab(app, "Overview")
    app.click("New entry")
    editor = app.find("Text of the note")
    QTest.keyClicks(editor, text)
    return editor


def log_text(app):
    return app.find("Campaign log").toPlainText()
