"""The program in a process of its own: one attack, and then it waits to be killed."""

import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tdgs_desktop.ui.shell.main_window import MainWindow
from tests.drivers.app import App

if __name__ == "__main__":
    qt, window = QApplication([]), MainWindow()
    window.show()
    window.open_campaign(Path(sys.argv[1]))
    app = App(window, None)
    app.settle()
    app.go("Encounter")
    app.click("Longbow")
    app.pick("Turn order", "Bog Hag")
    app.roll(19)
    print(app.entity("Bog Hag").hp, flush=True)
    qt.exec()
